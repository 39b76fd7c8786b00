package schedules_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

func Example() {
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{Policy: timestep.Fixed(100 * time.Millisecond)})
	if err != nil {
		log.Fatal(err)
	}
	p.AddSystem(schedules.FixedUpdate, func(_ donburi.World, t schedules.Time) {
		fmt.Println("step of", t.Delta, "ending at", t.Elapsed)
	})
	p.AddSystem(schedules.After(schedules.Ease), func(_ donburi.World, t schedules.Time) {
		fmt.Println("frame of", t.Delta, "at alpha", t.Alpha)
	})
	p.Advance(250 * time.Millisecond)
	// Output:
	// step of 100ms ending at 100ms
	// step of 100ms ending at 200ms
	// frame of 250ms at alpha 0.5
}

func ExampleFromECS() {
	game := ecs.NewECS(donburi.NewWorld())
	game.AddSystem(func(*ecs.ECS) { fmt.Println("move") })
	followCamera := func(*ecs.ECS) { fmt.Println("follow") }

	p, err := inbetween.New(game.World, inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p.AddSystem(schedules.FixedUpdate, schedules.FromECS(game))
	p.AddSystem(schedules.PerFrame, schedules.FromECS(game, followCamera))
	p.Advance(time.Second / 30)
	// Output:
	// move
	// move
	// follow
}
