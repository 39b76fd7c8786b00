// Smooth is a small game with no ECS, which is eased from Draw and whose memory is
// never touched. All the easing is in draw.go, but for one Snap where a bat wraps round.
package main

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

var loop ebitenloop.Loop

func main() {
	game := &window{world: newWorld(), art: newArt(), easing: true}
	ebiten.SetTPS(stepsPerSecond)
	paint.Open("eased from Draw", 824, 580)
	if err := ebiten.RunGame(loop.Wrap(game)); err != nil {
		log.Fatal(err)
	}
}

type window struct {
	paint.Demo
	world  *world
	art    *art
	canvas *ebiten.Image

	easing, xray, overlay bool
}

func (w *window) keys() []paint.Key {
	return []paint.Key{
		{Key: ebiten.KeyLeft, Does: "turn left"}, {Key: ebiten.KeyRight, Does: "turn right"},
		paint.SwitchKey(ebiten.KeyE, "easing", &w.easing),
		paint.SwitchKey(ebiten.KeyX, "X-ray", &w.xray),
		paint.SwitchKey(ebiten.KeyO, "overlay", &w.overlay),
	}
}

func (w *window) Update() error {
	w.world.step(ebiten.IsKeyPressed(ebiten.KeyLeft), ebiten.IsKeyPressed(ebiten.KeyRight))
	err := paint.Press(w.keys())
	loop.XRay(w.xray)
	return err
}

func (w *window) Draw(screen *ebiten.Image) {
	w.Show(screen, paint.Page{
		Title:  fmt.Sprintf("Eased from Draw, at %d steps a second", stepsPerSecond),
		Watch:  "The hero holds still while the floor glides. The bats wrap round with no streak, and the slime slides from tile to tile.",
		Status: []paint.Label{paint.Switch("easing", w.easing)},
		Views:  []paint.View{{Width: width, Height: height, Draw: w.drawView}},
		Keys:   w.keys(),
	})
}

func (w *window) drawView(c paint.Canvas) {
	if w.canvas == nil {
		w.canvas = ebiten.NewImage(width, height)
	}
	smooth := &loop
	if !w.easing {
		smooth = new(ebitenloop.Loop) // which wraps no game, and so gives every value back
	}
	w.art.draw(w.canvas, w.world, smooth)

	screen, toScreen := paint.Target(c)
	screen.DrawImage(w.canvas, &ebiten.DrawImageOptions{GeoM: toScreen, Filter: ebiten.FilterLinear})
	if w.overlay {
		loop.DrawOverlay(screen, nil)
	}
}
