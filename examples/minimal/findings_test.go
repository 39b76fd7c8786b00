package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsOnlyTheBallWithNoMarker(t *testing.T) {
	for all, want := range map[bool]int{false: 1, true: 0} {
		g := newGame()
		p, err := inbetween.New(g.world, inbetween.Options{InterpolateAll: all})
		require.NoError(t, err)
		watch := diagnose.Watch(p, &g)
		for range 100 {
			p.BeginStep(100 * time.Millisecond)
			require.NoError(t, g.Update())
			p.EndStep()
		}
		assert.Len(t, watch.Findings(), want)
		assert.Positive(t, watch.Coverage().Eased)
	}
}
