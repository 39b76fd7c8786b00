package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// unseen is the game without its picture.
type unseen struct{ *game }

func (u unseen) Draw(*ebiten.Image) { u.bob() }

func TestEachKeyCuresOneFinding(t *testing.T) {
	ebiten.SetTPS(stepsPerSecond)
	w, err := newWindow()
	require.NoError(t, err)
	w.wrapped, w.xray = w.loop.Wrap(unseen{w.game}, w.game.plugin), false
	cures := func() (all []string) {
		for range 10 * stepsPerSecond {
			require.NoError(t, w.Update())
			w.wrapped.Draw(nil)
		}
		for _, finding := range w.watch.Findings() {
			all = append(all, finding.Cure)
		}
		return all
	}
	want := []string{
		"plain.Wrapped(l, 180, &g.scroll)", "p.Nudge(e, by)",
		"entry.AddComponent(inbetween.EaseOver); inbetween.EaseOver.SetValue(entry, 4)", "p.Snap(e)",
	}
	assert.Equal(t, want, cures())

	for i, key := range w.keys()[:len(want)] {
		require.NoError(t, key.Do())
		assert.Equal(t, slices.Delete(slices.Clone(want), i, i+1), cures(), key.Does)
		require.NoError(t, key.Do())
	}
	for _, key := range w.keys()[:len(want)] {
		require.NoError(t, key.Do())
	}
	assert.Empty(t, cures())
}

func TestThePageSaysCheckingUntilItKnows(t *testing.T) {
	ebiten.SetTPS(stepsPerSecond)
	w, err := newWindow()
	require.NoError(t, err)
	w.wrapped, w.xray = w.loop.Wrap(unseen{w.game}, w.game.plugin), false
	step := func() {
		require.NoError(t, w.Update())
		w.wrapped.Draw(nil)
	}
	for press := range 80 { // so that the check starts at every point of each mover's round
		step()
		require.NoError(t, w.keys()[0].Do())
		for range stepsToKnow {
			require.Contains(t, w.verdict(true), "checking")
			step()
		}
		require.Contains(t, w.verdict(true), fmt.Sprintf("Findings: %d ", 3+press%2))
		require.NotContains(t, w.verdict(true), "eased: 0")
	}
}
