package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

// rates are the steps a second that the arrow keys go through.
var rates = []int{minRate, 3, 5, 8, 10, 15, 20, 30, 60, 120, maxRate}

const slowMotion = 0.2

// A window shows the scene. The plugin keeps time, so Update is only for the keys.
type window struct {
	paint.Demo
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
	paint.Open("compare", screenWidth, screenHeight)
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

func (w *window) Update() error { return paint.Press(w.keys()) }

func (w *window) keys() []paint.Key {
	return []paint.Key{
		{Key: ebiten.KeyUp, Does: "more steps", Do: func() error { return w.setRate(nextRate(w.settings.rate, +1)) }},
		{Key: ebiten.KeyDown, Does: "fewer steps", Do: func() error { return w.setRate(nextRate(w.settings.rate, -1)) }},
		paint.SlowKey(ebiten.KeyS, w.scene.plugin, slowMotion),
		paint.PauseKey(ebiten.KeySpace, w.scene.plugin),
	}
}

// nextRate returns the listed rate above rate, or with a negative direction the one below.
func nextRate(rate, direction int) int {
	i, listed := slices.BinarySearch(rates, rate)
	if listed || direction < 0 {
		i += direction
	}
	return rates[min(max(i, 0), len(rates)-1)]
}

func (w *window) setRate(rate int) error {
	w.settings.rate = rate
	scores, err := measure(w.settings)
	if err != nil {
		return err
	}
	w.scores = scores
	return w.scene.plugin.SetPolicy(w.settings.policy())
}

func (w *window) Draw(screen *ebiten.Image) {
	page := lanesPage(w.scene, w.settings, &w.scores)
	page.Status = []paint.Label{{Text: fmt.Sprintf("Figures are for %d FPS; you have %.0f.", w.settings.fps, ebiten.ActualFPS())}}
	page.Keys = w.keys()
	w.Show(screen, page)
}
