package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
)

// What an entity holds after each of the plugin's systems, in its second step.
func Example() {
	world := donburi.NewWorld()
	e := world.Create(transform.Transform, inbetween.TransformInterpolation)
	position := &transform.Transform.Get(world.Entry(e)).LocalPosition
	p, err := inbetween.New(world, inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	frame := func() {
		p.BeginStep(time.Second / 60)
		position.X += 10
		p.EndStep()
		p.Ease(0.5)
	}

	frame()
	for _, set := range []schedules.Set{schedules.Reset, schedules.UpdateStart, schedules.UpdateEnd, schedules.Ease} {
		p.AddSystem(set, func(donburi.World, schedules.Time) {
			state, _ := p.State(e)
			fmt.Printf("%-11v x = %v, has start: %-5v has end: %v\n", set, position.X, state.Translation.HasStart, state.Translation.HasEnd)
		})
	}
	frame()
	// Output:
	// Reset       x = 10, has start: false has end: false
	// UpdateStart x = 10, has start: true  has end: false
	// UpdateEnd   x = 20, has start: true  has end: true
	// Ease        x = 15, has start: true  has end: true
}
