package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
)

// rollBack makes the scene's entity anew at x, as a rollback may, and goes on with then.
func (s *scene) rollBack(to float64, then func()) {
	s.p.Reconcile(func() {
		old := s.entry
		s.entry = s.create(s.world, components.TransformInterpolation)
		s.id = s.entry.Entity()
		s.write(x, to)
		s.p.TakeOver(s.id, old.Entity())
		then()
		old.Remove()
	})
}

func TestASuccessorCanBeSnappedInTheSameReconcile(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).rollBack(500, func() { s.p.Snap(s.id) })
		assert.Equal(t, []float64{500, 500}, s.drawn(x, 2))
	})
}

func TestASuccessorThatWrapsInItsReplayDoesNotGlideAcrossTheScreen(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.write(x, 628)
		s.stepTo(0.5).rollBack(641, func() { s.p.Shift(s.id, vec{X: -640}) })
		assert.Equal(t, -7.0, s.read(x))
	})
}

func TestARollbackMayRestoreTheStateComponentsToo(t *testing.T) {
	s := newScene(t, onTransform.withStates(), setup{}).stepTo(0)
	saved := components.TranslationEasingState.GetValue(s.entry)
	s.stepTo(0.25).p.Reconcile(func() { components.TranslationEasingState.SetValue(s.entry, saved) })
	assert.Equal(t, []float64{15, 17.5}, s.drawn(x, 2))
}

func TestASuccessorMayGetAParentInTheSameStep(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	parent := onTransform.create(s.world, components.TransformInterpolation)
	onTransform.set(parent, x, 100)
	s.does(func() {
		s.rollBack(0, func() {})
		transform.AppendChild(parent, s.entry, true)
	}).stepTo(0)
	assert.InDelta(t, 0, transform.WorldPosition(s.entry).X, 1e-9)
}

func TestAChildStaysWhereItIsDrawnWhileItsParentIsMadeAnewTwice(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	child := onTransform.create(s.world, components.TransformInterpolation)
	s.write(x, 100)
	transform.AppendChild(s.entry, child, false)
	s.does(func() {
		for range 2 {
			s.rollBack(130, func() { transform.ChangeParent(child, s.entry, false) })
		}
	}).stepTo(0)
	assert.InDelta(t, 100, transform.WorldPosition(child).X, 1e-9)
}

func TestASuccessorMayFollowAnEntityWhoseObjectAnotherCurves(t *testing.T) {
	s := newScene(t, onBoxed, setup{markers: with{components.EaseOver}})
	components.EaseOver.SetValue(s.entry, 2)
	sharer := onBoxed.create(s.world, components.TransformInterpolation)
	boxed.Get(sharer).Box = boxed.Get(s.entry).Box
	s.stepTo(0.5)

	successor := onBoxed.create(s.world, components.TransformInterpolation)
	onBoxed.set(successor, x, 10)
	s.p.TakeOver(successor.Entity(), sharer.Entity())
	assert.Equal(t, []float64{2.5, 10}, []float64{onBoxed.get(successor, x), ok(s.p.TruePose(successor.Entity())).Position.X})
}
