package inbetween_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

// A model is the rules for one entity, written plainly. It is told of every
// write, where the plugin has to find out.
type model struct {
	actor
	numbers  [poseSize]modelNumber
	remarked bool // since the plugin last ran
}

type modelNumber struct {
	truth, start, end float64
	started, easing   bool
}

var modelMarkers = with{
	components.TransformInterpolation, components.TranslationExtrapolation, components.NoTranslationYEasing,
	components.NoScaleEasing, components.NoTransformEasing, spare,
}

// mode returns "", "interpolate" or "extrapolate".
func (m *model) mode(k int) string {
	switch has := m.HasComponent; {
	case has(components.NoTransformEasing), k == y && has(components.NoTranslationYEasing), k >= scaleX && has(components.NoScaleEasing):
		return ""
	case k <= y && has(components.TranslationExtrapolation):
		return "extrapolate"
	case has(components.TransformInterpolation):
		return "interpolate"
	}
	return ""
}

func (m *model) beginStep() {
	for k := range m.numbers {
		n := &m.numbers[k]
		n.start, n.started, n.easing = n.truth, m.mode(k) != "", false
	}
}

func (m *model) endStep() {
	for k := range m.numbers {
		n := &m.numbers[k]
		n.end, n.easing = n.truth, n.started && (k < scaleX || n.start*n.truth >= 0)
		for k == angle && math.Abs(n.end-n.start) > 180 {
			n.end -= math.Copysign(360, n.end-n.start)
		}
		if m.mode(k) == "extrapolate" {
			n.start, n.end = n.truth, 2*n.truth-n.start
		}
	}
}

func (m *model) drawn(k int, alpha float64) float64 {
	if n := m.numbers[k]; n.easing {
		return n.start + (n.end-n.start)*alpha
	}
	return m.numbers[k].truth
}

func (m *model) stop(k int) { m.numbers[k].started, m.numbers[k].easing = false, false }

func TestThePluginAgreesWithAModelOfTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom([]carrier{onTransform, onTransform.withStates(), onWide, onBoxed}).Draw(t, "carrier")
		world := donburi.NewWorld()
		p := must(inbetween.New(world, inbetween.Options{}))
		require.NoError(t, c.track(p))
		if rapid.Bool().Draw(t, "Reset and UpdateStart run apart") {
			p.AddSystem(schedules.Reset, func(donburi.World, schedules.Time) {})
		}
		var (
			models []*model
			inStep bool
			writes float64
		)
		spawn := func(*rapid.T) {
			m := &model{actor: actor{c, c.create(world, components.TransformInterpolation)}}
			m.numbers[scaleX].truth, m.numbers[scaleY].truth = 1, 1
			models = append(models, m)
		}
		withOne := func(do func(t *rapid.T, m *model)) func(*rapid.T) {
			return func(t *rapid.T) {
				if len(models) == 0 {
					spawn(t)
				}
				do(t, models[rapid.IntRange(0, len(models)-1).Draw(t, "entity")])
			}
		}
		expect := func(what string, want func(m *model, k int) float64, tolerance float64) {
			for _, m := range models {
				for k := range poseSize {
					require.InDelta(t, want(m, k), m.get(m.Entry, k), tolerance, "%s: number %d of %v", what, k, m.Entity())
				}
			}
		}
		truth := func(m *model, k int) float64 { return m.numbers[k].truth }
		write := func(m *model, k int, v float64) {
			writes++
			v += math.Sqrt(writes+0.5) / 1000 // so it is never the value on show, nor half a turn from another
			m.set(m.Entry, k, v)
			if m.numbers[k].truth = v; !inStep {
				m.stop(k)
			}
		}
		advance := func(t *rapid.T) {
			switch {
			case inStep:
				p.EndStep()
				for _, m := range models {
					m.endStep()
				}
				inStep = false
			case rapid.IntRange(0, 2).Draw(t, "step") == 0:
				p.BeginStep(step)
				expect("a step", truth, 0)
				inStep = true
				for _, m := range models {
					m.beginStep()
					write(m, x, truth(m, x)+10)
				}
			default:
				alpha := float64(rapid.IntRange(0, 7).Draw(t, "eighths")) / 8
				p.Ease(alpha)
				expect("a frame", func(m *model, k int) float64 { return m.drawn(k, alpha) }, 1e-9)
			}
			for _, m := range models {
				m.remarked = false
			}
		}
		spawn(t)
		t.Repeat(map[string]func(*rapid.T){
			"advance": advance, "advance again": advance, "advance twice": func(t *rapid.T) { advance(t); advance(t) },
			"spawn": spawn,
			"remove": withOne(func(_ *rapid.T, m *model) {
				m.Remove()
				models = slices.DeleteFunc(models, func(other *model) bool { return other == m })
			}),
			"write": withOne(func(t *rapid.T, m *model) {
				write(m, rapid.IntRange(0, poseSize-1).Draw(t, "number"), float64(rapid.IntRange(-400, 400).Draw(t, "value")))
			}),
			"mark": withOne(func(t *rapid.T, m *model) {
				marker := rapid.SampledFrom(modelMarkers).Draw(t, "marker")
				// A change that is undone before the plugin runs cannot be seen; and an
				// axis that is let in during a step may or may not ease in that step.
				if m.remarked || inStep && marker == components.NoTranslationYEasing && m.HasComponent(marker) {
					return
				}
				m.remarked = true
				before := [poseSize]string{m.mode(0), m.mode(1), m.mode(2), m.mode(3), m.mode(4)}
				if m.HasComponent(marker) {
					m.RemoveComponent(marker)
				} else {
					m.AddComponent(marker)
				}
				for k := range before {
					if m.mode(k) != before[k] {
						m.stop(k)
					}
				}
			}),
			"Snap": withOne(func(_ *rapid.T, m *model) {
				p.Snap(m.Entity())
				for k := range poseSize {
					m.stop(k)
				}
			}),
			"Shift": withOne(func(_ *rapid.T, m *model) {
				p.Shift(m.Entity(), vec{Y: 64})
				n := &m.numbers[y]
				n.truth, n.start, n.end = n.truth+64, n.start+64, n.end+64
			}),
			"Settle": func(*rapid.T) {
				p.Settle()
				expect("Settle", truth, 0)
			},
		})
	})
}

func TestLinearEasingStaysBetweenItsEndpointsAndIsExactAtBoth(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := newScene(t, onTransform, setup{})
		numbers, angles := rapid.Float64Range(-1e300, 1e300), rapid.Float64Range(-1e4, 1e4)
		from, to := numbers.Draw(rt, "from"), numbers.Draw(rt, "to")
		fromAngle, toAngle := angles.Draw(rt, "fromAngle"), angles.Draw(rt, "toAngle")
		s.write(x, from)
		s.write(angle, fromAngle)
		s.does(func() { s.write(x, to); s.write(angle, toAngle) }).stepTo(0)
		require.Equal(rt, []float64{from, fromAngle}, []float64{s.read(x), s.read(angle)})

		apart := func(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 360)) }
		for _, alpha := range []float64{rapid.Float64Range(0, 1).Draw(rt, "alpha"), math.Nextafter(1, 0)} {
			s.p.Ease(alpha)
			require.GreaterOrEqual(rt, s.read(x), min(from, to))
			require.LessOrEqual(rt, s.read(x), max(from, to))
			require.InDelta(rt, apart(fromAngle, toAngle), apart(fromAngle, s.read(angle))+apart(s.read(angle), toAngle), 1e-9)
		}

		s.p.Ease(1)
		require.Equal(rt, []float64{to, toAngle}, []float64{s.read(x), s.read(angle)})
	})
}
