package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

// rates are the steps a second that the arrow keys go through.
var rates = []int{minRate, 3, 5, 8, 10, 15, 20, 30, 60, 120, maxRate}

const slowMotion = 0.2

// A window shows the scene. The plugin keeps time, so Update is only for the keys.
type window struct {
	scene    *scene
	settings settings
	scores   scores
}

func openWindow(set settings) error {
	s, err := newScene(set)
	if err != nil {
		return err
	}
	w := &window{scene: s, settings: set}
	if err := w.setRate(set.rate); err != nil {
		return err
	}
	ebiten.SetWindowTitle("inbetween: compare")
	ebiten.SetWindowSize(screenWidth, screenHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(ebitenloop.Drive(w, s.plugin, nil))
}

// noDisplay tells a machine with nowhere to open a window from every other
// failure. Ebitengine has no error value for that, only these words.
func noDisplay(err error) bool {
	return err != nil && slices.ContainsFunc([]string{
		"no window system is available",
		"failed to open display",
		"DISPLAY environment variable is missing",
	}, func(words string) bool { return strings.Contains(err.Error(), words) })
}

func (w *window) Update() error {
	p := w.scene.plugin
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeyUp):
		return w.setRate(nextRate(w.settings.rate, +1))
	case pressed(ebiten.KeyDown):
		return w.setRate(nextRate(w.settings.rate, -1))
	case pressed(ebiten.KeyS) && p.Speed() == 1:
		return p.SetSpeed(slowMotion)
	case pressed(ebiten.KeyS):
		return p.SetSpeed(1)
	case pressed(ebiten.KeySpace) && p.Paused():
		p.Resume()
	case pressed(ebiten.KeySpace):
		p.Pause()
	}
	return nil
}

// nextRate returns the listed rate above rate, or with a negative direction the one below.
func nextRate(rate, direction int) int {
	i, listed := slices.BinarySearch(rates, rate)
	if listed || direction < 0 {
		i += direction
	}
	return rates[min(max(i, 0), len(rates)-1)]
}

func (w *window) setRate(rate int) (err error) {
	w.settings.rate = rate
	if w.scores, err = measure(w.settings); err != nil {
		return err
	}
	return w.scene.plugin.SetPolicy(w.settings.policy())
}

func (w *window) Draw(screen *ebiten.Image) {
	const footer = screenHeight - 30

	c := paint.Window(screen)
	drawLanes(c, w.scene, w.settings, &w.scores)

	pause, slow := "pause", "slow motion"
	if w.scene.plugin.Paused() {
		pause = "resume"
	}
	if w.scene.plugin.Speed() != 1 {
		slow = "full speed"
	}
	paint.Keys(c, margin, footer, paint.Key{Name: "Up/Down", Does: "step rate"}, paint.Key{Name: "S", Does: slow}, paint.Key{Name: "Space", Does: pause})
	paint.Note(c, screenWidth-margin, footer, fmt.Sprintf("figures are for %d FPS; this window has %3.0f", w.settings.fps, ebiten.ActualFPS()))
}

func (*window) Layout(int, int) (width, height int) { return screenWidth, screenHeight }
