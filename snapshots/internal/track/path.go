package track

import (
	"cmp"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

const (
	// monotone is the ratio of tangent to chord up to which a Hermite curve does not overshoot.
	monotone = 3
	// After a corner, and for wariness, an extrapolation brakes to a halt over
	// waryReach intervals. That costs little if the path runs straight on, and
	// saves much if it has turned again.
	wariness  = 3 * time.Second
	waryReach = 2
)

// pieceAt returns the part of the path that holds at, which the cursor must
// have been moved to.
func (t *Track) pieceAt(at time.Duration, r *Rules) piece {
	a := &t.knots[t.cursor]
	if at < a.Time {
		return hold(a.Value, a.Time)
	}
	if t.cursor == len(t.knots)-1 {
		return t.beyond(at, r)
	}
	b := &t.knots[t.cursor+1]
	if r.jumps(a, b) {
		return hold(a.Value, b.Time)
	}

	from := a.Time
	if t.rests(t.cursor, r) {
		from = b.Time - r.Interval
	}
	move := r.move(a, b)
	mean := move.MulScalar(1 / seconds(b.Time-from))
	v0, v1 := mean, mean
	if !r.Linear {
		v0, v1 = t.tangents(mean, r)
	}
	return hermite(from, b.Time-from, a.Value, move, v0, v1)
}

// tangents returns the velocities at the two ends of the cursor's piece.
func (t *Track) tangents(mean dmath.Vec2, r *Rules) (v0, v1 dmath.Vec2) {
	var c [5]chord // c[2] is the piece's own
	for n := range c {
		c[n] = t.chord(t.cursor-2+n, r)
	}
	a, b := &t.knots[t.cursor], &t.knots[t.cursor+1]
	if corner(c[0], c[1], c[2]) {
		t.wary, t.cornerAt = true, a.Time
	}
	v0, v1 = a.Velocity, b.Velocity
	switch {
	case t.rests(t.cursor, r):
		v0 = dmath.Vec2{}
	case a.HasVelocity:
	case c[1].known():
		v0 = tangent(c[0], c[1], c[2], c[3])
	default:
		v0 = edge(c[4], c[3], c[2]).velocity
	}
	switch {
	case b.HasVelocity:
	case t.rests(t.cursor, r):
		v1 = c[3].velocity
	case c[3].known():
		v1 = tangent(c[1], c[2], c[3], c[4])
	default:
		v1 = edge(c[0], c[1], c[2]).velocity
	}
	limit := monotone * length(mean)
	if dot(v0, v1) < 0 { // it turns round, so it does pass beyond the knots
		if a.HasVelocity && b.HasVelocity {
			return v0, v1
		}
		limit = max(limit, 2*monotone*max(c[1].distance(), c[3].distance())/cmp.Or(c[2].seconds, seconds(r.Interval)))
	}
	return capped(v0, limit), capped(v1, limit)
}

// beyond returns the piece after the newest knot.
func (t *Track) beyond(at time.Duration, r *Rules) piece {
	last := &t.knots[t.cursor]
	if at-last.Time >= r.Patience {
		return hold(last.Value, forever)
	}
	farthest, far, near := t.chord(t.cursor-3, r), t.chord(t.cursor-2, r), t.chord(t.cursor-1, r)

	m := motion{velocity: near.velocity}
	if !r.Linear {
		m = edge(farthest, far, near)
	}
	v := m.velocity
	if r.Stamped || !far.known() { // nothing vouches for a speed measured over a moment
		v = v.MulScalar(min(1, 2*near.seconds/seconds(r.Interval)))
	}
	if last.HasVelocity {
		v = last.Velocity
	}

	p := piece{from: last.Time, span: r.Reach, until: last.Time + r.Patience, guess: true}
	p.c = [4]dmath.Vec2{last.Value, v, m.acceleration.MulScalar(1.0 / 2), m.jerk.MulScalar(1.0 / 6)}
	if jerk := length(m.jerk) * seconds(p.span) * seconds(p.span); jerk > length(v) {
		p.c[3] = p.c[3].MulScalar(length(v) / jerk) // beyond a radian, a cubic is no arc
	}
	switch braking := -dot(v, m.acceleration); {
	case v.IsZero(), near.known() && near.velocity.IsZero():
		p.span = 0 // at rest, or held by a wall whatever its velocity says
	case t.wary && last.Time-t.cornerAt < wariness:
		halt := waryReach * r.Interval
		p.span = min(p.span, halt)
		p.c[2], p.c[3] = dmath.Vec2{}, v.MulScalar(-1/(3*seconds(halt)*seconds(halt)))
	case braking*seconds(p.span) > dot(v, v):
		p.span = time.Duration(dot(v, v) / braking * 1e9) // it stops, and does not reverse
	}
	return p
}
