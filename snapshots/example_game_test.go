package snapshots_test

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

// newClient returns a client whose playhead starts 100 ms behind the first packet.
func newClient() (donburi.World, *inbetween.Plugin, *snapshots.Stream) {
	world := donburi.NewWorld()
	plugin, _ := inbetween.New(world, inbetween.Options{})
	stream, _ := snapshots.New(plugin, snapshots.Options{Delay: 100 * time.Millisecond})
	return world, plugin, stream
}

// Health is blended, and the name of the animation is not.
func ExampleBind() {
	type StatusData struct {
		Health float64
		Clip   string
	}
	Status := donburi.NewComponentType[StatusData]()
	world, plugin, stream := newClient()
	player := world.Create(Status, components.SnapshotInterpolation)

	healthTrack, err := inbetween.TrackValue(plugin, Status, func(s *StatusData) *float64 { return &s.Health })
	if err != nil {
		log.Fatal(err)
	}
	health, err := snapshots.Bind(stream, healthTrack)
	if err != nil {
		log.Fatal(err)
	}
	clip, err := snapshots.Discrete(stream, Status, func(s *StatusData) *string { return &s.Clip })
	if err != nil {
		log.Fatal(err)
	}

	receive := func(serverTime time.Duration, status StatusData) error {
		return errors.Join(
			health.Push(player, serverTime, status.Health),
			clip.Push(player, serverTime, status.Clip),
		)
	}

	_ = receive(0, StatusData{100, "run"})
	_ = receive(100*time.Millisecond, StatusData{60, "hurt"})
	for range 3 {
		plugin.Advance(50 * time.Millisecond)
		fmt.Println(*Status.Get(world.Entry(player)))
	}
	// Output:
	// {100 run}
	// {80 run}
	// {60 hurt}
}

// The server says that a ship blew up at 70 ms. It is removed when it is seen to get there.
func ExampleStream_Schedule() {
	world, plugin, stream := newClient()
	ship := world.Create(transform.Transform, components.SnapshotInterpolation)
	_ = stream.Push(ship, snapshots.At(100*time.Millisecond))
	const diedAt = 70 * time.Millisecond

	err := stream.Schedule(diedAt, func(w donburi.World) {
		w.Remove(ship)
	})
	if err != nil {
		log.Fatal(err)
	}

	for range 3 {
		plugin.Advance(50 * time.Millisecond)
		playhead, _ := stream.Playhead()
		fmt.Println(playhead, world.Valid(ship))
	}
	// Output:
	// 0s true
	// 50ms true
	// 100ms false
}

// A flag is picked up at 50 ms, and the snapshot of that time is lost.
func ExampleStream_Cut() {
	world, plugin, stream := newClient()
	flag, carrier := world.Create(transform.Transform, components.SnapshotInterpolation), world.Create(transform.Transform)
	transform.SetWorldPosition(world.Entry(carrier), dmath.Vec2{X: 500})
	const pickedUpAt = 50 * time.Millisecond

	err := errors.Join(
		stream.Cut(flag, pickedUpAt),
		stream.Schedule(pickedUpAt, func(w donburi.World) {
			transform.AppendChild(w.Entry(carrier), w.Entry(flag), true)
		}),
	)
	if err != nil {
		log.Fatal(err)
	}

	_ = stream.Push(flag, snapshots.At(0).WithPosition(dmath.Vec2{X: 498}))
	_ = stream.Push(flag, snapshots.At(100*time.Millisecond).WithPosition(dmath.Vec2{X: 3}))
	for range 4 {
		plugin.Advance(25 * time.Millisecond)
		fmt.Println(transform.WorldPosition(world.Entry(flag)).X)
	}
	// Output:
	// 498
	// 498
	// 503
	// 503
}

// The server leaves a ship out once it has stopped at 10.
func ExampleStream_Unchanged() {
	world, plugin, stream := newClient()
	ship := world.Create(transform.Transform, components.SnapshotInterpolation)

	receive := func(serverTime time.Duration, moved map[donburi.Entity]dmath.Vec2) error {
		for entity, position := range moved {
			if err := stream.Push(entity, snapshots.At(serverTime).WithPosition(position)); err != nil {
				return err
			}
		}
		return stream.Unchanged(serverTime)
	}

	_ = receive(0, map[donburi.Entity]dmath.Vec2{ship: {X: 0}})
	_ = receive(50*time.Millisecond, map[donburi.Entity]dmath.Vec2{ship: {X: 10}})
	_ = receive(100*time.Millisecond, nil)
	for range 4 {
		plugin.Advance(25 * time.Millisecond)
		fmt.Println(transform.WorldPosition(world.Entry(ship)).X)
	}
	// Output:
	// 0
	// 5
	// 10
	// 10
}

// A server judges a shot by what the shooter saw.
func ExampleHistory() {
	type playerID int
	const radius = 3

	history, err := snapshots.NewHistory[playerID](snapshots.HistoryOptions{Keep: time.Second})
	if err != nil {
		log.Fatal(err)
	}

	// Call this for each snapshot that the server sends.
	record := func(id playerID, serverTime time.Duration, position dmath.Vec2) error {
		return history.Record(id, snapshots.At(serverTime).WithPosition(position))
	}

	// The client sent its stream's Playhead with the shot.
	hits := func(target playerID, playhead time.Duration, shot dmath.Vec2) bool {
		seen, err := history.At(target, playhead)
		return err == nil && seen.Position.Distance(shot) <= radius
	}

	for n := range 5 {
		_ = record(1, time.Duration(n)*50*time.Millisecond, dmath.Vec2{X: 10 * float64(n)})
	}
	fmt.Println(hits(1, 75*time.Millisecond, dmath.Vec2{X: 15}), hits(1, 200*time.Millisecond, dmath.Vec2{X: 15}))
	// Output: true false
}

// A client shows the last two seconds again, at a quarter speed, while the match goes on.
func ExampleHistory_killCam() {
	world, plugin, _ := newClient()
	ghost := world.Create(transform.Transform)
	history, _ := snapshots.NewHistory[string](snapshots.HistoryOptions{})
	const killer, diedAt, tick = "red", 20 * time.Second, 50 * time.Millisecond

	replayAt := diedAt - 2*time.Second
	showReplay := func(frameTime time.Duration) error {
		replayAt = min(replayAt+frameTime/4, diedAt)
		pose, err := history.At(killer, replayAt)
		if err == nil {
			plugin.SetPose(ghost, pose, inbetween.AllChannels)
		}
		return err
	}

	for now := time.Duration(0); replayAt < diedAt; now += tick {
		_ = history.Record(killer, snapshots.At(now).WithPosition(dmath.Vec2{X: 100 * now.Seconds()}))
		if now <= diedAt {
			continue
		}
		if err := showReplay(tick); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%.0f\n", transform.WorldPosition(world.Entry(ghost)).X)
	// Output: 2000
}
