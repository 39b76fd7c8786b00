package ebitenloop

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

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
// For a game whose worlds come and go, see [Loop].
func Wrap(game ebiten.Game, plugins ...*inbetween.Plugin) ebiten.Game {
	return new(Loop).Wrap(game, plugins...)
}

// A Loop smooths a game that has a world per scene. Wrap the game with
// [Loop.Wrap], and call [Loop.Step] at the top of each scene's Update. All plugins
// share one clock, so a new scene is even from its first step.
//
// The zero Loop is ready to use. A Loop serves one game, must not be copied once
// in use, and is not safe for concurrent use.
type Loop struct {
	timer   frameTimer
	phase   tickPhase
	members []*member

	// The frame in progress.
	inFrame   bool
	frameTime time.Duration
	tps       int
	ticks     int

	// The tick in progress.
	inTick bool
	step   time.Duration
}

// A member is a plugin that takes part in the current frame.
type member struct {
	plugin  *inbetween.Plugin
	stepped bool // in the latest tick
	inStep  bool
}

// Wrap is like the function [Wrap], and also lets the game call [Loop.Step]. The
// plugins given here, if any, are stepped by every Update.
func (l *Loop) Wrap(game ebiten.Game, plugins ...*inbetween.Plugin) ebiten.Game {
	for _, p := range plugins {
		mustBePlugin(p)
	}
	return adapt(game, &wrapped{l, game, slices.Clone(plugins)}, &l.timer)
}

// Step makes the rest of the current Update a step of p. Call it before anything
// in p's world moves. The step ends when the wrapped game's Update returns, and
// a second call for p before then does nothing. Step panics outside that Update.
//
// A plugin that an Update does not step comes to rest on its true values, and the
// Loop lets go of it. So a scene that is paused or dropped needs no other call.
func (l *Loop) Step(p *inbetween.Plugin) {
	mustBePlugin(p)
	if !l.inTick {
		panic("ebitenloop: Step called outside Update; pass the result of this Loop's Wrap to ebiten.RunGame, and call Step from the game's Update")
	}
	m, joined := l.member(p)
	if m.stepped {
		return
	}
	m.stepped = true
	if joined {
		p.BeginFrame(l.frameTime)
	}
	p.BeginStep(l.step)
	m.inStep = true
}

func (l *Loop) member(p *inbetween.Plugin) (m *member, joined bool) {
	for _, m := range l.members {
		if m.plugin == p {
			return m, false
		}
	}
	m = &member{plugin: p}
	l.members = append(l.members, m)
	return m, true
}

func (l *Loop) beginFrame() {
	if l.inFrame {
		return
	}
	l.inFrame, l.frameTime, l.tps, l.ticks = true, l.timer.begin(), ebiten.TPS(), 0
	for _, m := range l.members {
		m.plugin.BeginFrame(l.frameTime)
	}
}

// beginTick shows true values to the game's Update, and to each plugin's
// systems. The first plugin to be stepped does that itself.
func (l *Loop) beginTick(stepping []*inbetween.Plugin) {
	if l.inTick {
		panic("ebitenloop: Update called from inside Update; wrap only the outermost game with a Loop")
	}
	l.beginFrame()
	for _, m := range l.members {
		if m.stepped = false; len(stepping) == 0 || stepping[0] != m.plugin {
			m.plugin.Settle()
		}
	}
	l.inTick, l.step = true, l.tickLength()
	l.ticks++
}

// tickLength asks for the rate anew, as the game's own Update would.
func (l *Loop) tickLength() time.Duration {
	const longestFrameStep = 250 * time.Millisecond

	switch tps := ebiten.TPS(); {
	case tps > 0:
		return max(time.Second/time.Duration(tps), 1)
	case l.tps > 0: // Ticks were stopped after this one was granted.
		return max(time.Second/time.Duration(l.tps), 1)
	case tps == ebiten.SyncWithFPS && l.frameTime > 0:
		return min(l.frameTime, longestFrameStep)
	default:
		return time.Second / ebiten.DefaultTPS
	}
}

func (l *Loop) endTick() {
	l.inTick = false
	endSteps(l.members)
}

// endSteps ends every open step, even if a system of one of them panics.
func endSteps(members []*member) {
	if len(members) == 0 {
		return
	}
	defer endSteps(members[1:])
	if m := members[0]; m.inStep {
		m.inStep = false
		m.plugin.EndStep()
	}
}

func (l *Loop) endFrame() {
	l.beginFrame()
	l.inFrame = false
	l.timer.unmark()

	alpha, moving := l.phase.advance(l.frameTime, l.tps, l.ticks)
	for _, m := range l.members {
		if moving && m.stepped {
			m.plugin.Ease(alpha)
		} else {
			m.plugin.Rest()
		}
	}
	l.members = slices.DeleteFunc(l.members, func(m *member) bool {
		return !m.stepped || closed(m.plugin)
	})
}

// wrapped is the driver for a game whose time Ebitengine keeps.
type wrapped struct {
	loop    *Loop
	game    ebiten.Game
	plugins []*inbetween.Plugin
}

func (w *wrapped) Update() error {
	w.loop.beginTick(w.plugins)
	defer w.loop.endTick()

	w.plugins = slices.DeleteFunc(w.plugins, closed)
	for _, p := range w.plugins {
		w.loop.Step(p)
	}
	return w.game.Update()
}

func (w *wrapped) Draw(screen *ebiten.Image) {
	w.loop.endFrame()
	w.game.Draw(screen)
}

func closed(p *inbetween.Plugin) bool { return p.World() == nil }

func mustBePlugin(p *inbetween.Plugin) {
	if p == nil {
		panic("ebitenloop: the plugin is nil; pass the result of inbetween.New")
	}
}
