package main

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
)

// A prediction moves the player's own tank at once, without waiting for the server.
type prediction struct {
	plugin  *inbetween.Plugin
	entry   *donburi.Entry
	applied int     // how many inputs the server is known to have applied
	pending []input // the ones after those
}

func newPrediction(plugin *inbetween.Plugin) *prediction {
	world := plugin.World()
	return &prediction{plugin: plugin, entry: world.Entry(world.Create(tankComponent, inbetween.TransformInterpolation))}
}

func (p *prediction) tank() *tank { return tankComponent.Get(p.entry) }

func (p *prediction) step(in input) (fired bool) {
	if len(p.pending) == maxInputs {
		return false // the server has fallen silent, so wait for it
	}
	p.pending = append(p.pending, in)
	return p.tank().step(in)
}

// correct takes the server's word, and applies again the inputs that are not yet
// in it. Whatever that changes is drawn as a glide.
func (p *prediction) correct(truth tank, applied int) {
	done := min(max(applied-p.applied, 0), len(p.pending))
	p.applied, p.pending = p.applied+done, slices.Delete(p.pending, 0, done)

	p.plugin.Reconcile(func() {
		t := p.tank()
		if t.Spawned != truth.Spawned {
			p.plugin.Snap(p.entry.Entity())
		}
		*t = truth
		for _, in := range p.pending {
			t.step(in)
		}
	})
}
