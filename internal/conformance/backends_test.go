package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

var (
	stateful     = setup{markers: with{components.TransformInterpolation, components.TranslationEasingState}}
	ownEndpoints = setup{markers: with{components.TranslationEasingState}}
	ownCurve     = setup{markers: with{components.TransformInterpolation, components.NonlinearTranslationEasing}}
)

func (s *scene) translation() *components.EasingState[vec] {
	return components.TranslationEasingState.Get(s.entry)
}

func TestAStateComponentIsFilled(t *testing.T) {
	everywhere(t, stateful, func(t *testing.T, s *scene) {
		assert.Zero(t, *s.translation())
		assert.Equal(t, components.Between(vec{}, vec{X: 10}), *s.stepTo(0.25).translation())
		s.p.Shift(s.id, vec{Y: 1})
		assert.Equal(t, components.Between(vec{Y: 1}, vec{X: 10, Y: 1}), *s.translation())
		s.write(x, 3)
		s.p.Advance(frame)
		assert.Zero(t, *s.translation())
	})
}

func TestWhatTheGameWritesIntoAStateIsHonoured(t *testing.T) {
	for name, c := range map[string]struct {
		write func(state *components.EasingState[vec])
		half  float64
	}{
		"start":    {func(s *components.EasingState[vec]) { s.Start.X = -10 }, 0},
		"end":      {func(s *components.EasingState[vec]) { s.End.X, s.HasEnd = 40, true }, 20},
		"no start": {func(s *components.EasingState[vec]) { s.HasStart = false }, 10},
	} {
		everywhere(t, stateful, func(t *testing.T, s *scene) {
			s.does(func() { s.add(x, 10); c.write(s.translation()) })
			assert.Equal(t, c.half, s.stepTo(0.5).read(x), "%s, in a step", name)
			assert.Equal(t, 10.0, s.nextStepSees(x))
		})
		everywhere(t, stateful, func(t *testing.T, s *scene) {
			c.write(s.stepTo(0.25).translation())
			assert.Equal(t, []float64{c.half}, s.drawn(x, 1), "%s, between steps", name)
			assert.Equal(t, 10.0, s.nextStepSees(x))
		})
	}
}

func TestAStateComponentMayComeAndGo(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0)
	s.entry.AddComponent(components.TranslationEasingState)
	assert.Equal(t, []float64{2.5}, s.drawn(x, 1))
	assert.Equal(t, components.Between(vec{}, vec{X: 10}), *s.translation())
	s.entry.RemoveComponent(components.TranslationEasingState)
	assert.Equal(t, []float64{5, 7.5}, s.drawn(x, 2))
}

func TestOwnEndpoints(t *testing.T) {
	for _, place := range []schedules.Place{schedules.FixedUpdate, schedules.FixedLast, schedules.UpdateEnd, schedules.Before(schedules.Ease)} {
		everywhere(t, ownEndpoints, func(t *testing.T, s *scene) {
			s.stepTo(0.75).at(place, func(schedules.Time) { *s.translation() = components.Between(vec{X: 100}, vec{X: 200}) })
			assert.Equal(t, []float64{100, 125, 150, 175}, s.nextStep(x), place)
			assert.Equal(t, 20.0, s.nextStepSees(x), place)
		})
	}
}

func TestOwnEndpointsLastUntilTheNextStep(t *testing.T) {
	everywhere(t, ownEndpoints, func(t *testing.T, s *scene) {
		*s.translation() = components.Between(vec{X: 100}, vec{X: 200})
		assert.Equal(t, []float64{125, 150, 175, 10, 10}, s.drawn(x, 5))
		assert.Zero(t, *s.translation())
	})
}

func TestOwnEndpointsObeyTheRules(t *testing.T) {
	everywhere(t, setup{markers: append(with{components.NoTranslationYEasing}, ownEndpoints.markers...)}, func(t *testing.T, s *scene) {
		s.at(schedules.FixedLast, func(schedules.Time) { *s.translation() = components.Between(vec{X: 100, Y: 100}, vec{X: 200, Y: 200}) })
		assert.Equal(t, [poseSize]float64{125, 0, 0, 1, 1}, s.stepTo(0.25).pose())
		s.write(x, 7)
		assert.Equal(t, []float64{7}, s.drawn(x, 1))
		assert.Equal(t, []float64{7, 7, 7, 7}, s.does(func() { s.p.Snap(s.id) }).nextStep(x))
	})
}

// easeIn is a curve of the game's own, which also lifts the entity off its path.
func (s *scene) easeIn() *scene {
	s.at(schedules.Ease, func(now schedules.Time) {
		if state := s.state().Translation; state.HasStart && state.HasEnd {
			s.write(x, state.Start.X+(state.End.X-state.Start.X)*now.Alpha*now.Alpha)
			s.add(y, 1)
		}
	})
	return s
}

func TestOwnCurve(t *testing.T) {
	everywhere(t, ownCurve, func(t *testing.T, s *scene) {
		s.easeIn().does(func() { s.add(x, 10); s.add(angle, 10) })
		assert.Equal(t, []float64{0, 0.625, 2.5, 5.625}, s.nextStep(x))
		assert.Equal(t, [poseSize]float64{5.625, 1, 7.5, 1, 1}, s.pose())
		assert.Equal(t, vec{X: 10}, ok(s.p.TruePose(s.id)).Position)
		s.stepTo(0)
		assert.Equal(t, [poseSize]float64{10, 0, 10, 1, 1}, s.seen[1])
		assert.Zero(t, s.p.Stats().OutsideWrites)
	})
}

func TestWithNoCurveAtAllTheTruthIsDrawn(t *testing.T) {
	everywhere(t, setup{markers: with{components.TransformInterpolation, components.NonlinearRotationEasing}}, func(t *testing.T, s *scene) {
		assert.Equal(t, [poseSize]float64{5, 0, 10, 1, 1}, s.does(func() { s.add(x, 10); s.add(angle, 10) }).stepTo(0.5).pose())
	})
}

func TestOnlyTheOwnCurvesChannelInItsSetIsExcused(t *testing.T) {
	everywhere(t, ownCurve, func(t *testing.T, s *scene) {
		s.easeIn().stepTo(0.25).at(schedules.Ease, func(schedules.Time) { s.write(angle, 33) })
		s.at(schedules.After(schedules.Ease), func(schedules.Time) { s.write(x, 500) })
		s.stepTo(0)
		assert.Equal(t, [poseSize]float64{500, 0, 33, 1, 1}, s.seen[1])
	})
}

func TestAnOwnCurveNeverReachesTheSimulation(t *testing.T) {
	for name, then := range map[string]func(s *scene){
		"Settle":        func(s *scene) { s.p.Settle() },
		"Snap":          func(s *scene) { s.p.Snap(s.id) },
		"Shift":         func(s *scene) { s.p.Shift(s.id, vec{X: 8}); s.p.Shift(s.id, vec{X: -8}) },
		"curve removed": func(s *scene) { s.entry.RemoveComponent(components.NonlinearTranslationEasing) },
		"opted out":     func(s *scene) { s.entry.AddComponent(components.NoTransformEasing) },
		"a panic":       func(*scene) { panic("a bug in the game") },
		"markers removed": func(s *scene) {
			s.entry.RemoveComponent(ownCurve.markers[0])
			s.entry.RemoveComponent(ownCurve.markers[1])
		},
	} {
		for _, place := range []schedules.Place{schedules.Ease, schedules.PerFrame} {
			everywhere(t, ownCurve, func(t *testing.T, s *scene) {
				armed := true
				s.easeIn().stepTo(0.25).at(place, func(schedules.Time) {
					if armed {
						armed = false
						then(s)
					}
				})
				func() {
					defer func() { require.Equal(t, name == "a panic", recover() != nil) }()
					s.p.Advance(frame)
				}()
				s.p.Advance(50 * ms)
				assert.Equal(t, [poseSize]float64{10, 0, 0, 1, 1}, s.seen[1], "%s in %v", name, place)
			})
		}
	}
}

func TestRestAndOptOutsOverruleAnOwnCurve(t *testing.T) {
	everywhere(t, ownCurve, func(t *testing.T, s *scene) {
		s.easeIn().stepTo(0.25).p.Rest()
		assert.Equal(t, [poseSize]float64{10, 0, 0, 1, 1}, s.pose())
		s.entry.AddComponent(components.NoTranslationYEasing)
		s.p.Advance(frame)
		assert.Equal(t, [poseSize]float64{2.5, 0, 0, 1, 1}, s.pose())
	})
}

func TestStateIsReportedForOptedInEntitiesOnly(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{components.RotationInterpolation}}).stepTo(0)
	assert.Equal(t, inbetween.State{Rotation: components.Between(0.0, 0.0)}, ok(s.p.State(s.id)))
	_, eased := s.p.State(s.create(s.world).Entity())
	assert.False(t, eased)
}
