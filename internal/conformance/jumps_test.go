package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

func TestSnapInAStepWorksInEitherOrder(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0).does(func() { s.write(x, 500); s.p.Snap(s.id) })
		assert.Equal(t, []float64{500, 500, 500, 500}, s.nextStep(x))
		assert.Zero(t, s.state())

		s.does(func() { s.p.Snap(s.id); s.write(x, 900) })
		assert.Equal(t, []float64{900, 900, 900, 900}, s.nextStep(x))

		s.does(func() { s.add(x, 10) })
		assert.Equal(t, []float64{900, 902.5, 905, 907.5}, s.nextStep(x))
	})
}

func TestSnappingOneChannelLeavesTheOthers(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.does(func() {
			s.add(x, 10)
			s.add(y, 10)
			s.write(angle, 180)
			s.p.SnapChannels(s.id, inbetween.Rotation|inbetween.TranslationY)
		})
		assert.Equal(t, [poseSize]float64{5, 10, 180, 1, 1}, s.stepTo(0.5).pose())
	})
}

func TestAMoveBeyondSnapDistanceIsAJump(t *testing.T) {
	everywhere(t, setup{options: inbetween.Options{SnapDistance: 100}}, func(t *testing.T, s *scene) {
		s.stepTo(0).does(func() { s.write(x, 500); s.write(y, 1); s.write(angle, 90) })
		assert.Equal(t, [poseSize]float64{500, 1, 90, 1, 1}, s.stepTo(0.5).pose())
		assert.EqualValues(t, 1, s.p.Stats().Snaps)

		assert.Equal(t, 549.5, s.does(func() { s.add(x, 99) }).stepTo(0.5).read(x))
		assert.Equal(t, 629.0, s.does(func() { s.add(x, 60); s.add(y, 80) }).stepTo(0.5).read(x), "exactly the limit")
		assert.Equal(t, 739.0, s.does(func() { s.add(x, 80); s.add(y, 80) }).stepTo(0.5).read(x), "too long as a diagonal")
	})
}

func TestShiftInAStepKeepsTheMotion(t *testing.T) {
	everywhere(t, setup{options: inbetween.Options{SnapDistance: 100}}, func(t *testing.T, s *scene) {
		s.stepTo(0).does(func() { s.add(x, 10); s.p.Shift(s.id, vec{X: 1000}) })
		assert.Equal(t, []float64{1010, 1012.5, 1015, 1017.5}, s.nextStep(x))
		assert.Equal(t, 1020.0, s.nextStepSees(x))
	})
}

func TestShiftingEverythingBetweenSteps(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		unmarked := s.create(s.world)
		s.stepTo(0.5).p.ShiftAll(vec{X: -1000})
		assert.Equal(t, -995.0, s.read(x))
		assert.Equal(t, []float64{-992.5}, s.drawn(x, 1))
		assert.Equal(t, -990.0, s.nextStepSees(x))
		assert.Equal(t, -1000.0, s.get(unmarked, x))
	})
}

func TestShiftAndSnapActOnEveryTrackedPosition(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{components.TransformInterpolation, wide}})
	require.NoError(t, onWide.track(s.p))
	s.does(func() { s.add(x, 10); wide.Get(s.entry).N[x] += 20 }).stepTo(0.5)
	assert.Equal(t, vec{X: 10}, s.state().Translation.End, "the state is Transform's")

	s.p.Shift(s.id, vec{X: 100})
	assert.Equal(t, []float64{105, 110}, []float64{s.read(x), onWide.get(s.entry, x)})
	s.p.Snap(s.id)
	assert.Equal(t, []float64{110, 120}, []float64{s.read(x), onWide.get(s.entry, x)})
}

func TestANewEntityIsDrawnWhereItIs(t *testing.T) {
	for _, marker := range (with{components.TransformInterpolation, components.TransformExtrapolation}) {
		everywhere(t, setup{markers: with{marker}}, func(t *testing.T, s *scene) {
			s.stepTo(0).does(func() {
				s.entry.Remove()
				s.entry = s.create(s.world, marker)
				s.write(x, 500)
			})
			assert.Equal(t, []float64{500, 500, 500, 500}, s.nextStep(x))
			require.Equal(t, s.id.Id(), s.entry.Id(), "the id was reused")
		})
	}
}

func TestAReusedIDInheritsNothingBetweenSteps(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).entry.Remove()
		s.entry = s.create(s.world, components.TransformInterpolation)
		s.write(x, 5) // just what its predecessor was showing
		assert.Equal(t, []float64{5}, s.drawn(x, 1))
		assert.Equal(t, 5.0, s.nextStepSees(x))
	})
}

func TestABulletStartsBesideItsGun(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		var bullet *donburi.Entry
		fire := func() {
			bullet = s.create(s.world, components.TransformInterpolation)
			s.set(bullet, x, 12)
			s.p.StartFrom(bullet.Entity(), vec{X: 2})
		}
		s.does(func() { s.add(x, 10); fire() }).stepTo(0.5)
		assert.Equal(t, []float64{5, 7}, []float64{s.read(x), s.get(bullet, x)})

		fire() // between steps
		s.p.Advance(frame)
		assert.Equal(t, 9.5, s.get(bullet, x))
		assert.Equal(t, 12.0, ok(s.p.TruePose(bullet.Entity())).Position.X)
	})
}

func TestAStartMayBeDeclaredAnywhereInAStep(t *testing.T) {
	for _, place := range []schedules.Place{schedules.Reset, schedules.UpdateStart, schedules.FixedLast, schedules.UpdateEnd} {
		everywhere(t, setup{}, func(t *testing.T, s *scene) {
			s.does(func() {}).stepTo(0).at(place, func(schedules.Time) { s.p.StartFrom(s.id, vec{X: -10}) })
			s.does(func() { s.add(x, 10); s.add(angle, 10) })
			assert.Equal(t, [poseSize]float64{0, 0, 5, 1, 1}, s.stepTo(0.5).pose(), place)
		})
	}
}

func TestAScaleFlipsAtOnceButGrowsFromZero(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.write(scaleY, 0)
		s.does(func() { s.add(x, 10); s.write(scaleX, -1); s.write(scaleY, -2) })
		assert.Equal(t, [poseSize]float64{5, 0, 0, -1, -1}, s.stepTo(0.5).pose())
	})
}

func TestABackdatedSpawnDoesNotStandStill(t *testing.T) {
	for name, c := range map[string]struct {
		backdate bool
		markers  with
		snap     bool
		want     []float64
	}{
		"off":          {false, with{components.TransformInterpolation, components.Velocity}, false, []float64{10, 10, 10, 15}},
		"on":           {true, with{components.TransformInterpolation, components.Velocity}, false, []float64{0, 5, 10, 15}},
		"extrapolated": {true, predicted.markers, false, []float64{10, 15, 20, 25}},
		"no velocity":  {true, with{components.TransformInterpolation}, false, []float64{10, 10, 10, 15}},
		"snapped":      {true, with{components.TransformInterpolation, components.Velocity}, true, []float64{10, 10, 10, 15}},
	} {
		everywhere(t, setup{options: inbetween.Options{BackdateSpawns: c.backdate}}, func(t *testing.T, s *scene) {
			s.does(func() {
				if len(s.seen) == 1 {
					if s.entry = s.create(s.world, c.markers...); s.entry.HasComponent(components.Velocity) {
						s.goes(vec{X: 100}, 0)
					}
					if c.snap {
						s.p.Snap(s.entry.Entity())
					}
				}
				s.add(x, 10)
			}).stepTo(0)
			drawn := append([]float64{s.read(x)}, s.drawn(x, 7)...)
			assert.Equal(t, c.want, []float64{drawn[0], drawn[2], drawn[4], drawn[6]}, name)
		})
	}
}
