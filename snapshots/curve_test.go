package snapshots_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

func TestSimpleModeDrawsBetweenTwoArrivals(t *testing.T) {
	for _, frame := range []time.Duration{time.Second, 4 * ms} {
		s := newScene(t, snapshots.Options{Simple: true, Delay: 50 * ms})
		until := func(now time.Duration) {
			for s.now < now {
				s.advance(min(frame, now-s.now))
			}
		}
		until(1000 * ms)
		s.push(snapshots.Snapshot{}.WithPosition(x(5)))
		until(1052 * ms)
		s.push(snapshots.Snapshot{}.WithPosition(x(6)))
		until(1096 * ms)

		assert.InDelta(t, 5+46.0/52, s.x(), 1e-12)
	}
}

func TestSimpleModeKeepsTheLastArrivalOfAFrame(t *testing.T) {
	s := newScene(t, snapshots.Options{Simple: true})
	s.push(at(time.Hour, 1), at(0, 2))
	s.advance(tick)

	assert.Equal(t, 2.0, s.x())
	assert.Equal(t, snapshots.Drops{Overtaken: 1}, s.stream.Stats().Dropped)
}

func TestLinearPlayback(t *testing.T) {
	s := newScene(t, snapshots.Options{Linear: true, Delay: 20 * ms})
	s.push(at(10*ms, 42), at(20*ms, 43), at(30*ms, 44))

	s.seek(15 * ms)
	assert.InDelta(t, 42.5, s.x(), 1e-12)
	s.seek(25 * ms)
	assert.InDelta(t, 43.5, s.x(), 1e-12)
}

func TestAnEntityThatGoesQuietSettlesAndLaterStartsFromRest(t *testing.T) {
	for name, options := range map[string]snapshots.Options{
		"default": {}, "linear": {Linear: true}, "simple": {Simple: true}, "holding": {NoExtrapolation: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, options)
			s.run(2*time.Second+tick, s.cruise)

			s.run(time.Second, quiet)
			assert.Equal(t, []float64{200}, slices.Compact(s.run(4*time.Second, quiet)))

			stood := s.now - tick - 2*time.Second
			drawn := s.run(time.Second, func() { s.push(s.stamp().WithPosition(x(travelled(s.now - stood)))) })
			assert.InDelta(t, 200, drawn[0], 1.01, "it has not crept")
			assert.GreaterOrEqual(t, slices.Min(moves(drawn)), 0.0)
			assert.Less(t, slices.Max(moves(drawn)), 2.0)
			assert.InDelta(t, travelled(s.playhead()-stood), s.x(), 1e-6)
			assert.Zero(t, s.stream.Stats().Resyncs)
		})
	}
}

func TestHowFarAStoppingEntityOvershoots(t *testing.T) {
	for name, c := range map[string]struct {
		options   snapshots.Options
		lastWord  func(*scene)
		server    func(*scene)
		overshoot float64
	}{
		"by default, 200 ms":   {overshoot: 20},
		"by MaxExtrapolation":  {options: snapshots.Options{MaxExtrapolation: 30 * ms}, overshoot: 3},
		"with NoExtrapolation": {options: snapshots.Options{NoExtrapolation: true}},
		"simple, one interval": {options: snapshots.Options{Simple: true}, overshoot: 5},
		"simple and holding":   {options: snapshots.Options{Simple: true, NoExtrapolation: true}},
		"with a heartbeat":     {server: func(s *scene) { s.push(s.stamp()) }, overshoot: 20},
		"when it is repeated":  {lastWord: func(s *scene) { s.push(s.stamp().WithPosition(x(400))) }},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, c.options)
			s.run(4*time.Second+tick, s.cruise)
			if c.lastWord != nil {
				c.lastWord(s)
			}

			drawn := s.run(time.Second, func() {
				if c.server != nil {
					c.server(s)
				}
			})

			assert.InDelta(t, 400+c.overshoot, slices.Max(drawn), 0.1)
			assert.Equal(t, 400.0, s.x())
		})
	}
}

func TestAnEntityThatTheServerGoesOnWithoutIsBackSooner(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	heartbeat := func() { s.push(s.stamp()) }
	s.run(4*time.Second+tick, s.cruise)
	s.run(550*ms, heartbeat)

	assert.Equal(t, []float64{400}, slices.Compact(s.run(5*time.Second, heartbeat)))
}

func TestAnEntityInPacketsOfItsOwnKeepsItsSpeedThroughLoss(t *testing.T) {
	for lost := tick; lost <= 3*tick; lost += tick {
		s := newScene(t, snapshots.Options{})
		s.run(4*time.Second, s.cruise)

		drawn := append(s.run(lost, func() { s.push(s.stamp()) }), s.run(time.Second, s.cruise)...)

		assert.InDelta(t, 1, slices.Min(moves(drawn)), 0.01, "%v lost", lost)
		assert.InDelta(t, 1, slices.Max(moves(drawn)), 0.01, "%v lost", lost)
	}
}

func TestATimestampAHairFromAnotherThrowsNothingFar(t *testing.T) {
	for _, options := range []snapshots.Options{{}, {Linear: true}, {Delay: 120 * ms}} {
		for _, hair := range []time.Duration{-5 * ms, -1, 1, time.Microsecond, ms, 5 * ms, 13 * ms} {
			for _, outage := range []time.Duration{0, 2 * tick} {
				s := newScene(t, options)
				s.run(4*time.Second, s.cruise)
				s.push(at(s.now+4*tick+hair, travelled(s.now))) // 20 from the truth
				miss := func() float64 { return math.Abs(s.x() - travelled(s.playhead())) }

				misses := slices.Concat(s.watch(5*tick, s.cruise, miss), s.watch(outage, quiet, miss), s.watch(time.Second, s.cruise, miss))

				limit := 40.0
				if outage > 0 {
					limit = 200 // the false step is extrapolated, at no more than its speed over 13 ms
				}
				assert.Less(t, slices.Max(misses), limit, "%+v, off by %v, then %v lost", options, hair, outage)
			}
		}
	}
}

func TestLateNewsNeverTurnsAHeldEntityBack(t *testing.T) {
	for _, options := range []snapshots.Options{{Delay: tick, NoExtrapolation: true}, {Delay: tick, MaxExtrapolation: 5 * ms}} {
		for late := time.Duration(0); late < 3*tick; late += 3 * ms {
			s := newScene(t, options)
			s.run(time.Second, s.cruise)
			s.advance(late)
			drawn := []float64{s.x()}

			s.push(at(time.Second, 100))
			for range 100 {
				s.advance(ms)
				drawn = append(drawn, s.x())
			}

			require.GreaterOrEqual(t, slices.Min(moves(drawn)), -1e-9, "%+v, %v late", options, late)
		}
	}
}

func TestAWrongExtrapolationIsFadedOut(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(4*time.Second, s.cruise)
	drawn := s.run(3*tick, quiet)

	drawn = append(drawn, s.run(time.Second, func() { s.push(at(s.now, travelled(s.now)+10)) })...)

	assert.Less(t, slices.Max(moves(drawn)), 4.0, "10 is made up over several frames")
	assert.Positive(t, slices.Min(moves(drawn)))
	assert.InDelta(t, travelled(s.playhead())+10, s.x(), 1e-6)
	assert.InDelta(t, 150, s.stream.Stats().Extrapolated.Milliseconds(), 20)
}

func TestARarelyMentionedEntityMovesOnlyWhenItIsMentioned(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	other := s.spawn()
	drawn := s.run(6*time.Second, func() {
		s.pushTo(other, at(s.now, 0))
		if s.now%(2*time.Second) == 0 {
			s.push(at(s.now, s.now.Seconds()))
		}
	})

	assert.True(t, slices.IsSorted(drawn))
	assert.Equal(t, []float64{0, 2, 4}, []float64{drawn[199], drawn[399], drawn[599]})
}

func TestAJumpIsNeverDrawnInBetween(t *testing.T) {
	for name, c := range map[string]struct {
		options snapshots.Options
		flag    bool
		lost    int // ticks before the jump arrives
	}{
		"flagged":            {flag: true},
		"flagged and simple": {options: snapshots.Options{Simple: true}, flag: true},
		"flagged and late":   {flag: true, lost: 2},
		"by distance":        {options: snapshots.Options{SnapDistance: 100}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, c.options)
			s.run(time.Second+tick, s.cruise)
			respawn := at(s.now, -1000)
			if c.flag {
				respawn = respawn.AsJump()
			}
			drawn := s.run(time.Duration(c.lost)*tick, quiet)

			s.push(respawn)
			drawn = append(drawn, s.run(time.Second, func() { s.push(s.stamp().WithPosition(x(-1000)).WithRotation(0)) })...)

			there := slices.Index(drawn, -1000)
			require.Positive(t, there)
			assert.Equal(t, []float64{-1000}, slices.Compact(drawn[there:]))
			assert.True(t, slices.IsSorted(drawn[:there]))
			assert.GreaterOrEqual(t, drawn[there-1], 100.0, "the old path played out")
		})
	}
}

func TestDuplicatesReorderingAndLateSnapshotsNeverRunBackwards(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	random := rand.New(rand.NewPCG(1, 2))
	drawn := s.run(20*time.Second, func() {
		for range 3 {
			sent := s.now - time.Duration(random.IntN(3))*tick
			s.push(at(sent, travelled(sent)))
		}
		s.push(at(s.now-400*ms-1, -999))
	})

	assert.True(t, slices.IsSorted(drawn[50:]))
	assert.InDelta(t, travelled(s.playhead()), s.x(), 1e-6)
	assert.Greater(t, s.stream.Stats().Dropped.Duplicate, uint64(700))
	assert.InDelta(t, 400, s.stream.Stats().Dropped.Late, 10)
}

func TestSentVelocitiesPutABallOnItsParabola(t *testing.T) {
	ball := func(t time.Duration) snapshots.Snapshot {
		s := t.Seconds()
		return snapshots.At(t).WithPosition(dmath.Vec2{Y: 75*s - 500*s*s}).WithVelocity(dmath.Vec2{Y: 75 - 1000*s})
	}
	s := newScene(t, snapshots.Options{Delay: 150 * ms})
	s.push(ball(0), ball(50*ms), ball(100*ms), ball(150*ms))

	for playhead := time.Duration(0); playhead < 150*ms; playhead += 7 * ms {
		s.seek(playhead)
		want, _ := ball(playhead).Position()
		assert.InDelta(t, want.Y, s.transform().LocalPosition.Y, 1e-9)
	}
}

func TestABodyHeldByAWallStaysPutWhateverItsVelocity(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	drawn := s.run(time.Second, func() { s.push(at(s.now, 3).WithVelocity(x(100))) })

	assert.Equal(t, []float64{3}, slices.Compact(append(drawn, s.run(time.Second, quiet)...)))
}

func TestRotation(t *testing.T) {
	from, to := snapshots.At(0), snapshots.At(100*ms)
	halfway := func(s *scene, a, b snapshots.Snapshot) float64 {
		s.push(a, b)
		s.seek(50 * ms)
		return s.transform().LocalRotation
	}
	assert.InDelta(t, 180, halfway(newScene(t, recorded), from.WithRotation(170), to.WithRotation(-170)), 1e-9, "the shorter arc")
	assert.InDelta(t, 135, halfway(newScene(t, recorded, components.LiteralRotation), from.WithRotation(0), to.WithRotation(270)), 1e-9)
	assert.InDelta(t, 360, halfway(newScene(t, recorded),
		from.WithRotation(0).WithAngularVelocity(7200), to.WithRotation(0).WithAngularVelocity(7200)), 1e-9, "two hidden turns")
}

func TestASpinIsEvenAcrossTheWrapAndThroughLoss(t *testing.T) {
	s := newScene(t, snapshots.Options{Delay: tick})
	angles := s.watch(3*time.Second, func() {
		if s.now%(7*tick) != 6*tick {
			s.push(s.stamp().WithRotation(math.Mod(10*travelled(s.now), 360)))
		}
	}, func() float64 { return s.transform().LocalRotation })

	for _, turn := range moves(angles[20:]) {
		require.InDelta(t, 10, math.Remainder(turn, 360), 1e-6)
	}
}

func TestAScaleFlipsAtOnceAndNeverShrinksThroughZero(t *testing.T) {
	play := func(scales ...float64) []float64 {
		s := newScene(t, snapshots.Options{})
		return s.watch(time.Second, func() {
			if n := int(s.now / tick); n < len(scales) {
				s.push(s.stamp().WithScale(dmath.Vec2{X: scales[n], Y: 1}))
			}
		}, func() float64 { return s.transform().LocalScale.X })
	}
	assert.Equal(t, []float64{1, -1}, slices.Compact(play(1, 1, -1, -1)))
	assert.Zero(t, slices.Min(play(1, 0.7, 0.4, 0.1)))
	assert.Zero(t, slices.Min(play(0.9, 0.6, 0.3, 0)))
	assert.Greater(t, len(slices.Compact(play(0, 1))), 3, "growing from zero eases")
}

func TestAnOutageIsNotMistakenForRest(t *testing.T) {
	s := newScene(t, snapshots.Options{Delay: time.Second})
	s.run(2*time.Second, s.cruise)

	drawn := append(s.run(800*ms, quiet), s.run(2*time.Second, s.cruise)...)

	assert.InDelta(t, 1, slices.Min(moves(drawn)), 0.01)
	assert.InDelta(t, 1, slices.Max(moves(drawn)), 0.01)
}

func TestALongDelayDoesNotLetARestingEntityCreep(t *testing.T) {
	for _, lastMove := range []float64{5, 0.3, 0} {
		s := newScene(t, snapshots.Options{Delay: time.Second})
		s.run(time.Second, s.cruise)
		s.push(at(s.now, 95+lastMove))
		s.run(800*ms, quiet)
		s.push(at(s.now, 105))

		s.seek(1700 * ms)
		assert.Equal(t, 95+lastMove, s.x())
		s.seek(1800 * ms)
		assert.Equal(t, 105.0, s.x())
	}
}
