// Diagnose is a small game with four mistakes, which the X-ray shows and the finder
// names, and a key to cure each. The mistakes are in game.go.
package main

import (
	"fmt"
	"log"
	"math"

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
	paint.Open("diagnose", 900, 800)
	if err := ebiten.RunGame(w); err != nil {
		log.Fatal(err)
	}
}

// stepsToKnow is long enough for each mistake to show. The slowest is the ball, which must cross the screen.
const stepsToKnow = 3 * stepsPerSecond

// A window shows the game as a picture on a page, so that the X-ray dims the game and not the findings.
type window struct {
	paint.Demo
	game    *game
	loop    ebitenloop.Loop
	wrapped ebiten.Game
	watch   *diagnose.Watcher
	since   int // the game's step at the latest cure
	xray    bool
	picture *ebiten.Image
	shown   int // the width at which the page shows the picture
}

func newWindow() (*window, error) {
	g, err := newGame()
	if err != nil {
		return nil, err
	}
	w := &window{game: g, watch: diagnose.Watch(g.plugin, g), xray: true, picture: ebiten.NewImage(width, height), shown: width}
	w.wrapped = w.loop.Wrap(g, g.plugin)
	return w, nil
}

func (w *window) keys() []paint.Key {
	cure := func(key ebiten.Key, name string, cured *bool) paint.Key {
		does := "cure the "
		if *cured {
			does = "break the "
		}
		return paint.Key{Key: key, Does: does + name, Do: func() error {
			*cured = !*cured
			w.watch.Reset()
			w.since = w.game.steps
			return nil
		}}
	}
	cured := &w.game.cured
	return []paint.Key{
		cure(ebiten.Key1, "hills", &cured.hills), cure(ebiten.Key2, "balloon", &cured.balloon),
		cure(ebiten.Key3, "crate", &cured.crate), cure(ebiten.Key4, "ball", &cured.ball),
		paint.SwitchKey(ebiten.KeyX, "X-ray", &w.xray),
	}
}

func (w *window) Layout(outsideWidth, outsideHeight int) (int, int) {
	// A picture that was shrunk afterwards would make the X-ray's legend too small to read.
	if w.picture.Bounds().Dx() != w.shown {
		w.picture.Deallocate()
		w.picture = ebiten.NewImage(w.shown, w.shown*height/width)
	}
	w.wrapped.Layout(w.shown, w.picture.Bounds().Dy()) // which starts the loop's frame
	return w.Demo.Layout(outsideWidth, outsideHeight)
}

func (w *window) Update() error {
	if err := paint.Press(w.keys()); err != nil {
		return err
	}
	w.loop.XRay(w.xray)
	return w.wrapped.Update()
}

// verdict says what the finder has seen since the latest cure, once it has had time to see.
// A phone has room for all four findings only if they are brief.
func (w *window) verdict(brief bool) string {
	if w.game.steps-w.since < stepsToKnow {
		return "The finder is checking..."
	}
	findings, coverage := w.watch.Findings(), w.watch.Coverage()
	text := fmt.Sprintf("Findings: %d  Numbers eased: %d  Fields unread: %d", len(findings), coverage.Eased, len(coverage.Unread))
	for _, finding := range findings {
		if brief {
			text += fmt.Sprintf("\n\n%v: %s\n%s", finding.Kind, finding.Field, finding.Cure)
		} else {
			text += "\n\n" + finding.String()
		}
	}
	return text
}

func (w *window) Draw(screen *ebiten.Image) {
	w.wrapped.Draw(w.picture)
	w.Show(screen, paint.Page{
		Title: "Four mistakes, and the tools that find them",
		Watch: "Both tools see the hills, which are not eased: the X-ray marks them orange. " +
			"Only the finder sees the balloon, the crate and the ball, which are eased wrongly and so are blue.",
		Views: []paint.View{{Width: width, Height: height, Draw: w.drawPicture, Notes: []string{w.verdict(screen.Bounds().Dx() < width)}}},
		Keys:  w.keys(),
	})
}

func (w *window) drawPicture(c paint.Canvas) {
	const narrowest = 120 // pixels, which leave room for the legend

	screen, toScreen := paint.Target(c)
	w.shown = min(max(int(math.Round(width*toScreen.Element(0, 0))), narrowest), width)

	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	toView := width / float64(w.picture.Bounds().Dx())
	op.GeoM.Scale(toView, toView)
	op.GeoM.Concat(toScreen)
	screen.DrawImage(w.picture, &op)
}
