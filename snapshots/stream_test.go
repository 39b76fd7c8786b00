package snapshots_test

import (
	"math"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/snapshots"
)

func TestBadOptionsAreNamed(t *testing.T) {
	plugin := newScene(t, snapshots.Options{}).plugin
	for want, options := range map[string]snapshots.Options{
		"Options.Interval is -1ms; it must be from 0 to 1m0s": {Interval: -ms},
		"Options.Delay is 1h0m0s":                             {Delay: time.Hour},
		"Options.MaxExtrapolation is -1ms":                    {MaxExtrapolation: -ms},
		"Options.SnapDistance is NaN":                         {SnapDistance: math.NaN()},
		"it must be at least MinDelay, 2ms":                   {MinDelay: 2 * ms, MaxDelay: ms},
		"must be 0 when Delay or Simple":                      {Delay: ms, MaxDelay: ms},
		"must be 0 when NoExtrapolation":                      {NoExtrapolation: true, MaxExtrapolation: ms},
	} {
		_, err := snapshots.New(plugin, options)
		require.ErrorContains(t, err, want)
	}

	plugin.Close()
	_, err := snapshots.New(plugin, snapshots.Options{})
	require.ErrorContains(t, err, "closed")
	_, err = snapshots.New(nil, snapshots.Options{})
	require.ErrorContains(t, err, "nil")
}

func TestInvalidSnapshotsAreRefusedAndHarmNothing(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)
	for want, snapshot := range map[string]snapshots.Snapshot{
		"Position must be finite":          at(s.now, math.NaN()),
		"Rotation must be finite":          at(s.now, -999).WithRotation(math.Inf(1)),
		"Scale must be finite":             s.stamp().WithScale(dmath.Vec2{Y: math.Inf(-1)}),
		"Velocity must be finite":          at(s.now, -999).WithVelocity(x(math.NaN())),
		"AngularVelocity needs a Rotation": at(s.now, -999).WithAngularVelocity(1),
	} {
		err := s.stream.Push(s.entity, snapshot)
		require.ErrorIs(t, err, snapshots.ErrInvalid)
		require.ErrorContains(t, err, want)
	}

	s.requireSmooth()
	assert.Equal(t, snapshots.Drops{Invalid: 5}, s.stream.Stats().Dropped)
}

func TestNewestIsAheadOfPlaybackAndRemembersEachChannel(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.push(at(0, 1).WithRotation(90).WithAngularVelocity(2), at(2*tick, 3).WithVelocity(x(4)).AsJump(), at(tick, 2), at(2*tick, 9))

	newest, ok := s.stream.Newest(s.entity)

	require.True(t, ok)
	assert.Equal(t, at(2*tick, 3).WithVelocity(x(4)).AsJump().WithRotation(90).WithAngularVelocity(2), newest)
}

func TestASnapshotKnowsWhatItHolds(t *testing.T) {
	held := func(_ any, ok bool) bool { return ok }
	holds := func(s snapshots.Snapshot) []bool {
		return []bool{held(s.Position()), held(s.Velocity()), held(s.Rotation()), held(s.AngularVelocity()), held(s.Scale()), s.IsJump()}
	}
	empty := snapshots.At(tick)

	assert.Equal(t, []bool{true, false, false, true, false, true}, holds(empty.WithPosition(x(0)).WithAngularVelocity(0).AsJump()))
	assert.Equal(t, []bool{false, true, true, false, true, false}, holds(empty.WithVelocity(x(0)).WithRotation(0).WithScale(x(0))))
	assert.NotContains(t, holds(empty), true)
	assert.Equal(t, tick, empty.Time())
}

func TestPushFromManyGoroutinesWhileTheWorldChanges(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	var entities []donburi.Entity
	var pushers sync.WaitGroup
	for range 4 {
		e := s.spawn()
		entities = append(entities, e)
		pushers.Go(func() {
			for n := range 500 {
				if err := s.stream.Push(e, at(time.Duration(n)*ms/2, float64(n))); err != nil {
					t.Error(err)
				}
				s.stream.Newest(e)
				s.stream.Playhead()
				s.stream.Stats()
			}
		})
	}
	for range 200 {
		s.world.Remove(s.spawn())
		s.advance(ms)
	}
	pushers.Wait()
	s.run(2*time.Second, quiet)

	for _, e := range entities {
		assert.Equal(t, x(499), s.transformOf(e).LocalPosition)
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryIsBounded(t *testing.T) {
	for name, abuse := range map[string]func(s *scene, n time.Duration){
		"no frames":                 func(s *scene, n time.Duration) { s.push(at(50*n, 1)) },
		"a flood":                   func(s *scene, n time.Duration) { s.push(at(n/1000, 1)) },
		"a flood, backwards":        func(s *scene, n time.Duration) { s.push(at(-n/1000, 1)) },
		"a wrong clock, no frames":  func(s *scene, n time.Duration) { s.push(at(time.Hour+50*n, 1)) },
		"a flood with time stopped": func(s *scene, n time.Duration) { s.push(snapshots.At(n / 1000).WithRotation(1)); s.advance(0) },
		"endless spawning": func(s *scene, _ time.Duration) {
			e := s.spawn()
			s.pushTo(e, at(s.now, 1))
			s.advance(ms)
			s.world.Remove(e)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, snapshots.Options{})
			s.run(frame, s.cruise)
			before := liveBytes()

			for n := range 30_000 {
				abuse(s, time.Duration(n)*ms)
			}

			assert.Less(t, liveBytes()-before, 1<<20)
			runtime.KeepAlive(s)
		})
	}
}

func TestSnapshotsThatNoFrameCameForAreCounted(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	for ; s.now < 10*time.Second; s.now += tick {
		s.cruise()
	}
	// The buffer spans MaxDelay and 600 ms, and keeps one snapshot before that.
	assert.Equal(t, snapshots.Drops{Overflow: 200 - 34}, s.stream.Stats().Dropped)
}
