package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi/features/transform"
)

func TestThePlotShowsWhatEachPolicyMakesOfAHitch(t *testing.T) {
	const ms = time.Millisecond
	want := []struct{ simulated, behind time.Duration }{{100 * ms, 10 * ms}, {110 * ms, 0}, {20 * ms, 90 * ms}, {20 * ms, 0}}

	for i, policy := range policies {
		g, err := newGame()
		require.NoError(t, err)
		require.NoError(t, g.plugin.SetPolicy(policy))
		for frame := range 41 {
			if frame == 20 {
				g.plugin.Advance(hitch + 10*ms)
			} else {
				g.plugin.Advance(10 * ms)
			}
		}

		assert.Equal(t, sample{110 * ms, want[i].simulated}, g.plot.samples[len(g.plot.samples)-21], policy)
		assert.Equal(t, want[i].behind, g.plot.behind, policy)
	}
}

func TestTheDebtOfOnePolicyIsPaidByTheNext(t *testing.T) {
	const fixed, smoothed, payback, frame = 0, 2, 3, 10 * time.Millisecond

	for next, mostLeft := range map[int]time.Duration{payback: 0, fixed: 49 * time.Millisecond} {
		g, err := newGame()
		require.NoError(t, err)
		play := func(frames int) {
			for range frames {
				g.plugin.Advance(frame)
			}
		}
		play(3) // leaves the fixed policy some time pending
		require.NoError(t, g.choose(smoothed))
		for range 5 {
			play(20)
			g.plugin.Advance(hitch)
		}
		require.Greater(t, g.plot.behind, 400*time.Millisecond)

		require.NoError(t, g.choose(next))
		play(20)
		assert.LessOrEqual(t, g.plot.behind.Abs(), mostLeft, policies[next])
	}
}

func TestAHitchIsMarkedAtAnyFrameRateAndNothingElseIs(t *testing.T) {
	for _, frame := range []time.Duration{7 * time.Millisecond, 100 * time.Millisecond} {
		g, err := newGame()
		require.NoError(t, err)
		for _, extra := range []time.Duration{0, 0, 0, 0, hitch, 0, hitch, frame / 3, 0} {
			g.plugin.Advance(frame + extra)
		}

		var marked []time.Duration
		for i, s := range g.plot.samples {
			if g.plot.isHitch(i) {
				marked = append(marked, s.frame)
			}
		}
		assert.Equal(t, []time.Duration{frame + hitch, frame + hitch}, marked)
	}
}

func TestAGameThatHasRunAheadIsNotSaidToBeBehind(t *testing.T) {
	const smoothed = 2
	g, err := newGame()
	require.NoError(t, err)
	require.NoError(t, g.choose(smoothed))
	for range 20 {
		g.plugin.Advance(30 * time.Millisecond)
	}
	assert.Equal(t, "game time is 0 ms behind", g.plot.lag())

	g.plugin.Advance(10 * time.Millisecond)
	assert.Equal(t, "game time is 18 ms ahead", g.plot.lag())
}

func TestAHopStaysUnderTheOverlaysPanelOnASmallPhone(t *testing.T) {
	const panelHeight, viewWidth = 47, 296 // in pixels; the panel is never scaled
	g, err := newGame()
	require.NoError(t, err)
	g.hop = hopSeconds / 2
	g.place(0)

	top := transform.WorldPosition(g.ball).Y - radius
	assert.Greater(t, top*viewWidth/width, float64(panelHeight))
}
