package snapshots_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
)

func Example() {
	world := donburi.NewWorld()
	plugin, err := inbetween.New(world, inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}

	stream, err := snapshots.New(plugin, snapshots.Options{Interval: 50 * time.Millisecond})
	if err != nil {
		log.Fatal(err)
	}
	ship := world.Create(transform.Transform, components.SnapshotInterpolation)

	// Call this as each message arrives, from any goroutine.
	receive := func(serverTime time.Duration, position dmath.Vec2) {
		if err := stream.Push(ship, snapshots.At(serverTime).WithPosition(position)); err != nil {
			log.Print(err)
		}
	}

	receive(9000*time.Millisecond, dmath.Vec2{X: 0})
	receive(9050*time.Millisecond, dmath.Vec2{X: 10})
	for range 4 {
		plugin.Advance(10 * time.Millisecond)
		fmt.Printf("%.0f\n", transform.WorldPosition(world.Entry(ship)).X)
	}
	// Output:
	// 0
	// 2
	// 4
	// 6
}

// A server that sends no timestamps.
func ExampleOptions_simple() {
	world := donburi.NewWorld()
	plugin, _ := inbetween.New(world, inbetween.Options{})
	ship := world.Create(transform.Transform, components.SnapshotInterpolation)
	stream, _ := snapshots.New(plugin, snapshots.Options{Simple: true, Interval: 100 * time.Millisecond})

	_ = stream.Push(ship, snapshots.Snapshot{}.WithPosition(dmath.Vec2{X: 0}))
	plugin.Advance(100 * time.Millisecond)
	_ = stream.Push(ship, snapshots.Snapshot{}.WithPosition(dmath.Vec2{X: 10}))
	plugin.Advance(25 * time.Millisecond)

	fmt.Printf("%.1f\n", transform.WorldPosition(world.Entry(ship)).X)
	// Output: 2.5
}

// The server says that a ship blew up at 30 ms. It is removed when it is seen to get there.
func ExampleStream_Playhead() {
	world := donburi.NewWorld()
	plugin, _ := inbetween.New(world, inbetween.Options{})
	stream, _ := snapshots.New(plugin, snapshots.Options{})
	ship := world.Create(transform.Transform, components.SnapshotInterpolation)
	_ = stream.Push(ship, snapshots.At(0).WithPosition(dmath.Vec2{X: 0}))
	_ = stream.Push(ship, snapshots.At(50*time.Millisecond).WithPosition(dmath.Vec2{X: 10}))
	const diedAt = 30 * time.Millisecond

	plugin.AddSystem(schedules.PerFrame, func(w donburi.World, _ schedules.Time) {
		if playhead, ok := stream.Playhead(); ok && playhead >= diedAt {
			w.Remove(ship)
		}
	})

	for range 3 {
		plugin.Advance(20 * time.Millisecond)
		playhead, _ := stream.Playhead()
		fmt.Println(playhead, world.Valid(ship))
	}
	// Output:
	// 0s true
	// 20ms true
	// 40ms false
}
