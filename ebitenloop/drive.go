package ebitenloop

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
)

// Drive returns a game, to be passed to [ebiten.RunGame], in which p keeps time.
// It is for games whose logic is in p's schedules, and gives them any policy,
// pause and slow motion. Call it once for a plugin.
//
// Every frame calls the game's Update, then [inbetween.Plugin.Advance], then the
// game's Draw. Update is thus no step: it is for menus and the pause key, sees true
// values, and reads input from Ebitengine as usual. To that end the result keeps
// TPS at [ebiten.SyncWithFPS] while it runs. Optional interfaces are kept as by [Wrap].
//
// Systems in the fixed schedules must read input from input, which Drive fills.
// It may be nil if they need none.
func Drive(game ebiten.Game, p *inbetween.Plugin, input *Input) ebiten.Game {
	mustBePlugin(p)
	d := &driven{game: game, plugin: p, input: input}
	result := adapt(game, d, &d.timer)
	if input != nil {
		p.AddSystem(schedules.Before(schedules.Reset), func(donburi.World, schedules.Time) { input.step() })
	}
	return result
}

// driven is the driver for a game whose time the plugin keeps.
type driven struct {
	game   ebiten.Game
	plugin *inbetween.Plugin
	input  *Input
	timer  frameTimer
	poller poller
}

func (d *driven) Update() error {
	frameTime := d.timer.begin()
	if d.input != nil {
		// Before Update, so that the click that resumes belongs to the pause.
		d.input.record(d.poller.poll(), d.plugin.Paused() || d.plugin.Speed() == 0)
	}
	d.plugin.Settle()
	if err := d.game.Update(); err != nil {
		return err
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	d.plugin.Advance(frameTime)
	return nil
}

func (d *driven) Draw(screen *ebiten.Image) {
	d.timer.unmark()
	d.game.Draw(screen)
}
