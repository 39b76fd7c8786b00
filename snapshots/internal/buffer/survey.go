package buffer

import (
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

// tinyGapRatio is how many times shorter than usual a gap must be to say nothing of speed.
const tinyGapRatio = 4

// A chord is the straight line between two neighbouring knots.
type chord struct {
	velocity curves.Vec
	seconds  float64
}

// A survey is what the knots up to one of them say of the way that leads to it.
type survey struct {
	// The last gap is a jump, or else a move that sets off at from. After a rest, that
	// is as late as the server said, or else one interval before the knot.
	jump bool
	from time.Duration
	move curves.Vec

	// The chords since the last jump or rest, oldest first.
	chords [memory]chord
	count  int

	// The shortest and longest of the gaps that were crossed without a rest.
	usual, longest time.Duration
	stopped        bool // the last gap ended where it began
}

// back returns the chord n before the last.
func (s *survey) back(n int) *chord { return &s.chords[s.count-1-n] }

// survey reads the knots that lead up to the one at index last.
func (b *Buffer[V]) survey(last int, r *Rules[V], s *survey) {
	interval, breakable := r.Interval, r.JumpDistance > 0 || r.KeepSign || len(r.Cuts)+len(r.Jumps) > 0
	for i := max(1, last+1-memory); i <= last; i++ {
		from, to := &b.knots[i-1], &b.knots[i]
		gap := to.Time - from.Time
		move := r.Move(from.Value, to.Value)
		if r.Turn != 0 {
			move.X = curves.ShorterArc(0, move.X, r.Turn)
			if from.HasVelocity && to.HasVelocity {
				move = move.Add(b.hiddenTurns(i, move, s, r))
			}
		}
		s.move, s.from = move, r.Unchanged.Between(from.Time, to.Time)
		s.jump = to.Jump || breakable && r.jumps(from, to, s)
		if s.from == from.Time && 2*gap > 3*interval && b.rested(i, s, r) {
			s.from = to.Time - interval
		}
		s.stopped = !s.jump && move == curves.Vec{}
		if s.jump || s.from != from.Time {
			s.count = 0
			continue
		}
		s.add(move, seconds(gap), seconds(r.Interval))
		if tinyGapRatio*tinyGapRatio*gap >= r.Interval {
			if s.longest == 0 || gap < interval {
				interval = gap
			}
			s.usual, s.longest = interval, max(s.longest, gap)
		}
	}
}

// add appends a chord. Over a sliver of time any error in a timestamp is a huge
// speed, so such a chord only lengthens the one before.
func (s *survey) add(move curves.Vec, time, interval float64) {
	if s.count > 0 && tinyGapRatio*time < min(s.back(0).seconds, interval) {
		s.count--
		last := &s.chords[s.count]
		move, time = move.Add(last.velocity.Scale(last.seconds)), time+last.seconds
	}
	s.chords[s.count] = chord{move.Scale(1 / time), time}
	s.count++
}

// speed returns the greater of the last two chords' speeds: the last alone
// is too low if the value stopped or turned partway along it.
func (s *survey) speed() (fastest float64) {
	for n := range min(2, s.count) {
		fastest = max(fastest, s.back(n).velocity.Length())
	}
	return fastest
}

// hiddenTurns returns the whole turns that sent angular velocities add to a move to knot i.
func (b *Buffer[V]) hiddenTurns(i int, move curves.Vec, s *survey, r *Rules[V]) curves.Vec {
	from, to := b.knots[i-1].Time, b.knots[i].Time
	if to-from > r.longestLoss(s.usual) || r.Unchanged.Between(from, to) != from {
		return curves.Vec{}
	}
	return curves.HiddenTurns(move, r.Vec(b.velocity(i-1)).Add(r.Vec(b.velocity(i))).Scale(seconds(to-from)/2), r.Turn)
}

// jumps reports whether s.move is no motion.
func (r *Rules[V]) jumps(from, to *Knot[V], s *survey) bool {
	if r.JumpDistance > 0 && s.move.Length() > r.JumpDistance {
		lost := max(0, to.Time-from.Time-s.usual)
		if s.move.Length() > r.JumpDistance+s.speed()*seconds(min(lost, r.longestLoss(s.usual))) {
			return true
		}
	}
	if r.KeepSign {
		a, b := r.Vec(from.Value), r.Vec(to.Value)
		if curves.Flips(a.X, b.X) || curves.Flips(a.Y, b.Y) || curves.Flips(a.Z, b.Z) {
			return true
		}
	}
	return max(r.Cuts.Between(from.Time, to.Time+1), r.Jumps.Between(from.Time, to.Time+1)) != from.Time
}

// rested reports whether the value stood still for most of a long gap before knot i:
// the server had said that it stopped, or it got nowhere near as far as in an outage.
func (b *Buffer[V]) rested(i int, s *survey, r *Rules[V]) bool {
	if s.stopped || b.knots[i-1].HasVelocity && r.Vec(b.velocity(i-1)) == (curves.Vec{}) {
		return true
	}
	gap, longestLoss := b.knots[i].Time-b.knots[i-1].Time, r.longestLoss(s.usual)
	moved, reach := s.move.Length(), s.speed()*seconds(gap)
	return gap > longestLoss && (gap > 4*longestLoss || moved <= reach/3 || moved > 2*reach)
}

// agreement is how much an acceleration may change from one chord to the next, as a
// fraction of its size, and still be believed. Ten knots round a circle change it by
// 0.62; an impact, or the rounding of a steady motion, by 1 or more.
const agreement = 0.7

// A motion is a velocity and its first two derivatives, per second.
type motion struct{ velocity, acceleration, jerk curves.Vec }

// acceleration is that of the parabola through the chord n before the last, and the one before that.
func (s *survey) acceleration(n int) curves.Vec {
	a, b := s.back(n+1), s.back(n)
	return b.velocity.Sub(a.velocity).Scale(2 / (a.seconds + b.seconds))
}

func agree(a, b curves.Vec) bool {
	change := b.Sub(a)
	return change.Dot(change) <= agreement*agreement*max(a.Dot(a), b.Dot(b))
}

// bending sets m to the motion at the middle of the last chord, by the cubic through
// the last four knots. It reports false unless all the accelerations agree: two alone
// also do so across a corner that lies halfway between two knots.
func (s *survey) bending(m *motion) bool {
	if s.count < 3 {
		return false
	}
	now, before := s.acceleration(0), s.acceleration(1)
	if !agree(before, now) || s.count > 3 && !agree(s.acceleration(2), before) {
		return false
	}
	near, far := s.back(0), s.back(1).seconds
	jerk := now.Sub(before).Scale(3 / (s.back(2).seconds + far + near.seconds))
	m.velocity = near.velocity.Sub(jerk.Scale(near.seconds * near.seconds * (1.0 / 24)))
	m.acceleration = now.Add(jerk.Scale((near.seconds + 2*far) * (1.0 / 6)))
	m.jerk = jerk
	return true
}

// velocityAfter returns the velocity some seconds later.
func (m *motion) velocityAfter(t float64) curves.Vec {
	return m.velocity.Add(m.acceleration.Add(m.jerk.Scale(t / 2)).Scale(t))
}

// cornered reports whether the path turns or stops abruptly in the last chord: by
// a good part of its speed, and far more than one chord earlier.
func (s *survey) cornered() bool {
	if s.count < 3 {
		return false
	}
	old := s.back(1).velocity
	change, before := s.back(0).velocity.Sub(old), old.Sub(s.back(2).velocity)
	return 6*change.Dot(change) > old.Dot(old) && change.Dot(change) > 9*before.Dot(before)
}
