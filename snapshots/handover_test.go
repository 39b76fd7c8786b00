package snapshots_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
)

// This file is about what the game does to a stream: taking over, shifting and closing.

// steer has the game move the entity at 100 a second while it lacks the marker.
func (s *scene) steer() {
	s.plugin.AddSystem(schedules.FixedUpdate, func(_ donburi.World, t schedules.Time) {
		if !s.world.Entry(s.entity).HasComponent(components.SnapshotInterpolation) {
			s.transform().LocalPosition.X += travelled(t.Delta)
		}
	})
}

func TestAnEntityThatIsHandedBackGlidesFromWhereTheGameLeftIt(t *testing.T) {
	for name, c := range map[string]struct {
		inFlight, echo, silence time.Duration
		uneased                 bool
	}{
		"it has no easing marker":         {uneased: true},
		"the server was silent":           {},
		"snapshots were still on the way": {inFlight: 2 * tick, silence: 2 * tick},
		"the server echoed the client":    {echo: 2 * time.Second},
		"the server is slow to take over": {silence: time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, snapshots.Options{}, components.TransformInterpolation)
			if c.uneased {
				s.entity = s.spawn()
			}
			s.steer()
			s.run(2*time.Second, s.cruise)

			s.world.Entry(s.entity).RemoveComponent(components.SnapshotInterpolation)
			s.run(c.inFlight+c.echo, s.cruise)
			s.run(2*time.Second-c.inFlight-c.echo, quiet)
			left := s.x()
			require.InDelta(t, 393, left, 4)
			s.world.Entry(s.entity).AddComponent(components.SnapshotInterpolation)
			ahead := 30 - travelled(c.silence)
			drawn := slices.Concat([]float64{left}, s.run(c.silence, quiet), s.run(2*time.Second, func() { s.push(at(s.now, travelled(s.now)+ahead)) }))

			assert.GreaterOrEqual(t, slices.Min(drawn), left-1)
			assert.Less(t, slices.Max(moves(drawn)), 9.0, "no leap to the stream's position")
			assert.InDelta(t, travelled(s.playhead())+ahead, s.x(), 1e-6)
		})
	}
}

func TestAnAngleAndABoundPositionGlideWhenHandedBack(t *testing.T) {
	s := newScene(t, snapshots.Options{}, soldier)
	place, body := s.place(), s.world.Create(soldier, components.SnapshotInterpolation)
	height := func() *float64 { return &soldier.Get(s.world.Entry(body)).Place.Z }
	server := func(value float64) func() {
		return func() {
			s.push(s.stamp().WithRotation(value))
			require.NoError(t, place.Push(body, s.now, inbetween.Vec3{Z: value}))
		}
	}
	s.run(time.Second, server(0))
	for _, e := range []donburi.Entity{s.entity, body} {
		s.world.Entry(e).RemoveComponent(components.SnapshotInterpolation)
	}
	for range 100 {
		s.transform().LocalRotation++
		*height()++
		s.run(frame, quiet)
	}
	for _, e := range []donburi.Entity{s.entity, body} {
		s.world.Entry(e).AddComponent(components.SnapshotInterpolation)
	}

	heights := []float64{100}
	angles := append([]float64{100}, s.watch(time.Second, server(140), func() float64 {
		heights = append(heights, *height())
		return s.transform().LocalRotation
	})...)

	for _, drawn := range [][]float64{angles, heights} {
		assert.Less(t, slices.Max(moves(drawn)), 5.0)
		assert.InDelta(t, 140, drawn[len(drawn)-1], 1e-3)
	}
}

func TestWhatWasBufferedBeforeATakeOverIsNeverShown(t *testing.T) {
	for _, away := range []time.Duration{frame, 100 * ms, 2 * time.Second} {
		s := newScene(t, snapshots.Options{Delay: 300 * ms}, soldier)
		health := s.health()
		s.run(2*time.Second, func() { s.cruise(); send(s, health, 100) })

		s.world.Entry(s.entity).RemoveComponent(components.SnapshotInterpolation)
		s.run(away, quiet)
		s.transform().LocalPosition.X, s.soldier().Health = 393, 5
		s.world.Entry(s.entity).AddComponent(components.SnapshotInterpolation)

		assert.Equal(t, []float64{393}, slices.Compact(s.run(time.Second, quiet)))
		assert.Equal(t, 5.0, s.soldier().Health)
		newest, _ := s.stream.Newest(s.entity)
		assert.Equal(t, at(1950*ms, 195), newest)
	}
}

func TestAnEntityThatGetsItsMarkerLateGlidesOnlyIfItWasMoving(t *testing.T) {
	for _, predicted := range []bool{false, true} {
		s := newScene(t, snapshots.Options{})
		s.entity = s.world.Create(transform.Transform, components.TransformInterpolation)
		if predicted {
			s.steer()
		}
		s.push(at(0, 150))
		s.run(time.Second, quiet)

		s.world.Entry(s.entity).AddComponent(components.SnapshotInterpolation)
		s.advance(frame)

		assert.InDelta(t, map[bool]float64{false: 150, true: 100}[predicted], s.x(), 3)
		s.run(2*time.Second, quiet)
		assert.Equal(t, 150.0, s.x())
	}
}

func TestAShiftMovesWhatIsBuffered(t *testing.T) {
	for name, shift := range map[string]func(*scene){
		"Shift":    func(s *scene) { s.plugin.Shift(s.entity, x(-1000)) },
		"ShiftAll": func(s *scene) { s.plugin.ShiftAll(x(-1000)) },
	} {
		for _, lost := range []time.Duration{0, 2 * tick} {
			s := newScene(t, snapshots.Options{}, soldier)
			place, origin := s.place(), 0.0
			server := func() {
				s.push(at(s.now, travelled(s.now)+origin))
				send(s, place, inbetween.Vec3{X: origin, Z: 1})
			}
			s.run(4*time.Second, server)
			s.run(lost, quiet)

			shift(s)
			origin = -1000

			s.watch(time.Second, server, func() float64 {
				require.InDelta(t, travelled(s.playhead())-1000, s.x(), 1e-6, name)
				require.Equal(t, inbetween.Vec3{X: -1000, Z: 1}, s.soldier().Place, name)
				return 0
			})
		}
	}
}

func TestShiftAllLeavesTheBufferOfAChildAlone(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	transform.AppendChild(s.world.Entry(s.world.Create(transform.Transform)), s.world.Entry(s.entity), false)
	s.run(time.Second, s.cruise)

	s.plugin.ShiftAll(dmath.Vec2{X: -1000})

	s.requireSmooth()
}

func TestAPreviewChangesNothing(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)
	s.cruise()
	s.schedule(0, func() { t.Error("it ran in a preview") })
	drawn, playhead, stats := s.x(), s.playhead(), s.stream.Stats()

	s.transform().LocalPosition.X = -1
	(*host.Plugin)(s.plugin).Preview(0)

	assert.Equal(t, drawn, s.x())
	assert.Equal(t, playhead, s.playhead())
	assert.Equal(t, stats, s.stream.Stats())
}

func TestSnapshotsThatNoFurtherFrameCameForAreCounted(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(frame, s.cruise)
	for sent := tick; sent <= 1200*tick; sent += tick {
		s.push(at(sent, 1))
	}
	assert.Equal(t, snapshots.Drops{Overflow: 1201 - 34}, s.stream.Stats().Dropped)
}

func TestAClosedStreamLeavesNothingBehind(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	before := liveBytes()
	for range 10_000 {
		stream := must(snapshots.New(s.plugin, snapshots.Options{}))
		require.NoError(t, stream.Push(s.entity, at(0, 1)))
		stream.Close()
	}
	assert.Less(t, liveBytes()-before, 20_000)
	runtime.KeepAlive(s)

	s.plugin.Close()
	require.ErrorIs(t, s.stream.Push(s.entity, at(0, 1)), snapshots.ErrClosed)
	require.ErrorIs(t, s.stream.Unchanged(0), snapshots.ErrClosed)
	require.ErrorIs(t, s.stream.Cut(s.entity, 0), snapshots.ErrClosed)
	require.ErrorIs(t, s.stream.Schedule(0, func(donburi.World) {}), snapshots.ErrClosed)
}
