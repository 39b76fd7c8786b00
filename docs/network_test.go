package docs_test

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
)

const serverTick = 50 * time.Millisecond

func newNetClient(t *testing.T, options snapshots.Options) (donburi.World, *inbetween.Plugin, *snapshots.Stream) {
	t.Helper()
	world := donburi.NewWorld()
	plugin, err := inbetween.New(world, inbetween.Options{})
	require.NoError(t, err)
	stream, err := snapshots.New(plugin, options)
	require.NoError(t, err)
	return world, plugin, stream
}

// onCircle runs at 200 a second.
func onCircle(t time.Duration) dmath.Vec2 {
	return dmath.Vec2{X: 200 * math.Cos(t.Seconds()), Y: 200 * math.Sin(t.Seconds())}
}

// A netGame is an Ebitengine game with a server, whose packets come at the start of a frame.
type netGame struct {
	packet       func(serverTime time.Duration)
	update, draw func()
	now          time.Duration
}

func (g *netGame) Update() error            { g.update(); return nil }
func (g *netGame) Draw(*ebiten.Image)       { g.draw() }
func (*netGame) Layout(int, int) (int, int) { return 320, 240 }

// run calls the wrapped game as Ebitengine does, with the nearest number of ticks, on fake time.
func (g *netGame) run(t *testing.T, wrapped ebiten.Game, hz int, length time.Duration) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		frame, ticks := time.Second/time.Duration(hz), -1
		for sent := time.Duration(0); g.now < length; g.now += frame {
			for ; g.packet != nil && sent <= g.now; sent += serverTick {
				g.packet(sent)
			}
			for ; ticks < int(math.Round(g.now.Seconds()*60)); ticks++ {
				require.NoError(t, wrapped.Update())
			}
			wrapped.Draw(nil)
			<-time.After(frame)
		}
	})
}

func TestUnderWrapACameraAndARiderStayWithARemotePlatform(t *testing.T) {
	for _, hz := range []int{30, 50, 60, 75, 120, 144, 165, 240} {
		world, plugin, _ := newNetClient(t, snapshots.Options{})
		stream, err := snapshots.New(plugin, snapshots.Options{AlignSteps: true})
		require.NoError(t, err)
		history, err := snapshots.NewHistory[string](snapshots.HistoryOptions{})
		require.NoError(t, err)
		target := world.Entry(world.Create(transform.Transform, components.SnapshotInterpolation))
		camera := world.Entry(world.Create(transform.Transform, components.TransformInterpolation))
		rider := world.Entry(world.Create(transform.Transform, components.TransformInterpolation))
		var stoodAt dmath.Vec2

		g := new(netGame)
		g.packet = func(sent time.Duration) {
			require.NoError(t, stream.Push(target.Entity(), snapshots.At(sent).WithPosition(onCircle(sent))))
			require.NoError(t, history.Record("platform", snapshots.At(sent).WithPosition(onCircle(sent))))
		}
		g.update = func() {
			transform.SetWorldPosition(camera, transform.WorldPosition(target))

			platform := transform.WorldPosition(target)
			transform.SetWorldPosition(rider, transform.WorldPosition(rider).Add(platform.Sub(stoodAt)))
			stoodAt = platform
			if playhead, _ := stream.Playhead(); g.now > 2*time.Second {
				judged, err := history.At("platform", playhead)
				require.NoError(t, err)
				require.Equal(t, judged.Position, platform, "%d Hz", hz)
			}
		}
		g.draw = func() {
			if g.now > 2*time.Second {
				require.Less(t, transform.WorldPosition(camera).Distance(transform.WorldPosition(target)), 0.05, "%d Hz", hz)
				require.Less(t, transform.WorldPosition(rider).Distance(transform.WorldPosition(target)), 0.05, "%d Hz", hz)
			}
		}
		g.run(t, ebitenloop.Wrap(g, plugin), hz, 8*time.Second)
	}
}

func TestPacketsFromAnotherGoroutineNameNewEntities(t *testing.T) {
	type packet struct {
		Time      time.Duration
		Positions map[int]dmath.Vec2
	}
	_, plugin, stream := newNetClient(t, snapshots.Options{})

	inbox := make(chan packet, 256) // the socket's goroutine sends to it
	entities := map[int]donburi.Entity{}
	plugin.AddSystem(schedules.PreFixed, func(w donburi.World, _ schedules.Time) {
		for range len(inbox) {
			p := <-inbox
			for id, position := range p.Positions {
				if _, known := entities[id]; !known {
					entities[id] = w.Create(transform.Transform, components.SnapshotInterpolation)
				}
				_ = stream.Push(entities[id], snapshots.At(p.Time).WithPosition(position))
			}
		}
	})

	go func() {
		for id := range 5 {
			inbox <- packet{0, map[int]dmath.Vec2{id: {X: float64(id)}}}
		}
	}()
	for len(entities) < 5 {
		plugin.Advance(time.Millisecond)
	}
	for id, e := range entities {
		assert.Equal(t, float64(id), transform.WorldPosition(plugin.World().Entry(e)).X)
	}
}

func TestAnEntityLeavesViewAndComesBack(t *testing.T) {
	type sight struct{ viewer, target int }
	const viewer, id = 1, 2
	world, plugin, stream := newNetClient(t, snapshots.Options{MinDelay: 60 * time.Millisecond})
	history, err := snapshots.NewHistory[sight](snapshots.HistoryOptions{})
	require.NoError(t, err)
	entities := map[int]donburi.Entity{}

	leave := func(lastSent time.Duration) error {
		// On the server:
		history.Remove(sight{viewer, id}, lastSent)

		// On the client:
		gone := entities[id]
		delete(entities, id)
		return stream.Schedule(lastSent, func(w donburi.World) { w.Remove(gone) })
	}

	compared := 0
	for now := time.Duration(0); now < 6*time.Second; now += 10 * time.Millisecond {
		_, known := entities[id]
		snapshot := snapshots.At(now).WithPosition(onCircle(now))
		inView := now%(2*time.Second) < time.Second
		switch {
		case now%serverTick != 0:
		case inView:
			if !known {
				entities[id] = world.Create(transform.Transform, components.SnapshotInterpolation)
			}
			require.NoError(t, stream.Push(entities[id], snapshot))
			require.NoError(t, history.Record(sight{viewer, id}, snapshot))
		case known:
			require.NoError(t, leave(now-serverTick))
			fallthrough
		default:
			require.NoError(t, stream.Push(donburi.Null, snapshots.At(now)))
		}
		plugin.Advance(10 * time.Millisecond)

		playhead, _ := stream.Playhead()
		rewound, err := history.At(sight{viewer, id}, playhead)
		if drawn, shown := plugin.DrawnPose(entities[id]); err == nil && shown {
			require.Equal(t, rewound, drawn)
			compared++
		}
	}
	_, err = history.At(sight{viewer, id}, 1500*time.Millisecond)
	require.ErrorIs(t, err, snapshots.ErrNotKept, "what was out of view cannot be hit")
	assert.Greater(t, compared, 270)
	assert.Zero(t, stream.Stats().Extrapolated)
	assert.Zero(t, world.Len())
}

func TestAClientWithNoECS(t *testing.T) {
	type Player struct {
		X, Y   float64
		entity donburi.Entity
	}
	var loop ebitenloop.Loop
	players, me := map[int]*Player{}, new(Player)

	world := donburi.NewWorld()
	plugin := loop.For(world)
	stream, err := snapshots.New(plugin, snapshots.Options{})
	require.NoError(t, err)

	receive := func(id int, snapshot snapshots.Snapshot) error {
		if players[id] == nil {
			players[id] = &Player{entity: world.Create(transform.Transform, components.SnapshotInterpolation)}
		}
		return stream.Push(players[id].entity, snapshot)
	}

	var drawn [][2]float64
	g := new(netGame)
	g.packet = func(sent time.Duration) {
		require.NoError(t, receive(7, snapshots.At(sent).WithPosition(dmath.Vec2{X: 144 * sent.Seconds()})))
	}
	g.update = func() { me.X += 144.0 / 60 }
	g.draw = func() {
		for _, player := range players {
			pose, _ := plugin.DrawnPose(player.entity)
			player.X, player.Y = pose.Position.XY()
		}
		x, y := loop.Smooth(me).Position(me.X, me.Y)

		drawn = append(drawn, [2]float64{players[7].X, x + y})
	}
	g.run(t, loop.Wrap(g, plugin), 144, 4*time.Second)

	for i := 3 * 144; i < len(drawn); i++ {
		assert.InDeltaSlice(t, []float64{1, 1}, []float64{drawn[i][0] - drawn[i-1][0], drawn[i][1] - drawn[i-1][1]}, 0.01)
	}
}

func TestACameraStaysOnACorrectedPlayer(t *testing.T) {
	world, p, _ := newNetClient(t, snapshots.Options{})
	player := world.Entry(world.Create(transform.Transform, components.TransformInterpolation))
	camera := world.Entry(world.Create(transform.Transform, components.TransformInterpolation))
	follow := func() { transform.SetWorldPosition(camera, transform.WorldPosition(player)) }
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		transform.Transform.Get(player).LocalPosition.X++
		follow()
	})
	p.Advance(100 * time.Millisecond)
	fromServer := dmath.Vec2{X: 50}

	p.Reconcile(func() {
		transform.SetWorldPosition(player, fromServer)
		follow() // what Update calls to move the camera
	})

	p.Advance(7 * time.Millisecond)
	assert.Less(t, transform.WorldPosition(player).X, 10.0, "it glides")
	for range 100 {
		p.Advance(7 * time.Millisecond)
		assert.InDelta(t, transform.WorldPosition(player).X, transform.WorldPosition(camera).X, 1e-9)
	}
}

type rollbackShip struct {
	ID   int
	X, Y float64
}

type rollbackState struct{ Ships [2]rollbackShip }

func (s *rollbackState) Step(input float64) { s.Ships[0].X += input }

// largestMove plays a game that rolls back in each step, and once finds that it was wrong by 12.
func largestMove(t *testing.T, loop *ebitenloop.Loop, p *inbetween.Plugin, rollBack func(rollbackState, []float64), x func() float64) float64 {
	t.Helper()
	saved := rollbackState{Ships: [2]rollbackShip{{ID: 1}, {ID: 2}}}
	var moves []float64
	var last float64
	steps := 0
	g := &netGame{
		update: func() {
			steps++
			if steps == 30 {
				saved.Ships[0].X += 12
			}
			rollBack(saved, []float64{1, 1, 1})
			saved.Step(1)
		},
		draw: func() {
			drawn := x()
			moves, last = append(moves, drawn-last), drawn
		},
	}
	g.run(t, loop.Wrap(g, p), 240, 2*time.Second)
	assert.InDelta(t, saved.Ships[0].X+3, last, 1.01)
	assert.InDelta(t, 0.25, moves[len(moves)-1], 0.01)
	return slices.Max(moves[20:])
}

func TestARollbackOfAWholeStateGlides(t *testing.T) {
	var state rollbackState
	p, err := plain.New(inbetween.Options{})
	require.NoError(t, err)
	_, err = plain.Track(p, func(l *plain.List) { plain.Position(l, &state.Ships[0].X, &state.Ships[0].Y) })
	require.NoError(t, err)

	rollBack := func(saved rollbackState, inputs []float64) {
		p.Reconcile(func() {
			state = saved
			for _, input := range inputs {
				state.Step(input)
			}
		})
		state.Step(1)
	}

	assert.Less(t, largestMove(t, new(ebitenloop.Loop), p, rollBack, func() float64 { return state.Ships[0].X }), 1.0)
}

func TestARollbackThatAllocatesAnewIsEasedByID(t *testing.T) {
	var loop ebitenloop.Loop
	state := new(rollbackState)
	rollBack := func(saved rollbackState, inputs []float64) {
		state = &saved
		for _, input := range append(inputs, 1) {
			state.Step(input)
		}
	}
	drawnX := func() float64 {
		ship := state.Ships[0]
		x, y := loop.Smooth(ship.ID).Position(ship.X, ship.Y)
		return x + y
	}

	assert.InDelta(t, 13.0/4, largestMove(t, &loop, loop.For(donburi.NewWorld()), rollBack, drawnX), 0.01, "over one step")
}
