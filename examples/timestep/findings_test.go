package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsNothing(t *testing.T) {
	g, err := newGame()
	require.NoError(t, err)
	watch := diagnose.Watch(g.plugin, g)
	for range 3000 {
		g.plugin.Advance(time.Second / 60)
	}
	assert.Empty(t, watch.Findings())
	assert.Positive(t, watch.Coverage().Eased)
}
