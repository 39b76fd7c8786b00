package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
