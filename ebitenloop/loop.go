package ebitenloop

import (
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
)

// Wrap returns game with smooth motion, to be passed to [ebiten.RunGame]. Each
// Update is one step of every plugin given, and each Draw sees eased values.
//
// The game's Update, Draw, TPS and input stay as they are. A step lasts 1/TPS, and
// the plugins' policies and speeds are not used. While TPS is 0 or
// [ebiten.SyncWithFPS], or a plugin is paused, true values are drawn. The result
// is an [ebiten.LayoutFer] or an [ebiten.FinalScreenDrawer] if game is.
//
// For a game whose worlds come and go, or that guards its world with a lock, see [Loop].
func Wrap(game ebiten.Game, plugins ...*inbetween.Plugin) ebiten.Game {
	return new(Loop).Wrap(game, plugins...)
}

// A Loop smooths a game and makes a plugin for each of its worlds. Wrap the game
// with [Loop.Wrap], and call [Loop.StepWorld] at the top of each scene's Update.
// All plugins share one clock, so a new scene is even from its first step. A game
// with no world calls [Loop.Smooth] in Draw instead.
//
// The zero Loop is ready to use. Set its fields before calling its methods. A Loop
// serves one game and must not be copied. Only the methods that say so may be
// called from other goroutines than the game's.
type Loop struct {
	// Options configures the plugins that the Loop makes.
	Options inbetween.Options

	// Setup, if not nil, is called once for each plugin that the Loop makes, from
	// the StepWorld or For that first names its world. It is the place to track
	// components and add systems.
	//
	// What Setup adds lasts as long as the world. A track or a stream belongs to
	// that world alone, and keeps it alive, so keep it with the scene.
	//
	// An error from Setup, or a fault in Options, is returned by the wrapped game's
	// current or next Update, and so by [ebiten.RunGame].
	Setup func(p *inbetween.Plugin) error

	// Locker, if not nil, is the lock with which the game guards its worlds from
	// other goroutines. The Loop holds it while it works on them, before and after
	// the game's Update and before its Draw, and never while it calls the game.
	//
	// Step, StepWorld and For do not take the lock: call them while holding it.
	// Setup and the plugins' systems thus run with it held, and must not take it.
	//
	// Between steps another goroutine finds eased values. It can read true ones
	// with [inbetween.Plugin.TruePose], or put them back with [inbetween.Plugin.Settle].
	Locker sync.Locker

	holding bool // the Locker
	worlds  worlds
	timer   frameTimer
	ticker  ticker
	xray    xray
	smooth  smoothed
	driver  driver // that of the latest frame, or nil
}

// Wrap is like the function [Wrap], and also lets the game call [Loop.StepWorld]
// and [Loop.Step]. The plugins given here, if any, are stepped by every Update.
func (l *Loop) Wrap(game ebiten.Game, plugins ...*inbetween.Plugin) ebiten.Game {
	for _, p := range plugins {
		mustBePlugin(p)
		l.worlds.add(p)
	}
	return adapt(game, &wrapped{l, game, slices.Clone(plugins)}, l)
}

// StepWorld makes the rest of the current Update a step of world. Call it before
// anything in the world moves; in an Update that takes the [Loop.Locker], call it
// just after Lock. The step ends when the wrapped game's Update returns, and a
// second call for the same world before then does nothing.
//
// A world may be made or replaced in the middle of Update. One that an Update does
// not step comes to rest on its true values, and goes on when it is stepped again.
// Meanwhile its systems do not run. It may still be drawn and nudged: the Loop takes
// the nudges back before each frame and each Update.
//
// Outside the Update of a game that [Loop.Wrap] has wrapped, as in a unit test of
// a scene, StepWorld does only what [Loop.For] does.
func (l *Loop) StepWorld(world donburi.World) {
	if p := l.For(world); l.ticker.inTick {
		l.ticker.step(p)
	}
}

// For returns the plugin of world, and is never nil. If the world has none, or its
// plugin was closed, For makes one from [Loop.Options] and calls [Loop.Setup].
// A plugin that was given to the Loop's Wrap, Step or Drive is found too.
//
// It may be called at any time, from any goroutine that may use the world. A plugin
// that For has made lasts as long as its world and is collected with it.
func (l *Loop) For(world donburi.World) *inbetween.Plugin {
	if world == nil {
		panic("ebitenloop: the world is nil; make it before the call of StepWorld or For")
	}
	if p := l.worlds.find(world); p != nil {
		return p
	}
	p, err := l.worlds.newPlugin(world, l.Options)
	if err == nil && l.Setup != nil {
		err = l.Setup(p)
	}
	l.worlds.fail(err)
	return p
}

// Step is [Loop.StepWorld] for a plugin that the game has made itself. It panics
// outside the wrapped game's Update.
//
// The Loop does not keep alive a plugin that an Update does not step, but goes on
// taking back its nudges. So a scene that is paused or dropped needs no other call.
// A plugin that the Loop has never been given is unknown to it: if Draw nudges one
// before its first Step, call [inbetween.Plugin.Settle] at the end of that Draw.
func (l *Loop) Step(p *inbetween.Plugin) {
	mustBePlugin(p)
	if !l.ticker.inTick {
		panic("ebitenloop: Step called outside Update; pass the result of this Loop's Wrap to ebiten.RunGame, and call Step from the game's Update")
	}
	l.worlds.add(p)
	l.ticker.step(p)
}

// locked runs one of the Loop's own passes over the worlds.
func (l *Loop) locked(pass func()) {
	l.lock()
	defer l.unlock()
	pass()
}

func (l *Loop) lock() {
	if l.Locker != nil {
		l.Locker.Lock()
		l.holding = true
	}
}

// unlock does nothing if a pass has let go of the lock to call the game, and that panicked.
func (l *Loop) unlock() {
	if l.holding {
		l.holding = false
		l.Locker.Unlock()
	}
}

func closed(p *inbetween.Plugin) bool { return p.World() == nil }

func mustBePlugin(p *inbetween.Plugin) {
	if p == nil {
		panic("ebitenloop: the plugin is nil; pass the result of inbetween.New")
	}
}
