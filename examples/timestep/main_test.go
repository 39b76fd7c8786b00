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
