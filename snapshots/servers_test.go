package snapshots_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots"
	"github.com/inbetween/inbetween/snapshots/internal/linksim"
)

// This file is about servers whose clocks are not what a stream would like.

// A packet is a snapshot, and when it arrives.
type packet struct {
	arrival  time.Duration
	snapshot snapshots.Snapshot
}

// deliver runs frames until a time, pushes each packet as it arrives, and calls
// each after every frame. It returns the packets still to come.
func (s *scene) deliver(packets []packet, frame, until time.Duration, each func()) []packet {
	for s.now < until {
		for ; len(packets) > 0 && packets[0].arrival <= s.now; packets = packets[1:] {
			s.push(packets[0].snapshot)
		}
		s.advance(frame)
		each()
	}
	return packets
}

// byTick returns what a server sends over a link, if it stamps by tick and the tick
// that begins at a time really takes length.
func byTick(link linksim.Link, random *rand.Rand, until time.Duration, length func(now time.Duration) time.Duration, path func(time.Duration) float64) (packets []packet) {
	var now, previous time.Duration
	for stamp := time.Duration(0); now < until; stamp, now = stamp+tick, now+length(now) {
		arrival := now + link.Base + time.Duration(random.ExpFloat64()*float64(link.Jitter))
		if !link.Reorders {
			arrival = max(arrival, previous)
		}
		if random.Float64() >= link.Loss {
			packets, previous = append(packets, packet{arrival, at(stamp, path(stamp))}), arrival
		}
	}
	slices.SortStableFunc(packets, func(a, b packet) int { return int(a.arrival - b.arrival) })
	return packets
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 7)) }

// toAndFro runs at 200 a second, and turns round every 1.33 s.
func toAndFro(t time.Duration) float64 { return math.Abs(math.Mod(200*t.Seconds(), 532) - 266) }

func TestOldTimestampsLoseNoPoseInAnyOrder(t *testing.T) {
	stamps := []time.Duration{10 * time.Second, 200 * time.Second, 500 * time.Second, -3 * time.Hour, 600 * time.Second}
	for seed := range seeds(200) {
		s, random := newScene(t, snapshots.Options{}), seeded(seed)
		s.epoch = 600 * time.Second
		var doors []donburi.Entity
		var pushes []func()
		for _, stamp := range stamps {
			door := s.spawn()
			doors = append(doors, door)
			pushes = append(pushes, func() { s.pushTo(door, at(stamp, 70)) }, func() { s.pushTo(door, at(stamp-5*time.Second, 60)) })
		}
		pushes = append(pushes, s.cruise)
		for _, i := range random.Perm(len(pushes)) {
			pushes[i]()
			s.plugin.Advance(time.Duration(random.IntN(2)) * ms)
		}

		s.run(time.Second, s.cruise)

		s.requireSmooth()
		for i, door := range doors {
			require.Equal(t, x(70), s.transformOf(door).LocalPosition, "seed %d, the door of %v", seed, stamps[i])
		}
	}
}

func TestAnOnlyPoseIsShownWhateverItsTimeAndWithNoLiveStream(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	doors := []donburi.Entity{s.spawn(), s.spawn(), s.spawn()}
	for i, stamp := range []time.Duration{10 * time.Second, 200 * time.Second, 500 * time.Second} {
		s.pushTo(doors[i], at(stamp, 70))
	}
	s.advance(frame)

	for _, door := range doors {
		assert.Equal(t, x(70), s.transformOf(door).LocalPosition)
	}
}

func TestTicksThatRunLongAreFollowed(t *testing.T) {
	for _, length := range []time.Duration{51 * ms, 53 * ms, 70 * ms} {
		for _, frame := range []time.Duration{frame, time.Second / 60, time.Second / 144} {
			s := newScene(t, snapshots.Options{})
			packets := byTick(linksim.Link{}, seeded(0), 26*time.Second, func(time.Duration) time.Duration { return length }, toAndFro)
			packets = s.deliver(packets, frame, 5*time.Second, quiet)
			settled := s.stream.Stats()

			s.deliver(packets, frame, 25*time.Second, func() { require.InDelta(t, toAndFro(s.playhead()), s.x(), 5) })

			stats := s.stream.Stats()
			assert.Less(t, stats.Extrapolated-settled.Extrapolated, 2*time.Second)
			assert.Equal(t, settled.Resyncs, stats.Resyncs)
			assert.InEpsilon(t, float64(tick)/float64(length), stats.Rate, 0.002)
			assert.NoError(t, stats.ClockError)
		}
	}
}

func TestAnySteadyRateIsFollowedWithinFiveSecondsOfAChange(t *testing.T) {
	const change = 8 * time.Second
	for seed := range seeds(90) {
		random := seeded(seed)
		link := []linksim.Link{linksim.Clean, linksim.Wifi, linksim.Bad}[seed%3]
		frame := time.Second / time.Duration(60+random.IntN(100))
		before, after := math.Pow(4, 2*random.Float64()-1), math.Pow(4, 2*random.Float64()-1)
		if seed < 12 {
			before, after = 1, []float64{0.25, 4}[seed%2]
		}
		name := fmt.Sprintf("seed %d: %.3f to %.3f on %s", seed, before, after, link.Name)
		s := newScene(t, snapshots.Options{})
		packets := byTick(link, random, change+11*time.Second, func(now time.Duration) time.Duration {
			if now < change {
				return time.Duration(float64(tick) / before)
			}
			return time.Duration(float64(tick) / after)
		}, travelled)

		packets = s.deliver(packets, frame, change+5*time.Second, quiet)
		settled := s.stream.Stats()
		s.deliver(packets, frame, change+10*time.Second, quiet)

		stats := s.stream.Stats()
		assert.InEpsilon(t, after, settled.Rate, 0.03, name)
		require.NoError(t, stats.ClockError, name)
		assert.Equal(t, settled.Resyncs, stats.Resyncs, name)
		assert.Less(t, stats.Extrapolated-settled.Extrapolated, 750*ms, name)
		assert.InDelta(t, travelled(s.playhead()), s.x(), 0.5, name)
	}
}

func TestAShortFreezeOfTheServerIsOverInTwoSeconds(t *testing.T) {
	const froze = 6 * time.Second
	for freeze := 20 * ms; freeze <= 1500*ms; freeze += 10 * ms {
		s := newScene(t, snapshots.Options{})
		packets := byTick(linksim.Link{}, seeded(0), 12*time.Second, func(now time.Duration) time.Duration {
			if now == froze {
				return tick + freeze
			}
			return tick
		}, travelled)
		packets = s.deliver(packets, frame, froze+freeze+2*time.Second, quiet)
		recovered := s.stream.Stats()

		s.deliver(packets, frame, s.now+2*time.Second, func() { require.InDelta(t, travelled(s.playhead()), s.x(), 0.01, freeze) })

		stats := s.stream.Stats()
		assert.Less(t, stats.Extrapolated-recovered.Extrapolated, 100*ms, freeze)
		assert.InDelta(t, tick.Seconds(), stats.Delay.Seconds(), 0.015, freeze)
		assert.InDelta(t, 1, stats.Rate, 0.002, freeze)
		assert.Equal(t, recovered.Resyncs, stats.Resyncs, freeze)
	}
}

func TestAClockThatStepsBackFlingsNothing(t *testing.T) {
	for back := ms; back <= 140*ms; back += ms {
		s := newScene(t, snapshots.Options{})
		s.run(4*time.Second, s.cruise)

		s.epoch = -back
		ahead := s.watch(3*time.Second, s.cruise, func() float64 { return s.x() - travelled(s.now) })

		require.Less(t, slices.Max(ahead), 9+travelled(back), back)
		s.requireSmooth()
	}
}

func TestAWrongUnitIsNamedAndFlingsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		factor float64
		want   string
	}{
		"milliseconds as nanoseconds":  {1e-6, "under a quarter"},
		"microseconds as nanoseconds":  {1e-3, "under a quarter"},
		"ticks as nanoseconds":         {1 / float64(tick), "under a quarter"},
		"ticks as milliseconds":        {1.0 / 50, "under a quarter"},
		"microseconds as milliseconds": {1e3, "over four times"},
		"ticks as seconds":             {20, "over four times"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, snapshots.Options{})
			ahead := s.watch(4*time.Second, func() {
				s.push(at(time.Duration(math.Round(float64(s.now)*c.factor)), travelled(s.now)))
			}, func() float64 { return s.x() - travelled(s.now) })

			assert.Less(t, slices.Max(ahead), 25.0)
			require.ErrorContains(t, s.stream.Stats().ClockError, c.want)
			require.ErrorContains(t, s.stream.Stats().ClockError, "unit")

			s.epoch = time.Hour
			s.run(5*time.Second, s.cruise)
			assert.NoError(t, s.stream.Stats().ClockError, "once it is mended")
		})
	}
}

func TestWholeMillisecondsAreEnough(t *testing.T) {
	for _, rate := range []int{30, 60, 64, 128} {
		for _, velocity := range []bool{false, true} {
			var packets []packet
			for n := range 12 * rate {
				sent := 400*time.Microsecond + time.Duration(n)*time.Second/time.Duration(rate)
				snapshot := at(sent.Truncate(ms), travelled(sent))
				if velocity {
					snapshot = snapshot.WithVelocity(x(100))
				}
				packets = append(packets, packet{sent, snapshot})
			}
			s, frame := newScene(t, snapshots.Options{}), time.Second/144
			var drawn []float64
			s.deliver(s.deliver(packets, frame, 3*time.Second, quiet), frame, 11*time.Second, func() { drawn = append(drawn, s.x()) })

			var squares float64
			for _, move := range moves(drawn) {
				squares += math.Pow(move/travelled(frame)-1, 2)
			}
			assert.Less(t, math.Sqrt(squares/float64(len(drawn))), 0.005, "%d a second, velocities %v", rate, velocity)
		}
	}
}

func TestWholeMillisecondsAreEnoughWhenPacketsAreLostOrOvertaken(t *testing.T) {
	var packets []packet
	random := seeded(1)
	for n := range 12 * 60 {
		sent := time.Duration(n) * time.Second / 60
		if chance := random.IntN(10); n < 10 || chance > 1 {
			packets = append(packets, packet{sent, at(sent.Truncate(ms), travelled(sent))})
		} else if chance == 1 {
			packets = append(packets, packet{sent + 25*ms, at(sent.Truncate(ms), travelled(sent))})
		}
	}
	slices.SortFunc(packets, func(a, b packet) int { return int(a.arrival - b.arrival) })
	s, frame := newScene(t, snapshots.Options{Delay: 150 * ms}), time.Second/144
	var drawn []float64
	s.deliver(s.deliver(packets, frame, 4*time.Second, quiet), frame, 11*time.Second, func() { drawn = append(drawn, s.x()) })

	for _, move := range moves(drawn) {
		require.InEpsilon(t, travelled(frame), move, 0.005)
	}
}

// Arrivals slide so slowly past the frames that they seem to keep time, and then to step.
func TestAServerThatIsOnlyJustSlowIsSeldomExtrapolated(t *testing.T) {
	for length := tick + 100*time.Microsecond; length <= 51*ms; length += 50 * time.Microsecond {
		s := newScene(t, snapshots.Options{})
		packets := byTick(linksim.Clean, seeded(0), 16*time.Second, func(time.Duration) time.Duration { return length }, toAndFro)
		packets = s.deliver(packets, time.Second/60, 5*time.Second, quiet)
		before := s.stream.Stats().Extrapolated
		s.deliver(packets, time.Second/60, 15*time.Second, quiet)

		assert.Less(t, s.stream.Stats().Extrapolated-before, time.Second, "ticks of %v", length)
	}
}
