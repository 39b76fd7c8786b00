package snapshots_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/snapshots"
)

// This file is about how the clock comes out of a disturbance.

// A match is a server's rate, a client's display and a perfect link between them.
type match struct{ interval, frame, latency time.Duration }

var usualMatch = match{tick, time.Second / 60, 40 * ms}

func oneOf[T any](random *rand.Rand, all ...T) T { return all[random.IntN(len(all))] }

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

func randomMatch(random *rand.Rand) match {
	return match{
		interval: time.Second / oneOf[time.Duration](random, 10, 20, 20, 30, 60),
		frame:    time.Second / oneOf[time.Duration](random, 30, 60, 75, 144, 240),
		latency:  between(random, 0, 150*ms),
	}
}

// packets returns a straight walk, in order. The packet of a time is late by extra, or lost if that is negative.
func (m match) packets(from, to time.Duration, extra func(sent time.Duration) time.Duration) (packets []packet) {
	var arrival time.Duration
	for sent := from; sent < to; sent += m.interval {
		if late := extra(sent); late >= 0 {
			arrival = max(arrival, sent+m.latency+late)
			packets = append(packets, packet{arrival, at(sent, travelled(sent))})
		}
	}
	return packets
}

func onTime(time.Duration) time.Duration { return 0 }

// join plays a match of which some has queued already.
func (s *scene) join(m match, backlog time.Duration, perFrame int, until time.Duration) {
	s.read(m.packets(-backlog-m.latency, until, onTime), m, perFrame, until)
}

// read runs frames until a time, and reads at most so many packets in each. It returns the rest.
func (s *scene) read(packets []packet, m match, perFrame int, until time.Duration) []packet {
	for s.now < until {
		for read := 0; read < perFrame && len(packets) > 0 && packets[0].arrival <= s.now; read++ {
			s.push(packets[0].snapshot)
			packets = packets[1:]
		}
		s.advance(m.frame)
	}
	return packets
}

func TestABacklogAtJoiningIsSoonMadeUp(t *testing.T) {
	for _, m := range []match{usualMatch, {tick, frame, 40 * ms}, {tick, time.Second / 144, 40 * ms}} {
		for backlog := 100 * ms; backlog <= 5*time.Second; backlog += tick {
			for _, perFrame := range []int{2, 3, 5} {
				s := newScene(t, snapshots.Options{})
				s.join(m, backlog, perFrame, 3*time.Second)

				assert.Less(t, s.now-s.playhead()-m.latency, 130*ms, "%v queued, %d a frame, %+v", backlog, perFrame, m)
			}
		}
	}
}

func TestABacklogAtJoiningLeavesTheUsualDelay(t *testing.T) {
	for seed := range seeds(150) {
		random := seeded(seed)
		m, backlog := randomMatch(random), between(random, 0, 3*time.Second)
		perFrame := int(2*m.frame/m.interval) + 1 + random.IntN(4)
		s := newScene(t, snapshots.Options{})

		s.join(m, backlog, perFrame, m.readingTime(backlog, perFrame)+5*time.Second)

		assertUsualDelay(t, s, m, m.latency, fmt.Sprintf("seed %d: %v queued, %d a frame", seed, backlog, perFrame))
	}
}

func TestAFrozenClientThatReadsItsBacklogSlowlyRecovers(t *testing.T) {
	for seed := range seeds(100) {
		random := seeded(seed)
		m, began, frozen := randomMatch(random), between(random, 0, 5*time.Second), between(random, 50*ms, 2*time.Second)
		perFrame := int(2*m.frame/m.interval) + 1 + random.IntN(4)
		end := began + frozen + m.readingTime(frozen, perFrame) + 5*time.Second
		s := newScene(t, snapshots.Options{})
		packets := s.read(m.packets(0, end, onTime), m, perFrame, began)

		s.advance(frozen)
		s.read(packets, m, perFrame, end)

		assertUsualDelay(t, s, m, m.latency, fmt.Sprintf("seed %d: frozen for %v, %d a frame", seed, frozen, perFrame))
	}
}

func (m match) readingTime(backlog time.Duration, perFrame int) time.Duration {
	return time.Duration(float64(backlog) / (float64(perFrame)*float64(m.interval)/float64(m.frame) - 1))
}

// assertUsualDelay expects an interval, and up to two frames by which arrivals and frames are out of step.
func assertUsualDelay(t *testing.T, s *scene, m match, latency time.Duration, name string) {
	t.Helper()
	delay := s.now - s.playhead() - latency
	assert.InDelta(t, (m.interval + m.frame).Seconds(), delay.Seconds(), (m.frame + 15*ms).Seconds(), "%s, %+v", name, m)
	assert.InDelta(t, travelled(s.playhead()), s.x(), 0.1, name)
}

// A disturbance gives the extra latency of a packet that is sent so long after it began.
type disturbance func(random *rand.Rand, length time.Duration) func(since time.Duration) time.Duration

var disturbances = map[string]disturbance{
	"a stall, and then a burst": func(_ *rand.Rand, length time.Duration) func(time.Duration) time.Duration {
		return func(since time.Duration) time.Duration { return length - since }
	},
	"bursts": func(random *rand.Rand, _ time.Duration) func(time.Duration) time.Duration {
		every := between(random, 100*ms, 500*ms)
		return func(since time.Duration) time.Duration { return every - since%every }
	},
	"jitter": func(random *rand.Rand, _ time.Duration) func(time.Duration) time.Duration {
		most := between(random, 20*ms, 400*ms)
		return func(time.Duration) time.Duration { return between(random, 0, most) }
	},
	"loss": func(random *rand.Rand, _ time.Duration) func(time.Duration) time.Duration {
		return func(time.Duration) time.Duration { return -time.Duration(random.IntN(2)) }
	},
	"an outage": func(*rand.Rand, time.Duration) func(time.Duration) time.Duration {
		return func(time.Duration) time.Duration { return -1 }
	},
	"a queue that fills and drains": func(random *rand.Rand, length time.Duration) func(time.Duration) time.Duration {
		slope := random.Float64()
		return func(since time.Duration) time.Duration {
			return time.Duration(slope * float64(min(since, length-since)))
		}
	},
	"a higher latency": func(random *rand.Rand, _ time.Duration) func(time.Duration) time.Duration {
		rise := between(random, 10*ms, 600*ms)
		return func(time.Duration) time.Duration { return rise }
	},
}

func TestTheDelayIsBackWithinFiveSecondsOfAnyDisturbance(t *testing.T) {
	for name, disturb := range disturbances {
		for seed := range seeds(40) {
			random := seeded(seed)
			m, began, length := randomMatch(random), between(random, 0, 8*time.Second), between(random, 100*ms, 4*time.Second)
			during, before, after := disturb(random, length), between(random, 0, 300*ms), between(random, 0, 300*ms)
			if seed%2 == 0 {
				before, after = 0, 0
			}
			var clean time.Duration // from when packets arrive as they should
			packets := m.packets(0, began+length+7*time.Second, func(sent time.Duration) time.Duration {
				switch {
				case sent < began:
					return before
				case sent >= began+length:
					return after
				}
				extra := during(sent - began)
				clean = max(clean, sent+m.latency+max(extra, before, after))
				return extra
			})
			s := newScene(t, snapshots.Options{})

			s.deliver(packets, m.frame, clean+5*time.Second, quiet)

			assertUsualDelay(t, s, m, m.latency+after, fmt.Sprintf("seed %d: %s at %v for %v", seed, name, began, length))
		}
	}
}

func TestLatencyThatChangesInStagesIsFollowedGently(t *testing.T) {
	for seed := range seeds(150) {
		random := seeded(seed)
		m, began := randomMatch(random), between(random, 3*time.Second, 8*time.Second)
		stages, apart := 2+random.IntN(4), between(random, 600*ms, 1500*ms)
		fall := between(random, 20*ms, apart/12) // much more, kept up, is a fast clock
		if seed%3 == 0 {
			stages, fall = 3, between(random, 60*ms, 110*ms)
		}
		if seed < 20 {
			m.interval, m.latency, stages, apart, fall = tick, 40*ms, 3, time.Second, 100*ms
		}
		name := fmt.Sprintf("seed %d: %d falls of %v, %v apart, %+v", seed, stages, fall, apart, m)
		end := began + time.Duration(stages)*apart + 5*time.Second
		packets := m.packets(0, end, func(sent time.Duration) time.Duration {
			return fall * time.Duration(min(max(stages-int((sent-began+apart)/apart), 0), stages))
		})
		s := newScene(t, snapshots.Options{NoExtrapolation: true})
		packets = s.deliver(packets, m.frame, began, quiet)

		var playheads []float64
		s.deliver(packets, m.frame, end, func() { playheads = append(playheads, float64(s.playhead())/float64(m.frame)) })

		assert.InDelta(t, 1, slices.Max(moves(playheads)), 0.11, name)
		assert.InDelta(t, 1, slices.Min(moves(playheads)), 0.11, name)
		assertUsualDelay(t, s, m, m.latency, name)
	}
}

func TestAPacketThatIsStampedTooSoonNeverTurnsAWalkBack(t *testing.T) {
	for seed := range seeds(200) {
		random := seeded(seed)
		m := randomMatch(random)
		if seed%2 == 0 {
			m.interval = tick
		}
		after := oneOf(random, 1, time.Microsecond, ms, between(random, 1, m.interval))
		every := oneOf(random, 1, 1, 3, 7) * int(time.Second/m.interval)
		packets := m.packets(0, 10*time.Second, onTime)
		for i := every; i < len(packets); i += every {
			position, _ := packets[i].snapshot.Position()
			packets[i].snapshot = at(packets[i-1].snapshot.Time()+after, position.X)
			if seed%5 == 4 {
				packets[i].snapshot = packets[i].snapshot.WithVelocity(x(100))
			}
		}
		s := newScene(t, snapshots.Options{Linear: seed%7 == 6})

		var drawn []float64
		s.deliver(packets, m.frame, 9*time.Second, func() { drawn = append(drawn, s.x()) })

		require.NotEmpty(t, drawn)
		assert.GreaterOrEqual(t, slices.Min(moves(drawn)), -1e-9, "seed %d: %v after, every %d, %+v", seed, after, every, m)
	}
}
