package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsNothingInAnyScene(t *testing.T) {
	ebiten.SetTPS(stepsPerSecond)
	g := newGame()
	var watches []*diagnose.Watcher
	loop.Setup = func(p *inbetween.Plugin) error {
		watches = append(watches, diagnose.Watch(p, g))
		return nil
	}
	defer func() { loop.Setup = nil }()

	wrapped := loop.Wrap(unseen{g})
	for step := range 200 {
		g.inMenu = step/50 == 1
		require.NoError(t, wrapped.Update())
		wrapped.Draw(nil)
	}
	assert.Len(t, watches, g.levels+1)
	for _, watch := range watches {
		assert.Empty(t, watch.Findings())
		assert.Positive(t, watch.Coverage().Eased)
	}
}
