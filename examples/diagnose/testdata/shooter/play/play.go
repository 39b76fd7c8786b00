// Package play runs the scenes of a small game of several packages. Each scene makes one
// mistake, and has a line that ends in "cure:" and its name, which the cure replaces.
package play

import (
	"fmt"
	"hash/fnv"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
)

// A Scene is a game as it is played.
type Scene struct {
	Game   any
	Update func(step int) (state any)
	Draw   func()
}

// A Start makes a scene.
type Start func(p *inbetween.Plugin) Scene

// Run returns a scene's findings, and a hash of its state in every step. With no frames that is the true simulation.
func Run(start Start, frames bool) ([]diagnose.Finding, uint64) {
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{})
	if err != nil {
		panic(err)
	}
	scene, states := start(p), fnv.New64()
	watch := diagnose.Watch(p, scene.Game)
	for step := range 200 {
		p.BeginStep(time.Second / 60)
		fmt.Fprint(states, scene.Update(step))
		p.EndStep()
		if frames {
			p.Ease(0.5)
		}
		if frames && scene.Draw != nil {
			scene.Draw()
		}
	}
	return watch.Findings(), states.Sum64()
}

// Spawn creates an entity that has a marker.
func Spawn(p *inbetween.Plugin, components ...donburi.IComponentType) *donburi.Entry {
	return p.World().Entry(p.World().Create(append(components, inbetween.TransformInterpolation)...))
}
