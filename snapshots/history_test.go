package snapshots_test

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/snapshots"
	"github.com/inbetween/inbetween/snapshots/internal/linksim"
)

func newHistory(options snapshots.HistoryOptions) *snapshots.History[string] {
	return must(snapshots.NewHistory[string](options))
}

// walk records an entity that moves 100 a second, from one time up to another.
func walk(t *testing.T, h *snapshots.History[string], key string, from, to time.Duration) {
	t.Helper()
	for now := from; now <= to; now += tick {
		require.NoError(t, h.Record(key, at(now, travelled(now))))
	}
}

func requireNotKept(t *testing.T, h *snapshots.History[string], key string, times ...time.Duration) {
	t.Helper()
	for _, when := range times {
		_, err := h.At(key, when)
		require.ErrorIs(t, err, snapshots.ErrNotKept, when)
	}
}

// mirror returns a function that sends a value to both a stream and a history, and one that compares them.
func mirror[V any](s *scene, c *snapshots.Channel[V], series *snapshots.Series[string, V], drawn *V) (func(V), func()) {
	return func(v V) {
			send(s, c, v)
			require.NoError(s.t, series.Record("ship", s.epoch+s.now, v))
		}, func() {
			require.Equal(s.t, must(series.At("ship", s.epoch+s.playhead())), *drawn)
		}
}

func TestAServerSeesExactlyWhatItsClientDrew(t *testing.T) {
	for seed, options := range []snapshots.Options{{}, {Delay: 400 * ms}, {Linear: true}, {MinDelay: 120 * ms, SnapDistance: 50}, {}, {Delay: 70 * ms}} {
		s, random := newScene(t, options, soldier), seeded(seed)
		s.epoch = 500 * time.Hour
		h := newHistory(snapshots.HistoryOptions{Playback: options, Keep: time.Second})
		d := s.soldier()
		health, sameHealth := mirror(s, s.health(), must(snapshots.KeepValue(h)), &d.Health)
		aim, sameAim := mirror(s, s.aim(), must(snapshots.KeepRotation(h, inbetween.Radians)), &d.Aim)
		scroll, sameScroll := mirror(s, s.scroll(), must(snapshots.KeepWrapped(h, 640)), &d.Scroll)
		place, samePlace := mirror(s, s.place(), must(snapshots.KeepPosition3D(h)), &d.Place)
		facing, sameFacing := mirror(s, s.facing(), must(snapshots.KeepQuaternion(h)), &d.Facing)
		tint, sameTint := mirror(s, s.tint(), must(snapshots.KeepBlended(h, redder)), &d.Tint)
		clip, sameClip := mirror(s, s.clip(), must(snapshots.KeepDiscrete[string](h)), &d.Clip)

		zigzag := linksim.Zigzag(time.Minute, random)
		server := func() {
			seconds := s.now.Seconds()
			snapshot := s.stamp().WithPosition(zigzag(s.now).Add(x(300 * math.Floor(seconds/3)))).WithRotation(math.Mod(400*math.Sin(seconds), 360))
			if seed >= 4 {
				snapshot = snapshot.WithAngularVelocity(400 * math.Cos(seconds)).WithScale(dmath.Vec2{X: math.Sin(seconds), Y: 1})
			}
			if resting := int(seconds)%5 == 4; !resting {
				s.push(snapshot)
				require.NoError(t, h.Record("ship", snapshot))
				health(float64(random.IntN(100)))
				aim(math.Mod(seconds*seconds, 2*math.Pi))
				scroll(math.Mod(500*seconds, 640))
				place(inbetween.Vec3{X: math.Sin(seconds), Y: math.Cos(seconds), Z: seconds})
				facing(yaw(math.Sin(seconds)))
				tint(color.RGBA{R: uint8(random.IntN(256))})
				clip([]string{"run", "jump"}[random.IntN(2)])
			}
			require.NoError(t, s.stream.Unchanged(snapshot.Time()))
			require.NoError(t, h.Unchanged(snapshot.Time()))
		}
		s.run(time.Second, server)

		s.watch(20*time.Second, server, func() float64 {
			drawn, _ := s.plugin.DrawnPose(s.entity)
			require.Equal(t, must(h.At("ship", s.epoch+s.playhead())), drawn, "seed %d at %v", seed, s.playhead())
			for _, same := range []func(){sameHealth, sameAim, sameScroll, samePlace, sameFacing, sameTint, sameClip} {
				same()
			}
			return 0
		})
	}
}

func TestAKillCamSeeksPausesAndRunsSlowly(t *testing.T) {
	h := newHistory(snapshots.HistoryOptions{})
	walk(t, h, "ship", 0, 8*time.Second)

	now := 8 * time.Second
	for _, step := range []time.Duration{-3 * time.Second, 0, 0, frame / 4, frame / 4, -frame, time.Second} {
		now += step
		pose := must(h.At("ship", now))
		assert.InDelta(t, travelled(now), pose.Position.X, 1e-9)
		assert.Equal(t, dmath.Vec2{X: 1, Y: 1}, pose.Scale)
	}
}

func TestATimeThatIsNotKeptIsReported(t *testing.T) {
	h := newHistory(snapshots.HistoryOptions{Keep: time.Second})
	_, _, ok := h.Span()
	assert.False(t, ok)
	walk(t, h, "ship", 0, 5*time.Second)
	walk(t, h, "bullet", 4500*ms, 4700*ms)

	from, to, _ := h.Span()
	assert.Equal(t, []time.Duration{4*time.Second - tick, 5 * time.Second}, []time.Duration{from, to})
	assert.InDelta(t, travelled(from), must(h.At("ship", from)).Position.X, 1e-9)
	assert.Equal(t, travelled(to), must(h.At("ship", to)).Position.X)
	requireNotKept(t, h, "ship", from-1, to+1, math.MinInt64, math.MaxInt64)
	requireNotKept(t, h, "bullet", 4500*ms-1, 4700*ms+1)
	requireNotKept(t, h, "nobody", to)
}

func TestWithUnchangedAnEntityLastsUntilItIsRemoved(t *testing.T) {
	h := newHistory(snapshots.HistoryOptions{Keep: time.Second})
	pass := func(from, to time.Duration) {
		for now := from; now <= to; now += tick {
			require.NoError(t, h.Unchanged(now))
		}
	}
	require.NoError(t, h.Record("door", at(0, 70)))
	pass(0, 5*time.Minute)
	h.Remove("door", 5*time.Minute)
	pass(5*time.Minute, 5*time.Minute+200*ms)
	require.NoError(t, h.Record("door", at(5*time.Minute+250*ms, 9)))

	assert.Equal(t, x(70), must(h.At("door", 5*time.Minute)).Position)
	requireNotKept(t, h, "door", 5*time.Minute+1, 5*time.Minute+249*ms)
	pass(5*time.Minute, 6*time.Minute)
	assert.Equal(t, x(9), must(h.At("door", 6*time.Minute)).Position)
}

func TestOneWildRecordWipesNothingOut(t *testing.T) {
	h := newHistory(snapshots.HistoryOptions{})
	walk(t, h, "ship", 0, time.Second)
	require.NoError(t, h.Record("rogue", at(time.Hour, 1)))
	walk(t, h, "ship", time.Second, 2*time.Second)

	assert.Equal(t, x(50), must(h.At("ship", 500*ms)).Position)
}

func TestAHistoryKeepsOnlyWhatIsRecentAndThenAllocatesNothing(t *testing.T) {
	h := must(snapshots.NewHistory[int](snapshots.HistoryOptions{Keep: time.Second}))
	before := liveBytes()
	var now time.Duration
	for bullet := range 50_000 {
		now += tick
		require.NoError(t, h.Record(0, at(now, 1)))
		require.NoError(t, h.Record(1+bullet, at(now, 1)))
	}
	assert.Less(t, liveBytes()-before, 100_000)
	runtime.KeepAlive(h)

	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			now += tick
			_ = h.Record(0, at(now, 1))
			_, _ = h.At(0, now-80*ms)
		}
	}))
}

func TestAHistoryRefusesBadInput(t *testing.T) {
	for want, options := range map[string]snapshots.HistoryOptions{
		"HistoryOptions.Keep is -1s": {Keep: -time.Second},
		"must not be Simple":         {Playback: snapshots.Options{Simple: true}},
		"Options.Delay is -1s":       {Playback: snapshots.Options{Delay: -time.Second}},
		"must be Degrees or Radians": {RotationUnit: 9},
	} {
		_, err := snapshots.NewHistory[int](options)
		require.ErrorContains(t, err, want)
	}
	h := newHistory(snapshots.HistoryOptions{})
	_, err := snapshots.KeepWrapped(h, 0)
	require.ErrorContains(t, err, "period")
	_, err = snapshots.KeepBlended[int](h, nil)
	require.ErrorContains(t, err, "nil")
	_, err = snapshots.KeepValue[int](nil)
	require.ErrorContains(t, err, "nil")

	require.ErrorIs(t, h.Record("ship", at(0, math.NaN())), snapshots.ErrInvalid)
	require.ErrorIs(t, must(snapshots.KeepValue(h)).RecordJump("ship", 0, math.Inf(1)), snapshots.ErrInvalid)
	require.NoError(t, h.Record("ship", at(0, 1)))
	require.ErrorIs(t, h.Record("ship", at(math.MaxInt64, 1)), snapshots.ErrInvalid)

	for n := range time.Duration(1<<20 - 1) {
		_ = h.Record("ship", at(1+n, 1))
	}
	require.ErrorIs(t, h.Record("ship", at(time.Second, 1)), snapshots.ErrFull)
}

func TestAHistoryIsTheSameInWhateverOrderItIsRecorded(t *testing.T) {
	const count = 300
	record := func(order []int) *snapshots.History[string] {
		h := newHistory(snapshots.HistoryOptions{Keep: time.Hour})
		for _, i := range order {
			now := time.Duration(i) * tick
			snapshot := at(now, float64(i*i%97))
			if i > 100 && i < 200 {
				snapshot = snapshot.WithVelocity(dmath.Vec2{X: float64(i)})
			}
			require.NoError(t, h.Unchanged(now))
			if i%7 != 3 {
				require.NoError(t, h.Record("ship", snapshot))
			}
			if i%11 == 5 && i%7 != 3 {
				h.Remove("ship", now+tick/2)
			}
		}
		return h
	}
	var oldestFirst, newestFirst, outwards []int
	for i := range count {
		oldestFirst, newestFirst = append(oldestFirst, i), append(newestFirst, count-1-i)
	}
	for i := range count / 2 {
		outwards = append(outwards, count/2+i, count/2-1-i)
	}

	want := record(oldestFirst)
	for _, order := range [][]int{newestFirst, outwards, seeded(1).Perm(count)} {
		got := record(order)
		for now := -tick; now < count*tick; now += tick / 3 {
			wantPose, wantErr := want.At("ship", now)
			pose, err := got.At("ship", now)
			require.Equal(t, wantErr, err, now)
			require.Equal(t, wantPose, pose, now)
		}
	}
}

func BenchmarkRecordingAHistory(b *testing.B) {
	for _, order := range []struct {
		name string
		step time.Duration
	}{{"oldest first", tick}, {"newest first", -tick}} {
		for _, size := range []int{5_000, 50_000} {
			b.Run(fmt.Sprintf("%s/%d", order.name, size), func(b *testing.B) {
				for b.Loop() {
					h := newHistory(snapshots.HistoryOptions{Keep: time.Hour})
					for i := range size {
						now := time.Duration(i) * order.step
						if err := errors.Join(h.Record("ship", at(now, float64(i))), h.Unchanged(now)); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
