package ebitenloop

import (
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/smooth"
	"github.com/inbetween/inbetween/internal/storage"
)

// XRay switches on or off a view of what still stutters. The game is shown dimmed,
// with the pixels that jump in orange, and those that move smoothly in blue. A pixel jumps
// if it changes at the step, or belongs to something that leaps at one moment inside it.
// It may be called at any time, from any goroutine.
//
// The Loop finds those pixels by calling the game's Draw eight more times, off
// screen, round a step. It leaves steps out so as to take about a seventh of the time
// at most. In those frames PostFixed and PerFrame run with no time and with
// [schedules.Time.Preview] set, and floats that they write into components are put
// back, except in a struct that has a lock. Their other effects, such as the events
// that they publish, and those of Draw itself, happen more often than usual. A camera
// outside the world is restored only if it depends on nothing but its target and Time.Delta.
func (l *Loop) XRay(on bool) { l.xray.on.Store(on) }

// Stutter returns the share, from 0 to 1, of the changing pixels that jumped in
// about the last second. It reports false if nothing moved or the X-ray is off.
// It may be called from any goroutine.
//
// It is no test of a game: a small hero who stutters counts for little, and an
// animation for much. Look at the colours.
func (l *Loop) Stutter() (share float64, ok bool) {
	if !l.xray.on.Load() {
		return 0, false
	}
	return l.xray.tally.share()
}

const (
	// After a sample, the X-ray waits restFactor times as long as that took.
	restFactor   = 6
	shortestRest = 10 * time.Millisecond
)

// An xray decides when to sample a step, and shows the result.
type xray struct {
	on    atomic.Bool
	tally tally

	film   *film // nil while off
	writes storage.FloatWrites
	layout image.Point // the size of the coming frame
	next   time.Time
	armed  bool // by a frame, so that only a frame's first step is sampled
}

// due reports whether to sample the step that is about to run.
func (x *xray) due() bool {
	armed := x.armed
	x.armed = false
	// After a resize, the game expects a screen of the new size.
	return armed && x.on.Load() && x.layout == x.film.size()
}

// draw draws a frame that the player sees.
func (l *Loop) draw(screen *ebiten.Image, game ebiten.Game) {
	x := &l.xray
	on := x.on.Load()
	if x.film != nil && (!on || x.film.size() != screen.Bounds().Size()) {
		x.film.close(screen)
		x.film, x.writes, x.armed, x.next = nil, storage.FloatWrites{}, false, time.Time{}
		x.tally.reset()
	}
	if !on {
		l.smooth.draw(game, screen, l.driver.frame())
		return
	}
	if x.film == nil {
		x.film = newFilm(screen)
	}
	now := l.timer.now()
	x.armed = !now.Before(x.next)
	x.tally.expire(now)
	l.smooth.draw(game, x.film.nextCanvas(), l.driver.frame())
	share, moved := x.tally.share()
	x.film.show(screen, share, moved)
}

// A sampledStep is a step as the X-ray needs it from a driver.
type sampledStep struct {
	// run runs the step, and reports whether the game goes on. It takes the lock itself.
	run func() bool
	// everyFrame says that each frame is one step, so that nothing can stutter.
	everyFrame bool
}

// sample runs a step and draws the game round it. What is eased looks the same at the
// end of the previous step and at the start of this one, and changes all through it.
func (l *Loop) sample(game ebiten.Game, step sampledStep) {
	x, plugins := &l.xray, l.driver.stepped()
	shoot := func(alpha float64) {
		frame := smooth.Frame{Step: l.driver.frame().Step, Alpha: alpha, Preview: true}
		l.extraFrame(plugins, func(p *host.Plugin) { p.Preview(alpha) }, func() { l.smooth.draw(game, x.film.nextCanvas(), frame) })
	}

	began := l.timer.now()
	shoot(1)
	x.film.begin()
	// A camera that follows from outside the world goes back to where the step would have found it.
	l.extraFrame(plugins, func(p *host.Plugin) { p.Preview(p.Loop().Progress().Alpha) }, func() {})
	cost := l.timer.now().Sub(began)

	if !step.run() || !slices.Equal(plugins, l.driver.stepped()) {
		return // A change of scene is no stutter.
	}

	began = l.timer.now()
	if step.everyFrame {
		shoot(1)
	} else {
		for i, alpha := range moments {
			shoot(alpha)
			x.film.note(atStep << i)
		}
	}
	count := x.film.develop()

	now := l.timer.now()
	rest := max(restFactor*(cost+now.Sub(began)), shortestRest)
	x.next = now.Add(rest)
	x.tally.add(count, now.Add(max(time.Second, 2*rest)))
}

// extraFrame previews each plugin, calls draw, and leaves the worlds on the true
// values that they had.
func (l *Loop) extraFrame(plugins []*inbetween.Plugin, preview func(*host.Plugin), draw func()) {
	writes := &l.xray.writes
	l.locked(func() {
		for _, p := range plugins {
			p.Settle()
			writes.Watch(p.World())
		}
		for _, p := range plugins {
			preview((*host.Plugin)(p))
		}
		writes.Note()
	})
	draw()
	l.locked(func() {
		l.undoNudges()
		for _, p := range plugins {
			p.Settle()
		}
		writes.Undo()
	})
}
