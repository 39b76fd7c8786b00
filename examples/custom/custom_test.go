package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/schedules"
)

func TestEachPieceIsDrawnItsOwnWay(t *testing.T) {
	s, err := newScene()
	require.NoError(t, err)
	for range 5 {
		s.plugin.Advance(step / 4)
	}

	assert.Equal(t, dmath.Vec2{X: 18}, transform.WorldPosition(s.slider))
	assert.Equal(t, 22.5, transform.WorldRotation(s.slider))
	assert.Equal(t, dmath.Vec2{X: 72, Y: -33}, transform.WorldPosition(s.dropper))
	assert.Equal(t, dmath.Vec2{X: 18, Y: -33}, transform.WorldPosition(s.hopper))
	assert.Equal(t, 14.0625, transform.WorldRotation(s.hopper))
}

func TestTheSimulationSeesNeitherBackEnd(t *testing.T) {
	s, err := newScene()
	require.NoError(t, err)
	steps := 0
	s.plugin.AddSystem(schedules.FixedPostUpdate, func(donburi.World, schedules.Time) {
		steps++
		square := min(steps, 2*(squares-1)-steps)
		for _, piece := range []*donburi.Entry{s.slider, s.dropper, s.hopper} {
			assert.Equal(t, dmath.Vec2{X: float64(square * squareSize)}, transform.WorldPosition(piece))
			assert.Equal(t, float64(square*90), transform.WorldRotation(piece))
		}
	})

	for range 2 * (squares - 1) * 5 {
		s.plugin.Advance(step / 5)
	}

	assert.Equal(t, 2*(squares-1), steps)
	assert.Zero(t, s.plugin.Stats().OutsideWrites)
}
