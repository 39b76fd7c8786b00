// Pixelart scales a game of 320 by 180 up, with a following camera and a slime that
// moves on a grid, and rounds to pixels so that nothing wobbles. The rounding is in draw.go.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

func main() {
	s, err := newScene()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetTPS(stepsPerSecond)
	paint.Open("pixel art", 3*width+32, 3*height+128)
	if err := ebiten.RunGame(ebitenloop.Wrap(&window{scene: s, renderer: newRenderer()}, s.plugin)); err != nil {
		log.Fatal(err)
	}
}

type window struct {
	paint.Demo
	scene    *scene
	renderer *renderer
}

func (w *window) keys() []paint.Key {
	does := "draw it the naive way"
	if w.scene.naive {
		does = "draw it the right way"
	}
	return []paint.Key{{Key: ebiten.KeySpace, Does: does, Do: func() error { w.scene.setNaive(!w.scene.naive); return nil }}}
}

func (w *window) Update() error {
	w.scene.step()
	return paint.Press(w.keys())
}

func (w *window) Draw(screen *ebiten.Image) {
	view := paint.View{Title: "The right way", About: "rounded once, to the screen's pixels", Ink: paint.Green}
	if w.scene.naive {
		view = paint.View{Title: "The naive way", About: "each rounded to the game's pixels", Ink: paint.Red}
	}
	view.Width, view.Height, view.Draw = width, height, w.drawScaled
	w.Show(screen, paint.Page{
		Title: "Pixel art at 320 by 180",
		Watch: "The knight should hold still on the screen, the wall scroll evenly, and the slime glide from tile to tile.",
		Views: []paint.View{view},
		Keys:  w.keys(),
	})
}

// drawScaled scales by a whole number. A small screen shows only the middle.
func (w *window) drawScaled(c paint.Canvas) {
	const leastScale = 3

	screen, _ := paint.Target(c)
	area := screen.Bounds()
	picture := w.renderer.render(w.scene, max(area.Dx()/width, leastScale))
	corner := area.Min.Add(area.Size().Sub(picture.Bounds().Size()).Div(2))

	var op ebiten.DrawImageOptions
	op.GeoM.Translate(float64(corner.X), float64(corner.Y))
	screen.DrawImage(picture, &op)
}
