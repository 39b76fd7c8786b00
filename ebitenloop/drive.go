package ebitenloop

import (
	"cmp"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/smooth"
	"github.com/inbetween/inbetween/schedules"
)

// Drive returns a game, to be passed to [ebiten.RunGame], in which p keeps time.
// It is for games whose logic is in p's schedules, and gives them any policy,
// pause and slow motion. Call it once for a plugin.
//
// Every frame calls the game's Update, then [inbetween.Plugin.Advance], then the
// game's Draw. Update is thus no step: it is for menus and the pause key, sees true
// values, and reads input from Ebitengine as usual. Optional interfaces are kept as by [Wrap].
//
// In a step, [ebiten.TPS] is that step's rate, rounded to a whole number and at
// least 1. In the game's Draw, and every Update but the first, it is [ebiten.SyncWithFPS].
// [ebiten.Tick] counts frames and not steps, and goes on through a pause.
//
// Systems in the fixed schedules must read input from input, which Drive fills.
// It may be nil if they need none.
func Drive(game ebiten.Game, p *inbetween.Plugin, input *Input) ebiten.Game {
	return new(Loop).Drive(game, p, input)
}

// Drive is like the function [Drive], with the Loop's Locker, [Loop.For], [Loop.Smooth] and [Loop.XRay].
// All p's systems run with the lock held, and must not take it.
func (l *Loop) Drive(game ebiten.Game, p *inbetween.Plugin, input *Input) ebiten.Game {
	mustBePlugin(p)
	d := &driven{loop: l, game: game, plugin: p, input: input, stepTPS: ebiten.DefaultTPS}
	result := adapt(game, d, l)
	l.locked(func() {
		l.worlds.add(p)
		p.AddSystem(schedules.Before(schedules.Reset), d.beginStep)
		p.AddSystem(schedules.After(schedules.UpdateEnd), d.endStep)
	})
	return result
}

// driven is the driver for a game whose time the plugin keeps.
type driven struct {
	loop   *Loop
	game   ebiten.Game
	plugin *inbetween.Plugin
	input  *Input
	poller poller

	stepTPS, outerTPS int // in the latest step, and just before it
}

func (d *driven) Update() error {
	l := d.loop
	if err := l.worlds.failure(); err != nil {
		return err
	}
	frameTime := l.timer.begin()
	l.locked(func() {
		if d.input != nil {
			// Before Update, so that the click that resumes belongs to the pause.
			d.input.record(d.poller.poll(), d.plugin.Paused() || d.plugin.Speed() == 0)
		}
		d.plugin.Settle()
		d.undoNudges()
	})
	err := d.game.Update()
	if err := cmp.Or(l.worlds.failure(), err); err != nil {
		return err
	}
	l.locked(func() { d.advance(frameTime) })
	return nil
}

// advance sets TPS for all the frame's systems. Ebitengine reads it only between frames.
func (d *driven) advance(frameTime time.Duration) {
	ebiten.SetTPS(d.stepTPS)
	defer ebiten.SetTPS(ebiten.SyncWithFPS)
	(*host.Plugin)(d.plugin).AdvanceWith(frameTime, d.step)
}

// step runs one step of Advance, under the X-ray if that is due.
func (d *driven) step(length time.Duration) {
	l, p := d.loop, d.plugin
	run := func() {
		d.undoNudges()
		p.BeginStep(length)
		p.EndStep()
	}
	if !l.xray.due() {
		run()
		return
	}
	step := sampledStep{
		run:        func() bool { l.locked(run); return true },
		everyFrame: d.frame().Alpha == 1,
	}
	l.unlock()
	l.sample(d.game, step)
	l.lock()
}

// undoNudges is [Loop.undoNudges] for all plugins but the one that keeps time.
func (d *driven) undoNudges() {
	d.loop.worlds.nudged.settle(func(p *inbetween.Plugin) bool { return p == d.plugin })
}

// beginStep and endStep also run for steps outside Advance, as in a replay.
func (d *driven) beginStep(_ donburi.World, t schedules.Time) {
	if d.input != nil && !t.Replay {
		d.input.step()
	}
	d.outerTPS, d.stepTPS = ebiten.TPS(), max(int(math.Round(1/max(t.Delta, 1).Seconds())), 1)
	ebiten.SetTPS(d.stepTPS)
}

func (d *driven) endStep(donburi.World, schedules.Time) { ebiten.SetTPS(d.outerTPS) }

func (d *driven) Draw(screen *ebiten.Image) {
	d.loop.timer.unmark()
	d.loop.driver = d
	d.loop.draw(screen, d.game)
}

func (d *driven) frame() smooth.Frame {
	progress := (*host.Plugin)(d.plugin).Loop().Progress()
	return smooth.Frame{Step: progress.Steps, Alpha: progress.Alpha}
}

func (d *driven) stepped() []*inbetween.Plugin { return []*inbetween.Plugin{d.plugin} }
