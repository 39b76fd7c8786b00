package diagnose

import (
	"math"
	"reflect"
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file decides whether a sample moves like something that is drawn.

const (
	leastMove   = 1e-4 // what is less is the tail of a decay
	leastSmooth = 5    // steps of one window that must go on from the step before
)

// A course sums up how the axes of a sample that are not eased have moved.
type course struct {
	moves   [window]curves.Vec
	moving  int     // in how many steps
	smooth  int     // how many of those went on from the step before
	speed   float64 // the median move
	cadence int     // the steps from one move to the next, if that is regular and more than one
	period  float64 // where it wraps, if it was seen to
}

func (s *sample) course() (c course) {
	var lengths []float64
	var steps []int
	for t := range window {
		for axis := range s.axes {
			if !s.claimed.Has(axis) {
				c.moves[t] = c.moves[t].With(axis, s.move(t).At(axis))
			}
		}
		if length := c.moves[t].Length(); length > leastMove {
			lengths, steps = append(lengths, length), append(steps, t)
			if t > 0 && alike(c.moves[t-1], c.moves[t]) {
				c.smooth++
			}
		}
	}
	c.moving = len(lengths)
	if c.moving == 0 {
		return c
	}
	slices.Sort(lengths)
	c.speed = lengths[len(lengths)/2]
	if c.moving >= 3 && steps[1]-steps[0] > 1 && lengths[len(lengths)-1] < 1.5*lengths[0] {
		c.cadence = steps[1] - steps[0]
		for i := 1; i < len(steps); i++ {
			if steps[i]-steps[i-1] != c.cadence || dot(c.moves[steps[i]], c.moves[steps[i-1]]) < 0 {
				c.cadence = 0
			}
		}
	}
	for t := 1; t < window-1 && len(s.axes) == 1; t++ {
		if by, wraps := wrap(c.moves[t-1], c.moves[t], c.moves[t+1]); wraps && max(math.Abs(s.before[t].X), math.Abs(s.after[t].X)) <= 1.001*by.Length() {
			c.period = by.Length()
		}
	}
	return c
}

func dot(a, b curves.Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// alike reports whether one move goes on from another.
func alike(a, b curves.Vec) bool { return a.Sub(b).Length() < 0.6*max(a.Length(), b.Length()) }

// wrap reports whether a move leaps back between two that go on from each other, and by how much.
func wrap(before, move, after curves.Vec) (by curves.Vec, wraps bool) {
	by = move.Sub(before.Add(after).Scale(0.5))
	return by, alike(before, after) && dot(move, before) < 0 && move.Length() > leapRatio*max(before.Length(), after.Length())
}

func (s *sampler) judge(report *report) {
	for _, one := range s.samples {
		if one.role == ruledOut && one.unmarked == 0 || one.silent || one.optedOut() {
			continue
		}
		c := one.course()
		if c.moving == 0 {
			continue
		}
		t := report.unease(one)
		tracked := one.unmarked != 0
		switch {
		case !tracked && !one.sure && s.anyOther(one, s.velocityOf):
			t.velocity = true
		case !one.movesLikeMotion(&c):
			t.against += c.moving - c.smooth
		case !tracked && s.anyOther(one, (*sample).derivesFrom):
			t.against += c.moving
		case tracked || s.convincing(one, &c):
			t.note(&c)
		}
	}
}

func (s *sample) movesLikeMotion(c *course) bool {
	switch {
	case c.smooth >= leastSmooth && 2*c.smooth > c.moving && (s.role.named() || 4*c.smooth > 3*c.moving):
		return true
	case c.cadence > 1: // a move of 1 may be the index of a tile
		return s.role == position && (c.speed > 1 || s.unmarked != 0)
	default: // The elements of a slice of particles may change places in every step.
		return s.role == position && s.element != 0 && s.layout.hasSpeed && c.moving > window/2
	}
}

// convincing weighs a smooth course against how little the name says.
func (s *sampler) convincing(one *sample, c *course) bool {
	if one.sure {
		return true
	}
	if one.lettered {
		return !one.isDirection()
	}
	if one.foreign || s.keepsTime(c) {
		return false
	}
	if s.anyOther(one, func(p, v *sample) bool {
		return p.owner == v.owner && (v.speed || p.role != other) && s.velocityOf(v, p)
	}) {
		return true
	}
	// Alone and nameless, it must be too fast for a gauge, or go round as degrees do.
	return one.role.named() || one.role == unnamed && c.speed >= 0.5 || math.Abs(c.period-360) < 1
}

// isDirection reports whether the sample is a vector of length 1.
func (s *sample) isDirection() bool {
	for t := range window {
		if s.before[t] != s.after[t] && math.Abs(s.after[t].Length()-1) > 1e-4 {
			return false
		}
	}
	return len(s.axes) > 1
}

// keepsTime reports whether every axis that moves does so as a clock does: by the step's length, or by one.
func (s *sampler) keepsTime(c *course) bool {
	ticks := 0
	for t, move := range c.moves {
		timely := move != curves.Vec{}
		for axis := range curves.Axes {
			by := math.Abs(move.At(axis))
			timely = timely && (by == 0 || slices.ContainsFunc([]float64{1, s.lengths[t], 1000 * s.lengths[t], 1.0 / 60, 1000.0 / 60},
				func(tick float64) bool { return math.Abs(by-tick) < 0.05*tick }))
		}
		if timely {
			ticks++
		}
	}
	return 2*ticks > c.moving
}

func (s *sampler) anyOther(one *sample, related func(one, other *sample) bool) bool {
	return slices.ContainsFunc(s.samples, func(other *sample) bool { return other != one && related(one, other) })
}

// anyAxes reports whether test holds for some axis of a that is not eased, and some axis of b.
func anyAxes(a, b *sample, test func(i, j int) bool) bool {
	for i := range a.axes {
		for j := range b.axes {
			if !a.claimed.Has(i) && (i == j || len(a.axes) == 1 || len(b.axes) == 1) && test(i, j) {
				return true
			}
		}
	}
	return false
}

// factor returns k if y is k times x in most of the steps that changed one axis of the sample, and otherwise zero.
func (s *sample) factor(axis int, pair func(t int) (x, y float64)) float64 {
	var k, best float64
	steps, streak, longest := 0, 0, 0
	for t := range window {
		if s.before[t].At(axis) == s.after[t].At(axis) {
			continue
		}
		x, y := pair(t)
		if x == 0 {
			continue
		}
		steps++
		sameFactor := y != 0 && math.Abs(y/x-k) <= 2e-3*math.Abs(k)
		if sameFactor {
			streak++
		} else {
			k, streak = y/x, 1
		}
		if streak > longest {
			best, longest = k, streak
		}
	}
	if longest < 4 || 4*longest < steps { // A bounce or a wall breaks a streak.
		return 0
	}
	return best
}

// velocityOf reports whether p moves by v in each step. Any factor will do for two
// numbers of one owner, unless another number explains p's moves without one.
func (s *sampler) velocityOf(v, p *sample) bool {
	return s.drives(v, p, false) || v.owner == p.owner && len(v.axes) == len(p.axes) && s.drives(v, p, true) &&
		!s.anyOther(p, func(p, rival *sample) bool { return s.drives(rival, p, false) })
}

// drives reports whether p's moves are v, in units a step or a second, or if scaled in any.
func (s *sampler) drives(v, p *sample, scaled bool) bool {
	return p.role != ruledOut && p.quantity != v.quantity && anyAxes(v, p, func(i, j int) bool {
		for _, values := range []*[window]curves.Vec{&v.before, &v.after} {
			k := v.factor(i, func(t int) (x, y float64) { return values[t].At(i), p.after[t].At(j) - p.before[t].At(j) })
			near := func(unit float64) bool { return k > 0.8*unit && k < 1.25*unit }
			if near(1) || near(s.lengths[0]) || scaled && k > 0 {
				return true
			}
		}
		return v.brackets(i, p, j, 1) || v.brackets(i, p, j, s.lengths[0])
	})
}

// brackets reports whether axis j of p mostly moves by something between the sample's
// values before and after the step, as it does under substeps or a better integrator.
func (s *sample) brackets(i int, p *sample, j int, unit float64) bool {
	inside, steps := 0, 0
	for t := range window {
		from, to := s.before[t].At(i), s.after[t].At(i)
		if from != to {
			speed := (p.after[t].At(j) - p.before[t].At(j)) / unit
			steps++
			between := (speed-from)*(speed-to) <= 0
			gradual := math.Abs(to-from) < math.Abs(speed)/2
			if between && gradual {
				inside++
			}
		}
	}
	return inside >= 4 && 2*inside > steps
}

// derivesFrom reports whether the sample only repeats another, or only serves to work it out.
func (s *sample) derivesFrom(source *sample) bool {
	if s.camera && !source.camera {
		return false
	}
	eased := source.claimed != 0 && !source.silent
	return anyAxes(s, source, func(i, j int) bool {
		equal := func(values *[window]curves.Vec) bool {
			matches, steps := 0, 0
			for t := range window {
				if to := s.after[t].At(i); to != s.before[t].At(i) {
					steps++
					if to == values[t].At(j) {
						matches++
					}
				}
			}
			return 2*matches > steps
		}
		follows := func(f func(float64) float64) float64 {
			return s.factor(i, func(t int) (x, y float64) {
				return f(s.after[t].At(i)) - f(s.before[t].At(i)), source.after[t].At(j) - source.before[t].At(j)
			})
		}
		together := s.owner == source.owner
		switch {
		case s.camera: // It is drawn from a copy that is eased.
			return eased && s.role == source.role && math.Abs(follows(same)-1) < 1e-3
		case s.private && eased && !source.entity && equal(&source.after): // likewise
			return true
		case (together || !s.sure && s.quantity != source.quantity || s.element != 0 && !s.layout.hasSpeed && len(s.layout.quantities) == 1) && equal(&source.before):
			return true // the value of the step before
		case s.drawn:
			return false
		case s.role == angle && eased && source.role == position: // the phase of an orbit or a wave
			// The sine of a few degrees is a straight line, which any steady mover would seem to follow.
			return !source.coasts(j) && slices.ContainsFunc(waves, func(f func(float64) float64) bool { return follows(f) != 0 })
		case !together || source.claimed == 0:
			return false
		case !s.entity:
			return equal(&source.after)
		}
		k := follows(same)
		return math.Abs(k-1) < 1e-3 && (s.role == source.role || !s.role.named()) ||
			k != 0 && s.role == source.role && (s.foreign || s.role == angle && (math.Abs(k*math.Pi-180) < 1 || math.Abs(k*180-math.Pi) < 0.01))
	})
}

// coasts reports whether an axis of the sample often moves just as in the step before, but for rounding.
func (s *sample) coasts(axis int) bool {
	rounding, repeats := 1e-15, 0
	if s.typ.Kind() == reflect.Float32 {
		rounding = 3e-7
	}
	for t := 1; t < window; t++ {
		if move := s.move(t).At(axis); move != 0 && math.Abs(move-s.move(t-1).At(axis)) <= rounding*math.Abs(s.after[t].At(axis)) {
			repeats++
		}
	}
	return repeats >= leastSmooth
}

func same(v float64) float64 { return v }

var waves = []func(float64) float64{
	math.Sin, math.Cos,
	func(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) },
	func(degrees float64) float64 { return math.Cos(degrees * math.Pi / 180) },
}

// roleOf returns the role of a tracked channel.
func roleOf(channel motion.Channels) role {
	return map[motion.Channels]role{motion.Translation: position, motion.Rotation: angle, motion.Scale: scale, motion.Values: other}[channel]
}
