package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsNothing(t *testing.T) {
	s := newScene()
	p, poses, err := ease(s.world)
	require.NoError(t, err)
	g := &game{scene: s, plugin: p, poses: poses, easing: true}
	watch := diagnose.Watch(p, g)
	for range 20 * stepsPerSecond {
		p.BeginStep(step)
		require.NoError(t, g.Update())
		p.EndStep()
		p.Ease(0.5)
	}
	assert.Empty(t, watch.Findings())
	assert.Positive(t, watch.Coverage().Eased)
}
