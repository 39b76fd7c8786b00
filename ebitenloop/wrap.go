package ebitenloop

import (
	"cmp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/smooth"
)

// wrapped is the driver for a game whose time Ebitengine keeps.
type wrapped struct {
	loop    *Loop
	game    ebiten.Game
	plugins []*inbetween.Plugin // stepped by every Update
}

func (w *wrapped) Update() error {
	l := w.loop
	if l.ticker.inTick {
		panic("ebitenloop: Update called from inside Update; wrap only the outermost game with a Loop")
	}
	if err := l.worlds.failure(); err != nil {
		return err
	}
	w.beginFrame()

	var err error
	if l.xray.due() {
		l.sample(w.game, sampledStep{
			run:        func() bool { err = w.tick(); return err == nil && l.worlds.failure() == nil },
			everyFrame: l.ticker.tps == ebiten.SyncWithFPS,
		})
	} else {
		err = w.tick()
	}
	return cmp.Or(l.worlds.failure(), err)
}

// tick runs the game's Update as one step.
func (w *wrapped) tick() error {
	l, returned := w.loop, false
	defer func() {
		l.ticker.inTick = false
		// A game that panics may still hold its lock, and waiting for that would turn
		// a crash into a hang. If it recovers, the next pass ends the steps.
		if returned || l.Locker == nil {
			l.locked(l.ticker.endSteps)
		}
	}()
	l.locked(func() {
		w.plugins = slices.DeleteFunc(w.plugins, closed)
		l.undoNudges()
		l.ticker.beginTick(w.plugins)
	})
	err := w.game.Update()
	returned = true
	return err
}

func (w *wrapped) Draw(screen *ebiten.Image) {
	l := w.loop
	w.beginFrame()
	l.timer.unmark()
	l.locked(l.ticker.endFrame)
	l.driver = w
	l.draw(screen, w.game)
}

func (w *wrapped) frame() smooth.Frame { return w.loop.ticker.latest }

func (w *wrapped) stepped() []*inbetween.Plugin { return w.loop.ticker.stepped() }

// beginFrame acts in the first Update or Draw of a frame.
func (w *wrapped) beginFrame() {
	if l := w.loop; !l.ticker.inFrame {
		frameTime := l.timer.begin()
		l.locked(func() {
			l.undoNudges()
			l.ticker.beginFrame(frameTime)
		})
	}
}
