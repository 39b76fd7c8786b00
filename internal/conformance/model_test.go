package conformance_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"pgregory.net/rapid"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

// A trial does the same random things to a plugin and to the models of model_rules_test.go.
type trial struct {
	carrier
	world  donburi.World
	p      *inbetween.Plugin
	models []*model

	inStep         bool
	steps, eighths int
	writes         float64
}

func (r *trial) now() time.Duration {
	return time.Duration(r.steps)*step + time.Duration(r.eighths)*step/8
}

func (r *trial) spawn(t *rapid.T) {
	m := &model{actor: actor{r.carrier, r.create(r.world, components.TransformInterpolation)}}
	switch rapid.SampledFrom([]string{"line", "Hermite", "EaseOver"}).Draw(t, "curve") {
	case "Hermite":
		m.AddComponent(components.TranslationHermiteEasing)
	case "EaseOver":
		m.over = 3
		donburi.Add(m.Entry, components.EaseOver, &m.over)
	}
	for k := range poseSize {
		m.stop(k)
	}
	m.numbers[scaleX].truth, m.numbers[scaleY].truth = 1, 1
	r.models = append(r.models, m)
}

func (r *trial) withOne(do func(t *rapid.T, m *model)) func(*rapid.T) {
	return func(t *rapid.T) {
		if len(r.models) == 0 {
			r.spawn(t)
		}
		do(t, r.models[rapid.IntRange(0, len(r.models)-1).Draw(t, "entity")])
	}
}

func (r *trial) expect(t *rapid.T, what string, want func(m *model, k int) float64, tolerance float64) {
	for _, m := range r.models {
		for k := range poseSize {
			require.InDelta(t, want(m, k), m.get(m.Entry, k), tolerance, "%s: number %d of %v", what, k, m.Entity())
		}
	}
}

func (r *trial) expectTruth(t *rapid.T, what string) {
	r.expect(t, what, func(m *model, k int) float64 { return m.numbers[k].truth }, 0)
}

func (r *trial) write(m *model, k int, v float64) {
	r.writes++
	v += math.Sqrt(r.writes+0.5) / 1000 // so it is never the value on show, nor half a turn from another
	m.set(m.Entry, k, v)
	if m.numbers[k].truth = v; !r.inStep {
		m.jump(k)
	}
}

func (r *trial) advance(t *rapid.T) {
	switch {
	case r.inStep:
		r.p.EndStep()
		for _, m := range r.models {
			m.endStep()
		}
		r.inStep = false
	case rapid.IntRange(0, 1).Draw(t, "step") == 0:
		r.p.BeginStep(step)
		r.expectTruth(t, "a step")
		r.inStep, r.steps, r.eighths = true, r.steps+1, 0
		for _, m := range r.models {
			m.beginStep()
			r.write(m, x, m.numbers[x].truth+10+float64(r.steps)/2) // faster and faster, so that cubics bend
		}
	default:
		r.eighths = rapid.IntRange(r.eighths, 7).Draw(t, "eighths")
		alpha := float64(r.eighths) / 8
		r.p.Ease(alpha)
		r.expect(t, "a frame", func(m *model, k int) float64 { return m.drawn(k, alpha, r.now()) }, 1e-4)
	}
	for _, m := range r.models {
		m.remarked = false
	}
}

func (r *trial) mark(t *rapid.T, m *model) {
	marker := rapid.SampledFrom(modelMarkers).Draw(t, "marker")
	// A change that is undone before the plugin runs cannot be seen; and an
	// axis that is let in during a step may or may not ease in that step.
	if m.remarked || r.inStep && marker == components.NoTranslationYEasing && m.HasComponent(marker) {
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
		if m.mode(k) == "" {
			m.jump(k)
		} else if m.mode(k) != before[k] {
			m.stop(k)
		}
	}
}

func (r *trial) correct(t *rapid.T, m *model) {
	k, by := rapid.IntRange(x, angle).Draw(t, "number"), float64(rapid.IntRange(-100, 100).Draw(t, "by"))
	r.p.Reconcile(func() {
		r.expectTruth(t, "Reconcile")
		m.set(m.Entry, k, m.get(m.Entry, k)+by)
	})
	if m.shift(k, by); r.steps > 0 && m.mode(k) != "" {
		m.numbers[k].corrections = append(m.numbers[k].corrections, modelCorrection{by, r.now()})
	}
}

func (r *trial) writeState(t *rapid.T, m *model) {
	if !r.states || r.inStep || m.over > 0 || m.remarked {
		return
	}
	r.writes++
	start, end := vec{X: r.writes, Y: -500}, vec{X: 900, Y: float64(rapid.IntRange(0, 9).Draw(t, "end"))}
	r.p.Settle() // the plugin cannot tell in which order a state and a number were written
	components.TranslationEasingState.SetValue(m.Entry, components.Between(start, end))
	m.give(start, end)
	r.p.Ease(float64(r.eighths) / 8)
}

func TestThePluginAgreesWithAModelOfTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := &trial{carrier: []carrier{onTransform, onTransform.withStates(), onWide.withStates(), onBoxed}[rapid.IntRange(0, 3).Draw(t, "carrier")]}
		r.world = donburi.NewWorld()
		r.p = must(inbetween.New(r.world, inbetween.Options{}))
		require.NoError(t, r.track(r.p))
		r.spawn(t)
		advances := func(n int) func(*rapid.T) {
			return func(t *rapid.T) {
				for range n {
					r.advance(t)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"advance": advances(1), "advance again": advances(1), "advance twice": advances(2), "advance far": advances(8),
			"spawn": r.spawn, "mark": r.withOne(r.mark), "Reconcile": r.withOne(r.correct), "write a state": r.withOne(r.writeState),
			"remove": r.withOne(func(_ *rapid.T, m *model) {
				m.Remove()
				r.models = slices.DeleteFunc(r.models, func(other *model) bool { return other == m })
			}),
			"write": r.withOne(func(t *rapid.T, m *model) {
				r.write(m, rapid.IntRange(0, poseSize-1).Draw(t, "number"), float64(rapid.IntRange(-400, 400).Draw(t, "value")))
			}),
			"Snap": r.withOne(func(_ *rapid.T, m *model) {
				r.p.Snap(m.Entity())
				// Whether a Snap from before an entity was opted in still counts is left open.
				m.snapped, m.remarked = true, m.remarked || m.mode(x)+m.mode(angle)+m.mode(scaleX) == ""
				for k := range poseSize {
					m.jump(k)
				}
			}),
			"Shift": r.withOne(func(_ *rapid.T, m *model) {
				r.p.Shift(m.Entity(), vec{Y: 64})
				m.shift(y, 64)
			}),
			"Settle": func(t *rapid.T) {
				r.p.Settle()
				r.expectTruth(t, "Settle")
			},
		})
	})
}

// Whatever a step does to the family tree, its first frame shows the world as the frame before it left off.
func TestChangingParentsNeverBreaksThePathInTheWorld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := donburi.NewWorld()
		p := must(inbetween.New(world, inbetween.Options{BlendCorrections: true}))
		curved := with{components.TransformInterpolation, components.TransformHermiteEasing, components.TransformExtrapolation, components.EaseOver}
		var family []*donburi.Entry
		for range 4 {
			e := onTransform.create(world, curved[rapid.IntRange(0, len(curved)-1).Draw(t, "marker")])
			if family = append(family, e); e.HasComponent(components.EaseOver) {
				components.EaseOver.SetValue(e, 3)
			}
		}
		picture := func(alpha float64) (all []place) {
			p.Ease(alpha)
			for _, e := range family {
				at := transform.WorldPosition(e)
				all = append(all, place{at.X, at.Y, transform.WorldRotation(e)})
			}
			return all
		}
		for range rapid.IntRange(1, 8).Draw(t, "steps") {
			want := picture(1)
			p.BeginStep(step)
			for range rapid.IntRange(0, 5).Draw(t, "acts") {
				i, by := rapid.IntRange(0, 3).Draw(t, "entity"), places(8).Draw(t, "by")
				move := func() {
					for k, d := range by {
						*transformNumber(family[i], k) += d
					}
				}
				switch rapid.SampledFrom([]string{"move", "adopt", "orphan", "correct"}).Draw(t, "act") {
				case "move":
					move()
				case "correct":
					p.Reconcile(move)
				case "adopt": // only downwards, so there is no cycle
					if i > 0 {
						transform.ChangeParent(family[i], family[rapid.IntRange(0, i-1).Draw(t, "parent")], rapid.Bool().Draw(t, "keep"))
					}
				case "orphan":
					transform.RemoveParent(family[i], rapid.Bool().Draw(t, "keep"))
				}
			}
			p.EndStep()
			for i, got := range picture(0) {
				requireSamePlace(t, want[i], got, "entity %d", i)
			}
		}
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
