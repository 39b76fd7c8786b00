package conformance_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

func TestNudgingToWholeNumbersLeavesTheSimulationAlone(t *testing.T) {
	for _, markers := range []with{nil, {}, {components.NoTransformEasing}, estimated.markers} {
		everywhere(t, setup{markers: markers}, func(t *testing.T, s *scene) {
			s.at(schedules.PerFrame, func(schedules.Time) { s.p.Nudge(s.id, vec{X: math.Round(s.read(x)) - s.read(x)}) })
			for _, drawn := range s.does(func() { s.add(x, 0.3) }).drawn(x, 400) {
				require.Equal(t, math.Round(drawn), drawn)
			}
			assert.InDelta(t, 30, s.nextStepSees(x), 1e-4)
			assert.Zero(t, s.p.Stats().OutsideWrites)
		})
	}
}

func TestNudgesAddUpAndLastOneFrame(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).p.Nudge(s.id, vec{X: 640, Y: 3})
		assert.Equal(t, vec{X: 642.5, Y: 3}, ok(s.p.DrawnPose(s.id)).Position)
		assert.Equal(t, vec{X: 10}, ok(s.p.TruePose(s.id)).Position)
		s.p.Nudge(s.id, vec{X: -640, Y: math.NaN()})
		assert.Equal(t, [poseSize]float64{2.5, 3, 0, 1, 1}, s.pose())
		s.p.Advance(frame)
		assert.Equal(t, [poseSize]float64{5, 0, 0, 1, 1}, s.pose())
	})
}

func TestANudgeNeverReachesTheSimulation(t *testing.T) {
	for name, then := range map[string]func(s *scene){
		"Settle": func(s *scene) { s.p.Settle() },
		"Snap":   func(s *scene) { s.p.Snap(s.id) },
		"Shift":  func(s *scene) { s.p.Shift(s.id, vec{Y: 8}); s.p.Shift(s.id, vec{Y: -8}) },
		"copied": func(s *scene) {
			copied := transform.Transform.GetValue(s.entry)
			transform.Transform.Set(s.entry, &copied)
		},
		"nudged in the step": func(s *scene) { s.does(func() { s.p.Nudge(s.id, vec{Y: 3}) }).stepTo(0) },
	} {
		for _, markers := range []with{nil, {}} {
			s := newScene(t, onTransform, setup{markers: markers})
			s.stepTo(0.75).p.Nudge(s.id, vec{Y: 3})
			then(s)
			assert.Zero(t, s.nextStepSees(y), name)
		}
	}
}

func TestAChildFollowsANudge(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	child := s.spawnAt(3)
	transform.AppendChild(s.entry, child, false)
	s.stepTo(0.5).p.Nudge(s.id, vec{X: 1})
	assert.Equal(t, 9.0, transform.WorldPosition(child).X)
}
