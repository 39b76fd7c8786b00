package main

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
)

func TestOnlyTheMarkedBallIsDrawnBetweenSteps(t *testing.T) {
	g := newGame()
	p, err := inbetween.New(g.world, inbetween.Options{})
	require.NoError(t, err)

	p.BeginStep(100 * time.Millisecond)
	require.NoError(t, g.Update())
	p.EndStep()
	p.Ease(0.5)

	angleIfMarked := map[bool]float64{}
	for entry := range transform.Transform.Iter(g.world) {
		at := transform.WorldPosition(entry)
		angleIfMarked[entry.HasComponent(inbetween.TransformInterpolation)] = math.Atan2(at.Y, at.X)
	}
	assert.InDelta(t, 0.25, angleIfMarked[false], 1e-9)
	assert.InDelta(t, 0.125, angleIfMarked[true], 1e-9)
}
