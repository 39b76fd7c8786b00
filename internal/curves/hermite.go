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

// Offset returns how far the curve is from the line, a fraction a of the way along.
func (b *Bend) Offset(a float64) Vec {
	return Vec{b.OffsetOn(0, a), b.OffsetOn(1, a), b.OffsetOn(2, a)}
}

// OffsetOn is one axis of Offset.
func (b *Bend) OffsetOn(axis int, a float64) float64 {
	return (b.Bow.At(axis) + b.Sway.At(axis)*(1-2*a)) * (a * (1 - a))
}

// Straight reports whether the curve keeps to the line on one axis.
func (b *Bend) Straight(axis int) bool { return b.Bow.At(axis) == 0 && b.Sway.At(axis) == 0 }

// Straighten makes the curve keep to the line on one axis.
func (b *Bend) Straighten(axis int) { b.Bow, b.Sway = b.Bow.With(axis, 0), b.Sway.With(axis, 0) }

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
	var bow, sway Vec
	bow.X, sway.X = bendAxis(move.X, from.X, to.X)
	bow.Y, sway.Y = bendAxis(move.Y, from.Y, to.Y)
	bow.Z, sway.Z = bendAxis(move.Z, from.Z, to.Z)
	bowed, swayed := bow.Dot(bow), sway.Dot(sway)
	if !Finite(bowed + swayed) {
		return Bend{}
	}
	if swayed <= trustedSway*trustedSway*bowed {
		return Bend{bow, sway}
	}
	trust := max(0, (untrustedSway-math.Sqrt(swayed/bowed))/(untrustedSway-trustedSway))
	return Bend{bow.Scale(trust), sway.Scale(trust)}
}

func bendAxis(move, from, to float64) (bow, sway float64) {
	if from == move && to == move || !Finite(from+to+move) { // as on an axis that is not in use
		return 0, 0
	}
	if from*to >= 0 {
		from, to = onward(move, from), onward(move, to) // with no turning point on this axis, the curve must not make one
	}
	return cubic(move, from, to)
}

// cubic is the one Hermite formula, for one axis.
func cubic(move, from, to float64) (bow, sway float64) { return (from - to) / 2, (from+to)/2 - move }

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
	from, to = move, move
	for axis := range Axes {
		d, was, is, j := move.At(axis), before.At(axis), change.At(axis), jerk.At(axis)
		smooth := smoothAsAWhole || math.Abs(j) <= limit*max(math.Abs(was), math.Abs(is))
		blocked := d == 0 && (older.At(axis) == 0 || was == 0)
		if smooth && !blocked {
			from, to = from.With(axis, d-is/2-j/6), to.With(axis, d+is/2+j/3)
		}
	}
	return from, to
}
