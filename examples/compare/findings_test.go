package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsOnlyTheLaneWithNoEasing(t *testing.T) {
	s, err := newScene(settings{rate: 20})
	require.NoError(t, err)
	watch := diagnose.Watch(s.plugin, s)
	s.play(10, 144)
	assert.Len(t, watch.Findings(), 2, "its position and its angle")

	for _, body := range s.bodies[plain] {
		body.AddComponent(inbetween.TransformInterpolation)
	}
	watch.Reset()
	s.play(10, 144)
	assert.Empty(t, watch.Findings())
	assert.Positive(t, watch.Coverage().Eased)
}
