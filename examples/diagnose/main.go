// Diagnose is a small game with four mistakes, which the X-ray shows and the finder
// names, and a key to cure each. The mistakes are in game.go.
package main

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

func main() {
	w, err := newWindow()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetTPS(stepsPerSecond)
	paint.Open("diagnose", 900, 720)
	if err := ebiten.RunGame(w); err != nil {
		log.Fatal(err)
	}
}

// A window shows the game as a picture on a page, so that the X-ray dims the game and not the findings.
type window struct {
	paint.Demo
	game    *game
	loop    ebitenloop.Loop
	wrapped ebiten.Game
	watch   *diagnose.Watcher
	xray    bool
	picture *ebiten.Image
}

func newWindow() (*window, error) {
	g, err := newGame()
	if err != nil {
		return nil, err
	}
	w := &window{game: g, watch: diagnose.Watch(g.plugin, g), xray: true, picture: ebiten.NewImage(width, height)}
	w.wrapped = w.loop.Wrap(g, g.plugin)
	return w, nil
}

func (w *window) keys() []paint.Key {
	cure := func(key ebiten.Key, name string, cured *bool) paint.Key {
		does := "cure the "
		if *cured {
			does = "break the "
		}
		return paint.Key{Key: key, Does: does + name, Do: func() error { *cured = !*cured; w.watch.Reset(); return nil }}
	}
	cured := &w.game.cured
	return []paint.Key{
		cure(ebiten.Key1, "hills", &cured.hills), cure(ebiten.Key2, "balloon", &cured.balloon),
		cure(ebiten.Key3, "crate", &cured.crate), cure(ebiten.Key4, "ball", &cured.ball),
		paint.SwitchKey(ebiten.KeyX, "X-ray", &w.xray),
	}
}

func (w *window) Layout(outsideWidth, outsideHeight int) (int, int) {
	w.wrapped.Layout(width, height) // which starts the loop's frame
	return w.Demo.Layout(outsideWidth, outsideHeight)
}

func (w *window) Update() error {
	if err := paint.Press(w.keys()); err != nil {
		return err
	}
	w.loop.XRay(w.xray)
	return w.wrapped.Update()
}

func (w *window) Draw(screen *ebiten.Image) {
	w.wrapped.Draw(w.picture)
	findings := w.watch.Findings()
	text := fmt.Sprintf("Findings since the last cure: %d", len(findings))
	if screen.Bounds().Dx() < width { // There is room for only the worst.
		findings = findings[:min(len(findings), 2)]
	}
	for _, finding := range findings {
		text += "\n\n" + finding.String()
	}
	w.Show(screen, paint.Page{
		Title: "Four mistakes, and the tools that find them",
		Watch: "The X-ray shows in orange what jumps. The finder also sees what is eased wrongly, and names each cure.",
		Views: []paint.View{{Width: width, Height: height, Draw: w.drawPicture, Notes: []string{text}}},
		Keys:  w.keys(),
	})
}

func (w *window) drawPicture(c paint.Canvas) {
	screen, toScreen := paint.Target(c)
	screen.DrawImage(w.picture, &ebiten.DrawImageOptions{GeoM: toScreen, Filter: ebiten.FilterLinear})
}
