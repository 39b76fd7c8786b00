package curves

import "math"

// A Bend is how a cubic departs from the straight line between its endpoints.
// The zero Bend is that line.
type Bend struct {
	// Bow is the parabolic part: half the loss of velocity over the step.
	Bow Vec
	// Sway is the S-shaped part: the mean of the two velocities less the move.
	Sway Vec
}

// At returns the offset from the line on one axis, a fraction a of the way along.
func (b *Bend) At(axis int, a float64) float64 {
	return a * (1 - a) * (b.Bow[axis] + b.Sway[axis]*(1-2*a))
}

// Straight reports whether the curve keeps to the line on one axis.
func (b *Bend) Straight(axis int) bool { return b.Bow[axis] == 0 && b.Sway[axis] == 0 }

// Velocity that changes steadily from one end of a step to the other gives a
// sway no longer than the bow; Euler integrators sit right at that limit. Much
// more sway means that something the velocities do not show, such as a wall,
// shaped the move. The curve fades to a line between these two ratios.
const (
	trustedSway   = 1.5
	untrustedSway = 3
)

// Hermite returns the bend of the cubic that makes the given move, leaving at
// velocity from and arriving at velocity to. Where the velocities contradict
// the move, it believes the move.
func Hermite(move, from, to Vec) Bend {
	var b Bend
	for axis, d := range move {
		m0, m1 := from[axis], to[axis]
		if !Finite(m0 + m1 + d) {
			continue
		}
		if m0*m1 >= 0 {
			// With no turning point on this axis the curve must not make one:
			// the monotonicity bound of Fritsch and Carlson.
			low, high := min(0, 3*d), max(0, 3*d)
			m0, m1 = min(max(m0, low), high), min(max(m1, low), high)
		}
		b.Bow[axis], b.Sway[axis] = (m0-m1)/2, (m0+m1)/2-d
	}
	bow, sway := b.Bow.Dot(b.Bow), b.Sway.Dot(b.Sway)
	if !Finite(bow + sway) {
		return Bend{}
	}
	if sway <= trustedSway*trustedSway*bow {
		return b
	}
	trust := max(0, (untrustedSway-math.Sqrt(sway/bow))/(untrustedSway-trustedSway))
	return Bend{b.Bow.Scale(trust), b.Sway.Scale(trust)}
}

// An acceleration counts as smooth while it changes, from one step to the next,
// by no more than this fraction of its size. On an orbit of ten steps a turn it
// changes by 0.62, and at an impact by 1 or more.
const (
	smoothChange = 0.7
	// Less is allowed of a body that has come to a dead stop.
	smoothChangeAtRest = 0.2
)

// Tangents estimates the velocities at both ends of the newest of three
// consecutive moves, from the cubic through their four points. An axis that
// looks like an impact, or on which a move is NaN, gets a straight line.
func Tangents(oldest, older, move Vec) (from, to Vec) {
	before, change := older.Sub(oldest), move.Sub(older)
	jerk, limit := change.Sub(before), smoothChange
	if move == (Vec{}) {
		limit = smoothChangeAtRest
	}
	// On a curve each axis in turn looks abrupt, as its acceleration passes zero.
	smoothAsAWhole := jerk.Dot(jerk) <= limit*limit*max(before.Dot(before), change.Dot(change))
	for axis, d := range move {
		smooth := smoothAsAWhole || math.Abs(jerk[axis]) <= limit*max(math.Abs(before[axis]), math.Abs(change[axis]))
		blocked := d == 0 && (older[axis] == 0 || before[axis] == 0)
		from[axis], to[axis] = d, d
		if smooth && !blocked {
			from[axis] -= change[axis]/2 + jerk[axis]/6
			to[axis] += change[axis]/2 + jerk[axis]/3
		}
	}
	return from, to
}
