package snapshots_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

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

// FuzzStream plays any script of finite snapshots, frames and removals. Whatever
// it does, every drawn number is finite, the playhead goes back only in a resync,
// and a well-behaved server is then followed again.
func FuzzStream(f *testing.F) {
	for options := range fuzzOptions {
		f.Add(byte(options), []byte("\x00\x05\x1f\x01\x02\x05\x00\x00\x00\x05\x1f\x08\x02\x04\x00\x00\x01\x0c\x21\x09\x02\x0e\x00\x00\x03\x00\x00\x00"))
	}
	f.Fuzz(func(t *testing.T, choice byte, script []byte) {
		options := pick(fuzzOptions, choice)
		s := newScene(t, options)
		entities := []donburi.Entity{s.entity, s.spawn(components.LiteralRotation, components.NoScaleXEasing)}
		var server, playhead time.Duration
		var resyncs uint64
		var playing bool

		for ; len(script) >= 4; script = script[4:] {
			op, d, which := script[0]%4, pick(fuzzTimes, script[1]), script[0]>>2&1
			switch op {
			case 0: // the server's clock moves, and it sends
				server += d
				s.pushTo(entities[which], fuzzSnapshot(server, script[2], script[3]))
			case 1: // it sends one out of line
				s.pushTo(entities[which], fuzzSnapshot(server+d, script[2], script[3]))
			case 2:
				s.plugin.Advance(d)
				now, ok := s.stream.Playhead()
				stats := s.stream.Stats()
				if playing && stats.Resyncs == resyncs {
					require.GreaterOrEqual(t, now, playhead)
				}
				playhead, resyncs, playing = now, stats.Resyncs, ok
				require.InDelta(t, 1, stats.Speed, 0.1001)
				for _, e := range entities {
					p := s.transformOf(e)
					for _, n := range []float64{p.LocalPosition.X, p.LocalPosition.Y, p.LocalRotation, p.LocalScale.X, p.LocalScale.Y} {
						require.LessOrEqual(t, math.Abs(n), math.MaxFloat64)
					}
				}
			case 3:
				s.world.Remove(entities[1])
				entities[1] = s.spawn()
			}
		}

		if options.Interval == time.Minute {
			return // it would take many minutes
		}
		s.epoch = 1000 * time.Hour
		for range 80 {
			s.push(s.stamp().WithPosition(x(7)))
			s.advance(tick)
		}
		require.Equal(t, 7.0, s.x())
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
