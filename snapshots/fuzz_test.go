package snapshots_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

var (
	fuzzOptions = []snapshots.Options{
		{}, {Simple: true}, {Linear: true, NoExtrapolation: true}, {Delay: 1, Interval: 1, SnapDistance: 2},
		{Interval: time.Minute, MaxExtrapolation: time.Minute}, {MinDelay: 400 * ms, MaxExtrapolation: 1},
	}
	fuzzTimes = []time.Duration{
		0, 1, -1, ms, frame, tick, -tick, 3 * tick, 290 * ms, -400 * ms, 700 * ms, 5 * time.Second,
		time.Hour, -time.Hour, math.MaxInt64, math.MinInt64,
	}
	fuzzValues = []float64{0, 1, -1, 2.5, 180, -359, 1e-300, 1e150, math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64}
)

func pick[T any](from []T, b byte) T { return from[int(b)%len(from)] }

// FuzzStream plays any script of finite pushes, frames, events and meddling by the
// game. Whatever it does, every drawn number is finite, a value stays in the range that
// was pushed, the playhead goes back only in a resync, no function runs twice or is
// lost, and a well-behaved server is then followed again.
func FuzzStream(f *testing.F) {
	for options := range fuzzOptions {
		f.Add(byte(options), []byte("\x00\x05\x1f\x01\x02\x05\x00\x00\x00\x05\x1f\x08\x02\x04\x00\x00\x01\x0c\x21\x09\x02\x0e\x00\x00\x03\x00\x00\x00"))
		var everything []byte
		for op := range byte(64) {
			everything = append(everything, op, 5, 0x1f, op)
		}
		f.Add(byte(options), everything)
	}
	for seed := range seeds(60) {
		f.Add(byte(seed), randomScript(seed))
	}
	f.Fuzz(func(t *testing.T, choice byte, script []byte) {
		options := pick(fuzzOptions, choice)
		z := newFuzzer(t, options)
		for ; len(script) >= 4; script = script[4:] {
			e, variant, d := z.entities[script[0]>>2&1], script[0]>>3, pick(fuzzTimes, script[1])
			switch script[0] % 4 {
			case 0: // the server's clock moves, and it sends
				z.server += d
				z.send(e, variant, z.server, script[2], script[3])
			case 1: // it sends one out of line
				z.send(e, variant, z.server+d, script[2], script[3])
			case 2:
				z.frame(d)
			case 3:
				z.meddle(variant, script[3])
			}
		}

		if options.Interval == time.Minute {
			return // it would take many minutes
		}
		z.epoch = 1000 * time.Hour
		for range 80 {
			z.push(z.stamp().WithPosition(x(7)))
			z.advance(tick)
		}
		require.Equal(t, 7.0, z.x())
		require.Equal(t, z.waiting, z.stream.Stats().Scheduled)
	})
}

// randomScript keeps to ever milder times for higher seeds, so that playback gets going.
func randomScript(seed int) (script []byte) {
	random := seeded(seed)
	for range 300 {
		times := len(fuzzTimes) - seed%9
		script = append(script, byte(random.Uint32()), byte(random.IntN(times)), byte(random.Uint32()), byte(random.Uint32()))
	}
	return script
}

type fuzzer struct {
	*scene
	entities [2]donburi.Entity
	channels []func(e donburi.Entity, t time.Duration, v float64, jump bool) error

	server, lastPlayhead time.Duration
	resyncs              uint64
	playing              bool
	waiting              int
}

func pusher[V any](c *snapshots.Channel[V], from func(float64) V) func(donburi.Entity, time.Duration, float64, bool) error {
	return func(e donburi.Entity, t time.Duration, v float64, jump bool) error {
		if jump {
			return c.PushJump(e, t, from(v))
		}
		return c.Push(e, t, from(v))
	}
}

func newFuzzer(t *testing.T, options snapshots.Options) *fuzzer {
	z := &fuzzer{scene: newScene(t, options, soldier)}
	z.entities = [2]donburi.Entity{z.entity, z.spawn(soldier, components.LiteralRotation, components.NoScaleXEasing)}
	same := func(v float64) float64 { return v }
	z.channels = append(z.channels,
		pusher(z.health(), func(v float64) float64 { return min(math.Abs(v), 100) }),
		pusher(z.aim(), same), pusher(z.scroll(), same), pusher(z.ammo(), same),
		pusher(z.place(), func(v float64) inbetween.Vec3 { return inbetween.Vec3{X: v, Z: -v} }),
		pusher(z.facing(), func(v float64) inbetween.Quat { return inbetween.Quat{X: v, Y: math.Sin(v), W: math.Cos(v)} }),
		pusher(z.tint(), func(v float64) color.RGBA { return color.RGBA{R: uint8(math.Mod(math.Abs(v), 256))} }),
		pusher(z.clip(), func(v float64) string { return fmt.Sprint(v) }),
	)
	return z
}

func (z *fuzzer) send(e donburi.Entity, variant byte, t time.Duration, parts, value byte) {
	switch variant % 8 {
	case 0, 1:
		z.pushTo(e, fuzzSnapshot(t, parts, value))
	case 2:
		require.NoError(z.t, z.stream.Jump(e, t))
	case 3, 4:
		if err := pick(z.channels, parts)(e, t, pick(fuzzValues, value), parts >= 128); err != nil {
			require.ErrorIs(z.t, err, snapshots.ErrInvalid)
		}
	case 5:
		require.NoError(z.t, z.stream.Unchanged(t))
	case 6:
		if err := z.stream.Cut(z.entities[1], t); err != nil {
			require.ErrorIs(z.t, err, snapshots.ErrFull)
		}
	case 7:
		ran := false
		z.waiting++
		z.schedule(t, func() {
			require.False(z.t, ran)
			ran, z.waiting = true, z.waiting-1
		})
	}
}

func (z *fuzzer) meddle(variant, value byte) {
	switch entry := z.world.Entry(z.entities[1]); variant % 4 {
	case 0:
		z.world.Remove(z.entities[1])
		z.entities[1] = z.spawn(soldier)
	case 1:
		if entry.HasComponent(components.SnapshotInterpolation) {
			entry.RemoveComponent(components.SnapshotInterpolation)
		} else {
			entry.AddComponent(components.SnapshotInterpolation)
		}
	case 2:
		z.plugin.Shift(z.entities[1], x(float64(value)))
	case 3:
		z.plugin.ShiftAll(x(float64(value)))
	}
}

func (z *fuzzer) frame(d time.Duration) {
	z.plugin.Advance(d)
	now, ok := z.stream.Playhead()
	stats := z.stream.Stats()
	if z.playing && stats.Resyncs == z.resyncs {
		require.GreaterOrEqual(z.t, now, z.lastPlayhead)
	}
	z.lastPlayhead, z.resyncs, z.playing = now, stats.Resyncs, ok
	require.InDelta(z.t, 1, stats.Speed, 0.1001)
	for _, e := range z.entities {
		p, d := z.transformOf(e), soldier.Get(z.world.Entry(e))
		requireFinite(z.t, p.LocalPosition.X, p.LocalPosition.Y, p.LocalRotation, p.LocalScale.X, p.LocalScale.Y,
			d.Aim, d.Place.X, d.Place.Z, d.Facing.X, d.Facing.W)
		require.True(z.t, d.Health >= 0 && d.Health <= 100 && d.Scroll >= 0 && d.Scroll < 640, "%+v", d)
	}
}

func requireFinite(tb testing.TB, numbers ...float64) {
	tb.Helper()
	for _, n := range numbers {
		require.LessOrEqual(tb, math.Abs(n), math.MaxFloat64)
	}
}

// FuzzHistory records any script. Whatever the history then answers is finite, and within its span.
func FuzzHistory(f *testing.F) {
	f.Add([]byte("\x00\x05\x1f\x01\x00\x05\x1f\x08\x01\x05\x00\x00\x03\x06\x00\x00\x02\x00\x00\x00\x00\x0c\x01\x01\x03\x00\x00\x00"))
	for seed := range seeds(60) {
		f.Add(randomScript(seed))
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		h := must(snapshots.NewHistory[byte](snapshots.HistoryOptions{Keep: time.Second, Playback: snapshots.Options{SnapDistance: 200}}))
		var server time.Duration
		for ; len(script) >= 4; script = script[4:] {
			key, d := script[0]>>2&1, pick(fuzzTimes, script[1])
			var err error
			switch script[0] % 4 {
			case 0:
				server += d
				err = h.Record(key, fuzzSnapshot(server, script[2], script[3]))
			case 1:
				err = h.Unchanged(server + d)
			case 2:
				if script[2]%2 == 0 {
					h.Remove(key, server+d)
				} else {
					err = h.Jump(key, server+d)
				}
			case 3:
				if pose, err := h.At(key, server+d); err == nil {
					from, to, _ := h.Span()
					require.True(t, from <= server+d && server+d <= to)
					requireFinite(t, pose.Position.X, pose.Position.Y, pose.Rotation, pose.Scale.X, pose.Scale.Y)
				}
			}
			if err != nil {
				require.ErrorIs(t, err, snapshots.ErrInvalid)
			}
		}
	})
}

func fuzzSnapshot(t time.Duration, parts, value byte) snapshots.Snapshot {
	v := dmath.Vec2{X: pick(fuzzValues, value), Y: pick(fuzzValues, value/11)}
	s := snapshots.At(t)
	if parts&1 != 0 {
		if s = s.WithPosition(v); parts&2 != 0 {
			s = s.WithVelocity(dmath.Vec2{X: v.Y, Y: v.X})
		}
	}
	if parts&4 != 0 {
		if s = s.WithRotation(v.X); parts&8 != 0 {
			s = s.WithAngularVelocity(v.Y)
		}
	}
	if parts&16 != 0 {
		s = s.WithScale(v)
	}
	if parts&32 != 0 {
		s = s.AsJump()
	}
	return s
}
