package snapshots_test

import (
	"errors"
	"image/color"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
)

// This file is about fields other than the pose.

type soldierData struct {
	Health, Aim, Scroll float64
	Ammo                uint8
	Place               inbetween.Vec3
	Facing              inbetween.Quat
	Tint                color.RGBA
	Clip                string
}

var soldier = donburi.NewComponentType[soldierData]()

func (s *scene) soldier() *soldierData { return soldier.Get(s.world.Entry(s.entity)) }

// must is for calls that return a value and an error.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (s *scene) health() *snapshots.Channel[float64] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackValue(s.plugin, soldier, func(d *soldierData) *float64 { return &d.Health }))))
}

func (s *scene) aim() *snapshots.Channel[float64] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackRotation(s.plugin, soldier, inbetween.Radians, func(d *soldierData) *float64 { return &d.Aim }))))
}

func (s *scene) place() *snapshots.Channel[inbetween.Vec3] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackPosition3D(s.plugin, soldier, func(d *soldierData) (x, y, z *float64) {
		return &d.Place.X, &d.Place.Y, &d.Place.Z
	}))))
}

func (s *scene) facing() *snapshots.Channel[inbetween.Quat] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackQuaternion(s.plugin, soldier, func(d *soldierData) (x, y, z, w *float64) {
		return &d.Facing.X, &d.Facing.Y, &d.Facing.Z, &d.Facing.W
	}))))
}

func (s *scene) scroll() *snapshots.Channel[float64] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackWrapped(s.plugin, soldier, 640, func(d *soldierData) *float64 { return &d.Scroll }))))
}

func (s *scene) ammo() *snapshots.Channel[float64] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackValue(s.plugin, soldier, func(d *soldierData) *uint8 { return &d.Ammo }))))
}

func redder(start, end color.RGBA, alpha float64) color.RGBA {
	return color.RGBA{R: uint8(math.Round(float64(start.R) + (float64(end.R)-float64(start.R))*alpha))}
}

func (s *scene) tint() *snapshots.Channel[color.RGBA] {
	return must(snapshots.Bind(s.stream, must(inbetween.TrackBlended(s.plugin, soldier, func(d *soldierData) *color.RGBA { return &d.Tint }, redder))))
}

func clipOf(d *soldierData) *string { return &d.Clip }

func (s *scene) clip() *snapshots.Channel[string] {
	return must(snapshots.Discrete(s.stream, soldier, clipOf))
}

// send pushes a value of the scene's entity, at the server's present.
func send[V any](s *scene, c *snapshots.Channel[V], v V) {
	s.t.Helper()
	require.NoError(s.t, c.Push(s.entity, s.epoch+s.now, v))
}

// halfway pushes two values 100 ms apart, for a scene with the recorded options.
func halfway[V any](s *scene, c *snapshots.Channel[V], from, to V) {
	s.t.Helper()
	require.NoError(s.t, c.Push(s.entity, 0, from))
	require.NoError(s.t, c.Push(s.entity, 100*ms, to))
}

func yaw(angle float64) inbetween.Quat {
	return inbetween.Quat{Y: math.Sin(angle / 2), W: math.Cos(angle / 2)}
}

func TestEachKindOfTrackKeepsItsRule(t *testing.T) {
	s := newScene(t, recorded, soldier)
	halfway(s, s.health(), 10, -10)
	halfway(s, s.aim(), 3, -3)
	halfway(s, s.scroll(), 636, 8)
	halfway(s, s.ammo(), 200, 193)
	halfway(s, s.place(), inbetween.Vec3{}, inbetween.Vec3{X: 2, Y: 4, Z: 6})
	halfway(s, s.facing(), inbetween.Quat{W: -5}, yaw(1))
	halfway(s, s.tint(), color.RGBA{}, color.RGBA{R: 200})
	halfway(s, s.clip(), "run", "jump")

	s.seek(50 * ms)

	d := s.soldier()
	assert.InDelta(t, 0, d.Health, 1e-9)
	assert.InDelta(t, math.Pi, d.Aim, 1e-9, "the shorter arc, in the track's unit")
	assert.InDelta(t, 2, d.Scroll, 1e-9)
	assert.InDelta(t, 196.5, float64(d.Ammo), 0.5)
	assert.Equal(t, inbetween.Vec3{X: 1, Y: 2, Z: 3}, d.Place)
	assert.InDeltaSlice(t, []float64{-yaw(0.5).Y, -yaw(0.5).W}, []float64{d.Facing.Y, d.Facing.W}, 1e-9)
	assert.Equal(t, color.RGBA{R: 100}, d.Tint)
	assert.Equal(t, "run", d.Clip)
	assert.Zero(t, s.stream.Stats().Dropped)
}

func TestOptOutsAndJumpsHoldForEveryTrack(t *testing.T) {
	s := newScene(t, recorded, soldier, components.NoTranslationZEasing, components.NoRotationEasing)
	halfway(s, s.place(), inbetween.Vec3{}, inbetween.Vec3{X: 2, Z: 6})
	halfway(s, s.facing(), yaw(0), yaw(1))
	health := s.health()
	require.NoError(t, health.Push(s.entity, 0, 0))
	require.NoError(t, health.PushJump(s.entity, 100*ms, 100))

	s.seek(50 * ms)
	assert.Equal(t, soldierData{Place: inbetween.Vec3{X: 1}, Facing: yaw(0)}, *s.soldier())
	s.seek(100 * ms)
	assert.Equal(t, 100.0, s.soldier().Health)
}

func TestAValueStaysBetweenItsNeighboursWhateverIsLost(t *testing.T) {
	values := []float64{100, 100, 3, 0, 0, 100}
	for seed := range seeds(50) {
		s, random := newScene(t, snapshots.Options{}, soldier), seeded(seed)
		health, sent := s.health(), map[time.Duration]float64{}
		s.watch(4*time.Second, func() {
			if s.now == 0 || random.IntN(3) > 0 {
				sent[s.now] = values[int(s.now/tick)%len(values)]
				send(s, health, sent[s.now])
			}
		}, func() float64 {
			var neighbours []float64
			for _, direction := range []time.Duration{-tick, tick} {
				for at := max(0, s.playhead()).Truncate(tick) + max(0, direction); at >= 0 && at <= s.now; at += direction {
					if v, ok := sent[at]; ok {
						neighbours = append(neighbours, v)
						break
					}
				}
			}
			require.GreaterOrEqual(t, s.soldier().Health, slices.Min(neighbours), "seed %d", seed)
			require.LessOrEqual(t, s.soldier().Health, slices.Max(neighbours), "seed %d", seed)
			return 0
		})
		assert.Zero(t, s.stream.Stats().Extrapolated)
	}
}

func TestEveryFieldIsOnOnePlayheadAlsoThroughLoss(t *testing.T) {
	s := newScene(t, snapshots.Options{Delay: tick}, soldier)
	aim, place, facing := s.aim(), s.place(), s.facing()
	server := func() {
		if seconds := s.now.Seconds(); s.now%(7*tick) < 5*tick {
			s.push(s.stamp().WithRotation(math.Mod(90*seconds, 360)))
			send(s, aim, math.Mod(-4*seconds, 2*math.Pi))
			send(s, place, inbetween.Vec3{X: seconds, Y: 2 * seconds, Z: -seconds})
			send(s, facing, yaw(3*seconds))
		}
	}
	s.run(time.Second, server)

	s.watch(5*time.Second, server, func() float64 {
		seconds, d := s.playhead().Seconds(), s.soldier()
		require.InDelta(t, 0, math.Remainder(90*seconds-s.transform().LocalRotation, 360), 1e-6)
		require.InDelta(t, 0, math.Remainder(-4*seconds-d.Aim, 2*math.Pi), 1e-6)
		require.InDeltaSlice(t, []float64{seconds, 2 * seconds, -seconds}, []float64{d.Place.X, d.Place.Y, d.Place.Z}, 1e-6)
		require.InDeltaSlice(t, []float64{yaw(3 * seconds).Y, yaw(3 * seconds).W}, []float64{d.Facing.Y, d.Facing.W}, 1e-6)
		return 0
	})
	assert.Positive(t, s.stream.Stats().Extrapolated)
}

func TestADiscreteFieldChangesInTheFrameThatReachesItsTime(t *testing.T) {
	for change := time.Second; change < 1100*ms; change += 7 * ms {
		s := newScene(t, snapshots.Options{}, soldier)
		clip := s.clip()
		s.soldier().Clip = "idle"
		s.watch(2*time.Second, func() {
			s.cruise()
			if s.now == 0 {
				send(s, clip, "run")
			} else if s.now >= change && s.now < change+tick {
				require.NoError(t, clip.Push(s.entity, change, "jump"))
			}
		}, func() float64 {
			want := "idle"
			if s.playhead() >= change {
				want = "jump"
			} else if s.playhead() >= 0 {
				want = "run"
			}
			require.Equal(t, want, s.soldier().Clip, "at %v", s.playhead())
			return 0
		})
	}
}

func TestStepsSeeBoundFieldsAndCannotChangeThem(t *testing.T) {
	s := newScene(t, recorded, soldier, components.TransformInterpolation)
	health, clip := s.health(), s.clip()
	halfway(s, health, 0, 100)
	halfway(s, clip, "run", "jump")
	s.seek(20 * ms)
	steps := 0
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		assert.Equal(t, soldierData{Health: 20, Clip: "run"}, *s.soldier())
		*s.soldier() = soldierData{Health: -1}
		steps++
	})

	s.advance(50 * ms)

	assert.Equal(t, 3, steps)
	assert.Equal(t, soldierData{Health: 70, Clip: "run"}, *s.soldier())
	value, when, ok := clip.Newest(s.entity)
	assert.Equal(t, []any{"jump", 100 * ms, true}, []any{value, when, ok})
	_, _, ok = health.Newest(s.spawn())
	assert.False(t, ok)
}

func TestAnObservedPoseIsPlayedAndItsBodyIsNotWritten(t *testing.T) {
	for name, push := range map[string]func(*scene, *inbetween.Track[inbetween.Pose]){
		"by Snapshot": func(s *scene, _ *inbetween.Track[inbetween.Pose]) {
			s.push(at(0, 0).WithRotation(3), at(100*ms, 10).WithRotation(-3))
		},
		"by Bind": func(s *scene, body *inbetween.Track[inbetween.Pose]) {
			channel, end := must(snapshots.Bind(s.stream, body)), inbetween.Pose{Position: x(10), Rotation: -3, Scale: dmath.Vec2{X: 1, Y: 1}}
			halfway(s, channel, inbetween.Pose{Rotation: 3}, end)
			newest, _, _ := channel.Newest(s.entity)
			assert.Equal(t, end, newest)
		},
	} {
		s := newScene(t, recorded)
		body := must(inbetween.ObservePose(s.plugin, soldier, inbetween.Radians, func(d *soldierData) (dmath.Vec2, float64) {
			return x(d.Place.X), d.Aim
		}))
		s.entity = s.world.Create(soldier, components.SnapshotInterpolation)
		push(s, body)

		s.seek(50 * ms)

		drawn, _ := body.Drawn(s.entity)
		assert.InDelta(t, 5, drawn.Position.X, 1e-9, name)
		assert.InDelta(t, math.Pi, drawn.Rotation, 1e-9, name)
		assert.Zero(t, *s.soldier(), name)
		assert.Zero(t, s.stream.Stats().Dropped, name)
	}
}

func TestWhatHasNoFieldIsCounted(t *testing.T) {
	s := newScene(t, recorded)
	health, clip := s.health(), s.clip()
	s.place()
	halfway(s, health, 0, 1)
	halfway(s, clip, "a", "b")
	only3D := s.world.Create(soldier, components.SnapshotInterpolation)
	s.pushTo(only3D, at(0, 1).WithRotation(2))

	s.run(time.Second, quiet)

	assert.Equal(t, snapshots.Drops{NoField: 5}, s.stream.Stats().Dropped)
}

func TestWhatDoesNotFitItsFieldIsRefusedOrCounted(t *testing.T) {
	type narrowData struct{ X, Y float32 }
	narrow := donburi.NewComponentType[narrowData]()
	s := newScene(t, recorded, soldier)
	position := must(inbetween.TrackPosition(s.plugin, narrow, func(d *narrowData) (x, y *float32) { return &d.X, &d.Y }))
	for _, err := range []error{
		must(snapshots.Bind(s.stream, position)).Push(s.entity, 0, x(1e39)),
		s.ammo().Push(s.entity, 0, 256),
		s.health().Push(s.entity, 0, math.NaN()),
		s.place().PushJump(s.entity, 0, inbetween.Vec3{Z: math.Inf(1)}),
		s.facing().Push(s.entity, 0, inbetween.Quat{}),
		must(snapshots.Discrete(s.stream, soldier, func(d *soldierData) *float64 { return &d.Aim })).Push(s.entity, 0, math.NaN()),
	} {
		require.ErrorIs(t, err, snapshots.ErrInvalid)
	}

	s.entity = s.world.Create(narrow, components.SnapshotInterpolation)
	s.push(at(0, 0), at(50*ms, 1e39), at(100*ms, 10))
	s.seek(50 * ms)

	assert.Equal(t, narrowData{X: 5}, *narrow.Get(s.world.Entry(s.entity)))
	assert.Equal(t, snapshots.Drops{Invalid: 7}, s.stream.Stats().Dropped)
}

func TestBadBindingsAreErrors(t *testing.T) {
	s, other := newScene(t, recorded), newScene(t, recorded)
	healthOf := func(d *soldierData) *float64 { return &d.Health }
	health := must(inbetween.TrackValue(s.plugin, soldier, healthOf))
	bound := must(snapshots.Bind(s.stream, health))
	s.clip()
	errorOf := func(_ any, err error) error { return err }

	require.ErrorContains(t, errorOf(snapshots.Bind(s.stream, health)), "bound already")
	require.ErrorContains(t, errorOf(snapshots.Discrete(s.stream, soldier, healthOf)), "bound already")
	require.ErrorContains(t, errorOf(snapshots.Discrete(s.stream, soldier, clipOf)), "bound already")
	require.ErrorContains(t, errorOf(snapshots.Bind(other.stream, health)), "another plugin")
	require.ErrorContains(t, errorOf(snapshots.Bind(nil, health)), "stream is nil")
	require.ErrorContains(t, errorOf(snapshots.Bind[float64](s.stream, nil)), "track is nil")
	require.ErrorContains(t, errorOf(snapshots.Bind(s.stream, &inbetween.Track[float64]{})), "track is nil")
	require.ErrorContains(t, errorOf(snapshots.Discrete[soldierData, string](s.stream, soldier, nil)), "nil")
	require.ErrorContains(t, errorOf(snapshots.Discrete(s.stream, nil, clipOf)), "nil")
	require.ErrorContains(t, s.stream.Schedule(0, nil), "nil")
	require.NoError(t, errorOf(snapshots.Bind(must(snapshots.New(s.plugin, recorded)), health)), "a second stream may play it too")

	s.stream.Close()
	require.ErrorIs(t, errorOf(snapshots.Bind(s.stream, health)), snapshots.ErrClosed)
	require.ErrorIs(t, bound.Push(s.entity, 0, 1), snapshots.ErrClosed)
}

func TestADiscreteFieldBehindANilPointerIsSkipped(t *testing.T) {
	type holderData struct{ Soldier *soldierData }
	holder := donburi.NewComponentType[holderData]()
	s := newScene(t, recorded, holder)
	halfway(s, must(snapshots.Discrete(s.stream, holder, func(h *holderData) *string { return &h.Soldier.Clip })), "run", "jump")
	s.seek(50 * ms)

	d := &soldierData{}
	holder.SetValue(s.world.Entry(s.entity), holderData{d})
	s.seek(100 * ms)

	assert.Equal(t, "jump", d.Clip)
}

func TestEveryChannelAndEventPlaysWithoutAllocating(t *testing.T) {
	s := newScene(t, snapshots.Options{}, soldier)
	health, facing, tint, clip := s.health(), s.facing(), s.tint(), s.clip()
	s.aim()
	withoutTransform := s.world.Create(soldier, components.SnapshotInterpolation)
	nothing := func(donburi.World) {}
	play := func() {
		for range 1000 {
			if s.now%tick == 0 && s.now%(7*tick) != 0 {
				_ = s.stream.Push(s.entity, at(s.now, toAndFro(s.now)))
				_ = s.stream.Push(withoutTransform, s.stamp().WithRotation(1))
				_ = health.Push(s.entity, s.now, toAndFro(s.now))
				_ = facing.Push(s.entity, s.now, yaw(s.now.Seconds()))
				_ = tint.Push(s.entity, s.now, color.RGBA{R: uint8(s.now / tick)})
				_ = clip.Push(s.entity, s.now, "run")
				_ = s.stream.Schedule(s.now, nothing)
				_ = s.stream.Unchanged(s.now)
			}
			s.advance(frame)
		}
	}
	play()
	assert.Zero(t, testing.AllocsPerRun(1, play))
	assert.Zero(t, s.stream.Stats().Dropped)
}

func TestChannelsAndEventsMayComeFromManyGoroutines(t *testing.T) {
	s := newScene(t, snapshots.Options{}, soldier)
	health, clip, runs := s.health(), s.clip(), 0
	var senders sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			for sent := time.Duration(0); sent < 200*ms; sent += ms {
				health.Newest(s.entity)
				assert.NoError(t, errors.Join(
					health.Push(s.entity, sent, float64(sent/ms)), clip.PushJump(s.entity, sent, "run"), s.stream.Cut(s.entity, sent),
					s.stream.Schedule(sent, func(donburi.World) { runs++ }), s.stream.Unchanged(sent),
				))
			}
		})
	}
	for range 100 {
		s.plugin.ShiftAll(x(1))
		s.advance(ms)
	}
	senders.Wait()
	s.run(2*time.Second, quiet)

	assert.Equal(t, 800, runs)
	assert.Equal(t, 199.0, s.soldier().Health)
}

func TestAWrappedIntegerNeverReachesItsPeriod(t *testing.T) {
	s := newScene(t, recorded, soldier)
	halfway(s, must(snapshots.Bind(s.stream, must(inbetween.TrackWrapped(s.plugin, soldier, 8, func(d *soldierData) *uint8 { return &d.Ammo })))), 7, 1)

	drawn := s.watch(200*ms, quiet, func() float64 { return float64(s.soldier().Ammo) })

	assert.Equal(t, []float64{7, 0, 1}, slices.Compact(drawn))
}
