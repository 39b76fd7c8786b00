package conformance_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

func TestAssigningAPoseToItselfIsNoWrite(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.at(schedules.PerFrame, func(schedules.Time) { s.write(x, s.read(x)) })
		s.drawn(x, 41)
		assert.Equal(t, 100.0, s.nextStepSees(x))
	})
}

func TestWritingOneAxisLeavesTheOtherEasing(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).write(y, 3)
		assert.Equal(t, []float64{5, 7.5}, s.drawn(x, 2))
		assert.Equal(t, components.Between(vec{Y: 3}, vec{X: 10, Y: 3}), s.state().Translation)
		assert.Equal(t, 10.0, s.nextStepSees(x))
		assert.Equal(t, 3.0, s.seen[1][y])
	})
}

func TestRotationMayBeSetEveryFrame(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		aim := 0.0
		s.at(schedules.PreFixed, func(schedules.Time) { aim++; s.write(angle, aim) })
		assert.Equal(t, []float64{0, 2.5, 5, 7.5}, s.nextStep(x))
		assert.Equal(t, []float64{8, 9, 10, 11}, s.nextStep(angle))
	})
}

func TestAWriteJustBeforeAStepWins(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.75).write(x, 500)
		assert.Equal(t, 500.0, s.nextStepSees(x))
	})
}

func TestWritingTheOldStartIsStillAWrite(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).write(x, 0)
		assert.Equal(t, []float64{0, 0}, s.drawn(x, 2))
		assert.Zero(t, s.state().Translation, "nothing of it is left moving")
		assert.Equal(t, 0.0, s.nextStepSees(x))
	})
}

func TestWritesAreJudgedByTheirBits(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0).write(x, math.Copysign(0, -1))
		assert.True(t, math.Signbit(s.nextStepSees(x)))
	})
}

func TestSnapWithNoWriteDrawsTheTruth(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Snap(s.id)
		assert.Equal(t, 10.0, s.read(x))
		assert.Equal(t, []float64{10, 10, 12.5}, s.drawn(x, 3))
	})
}

func TestSnapCoversAWriteOfTheValueOnShow(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Snap(s.id)
		s.write(x, 5)
		assert.Equal(t, 5.0, s.nextStepSees(x))
	})
}

func TestSettleShowsTheTruthUntilTheNextFrame(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Settle()
		assert.Equal(t, 10.0, s.read(x))
		assert.Equal(t, []float64{7.5}, s.drawn(x, 1))

		s.p.Settle()
		s.add(x, 1)
		assert.Equal(t, 11.0, s.nextStepSees(x))
	})
}

func TestTheTruePoseCanBeReadBetweenSteps(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).write(y, 3)
		assert.Equal(t, inbetween.Pose{Position: vec{X: 10, Y: 3}, Scale: vec{X: 1, Y: 1}}, ok(s.p.TruePose(s.id)))
		assert.Equal(t, vec{X: 2.5, Y: 3}, ok(s.p.DrawnPose(s.id)).Position)
		assert.Equal(t, []float64{5}, s.drawn(x, 1))
	})
}

func TestSetPoseTouchesOnlyItsChannels(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.does(func() { s.add(x, 10); s.add(y, 10) }).stepTo(0.25)
		s.p.SetPose(s.id, inbetween.Pose{Position: vec{X: 2.5}, Rotation: 30}, inbetween.TranslationX|inbetween.Rotation)
		s.p.Advance(frame)
		assert.Equal(t, [poseSize]float64{2.5, 5, 30, 1, 1}, s.pose())
		assert.Equal(t, 2.5, s.nextStepSees(x), "although it was the value on show")
	})
}

func TestReplacingAComponentWithACopyIsNoWrite(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0.25)
	old := transform.Transform.Get(s.entry)
	replacement := *old
	transform.Transform.Set(s.entry, &replacement)

	assert.Equal(t, []float64{5}, s.drawn(x, 1))
	assert.Equal(t, 10.0, old.LocalPosition.X, "the old memory is left true")
	assert.Equal(t, 10.0, s.nextStepSees(x))
}

func TestNonFiniteNumbersPassThroughAndDoNotSpread(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, markers := range []with{
			{components.TransformInterpolation},
			{components.TransformInterpolation, components.TransformHermiteEasing},
			{components.TransformExtrapolation},
		} {
			everywhere(t, setup{inbetween.Options{SnapDistance: 100, BlendCorrections: true}, markers}, func(t *testing.T, s *scene) {
				steady := s.does(func() { s.add(x, 10); s.add(y, 10); s.add(angle, 10) }).stepTo(0).stepTo(0.5).read(x)
				s.does(func() { s.add(x, 10); s.write(y, bad); s.write(angle, bad) }).stepTo(0.5)
				assert.InDelta(t, steady+10, s.read(x), 1e-9)
				assert.Equal(t, math.Float32bits(float32(bad)), math.Float32bits(float32(s.read(y))))

				s.does(func() { s.add(x, 10); s.write(y, 7); s.write(angle, 7) })
				assert.Equal(t, []float64{7, 7, 7, 7}, s.nextStep(y))
				assert.Equal(t, []float64{7, 7, 7, 7}, s.nextStep(angle))
			})
		}
	}
}

func TestAGetterChangesNothing(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		for range 100 {
			saved := s.stepTo(0.5).read(x)
			s.add(x, 3)
			s.p.DrawnPose(s.id)
			s.p.TruePose(s.id)
			s.p.State(s.id)
			s.p.Stats()
			s.write(x, saved)
		}
		assert.Equal(t, 1000.0, s.nextStepSees(x))
		assert.Zero(t, s.p.Stats().OutsideWrites)
	})
}

func TestOneWriteToTwoAxesCountsOnce(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.does(func() { s.add(x, 10); s.add(y, 10) }).stepTo(0.25)
		s.write(x, 1)
		s.write(y, 1)
		s.p.Advance(frame)
		assert.EqualValues(t, 1, s.p.Stats().OutsideWrites)
	})
}
