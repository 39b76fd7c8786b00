package snapshots_test

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/snapshots"
)

// This file is about Schedule, Jump, Cut and Unchanged.

func (s *scene) schedule(t time.Duration, run func()) {
	s.t.Helper()
	require.NoError(s.t, s.stream.Schedule(t, func(w donburi.World) {
		assert.Equal(s.t, s.world, w)
		run()
	}))
}

func TestFunctionsRunInOrderInTheFrameThatReachesThem(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	var ran []int
	for i, due := range []time.Duration{333 * ms, 120 * ms, 121 * ms, 120 * ms, 500 * ms, 0} {
		s.schedule(due, func() {
			ran = append(ran, i)
			assert.GreaterOrEqual(t, s.playhead(), due)
			assert.Less(t, s.playhead(), due+frame+ms)
			assert.LessOrEqual(t, s.x(), max(0, travelled(s.playhead())-0.89), "the frame's values are not written yet")
		})
	}
	s.advance(frame)
	assert.Equal(t, 6, s.stream.Stats().Scheduled, "they wait for a playhead")
	s.now = 0

	s.run(time.Second, s.cruise)

	assert.Equal(t, []int{5, 1, 3, 2, 0, 4}, ran)
	assert.Zero(t, s.stream.Stats().Scheduled)
}

func TestAFunctionMaySpawnPushAndSchedule(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)
	var spawned donburi.Entity
	runs := 0
	s.schedule(0, func() {
		s.world.Remove(s.entity)
		spawned = s.spawn()
		s.pushTo(spawned, at(s.now, 7))
		s.schedule(0, func() { runs++ })
	})

	s.advance(frame)
	assert.Equal(t, x(7), s.transformOf(spawned).LocalPosition)
	assert.Zero(t, runs)
	s.advance(frame)
	s.advance(frame)
	assert.Equal(t, 1, runs)
}

func TestAResyncLosesNoFunction(t *testing.T) {
	for name, resync := range map[string]func(*scene){
		"a suspension":         func(s *scene) { s.advance(10 * time.Second) },
		"a restart from zero":  func(s *scene) { s.epoch = -s.now },
		"a restart much later": func(s *scene) { s.epoch = time.Hour },
	} {
		s := newScene(t, snapshots.Options{})
		s.run(30*time.Second, s.cruise)
		var ran []int
		s.schedule(s.now+2*time.Second, func() { ran = append(ran, 2) })
		s.schedule(s.now+time.Second, func() { ran = append(ran, 1) })

		resync(s)
		for s.stream.Stats().Resyncs == 0 {
			require.Empty(t, ran, name)
			s.run(frame, s.cruise)
		}

		assert.Equal(t, []int{1, 2}, ran, name)
		s.plugin.Advance(time.Minute)
		assert.Equal(t, []int{1, 2}, ran, name)
	}
}

func TestAFunctionThatPanicsOrClosesLeavesTheStreamWhole(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)
	runs := 0
	s.schedule(1, func() { panic("in a function") })
	s.schedule(2, func() { runs++ })
	require.Panics(t, func() { s.advance(0) })

	s.requireSmooth()
	assert.Equal(t, 1, runs)

	s.schedule(1, s.stream.Close)
	s.schedule(2, func() { runs++ })
	s.run(tick, quiet)
	assert.Equal(t, 1, runs)
}

func TestInSimpleModeAFunctionIsTimedByItsArrival(t *testing.T) {
	s := newScene(t, snapshots.Options{Simple: true})
	s.run(time.Second, s.cruise)
	var ranAt time.Duration
	s.schedule(time.Hour, func() { ranAt = s.now })

	s.run(time.Second, s.cruise)

	assert.Equal(t, time.Second+tick, ranAt)
}

func TestTheQueuesHaveLimits(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	count := func(add func(n time.Duration) error) (n time.Duration) {
		for ; ; n++ {
			if err := add(n); err != nil {
				require.ErrorIs(t, err, snapshots.ErrFull)
				return n
			}
		}
	}
	assert.EqualValues(t, 1<<20, count(func(n time.Duration) error { return s.stream.Schedule(n, func(donburi.World) {}) }))
	assert.EqualValues(t, 256, count(func(n time.Duration) error { return s.stream.Cut(s.entity, n) }))
}

func TestAChangeOfParentHasNoWrongFrameWhateverIsLost(t *testing.T) {
	const change = time.Second
	for _, options := range []snapshots.Options{{}, {Delay: 250 * ms}} {
		for lost := time.Duration(0); lost <= 4*tick; lost += tick {
			s := newScene(t, options)
			carrier := s.world.Create(transform.Transform)
			s.transformOf(carrier).LocalPosition = x(500)
			drawn := s.watch(2*time.Second, func() {
				if s.now == change { // this news is reliable
					s.schedule(change, func() { transform.AppendChild(s.world.Entry(carrier), s.world.Entry(s.entity), true) })
					require.NoError(t, s.stream.Cut(s.entity, change))
				}
				if s.now < change {
					s.push(at(s.now, 490))
				} else if s.now >= change+lost {
					s.push(at(s.now, 3))
				}
			}, func() float64 { return transform.WorldPosition(s.world.Entry(s.entity)).X })

			assert.Equal(t, []float64{490, 503}, slices.Compact(drawn), "%v lost", lost)
		}
	}
}

func TestAScheduledChangeOfParentNeedsNoCutToLeaveTheOldNumbersBehind(t *testing.T) {
	const change = time.Second
	for lost := time.Duration(0); lost <= 4*tick; lost += tick {
		for _, others := range []time.Duration{0, 3, 100} { // functions with other times in the same frame
			s := newScene(t, snapshots.Options{})
			bystander, from, to := s.spawn(), s.world.Create(transform.Transform), s.world.Create(transform.Transform)
			s.transformOf(to).LocalPosition = x(500)
			transform.AppendChild(s.world.Entry(from), s.world.Entry(s.entity), false)
			s.schedule(change, func() { transform.ChangeParent(s.world.Entry(s.entity), s.world.Entry(to), true) })
			for i := range others {
				s.schedule(change+i-others/2, quiet)
			}
			drawn := s.watch(2*time.Second, func() {
				s.pushTo(bystander, at(s.now, travelled(s.now)))
				if s.now < change {
					s.push(at(s.now, 490))
				} else if s.now >= change+lost {
					s.push(at(s.now, 3).AsJump())
				}
			}, func() float64 {
				require.InDelta(t, max(0, travelled(s.playhead())), s.transformOf(bystander).LocalPosition.X, 1e-6)
				return transform.WorldPosition(s.world.Entry(s.entity)).X
			})

			assert.Equal(t, []float64{490, 503}, slices.Compact(drawn), "%v lost, %d others", lost, others)
		}
	}
}

func TestAChangeOfParentThatARestartLeftBehindFreezesNothing(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.epoch = time.Hour
	s.run(time.Second, s.cruise)
	carrier := s.world.Create(transform.Transform)
	require.NoError(t, s.stream.Schedule(2*time.Hour, func(w donburi.World) {
		transform.AppendChild(w.Entry(carrier), w.Entry(s.entity), true)
	}))

	s.epoch = 0
	s.run(2*time.Second, s.cruise)

	assert.Zero(t, s.stream.Stats().Scheduled)
	s.requireSmooth()
}

func TestAJumpThatIsRepeatedHoldsOnEveryChannelWhateverIsLost(t *testing.T) {
	const respawn = time.Second
	for _, options := range []snapshots.Options{{}, {Delay: 250 * ms}, {Simple: true}} {
		for variant := range 8 {
			lost, first := time.Duration(variant/2)*tick, variant%2 == 0
			s, h := newScene(t, options, soldier), newHistory(snapshots.HistoryOptions{})
			health, kept := s.health(), must(snapshots.KeepValue(h))
			var healths []float64
			drawn := s.watch(2*time.Second, func() {
				spawned, value := -time.Hour, 0.0
				if s.now >= respawn {
					spawned, value = respawn, 100
				}
				calls := []func(){
					func() { s.push(at(s.now, value)); send(s, health, value) },
					func() {
						require.NoError(t, errors.Join(h.Record("ship", at(s.now, value)), kept.Record("ship", s.now, value)))
					},
					func() { require.NoError(t, errors.Join(s.stream.Jump(s.entity, spawned), h.Jump("ship", spawned))) },
				}
				if first {
					slices.Reverse(calls)
				}
				for _, call := range calls {
					if s.now < respawn || s.now >= respawn+lost {
						call()
					}
				}
			}, func() float64 {
				healths = append(healths, s.soldier().Health)
				return s.x()
			})

			assert.Equal(t, []float64{0, 100}, slices.Compact(drawn))
			assert.Equal(t, []float64{0, 100}, slices.Compact(healths))
			assert.Zero(t, must(h.At("ship", respawn+lost-1)).Position)
			assert.Zero(t, must(kept.At("ship", respawn+lost-1)))
			from, _, _ := h.Span()
			assert.Zero(t, from)
			assert.Greater(t, len(slices.Compact(s.run(time.Second, func() {
				s.push(at(s.now, travelled(s.now)))
				require.NoError(t, s.stream.Jump(s.entity, respawn))
			}))), 50, "later motion is no jump")
		}
	}
}

// changesOnly is a server that walks at 200, rests at 800, and sends only what changed.
func changesOnly(s *scene, rest time.Duration) (server func(), truth func(time.Duration) float64) {
	truth = func(t time.Duration) float64 {
		return 2 * travelled(min(t, 4*time.Second)+max(0, t-4*time.Second-rest))
	}
	return func() {
		if truth(s.now) != truth(s.now-tick) {
			s.push(at(s.now, truth(s.now)))
		}
		require.NoError(s.t, s.stream.Unchanged(s.now))
	}, truth
}

func TestUnchangedStopsAWalkerAndLetsItLeaveOnTime(t *testing.T) {
	for _, options := range []snapshots.Options{{}, {Delay: 300 * ms}} {
		for _, rest := range []time.Duration{tick, 2 * tick, 400 * ms, 3 * time.Second, 4 * time.Minute} {
			s := newScene(t, options)
			server, truth := changesOnly(s, rest)
			s.run(time.Second, server)

			misses := s.watch(4*time.Second+rest, server, func() float64 { return math.Abs(s.x() - truth(s.playhead())) })

			assert.Less(t, slices.Max(misses), 0.01, "a rest of %v", rest)
			assert.Less(t, s.stream.Stats().Delay, max(options.Delay, tick)+frame)
		}
	}
}

func TestALateUnchangedEndsAnExtrapolationAtOnce(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	server, _ := changesOnly(s, time.Hour)
	s.run(4*time.Second+tick, server)
	s.run(2*tick, quiet)

	s.run(2*tick, server)

	assert.Equal(t, 800.0, s.x())
}

func TestUnchangedTimesAValueThatIsSentOnlyWhenItChanges(t *testing.T) {
	s := newScene(t, snapshots.Options{Delay: 500 * ms}, soldier)
	health := s.health()
	s.watch(time.Second, func() {
		if s.now%(300*ms) == 0 {
			send(s, health, travelled(s.now))
		}
		require.NoError(t, s.stream.Unchanged(s.now))
	}, func() float64 {
		if s.playhead() <= 250*ms {
			require.Zero(t, s.soldier().Health)
		}
		return 0
	})
	assert.Equal(t, 30.0, s.soldier().Health)
}
