package ebitenloop

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/smooth"
)

// A driver runs a game's Update and Draw with the plugin's work around them.
type driver interface {
	Update() error
	Draw(screen *ebiten.Image)
	// frame returns the latest frame, with the steps that have ended by now.
	frame() smooth.Frame
	// stepped returns the plugins that took part in the latest step.
	stepped() []*inbetween.Plugin
}

// adapt returns the game that Ebitengine is given. It has exactly the optional
// methods that game has, because Ebitengine acts on their mere presence.
func adapt(game ebiten.Game, d driver, loop *Loop) ebiten.Game {
	if game == nil {
		panic("ebitenloop: the game is nil; pass the one that you would give to ebiten.RunGame")
	}
	base := adapter{d, game, loop}
	layout, hasLayout := game.(ebiten.LayoutFer)
	final, hasFinal := game.(ebiten.FinalScreenDrawer)

	switch {
	case hasLayout && hasFinal:
		return &struct {
			layoutFAdapter
			ebiten.FinalScreenDrawer
		}{layoutFAdapter{base, layout}, final}
	case hasLayout:
		return &layoutFAdapter{base, layout}
	case hasFinal:
		return &struct {
			adapter
			ebiten.FinalScreenDrawer
		}{base, final}
	default:
		return &base
	}
}

type adapter struct {
	driver
	game ebiten.Game
	loop *Loop
}

func (a *adapter) Layout(outsideWidth, outsideHeight int) (int, int) {
	a.loop.timer.mark()
	width, height := a.game.Layout(outsideWidth, outsideHeight)
	a.loop.xray.layout = image.Pt(width, height)
	return width, height
}

type layoutFAdapter struct {
	adapter
	layout ebiten.LayoutFer
}

func (a *layoutFAdapter) LayoutF(outsideWidth, outsideHeight float64) (float64, float64) {
	a.loop.timer.mark()
	width, height := a.layout.LayoutF(outsideWidth, outsideHeight)
	a.loop.xray.layout = image.Pt(int(math.Ceil(width)), int(math.Ceil(height)))
	return width, height
}
