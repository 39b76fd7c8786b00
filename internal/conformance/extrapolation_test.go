package conformance_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

var (
	estimated = setup{markers: with{components.TransformExtrapolation}}
	predicted = setup{markers: with{components.TransformExtrapolation, components.Velocity}}
)

func (s *scene) goes(linear vec, angular float64) *scene {
	components.Velocity.SetValue(s.entry, components.VelocityData{Linear: linear, Angular: angular})
	return s
}

func TestExtrapolationDrawsAhead(t *testing.T) {
	everywhere(t, predicted, func(t *testing.T, s *scene) {
		assert.Equal(t, []float64{10, 12.5, 15, 17.5}, s.goes(vec{X: 100}, 0).nextStep(x))
		assert.Equal(t, components.Between(vec{X: 10}, vec{X: 20}), s.state().Translation)
		assert.Equal(t, 10.0, s.nextStepSees(x))
		assert.Equal(t, 28.0, s.goes(vec{X: -40}, 0).stepTo(0.5).read(x), "the source beats the last move")
	})
	everywhere(t, estimated, func(t *testing.T, s *scene) {
		assert.Equal(t, []float64{10, 12.5, 15, 17.5}, s.nextStep(x))
		assert.Equal(t, 10.0, s.nextStepSees(x))
	})
}

func TestAFastSpinIsPredictedTheRightWay(t *testing.T) {
	for _, blend := range []bool{false, true} {
		everywhere(t, setup{inbetween.Options{BlendCorrections: blend}, predicted.markers}, func(t *testing.T, s *scene) {
			s.goes(vec{}, 2700).does(func() { s.write(angle, math.Mod(s.read(angle)+270, 360)) }).stepTo(0)
			for _, truth := range []float64{180, 90, 0, 270} {
				assert.Equal(t, truth+135, s.stepTo(0.5).read(angle))
			}
		})
	}
}

func TestSwappingEndpointsNeverReachesTheSimulation(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).entry.AddComponent(components.TransformExtrapolation)
		assert.Equal(t, []float64{10, 20, 22.5}, s.drawn(x, 3))
		s.entry.RemoveComponent(components.TransformExtrapolation)
		assert.Equal(t, []float64{20, 20, 20, 22.5}, s.drawn(x, 4))
		assert.Equal(t, 30.0, s.nextStepSees(x))
	})
}

func TestAJumpNeverCountsAsVelocity(t *testing.T) {
	for name, jump := range map[string]func(s *scene){
		"Snap":          func(s *scene) { s.does(func() { s.write(x, 500); s.p.Snap(s.id) }).stepTo(0) },
		"SnapDistance":  func(s *scene) { s.does(func() { s.write(x, 500) }).stepTo(0) },
		"outside write": func(s *scene) { s.write(x, 500) },
	} {
		for _, markers := range []with{estimated.markers, {components.TransformInterpolation, components.TransformHermiteEasing}} {
			everywhere(t, setup{inbetween.Options{SnapDistance: 100, BlendCorrections: true}, markers}, func(t *testing.T, s *scene) {
				jump(s.stepTo(0).stepTo(0).stepTo(0))
				assert.Equal(t, []float64{500, 500, 500, 500, 500, 500, 500}, s.does(func() {}).drawn(x, 7), name)
			})
		}
	}
	everywhere(t, setup{inbetween.Options{BlendCorrections: true}, estimated.markers}, func(t *testing.T, s *scene) {
		s.stepTo(0).does(func() { s.add(x, 10); s.p.Shift(s.id, vec{X: 1000}) })
		assert.Equal(t, []float64{1020, 1022.5, 1025, 1027.5}, s.nextStep(x), "Shift")
	})
}

func TestAWrongPredictionCanBeBlendedOut(t *testing.T) {
	for _, how := range []setup{estimated, predicted} {
		stop := func(s *scene) []float64 {
			if s.entry.HasComponent(components.Velocity) {
				s.goes(vec{X: 100}, 0)
			}
			return s.stepTo(0).stepTo(0.75).does(func() {}).drawn(x, 6)
		}
		everywhere(t, how, func(t *testing.T, s *scene) { assert.Equal(t, []float64{20, 20, 20, 20, 20, 20}, stop(s)) })
		how.options.BlendCorrections = true
		everywhere(t, how, func(t *testing.T, s *scene) { assert.Equal(t, []float64{30, 27.5, 25, 22.5, 20, 20}, stop(s)) })
	}
}

func TestAGameThatPausesItselfDoesNotShake(t *testing.T) {
	for _, markers := range []with{predicted.markers, hermite.markers} {
		everywhere(t, setup{markers: markers}, func(t *testing.T, s *scene) {
			s.goes(vec{X: 100}, 2700).does(func() { s.add(x, 10); s.add(angle, 270) }).stepTo(0.75).does(func() {})
			for range 12 {
				s.p.Advance(frame)
				require.Equal(t, [poseSize]float64{10, 0, 270, 1, 1}, s.pose())
			}
		})
	}
}

func TestAShiftDoesNotUnblockABody(t *testing.T) {
	everywhere(t, predicted, func(t *testing.T, s *scene) {
		s.write(x, 0.3)
		s.goes(vec{X: 100}, 0).does(func() {}).stepTo(0).does(func() { s.p.ShiftAll(vec{X: 1000}) })
		assert.InDelta(t, 1000.3, s.stepTo(0.5).read(x), 1e-3)
	})
}

func TestABadVelocityPredictsNothing(t *testing.T) {
	everywhere(t, predicted, func(t *testing.T, s *scene) {
		s.goes(vec{X: math.NaN(), Y: 100}, math.Inf(1)).stepTo(0.5)
		assert.Equal(t, [poseSize]float64{10, 5, 0, 1, 1}, s.pose())
	})
}

func TestAGameNamesItsOwnVelocity(t *testing.T) {
	for per, want := range map[inbetween.TimeUnit]float64{
		inbetween.PerStep: 30, inbetween.PerSecond: 12, inbetween.TimeUnit(50 * time.Millisecond): 50,
	} {
		s := newScene(t, onTransform, setup{markers: append(with{look}, predicted.markers...)}).goes(vec{X: -999}, -999).stepTo(0)
		look.Get(s.entry).Zoom = 40
		require.NoError(t, inbetween.UseVelocity(s.p, look, per, func(d *lookData) vec { return vec{X: d.Zoom} }))
		require.NoError(t, inbetween.UseAngularVelocity(s.p, look, per, func(d *lookData) float64 { return d.Zoom }))
		assert.Equal(t, [poseSize]float64{10 + want, 0, want - 10, 1, 1}, s.stepTo(0.5).pose())
	}
}

func TestASourceBehindANilPointerFallsBackOnTheEstimate(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{boxed, components.TransformExtrapolation}})
	read := func(d *boxedData) vec { return vec{X: d.Box.N[x]} }
	require.NoError(t, inbetween.UseVelocity(s.p, boxed, inbetween.PerStep, read))
	assert.Equal(t, 15.0, s.stepTo(0.5).read(x))

	require.ErrorContains(t, inbetween.UseVelocity(s.p, boxed, inbetween.PerStep, read), "already a source")
	require.ErrorContains(t, inbetween.UseVelocity(s.p, boxed, 0, read), "per is 0s")
}

func TestVelocityBelongsToTheFirstPosition(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: append(with{wide}, predicted.markers...)}).goes(vec{X: 100}, 0)
	require.NoError(t, onWide.track(s.p))
	s.does(func() { s.add(x, 10); wide.Get(s.entry).N[x] -= 2 }).stepTo(0.5)
	assert.Equal(t, []float64{15, -3}, []float64{s.read(x), onWide.get(s.entry, x)})
}
