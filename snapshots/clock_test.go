package snapshots_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/snapshots"
)

func TestASuspendedClientResyncsOnce(t *testing.T) {
	const away = 10 * time.Second
	backlog := func(s *scene, from time.Duration, frames bool) {
		for sent := from; sent < from+away; sent += tick {
			s.push(at(sent, travelled(sent)))
			if frames && sent%time.Second == 0 {
				s.plugin.Advance(0)
			}
		}
	}
	for name, suspend := range map[string]func(*scene){
		"the packets are lost":          func(s *scene) { s.advance(away) },
		"Push goes on meanwhile":        func(s *scene) { backlog(s, s.now, false); s.advance(away) },
		"the backlog comes afterwards":  func(s *scene) { s.advance(away); backlog(s, s.now-away, false) },
		"the backlog comes in parts":    func(s *scene) { s.advance(away); backlog(s, s.now-away, true) },
		"fresh news precedes the frame": func(s *scene) { s.now += away; s.cruise(); s.plugin.Advance(away) },
		"no frame tells of the time":    func(s *scene) { s.now += away },
		"only the backlog tells of it":  func(s *scene) { backlog(s, s.now, false); s.now += away },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, snapshots.Options{})
			s.run(4*time.Second, s.cruise)

			suspend(s)
			s.run(400*ms, s.cruise)

			s.requireSmooth()
			assert.EqualValues(t, 1, s.stream.Stats().Resyncs)
		})
	}
}

func TestOneWildTimestampIsCountedAndDropped(t *testing.T) {
	for _, lead := range []time.Duration{time.Hour, time.Second, math.MaxInt64 - time.Hour} {
		s := newScene(t, snapshots.Options{})
		s.run(time.Second, s.cruise)

		s.push(at(s.now+lead, -999))

		s.requireSmooth()
		assert.Equal(t, snapshots.Drops{Wild: 1}, s.stream.Stats().Dropped)
		assert.Zero(t, s.stream.Stats().Resyncs)
	}
}

func TestAWildTimestampInASilenceIsNotBelieved(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, func() { s.push(s.stamp().WithPosition(x(7))) })

	s.push(at(s.now+3*time.Second, -999))

	assert.Equal(t, []float64{7}, slices.Compact(s.run(5*time.Second, quiet)))
}

func TestOneEntityOnAWrongClockDoesNotCaptureTheStream(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	rogue := s.spawn()
	s.run(2*time.Second, func() {
		s.cruise()
		s.pushTo(rogue, at(s.now+time.Hour, 5))
	})

	s.requireSmooth()
	assert.Zero(t, s.stream.Stats().Resyncs)
}

func TestTheVeryFirstTimestampMayBeTheWildOne(t *testing.T) {
	for _, wild := range []time.Duration{time.Hour, -time.Hour, 2 * time.Second, math.MinInt64, math.MaxInt64} {
		s := newScene(t, snapshots.Options{})
		s.push(at(wild, -999))

		for _, drawn := range s.run(200*ms, s.cruise) {
			require.True(t, drawn == -999 || drawn >= 0, "%v is between the wild snapshot and the true ones", drawn)
		}
		s.requireSmooth()
	}
}

func TestPlaybackRecoversFromAServerRestart(t *testing.T) {
	for _, uptime := range []time.Duration{100 * ms, 200 * ms, 300 * ms, 350 * ms, 400 * ms, 500 * ms, 700 * ms, time.Second, 30 * time.Second} {
		for _, downtime := range []time.Duration{0, 300 * ms, 3 * time.Second} {
			t.Run(uptime.String()+" up, "+downtime.String()+" down", func(t *testing.T) {
				s := newScene(t, snapshots.Options{})
				s.run(uptime, s.cruise)
				s.run(downtime, quiet)

				s.epoch = -s.now
				s.run(2*time.Second, s.cruise)

				s.requireSmooth()
			})
		}
	}
}

func TestARestartIsNeverDrawnInBetween(t *testing.T) {
	for uptime := 200 * ms; uptime < 1500*ms; uptime += tick {
		for _, phase := range []time.Duration{0, 7 * ms} {
			s := newScene(t, snapshots.Options{})
			s.run(uptime, s.cruise)

			s.epoch = phase - s.now
			for _, drawn := range s.run(2*time.Second, func() { s.push(s.stamp().WithPosition(x(5000 + travelled(s.now)))) }) {
				require.True(t, drawn < 200 || drawn >= 5000, "%v after %v up", drawn, uptime)
			}
		}
	}
}

func TestWhatARestartedServerSaysOnlyOnceIsKept(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	door := s.spawn()
	s.pushTo(door, at(0, 1))
	s.run(5*time.Second, s.cruise)

	s.epoch = -s.now
	s.pushTo(door, at(0, 2))
	s.run(time.Second, s.cruise)

	assert.Equal(t, x(2), s.transformOf(door).LocalPosition)
}

func TestEveryEpochPlaysTheSame(t *testing.T) {
	play := func(epoch time.Duration) []float64 {
		s := newScene(t, snapshots.Options{})
		s.epoch = epoch
		drawn := s.run(time.Second, s.cruise)
		s.requireSmooth()
		return drawn
	}
	unix := time.Duration(time.Date(2030, 1, 1, 0, 0, 0, 1, time.UTC).UnixNano())
	for _, epoch := range []time.Duration{unix, -unix, -500 * ms, math.MinInt64, math.MaxInt64 - 2*time.Second} {
		assert.Equal(t, play(0), play(epoch), "epoch %d", epoch)
	}
}

func TestThePlayheadStopsAtTheLimitOfADuration(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.push(at(math.MinInt64, 1))
	s.advance(frame)

	assert.Equal(t, time.Duration(math.MinInt64), s.playhead())
}

// overLink is a server that cruises behind a link with the given latencies.
func overLink(s *scene, latency func() time.Duration) func() {
	var sent, due []time.Duration
	return func() {
		sent, due = append(sent, s.now), append(due, s.now+latency())
		for ; len(due) > 0 && due[0] <= s.now; sent, due = sent[1:], due[1:] {
			s.push(at(sent[0], travelled(sent[0])))
		}
	}
}

func TestAChangeOfLatencyIsFollowedAndNotMistakenForJitter(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	var latency time.Duration
	server := overLink(s, func() time.Duration { return latency })
	s.run(10*time.Second, server)

	for _, latency = range []time.Duration{150 * ms, 0} {
		drawn := s.run(12*time.Second, server)

		assert.InDelta(t, 1, slices.Min(moves(drawn)), 0.11)
		assert.InDelta(t, 1, slices.Max(moves(drawn)), 0.11)
		assert.InDelta(t, (latency + tick).Seconds(), (s.now - s.playhead()).Seconds(), 0.01)
	}
	assert.Zero(t, s.stream.Stats().Resyncs)
}

func TestALastingChangeOfLatencyOfAnySizeIsFollowed(t *testing.T) {
	for _, interval := range []time.Duration{tick, 2 * tick} {
		for step := -time.Second; step <= time.Second; step += frame {
			s := newScene(t, snapshots.Options{})
			var sent time.Duration
			play := func(d, latency time.Duration) {
				for end := s.now + d; s.now < end; s.advance(frame) {
					for ; sent+latency <= s.now; sent += interval {
						s.push(at(sent, travelled(sent)))
					}
				}
			}
			play(6*time.Second, time.Second)
			play(12*time.Second, time.Second+step)

			require.InDelta(t, (time.Second + step + interval).Seconds(), (s.now - s.playhead()).Seconds(), 0.03, "%v every %v", step, interval)
			require.InDelta(t, travelled(s.playhead()), s.x(), 0.01)
			require.LessOrEqual(t, s.stream.Stats().Resyncs, uint64(1))
		}
	}
}

func TestRestsOfASilentServerAreNotMistakenForLoss(t *testing.T) {
	for _, repeats := range []time.Duration{0, tick, 2 * tick} {
		for rest := tick; rest <= 700*ms; rest += tick {
			s := newScene(t, snapshots.Options{})
			var position float64
			s.run(15*time.Second, func() {
				into := s.now%(time.Second+rest) - time.Second
				if into < 0 {
					position += 5
				}
				if into < repeats {
					s.push(at(s.now, position))
				}
			})

			assert.LessOrEqual(t, s.stream.Stats().Delay, tick+frame+5*ms, "rests of %v, repeated for %v", rest, repeats)
		}
	}
}

func TestDriftIsLearntAndLeavesTheDelayAlone(t *testing.T) {
	delay := func(drift time.Duration) float64 {
		s := newScene(t, snapshots.Options{})
		s.run(time.Minute, func() {
			s.epoch += drift
			s.cruise()
		})
		return s.stream.Stats().Delay.Seconds()
	}
	assert.InDelta(t, delay(0), delay(-tick/1000), 0.001)
	assert.InDelta(t, delay(0), delay(tick/1000), 0.001)
}

func TestTheDelayAdaptsWithinItsBounds(t *testing.T) {
	for name, c := range map[string]struct {
		options snapshots.Options
		want    time.Duration
	}{
		"free":    {snapshots.Options{}, 142 * ms}, // an interval, the jitter and 2 ms, less a frame
		"at most": {snapshots.Options{MaxDelay: 80 * ms}, 80 * ms},
		"least":   {snapshots.Options{MinDelay: 300 * ms}, 300 * ms},
		"pinned":  {snapshots.Options{Delay: 100 * ms}, 100 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, c.options)
			s.run(10*time.Second, overLink(s, func() time.Duration {
				if s.now%(5*tick) == 3*tick {
					return 100 * ms
				}
				return 0
			}))

			assert.InDelta(t, c.want.Seconds(), s.stream.Stats().Delay.Seconds(), 0.003)
			assert.InDelta(t, 12, s.stream.Stats().Jitter.Milliseconds(), 12)
		})
	}
}

func TestEntitiesSentInTurnAreAllInterpolated(t *testing.T) {
	s := newScene(t, snapshots.Options{Interval: 2 * tick})
	other := s.spawn()
	inTurn := func() {
		if s.now%(2*tick) == 0 {
			s.cruise()
		} else {
			s.pushTo(other, at(s.now, travelled(s.now)))
		}
	}
	s.run(3*time.Second, inTurn)
	before := s.stream.Stats().Extrapolated

	s.run(time.Second, inTurn)

	assert.Equal(t, before, s.stream.Stats().Extrapolated)
	assert.InDelta(t, s.x(), s.transformOf(other).LocalPosition.X, 1e-9, "they are in step")
}

func TestASlowerEntityIsExtrapolatedAndDelaysNoOther(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	fast := s.spawn()
	server := func() {
		s.pushTo(fast, at(s.now, 0))
		if s.now%(4*tick) == 0 {
			s.cruise()
		}
	}
	s.run(3*time.Second, server)

	for _, move := range moves(s.run(time.Second, server)) {
		require.InDelta(t, 1, move, 0.01)
	}
	assert.Less(t, s.stream.Stats().Delay, tick)
	assert.Positive(t, s.stream.Stats().Extrapolated)
}

func TestPlaybackIgnoresPauseAndSpeed(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)

	s.plugin.Pause()
	s.requireSmooth()
	s.plugin.Resume()
	require.NoError(t, s.plugin.SetSpeed(0.1))
	s.requireSmooth()
}

func TestEntitiesInPacketsOfTheirOwnAreNotTakenToStopWhenOneIsLost(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	other := s.spawn()
	random := rand.New(rand.NewPCG(3, 4))
	drawn := s.run(time.Minute, func() {
		s.pushTo(other, at(s.now, 0))
		if random.IntN(20) > 0 {
			s.cruise()
		}
	})

	assert.InDelta(t, 1, slices.Min(moves(drawn[300:])), 0.01)
}
