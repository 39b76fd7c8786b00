package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

const framesPerStep = 5

// A run is where the player was drawn, and where it truly was, in each frame.
type run struct{ drawn, truth []dmath.Vec2 }

func circling(t *testing.T) *client {
	t.Helper()
	c, err := newClient(new(window).steer)
	require.NoError(t, err)
	return c
}

func play(c *client, steps int) (r run) {
	for range steps * framesPerStep {
		c.plugin.Advance(step/framesPerStep + 1)
		truth, _ := c.plugin.TruePose(c.player.Entity())
		r.drawn, r.truth = append(r.drawn, transform.WorldPosition(c.player)), append(r.truth, truth.Position)
	}
	return r
}

func longestMove(path []dmath.Vec2) (longest float64) {
	for i := 1; i < len(path); i++ {
		longest = max(longest, path[i].Distance(path[i-1]))
	}
	return longest
}

func TestAShoveGlidesOnlyWithSmoothingAndTheGameIsTheSame(t *testing.T) {
	on, off := circling(t), circling(t)
	off.smooth = false
	smooth, raw := play(on, 4*shoveEvery+30), play(off, 4*shoveEvery+30)

	assert.Less(t, longestMove(smooth.drawn), shoveDistance/10.0)
	assert.Greater(t, longestMove(raw.drawn), 0.8*shoveDistance)
	assert.Equal(t, raw.truth, smooth.truth)
	assert.EqualValues(t, 4, on.plugin.Stats().Corrections, "one for each shove")
	assert.InDelta(t, shoveDistance, on.plugin.Stats().LastCorrection, 1e-6)
}

func TestOnlyCorrectionsThatGlideAreCountedAsSmoothed(t *testing.T) {
	c := circling(t)
	play(c, 30)
	assert.Equal(t, "corrections: 0 smoothed, 0 snapped", c.tally.String())
	play(c, shoveEvery)
	assert.Equal(t, "corrections: 1 smoothed, 0 snapped  the last by 80 px", c.tally.String())
	c.smooth = false
	play(c, 2*shoveEvery)
	assert.Equal(t, "corrections: 1 smoothed, 2 snapped  the last by 80 px", c.tally.String())
}

func TestARightPredictionIsDrawnEvenly(t *testing.T) {
	drawn := play(circling(t), shoveEvery).drawn[framesPerStep:]
	for i := 1; i < len(drawn); i++ {
		require.InDelta(t, float64(walkSpeed)/framesPerStep, drawn[i].Distance(drawn[i-1]), 1e-3, "frame %d", i)
	}
}

func TestTheClientEndsWhereTheServerHasItAtEveryLatency(t *testing.T) {
	c := circling(t)
	play(c, 25)
	for _, latency := range []int{6, mostLatency, 3, mostLatency} {
		c.server.latency = latency
		truth := play(c, shoveEvery).truth
		assert.Equal(t, c.server.position, truth[len(truth)-1], "latency %d", latency)
	}
}

func TestAPlayerWhoStandsStillComesToRestOnItsTruePosition(t *testing.T) {
	c, err := newClient(func(int) dmath.Vec2 { return dmath.Vec2{} })
	require.NoError(t, err)
	r := play(c, 2*shoveEvery-1)

	last := len(r.drawn) - 1
	assert.InDelta(t, shoveDistance, r.truth[last].Distance(start), 1e-6)
	assert.Equal(t, r.truth[last], r.drawn[last])
}
