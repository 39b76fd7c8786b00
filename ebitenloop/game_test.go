package ebitenloop_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

type halver struct{}

func (halver) LayoutF(w, h float64) (float64, float64) { return w / 2, h / 2 }

type finisher struct{ calls int }

func (f *finisher) DrawFinalScreen(ebiten.FinalScreen, *ebiten.Image, ebiten.GeoM) { f.calls++ }

func TestOptionalInterfacesAreKeptAndNoneAdded(t *testing.T) {
	final := &finisher{}
	games := []ebiten.Game{
		&game{},
		&struct {
			game
			halver
		}{},
		&struct {
			game
			*finisher
		}{finisher: final},
		&struct {
			game
			halver
			*finisher
		}{finisher: final},
	}
	p := newScene(t, inbetween.Options{}).plugin

	for _, g := range games {
		_, wantLayoutF := g.(ebiten.LayoutFer)
		_, wantFinal := g.(ebiten.FinalScreenDrawer)
		for _, result := range []ebiten.Game{ebitenloop.Wrap(g, p), ebitenloop.Drive(g, p, nil)} {
			w, h := result.Layout(1, 1)
			assert.Equal(t, []int{320, 240}, []int{w, h})

			layout, ok := result.(ebiten.LayoutFer)
			require.Equal(t, wantLayoutF, ok, "%T", g)
			if ok {
				w, h := layout.LayoutF(3, 5)
				assert.Equal(t, []float64{1.5, 2.5}, []float64{w, h})
			}

			drawer, ok := result.(ebiten.FinalScreenDrawer)
			require.Equal(t, wantFinal, ok, "%T", g)
			if ok {
				drawer.DrawFinalScreen(nil, nil, ebiten.GeoM{})
			}
		}
	}
	assert.Equal(t, 4, final.calls)
}
