package track

import (
	dmath "github.com/yohamta/donburi/features/math"
)

// sliver is how many times shorter than usual a chord must be to say nothing of speed.
const sliver = 4

// A chord is the straight line between two neighbouring knots.
type chord struct {
	velocity dmath.Vec2
	seconds  float64 // zero if there is no such chord
}

func (c chord) known() bool { return c.seconds > 0 }

func (c chord) distance() float64 { return length(c.velocity) * c.seconds }

// chord returns the line from knot i to the next, if motion joins them. Over a
// sliver of time, any error in a timestamp is a huge speed, so such a line is drawn
// from an earlier knot, if one lies much further back.
func (t *Track) chord(i int, r *Rules) chord {
	c := t.line(i, r)
	whole := c
	for back := i - 1; back > i-memory && whole.known() && sliver*whole.seconds < seconds(r.Interval); back-- {
		earlier := t.line(back, r)
		if !earlier.known() {
			break
		}
		longer := earlier.seconds > sliver*whole.seconds
		if whole = join(earlier, whole); longer {
			return whole
		}
	}
	return c
}

func join(a, b chord) chord {
	s := a.seconds + b.seconds
	return chord{a.velocity.MulScalar(a.seconds / s).Add(b.velocity.MulScalar(b.seconds / s)), s}
}

// line returns the chord from knot i to the next, however short.
func (t *Track) line(i int, r *Rules) chord {
	if i < 0 || i+1 >= len(t.knots) {
		return chord{}
	}
	a, b := &t.knots[i], &t.knots[i+1]
	if r.jumps(a, b) || t.rests(i, r) {
		return chord{}
	}
	s := seconds(b.Time - a.Time)
	return chord{r.move(a, b).MulScalar(1 / s), s}
}

// rests reports whether the value stood still for most of the time from knot i to
// the next. If it got about as far as its speed would take it, that was an outage.
func (t *Track) rests(i int, r *Rules) bool {
	a, b := &t.knots[i], &t.knots[i+1]
	if !r.silent(a, b) {
		return false
	}
	gap := b.Time - a.Time
	if i < 2 || gap > 4*r.Patience || r.silent(&t.knots[i-2], a) {
		return true
	}
	// The very last chord alone would be short if the value stopped partway along it.
	reach := max(length(t.chord(i-1, r).velocity), length(t.chord(i-2, r).velocity)) * seconds(gap)
	moved := length(r.move(a, b))
	return moved <= reach/3 || moved > 2*reach
}

// acceleration is that of the parabola through the three knots of a and b.
func acceleration(a, b chord) dmath.Vec2 {
	return b.velocity.Sub(a.velocity).MulScalar(2 / (a.seconds + b.seconds))
}

// tangent estimates the velocity at the knot between the chords before and
// after. Earlier and later are their other neighbours, and may be unknown.
//
// Three parabolas pass through the knot and two neighbours. Each is weighted by
// how little it bends, as in a WENO scheme: on a smooth path they agree, and
// beside a corner the one that does not span the corner wins, so that a corner
// disturbs only the piece that it lies in.
func tangent(earlier, before, after, later chord) dmath.Vec2 {
	if before.velocity.IsZero() || after.velocity.IsZero() {
		return dmath.Vec2{}
	}
	fastest := max(length(before.velocity), length(after.velocity))
	// A bend this gentle is no corner, and may be the rounding of the server's numbers.
	noise := 0.1 * fastest / before.seconds

	var sum dmath.Vec2
	var total float64
	vote := func(share float64, base chord, side float64, bend dmath.Vec2) {
		roughness := 1 + dot(bend, bend)/(noise*noise)
		weight := share / (roughness * roughness)
		sum = sum.Add(base.velocity.Add(bend.MulScalar(side * base.seconds / 2)).MulScalar(weight))
		total += weight
	}
	vote(4, before, 1, acceleration(before, after))
	if earlier.known() {
		vote(1, before, 1, acceleration(earlier, before))
	}
	if later.known() {
		vote(1, after, -1, acceleration(after, later))
	}
	return sum.MulScalar(1 / total)
}

// A motion is a velocity and its first two derivatives.
type motion struct{ velocity, acceleration, jerk dmath.Vec2 }

// edge estimates the motion at the outer end of near, where the knots end. The
// other chords lead away from that end; for the velocity, time may run either way.
func edge(farthest, far, near chord) motion {
	m := motion{velocity: near.velocity}
	if !farthest.known() || !far.known() || near.velocity.IsZero() {
		return m
	}
	bend, before := acceleration(far, near), acceleration(farthest, far)
	if corner(farthest, far, near) {
		// The corner lies within near, so the chord has made only part of the turn.
		m.velocity = capped(near.velocity.Add(bend.MulScalar(near.seconds/2)), max(length(far.velocity), length(near.velocity)))
	} else {
		// The cubic through the four knots, but trusting no more acceleration than
		// both parabolas show, and no more jerk than a steady turn would have.
		m.jerk = bend.Sub(before).MulScalar(3 / (farthest.seconds + far.seconds + near.seconds))
		bend = capped(bend, length(before))
		m.jerk = capped(m.jerk, dot(bend, bend)/length(near.velocity))
		m.acceleration = bend.Add(m.jerk.MulScalar((2*near.seconds + far.seconds) / 3))
		m.velocity = near.velocity.Add(bend.Add(m.jerk.MulScalar((near.seconds + far.seconds) / 3)).MulScalar(near.seconds / 2))
	}
	if dot(m.velocity, near.velocity) <= 0 {
		return motion{} // more likely a stop than a reversal
	}
	return m
}

// corner reports whether the path turns, starts or stops abruptly at near: by a
// good part of its speed, and far more than one chord earlier.
func corner(farthest, far, near chord) bool {
	if !farthest.known() || !far.known() || !near.known() {
		return false
	}
	change, bend, before := near.velocity.Sub(far.velocity), acceleration(far, near), acceleration(farthest, far)
	return 16*dot(change, change) > dot(far.velocity, far.velocity) && dot(bend, bend) > 9*dot(before, before)
}
