package judge

import (
	"cmp"
	"math"
	"slices"

	"github.com/inbetween/inbetween/diagnose/internal/names"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file decides whether a sample that is not eased moves like something that is drawn.

const (
	leastSmooth    = 5    // steps of a window must go on from the step before, which noise seldom does
	fastestGauge   = 0.5  // a step: what has no name and is slower may be a fade or a charge
	clockTolerance = 0.05 // for a step of 16 or 17 ms
	dragTolerance  = 0.2  // by which a move may differ from its velocity, if friction acts in between
	hitboxReach    = 64   // from its entity; a copy that keeps further off is more likely a camera
)

func (j *Judge) judgeWindow() {
	for _, one := range j.samples {
		rules, observed := j.rules(one.Root)
		tracked := one.unmarked != 0
		optedOut := false
		for channels, role := range roles {
			optedOut = optedOut || role == one.Role && rules.OptedOut&channels == channels
		}
		c := one.course()
		if c.moving == 0 || one.Role == names.RuledOut || optedOut {
			continue
		}
		m := j.evidence(NotEased, one.subject(tracked || observed))
		switch {
		case !tracked && !one.Sure && j.anyOther(one, j.velocityOf):
			m.velocity = true
		case !one.movesLikeMotion(&c):
			m.against += c.moving - c.smooth
		case !tracked && j.anyOther(one, j.derivesFrom):
			if c.Cadence == 0 { // A snake's segments repeat each other, and say nothing against its head.
				m.against += c.moving
			}
		case tracked || j.convincing(one, &c):
			if m.weight == 0 {
				m.Pace, m.Marked = c.Pace, (rules.Interpolate|rules.Extrapolate)&motion.Values != 0
			}
			m.Period = cmp.Or(m.Period, c.Period)
			m.weight += c.moving * max(c.Cadence/2, 1) // so that one window of strides is enough
		}
	}
}

// subject returns the axes that lack only a marker, or failing those all that are not eased.
func (s *sample) subject(tracked bool) Subject {
	subject, axes := Subject{Quantity: s.Quantity, Role: s.Role, Tracked: tracked}, ^s.settled
	if s.unmarked != 0 {
		subject.Role, axes = roles[s.trackedAs], s.unmarked
	}
	for axis, n := range s.Numbers {
		if axes.Has(axis) {
			subject.Axes = append(subject.Axes, n)
		}
	}
	return subject
}

func (s *sample) movesLikeMotion(c *course) bool {
	mostlySmooth, nearlyAllSmooth := 2*c.smooth > c.moving, 4*c.smooth > 3*c.moving
	switch {
	case c.smooth >= leastSmooth && (nearlyAllSmooth || mostlySmooth && s.Role.IsMotion()):
		return true
	case c.Cadence > 1:
		return s.Role == names.Position
	default: // The elements of a slice of particles may change places in every step.
		return s.Role == names.Position && s.Layout.InSlice() && s.HasSpeed && c.moving > window/2
	}
}

// convincing weighs a smooth course against how little the name says.
func (s *sampler) convincing(one *sample, c *course) bool {
	hasVelocity := func(p, v *sample) bool {
		return p.owner == v.owner && (v.Speed || p.Role != names.Other) && s.velocityOf(v, p)
	}
	switch {
	case one.Sure:
		return true
	case one.Lettered:
		return !one.isDirection()
	case one.Foreign != nil, s.keepsTime(c):
		return false
	}
	tooFastForGauge := one.Role == names.Unnamed && c.Speed >= fastestGauge
	return one.Role.IsMotion() || tooFastForGauge || near(c.Period, 360, exact) || s.anyOther(one, hasVelocity)
}

// isDirection reports whether the sample is a vector of length 1.
func (s *sample) isDirection() bool {
	for t := range window {
		if s.before[t] != s.after[t] && !near(s.after[t].Length(), 1, exact) {
			return false
		}
	}
	return len(s.Numbers) > 1
}

// keepsTime reports whether every axis that moves does so as a clock does: by the step's length, or by one.
func (s *sampler) keepsTime(c *course) bool {
	ticks := 0
	for t, move := range c.moves {
		timely := move != curves.Vec{}
		for axis := range curves.Axes {
			isTick := func(tick float64) bool { return near(math.Abs(move.At(axis)), tick, clockTolerance) }
			timely = timely && slices.ContainsFunc([]float64{0, 1, s.lengths[t], 1000 * s.lengths[t], 1.0 / 60, 1000.0 / 60}, isTick)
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
	for i := range a.Numbers {
		for j := range b.Numbers {
			if !a.settled.Has(i) && (i == j || len(a.Numbers) == 1 || len(b.Numbers) == 1) && test(i, j) {
				return true
			}
		}
	}
	return false
}

// velocityOf reports whether p moves by v in each step. Any factor will do for two
// numbers of one owner, unless another number explains p's moves without one.
func (s *sampler) velocityOf(v, p *sample) bool {
	return s.drives(v, p, false) || v.owner == p.owner && len(v.Numbers) == len(p.Numbers) && s.drives(v, p, true) &&
		!s.anyOther(p, func(p, rival *sample) bool { return s.drives(rival, p, false) })
}

// drives reports whether p's moves are v, in units a step or a second, or if scaled in any.
func (s *sampler) drives(v, p *sample, scaled bool) bool {
	return p.Role != names.RuledOut && p.quantity != v.quantity && anyAxes(v, p, func(i, j int) bool {
		for _, values := range []*[window]curves.Vec{&v.before, &v.after} {
			k := v.factor(i, func(t int) (x, y float64) { return values[t].At(i), p.move(t).At(j) })
			if near(k, 1, dragTolerance) || near(k, s.lengths[0], dragTolerance) || scaled && k > 0 {
				return true
			}
		}
		// Under substeps or a better integrator, a move lies between v's values before and after the step.
		between := func(unit float64) bool {
			return v.mostly(i, leastMatches, func(t int) bool {
				from, to, speed := v.before[t].At(i), v.after[t].At(i), p.move(t).At(j)/unit
				return (speed-from)*(speed-to) <= 0 && math.Abs(to-from) < math.Abs(speed)/2
			})
		}
		return between(1) || between(s.lengths[0])
	})
}

// derivesFrom reports whether a sample is not drawn itself, but only serves another.
func (j *Judge) derivesFrom(s, source *sample) bool {
	together, eased := s.owner == source.owner, source.settled != 0 && !j.silent(source.Root)
	onEntity, twin := s.Component != nil, eased && s.Role == source.Role
	return anyAxes(s, source, func(i, k int) bool {
		equals := func(values *[window]curves.Vec) bool {
			return s.mostly(i, 1, func(t int) bool { return s.after[t].At(i) == values[t].At(k) })
		}
		follows := func(f func(float64) float64) float64 {
			return s.factor(i, func(t int) (x, y float64) { return f(s.after[t].At(i)) - f(s.before[t].At(i)), source.move(t).At(k) })
		}
		keepsBeside := func(t int) bool {
			gap := math.Abs(s.after[t].At(i) - source.after[t].At(k))
			return gap > 0 && gap <= hitboxReach && near(s.move(t).At(i), source.move(t).At(k), exact)
		}
		mayRemember := together || !onEntity && !s.Sure && s.quantity != source.quantity || s.Layout.InSlice() && len(s.Layout.Numbers) == len(s.Numbers)
		switch {
		case s.Camera: // It is drawn from a copy that is eased.
			return source.Camera && twin && near(follows(same), 1, exact)
		case mayRemember && equals(&source.before): // the value of the step before
			return true
		case s.Drawn, !eased:
			return false
		case s.Role == names.Angle && source.Role == names.Position: // the phase of an orbit or a wave
			// The sine of a few degrees is a straight line, which any steady mover would seem to follow.
			steady := near(source.move(1).At(k), source.move(window-1).At(k), exact)
			return !steady && slices.ContainsFunc(waves, func(f func(float64) float64) bool { return follows(f) != 0 })
		case s.Foreign != nil, s.HasSpeed: // a body that is drawn from an eased copy, perhaps in other units
			return together && onEntity && twin && follows(same) != 0 || (together || s.Private) && equals(&source.after)
		}
		return together && onEntity && s.mostly(i, leastMatches, keepsBeside)
	})
}

func same(v float64) float64 { return v }

var waves = []func(float64) float64{
	math.Sin, math.Cos,
	func(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) },
	func(degrees float64) float64 { return math.Cos(degrees * math.Pi / 180) },
}
