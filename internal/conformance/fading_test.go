package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
)

// These are meetings of rules that the property tests reach only in a long run.

func TestAWriteEndsAFadeEvenIfAMarkerChangesBeforeTheSameFrame(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25)
		s.p.Reconcile(func() { s.add(x, 40) })
		s.entry.AddComponent(components.TranslationExtrapolation)
		s.write(x, 500)

		assert.Equal(t, []float64{500, 500}, s.drawn(x, 2))
	})
}

func TestACurveForgetsItsPastInAStepThatTurnsItOff(t *testing.T) {
	everywhere(t, setup{markers: with{components.TransformInterpolation, components.EaseOver}}, func(t *testing.T, s *scene) {
		components.EaseOver.SetValue(s.entry, 4)
		s.stepTo(0)
		s.does(func() {
			s.p.Snap(s.id)
			s.entry.AddComponent(components.NoTransformEasing)
		}).stepTo(0)
		s.entry.RemoveComponent(components.NoTransformEasing)

		assert.Equal(t, []float64{10, 10, 10, 10}, s.does(func() {}).nextStep(x))
	})
}

func TestAnItemThatIsPickedUpDuringAFadeStaysWhereItIsDrawn(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	item := onTransform.create(s.world, components.TransformInterpolation)
	s.does(func() {
		s.p.Reconcile(func() { s.add(x, 40) })
		transform.ChangeParent(item, s.entry, true)
	}).stepTo(0)

	assert.InDelta(t, 0, transform.WorldPosition(item).X, 1e-9)
}

func TestACorrectionThatWasTurnedOffDoesNotComeBack(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0)
	s.does(func() { s.correct(y, 40).entry.RemoveComponent(components.TransformInterpolation) }).stepTo(0)
	s.entry.AddComponent(components.TransformInterpolation)
	assert.Equal(t, 40.0, s.correct(y, 1).read(y))
}
