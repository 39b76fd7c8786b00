package buffer

import (
	"slices"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

const (
	// After a corner, and for cautionTime, an extrapolation brakes to a halt over
	// cautiousReach intervals. That costs little if the path runs straight on, and
	// saves much if it has turned again.
	cautionTime   = 3 * time.Second
	cautiousReach = 2
	// lossRun is the most knots in a row that are taken to be lost while other news comes.
	lossRun = 5
)

// beyond sets the player's piece to the one after the newest knot.
func (p *Player[V]) beyond(now *Now, r *Rules[V]) {
	last, velocity := p.Newest()
	p.piece.hold(last.Value, forever)
	longestLoss := r.longestLoss(now.Interval)
	if !r.Spatial || p.at-last.Time >= longestLoss || r.Unchanged.Reaches(last.Time+1) {
		return
	}
	var s survey
	p.survey(p.cursor, r, &s)
	if s.cornered() {
		p.cautiousUntil = last.Time + cautionTime
	}
	m := s.onward(r.Linear, r.Interval)
	if last.HasVelocity {
		m.velocity = r.Vec(velocity)
	}
	v := m.velocity
	if v == (curves.Vec{}) || s.stopped { // at rest, or held by a wall whatever its velocity says
		return
	}

	span := now.Reach
	braking := -v.Dot(m.acceleration)
	switch {
	case last.Time < p.cautiousUntil && !r.Linear:
		halt := cautiousReach * now.Interval
		span = min(span, halt)
		m = motion{velocity: v, jerk: v.Scale(-2 / (seconds(halt) * seconds(halt)))}
	case braking*seconds(span) > v.Dot(v):
		span = time.Duration(v.Dot(v) / braking * 1e9) // it stops, and does not reverse
		m.jerk = curves.Vec{}
	default:
		// No more jerk than a steady turn has; and beyond a radian, a cubic is no arc.
		speed, t := v.Length(), seconds(span)
		m.jerk = m.jerk.Capped(min(m.acceleration.Dot(m.acceleration)/speed, speed/(t*t)))
	}
	t := seconds(span)
	move := v.Add(m.acceleration.Add(m.jerk.Scale(t / 3)).Scale(t / 2)).Scale(t)
	p.piece.until = last.Time + longestLoss
	p.piece.path = path{
		from: last.Time + p.headStart(&s, v, r), span: span, move: move, extrapolated: true,
		bend: curves.Cubic(move, v.Scale(t), m.velocityAfter(t).Scale(t)),
	}
	p.needRecovery().giveUp = forever
	if s.longest > 0 && !r.OnArrival {
		p.recovery.giveUp = last.Time + max(lossRun*s.longest, longestLoss/2)
	}
}

// headStart returns how long the newest knot should wait before it moves on at velocity v.
// One that was stamped too soon is ahead of its time, and going on at once would overshoot the next.
func (p *Player[V]) headStart(s *survey, v curves.Vec, r *Rules[V]) time.Duration {
	gap := p.End() - s.from
	early := min(s.move.Length()/v.Length(), seconds(s.longest)) - seconds(gap)
	if r.OnArrival || s.count == 0 || 4*gap > 3*s.longest || !(early > 0) {
		return 0
	}
	return time.Duration(early * 1e9)
}

// onward returns the motion at the newest knot, as far as the chords agree on it.
func (s *survey) onward(linear bool, interval time.Duration) motion {
	if s.count == 0 {
		return motion{}
	}
	near := s.back(0)
	var speeds [memory]float64
	var measured float64
	for n := range s.count {
		speeds[n] = s.back(n).velocity.Length()
		measured += s.back(n).seconds
	}
	if brief := 2 * measured / seconds(interval); brief < 1 { // nothing vouches for a speed measured over a moment
		return motion{velocity: near.velocity.Scale(brief * brief)}
	}
	if m := new(motion); !linear && s.count == memory && s.bending(m) {
		if v := m.velocityAfter(near.seconds / 2); v.Dot(near.velocity) > 0 {
			return motion{v, m.acceleration.Add(m.jerk.Scale(near.seconds / 2)), m.jerk}
		}
		return motion{} // more likely a stop than a reversal
	}
	slices.Sort(speeds[:s.count])
	return motion{velocity: near.velocity.Capped(speeds[(s.count-1)/2])}
}
