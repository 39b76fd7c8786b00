package snapshots_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
	"github.com/inbetween/inbetween/timestep"
)

// This file is about respawning, changing streams and following.

// serve runs frames until a time. It calls server as each of its ticks arrives, and each after every frame.
func (s *scene) serve(m match, until time.Duration, server func(sent time.Duration), each func()) {
	for s.now < until {
		for sent := (s.now - m.latency - m.frame).Truncate(m.interval); sent <= s.now-m.latency; sent += m.interval {
			if sent >= 0 && sent > s.now-m.latency-m.frame {
				server(sent)
			}
		}
		s.advance(m.frame)
		each()
	}
}

func TestARespawnBetweenTwoPacketsHappensAtItsTime(t *testing.T) {
	for seed := range seeds(100) {
		random := seeded(seed)
		m, respawn := randomMatch(random), between(random, 2*time.Second, 3*time.Second)
		options := oneOf(random, snapshots.Options{}, snapshots.Options{MinDelay: 250 * ms}, snapshots.Options{AlignSteps: true})
		s, h := newScene(t, options, soldier), newHistory(snapshots.HistoryOptions{})
		health, clip, appeared := s.health(), s.clip(), false

		s.serve(m, 4*time.Second, func(sent time.Duration) {
			spawned, value, state := time.Duration(0), 0.0, "dead"
			if sent >= respawn {
				spawned, value, state = respawn, 100, "alive"
				s.schedule(respawn, func() { appeared = true })
			}
			jump := func() error { return errors.Join(s.stream.Jump(s.entity, spawned), h.Jump("ship", spawned)) }
			if seed%2 == 0 {
				require.NoError(t, jump())
			}
			s.push(at(sent, value))
			require.NoError(t, errors.Join(
				health.Push(s.entity, sent, value), clip.Push(s.entity, sent, state), h.Record("ship", at(sent, value)),
				jump(), s.stream.Unchanged(sent)))
		}, func() {
			want := map[bool][]any{false: {0.0, 0.0, false}, true: {100.0, 100.0, true}}[appeared]
			require.Equal(t, want, []any{s.x(), s.soldier().Health, s.soldier().Clip == "alive"}, "seed %d", seed)
		})

		assert.True(t, appeared)
		assert.Equal(t, x(0), must(h.At("ship", respawn-1)).Position)
		assert.Equal(t, x(100), must(h.At("ship", respawn)).Position)
	}
}

func TestAJumpBringsNoLaterChangeForward(t *testing.T) {
	for name, c := range map[string]struct{ unchanged, change time.Duration }{
		"the server said that it had not changed": {100 * ms, 200 * ms},
		"it comes after a silence":                {0, 5 * time.Second},
	} {
		h := newHistory(snapshots.HistoryOptions{})
		require.NoError(t, errors.Join(h.Record("ship", at(0, 1)), h.Jump("ship", 70*ms), h.Unchanged(c.unchanged), h.Record("ship", at(c.change, 2))))

		assert.Equal(t, x(1), must(h.At("ship", c.change-1)).Position, name)
	}
}

func TestTheStreamThatWasLastPushedToPlaysAnEntity(t *testing.T) {
	const slowTick = 250 * ms
	for _, slowFirst := range []bool{false, true} {
		s := newScene(t, snapshots.Options{Interval: slowTick}, soldier)
		slow, fast := *s, *s
		fast.stream = must(snapshots.New(s.plugin, snapshots.Options{}))
		if !slowFirst {
			slow.stream = must(snapshots.New(s.plugin, snapshots.Options{Interval: slowTick}))
		}
		clips := map[*scene]*snapshots.Channel[string]{&slow: slow.clip(), &fast: fast.clip()}

		for turn, on := range []*scene{&slow, &fast, &slow, &fast} {
			drawn := []float64{s.x()}
			drawn = append(drawn, s.run(3*time.Second, func() {
				fast.pushTo(donburi.Null, s.stamp())
				if s.now%slowTick == 0 {
					slow.pushTo(donburi.Null, s.stamp())
				}
				if on == &fast || s.now%slowTick == 0 {
					on.push(at(s.now, travelled(s.now)))
					require.NoError(t, clips[on].Push(s.entity, s.now, fmt.Sprint(turn)))
				}
			})...)

			assert.InDelta(t, travelled(on.playhead()), s.x(), 1e-6, "turn %d", turn)
			assert.Equal(t, fmt.Sprint(turn), s.soldier().Clip)
			assert.Less(t, slices.Max(moves(drawn)), 5.0, "it glides across")
		}
		assert.Less(t, slow.stream.Stats().Extrapolated, tick, "the old stream has let go")
		assert.Less(t, fast.stream.Stats().Extrapolated, tick)
	}
}

func TestOfTwoPushesInOneFrameTheLaterDecides(t *testing.T) {
	for last := range 2 {
		s := newScene(t, snapshots.Options{})
		streams := []*snapshots.Stream{s.stream, must(snapshots.New(s.plugin, snapshots.Options{}))}
		require.NoError(t, errors.Join(streams[1-last].Push(s.entity, at(0, 1)), streams[last].Push(s.entity, at(0, 2))))

		assert.Equal(t, 2.0, s.run(time.Second, quiet)[99])
	}
}

func TestTwoStreamsMayPlayDifferentFieldsOfOneEntity(t *testing.T) {
	s := newScene(t, snapshots.Options{}, soldier)
	other := *s
	other.stream = must(snapshots.New(s.plugin, snapshots.Options{Delay: 200 * ms}))
	health := other.health()

	s.run(2*time.Second, func() {
		s.cruise()
		send(s, health, travelled(s.now))
		other.push(s.stamp().WithRotation(travelled(s.now)))
	})

	assert.InDelta(t, travelled(s.playhead()), s.x(), 1e-6)
	assert.InDelta(t, travelled(other.playhead()), s.soldier().Health, 1e-6)
	assert.InDelta(t, travelled(other.playhead()), s.transform().LocalRotation, 1e-6)
}

func TestStreamsMayBePushedAndClosedFromManyGoroutines(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	var senders sync.WaitGroup
	for range 3 {
		stream := must(snapshots.New(s.plugin, snapshots.Options{AlignSteps: true}))
		senders.Go(func() {
			defer stream.Close()
			for sent := time.Duration(0); sent < 300*ms; sent += ms {
				assert.NoError(t, stream.Push(s.entity, at(sent, 1)))
			}
		})
	}
	s.run(time.Second, quiet)
	senders.Wait()

	s.run(time.Second, s.cruise)
	s.requireSmooth()
}

func circling(t time.Duration) dmath.Vec2 {
	return dmath.Vec2{X: 200 * math.Cos(t.Seconds()), Y: 200 * math.Sin(t.Seconds())}
}

// shake returns how far an eased camera, which each step puts on a remote entity, is ever drawn from it,
// and how far what a step saw ever is from the server's history at its playhead.
func shake(t *testing.T, m match, options snapshots.Options, step time.Duration, speed float64) (drawn, judged float64) {
	t.Helper()
	s, h := newScene(t, options), newHistory(snapshots.HistoryOptions{})
	require.NoError(t, errors.Join(s.plugin.SetPolicy(timestep.Fixed(step)), s.plugin.SetSpeed(speed)))
	camera := s.transformOf(s.world.Create(transform.Transform, components.TransformInterpolation))
	for sent := time.Duration(0); sent < 9*time.Second; sent += m.interval {
		require.NoError(t, h.Record("ship", snapshots.At(sent).WithPosition(circling(sent))))
	}
	var inbox []snapshots.Snapshot
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		s.push(inbox...) // as late as a game can: after the step has been given its view
		inbox = nil
		camera.LocalPosition = s.transform().LocalPosition
		if s.now > 4*time.Second {
			judged = max(judged, must(h.At("ship", s.playhead())).Position.Distance(camera.LocalPosition))
		}
	})
	s.serve(m, 8*time.Second, func(sent time.Duration) {
		inbox = append(inbox, snapshots.At(sent).WithPosition(circling(sent)))
		if speed != 1 { // a game in slow motion must not wait for a step to read its packets
			s.push(inbox...)
			inbox = nil
		}
	}, func() {
		if s.now > 4*time.Second {
			drawn = max(drawn, camera.LocalPosition.Distance(s.transform().LocalPosition))
			require.Less(t, circling(s.playhead()).Distance(s.transform().LocalPosition), 0.3, "the picture is at the playhead")
		}
	})
	return drawn, judged
}

func TestWithAlignedStepsAFollowerStandsStillOnScreen(t *testing.T) {
	const step = time.Second / 60
	at75 := match{tick, time.Second / 75, 40 * ms}
	drawn, _ := shake(t, at75, snapshots.Options{}, step, 1)
	assert.Greater(t, drawn, 1.6, "without the option")
	drawn, judged := shake(t, at75, snapshots.Options{AlignSteps: true}, step, 1)
	assert.Less(t, drawn, 0.02)
	assert.Zero(t, judged)

	for seed := range seeds(60) {
		random := seeded(seed)
		m, step, speed := randomMatch(random), time.Second/oneOf[time.Duration](random, 30, 50, 60, 120), oneOf(random, 1, 1, 0.7, 2)
		drawn, judged := shake(t, m, snapshots.Options{AlignSteps: true}, step, speed)
		assert.Less(t, drawn, 0.1, "seed %d", seed)
		assert.Less(t, judged, 0.1, "seed %d", seed)
	}
}

func TestAlignedStepsCostAStepAndAFrameOfDelay(t *testing.T) {
	delay := func(options snapshots.Options) float64 {
		s := newScene(t, options)
		s.run(10*time.Second, s.cruise)
		return s.stream.Stats().Delay.Seconds()
	}
	assert.InDelta(t, (time.Second/60 + frame).Seconds(), delay(snapshots.Options{AlignSteps: true})-delay(snapshots.Options{}), 0.001)
}

func TestLookingAheadChangesNoPictureAndAllocatesNothing(t *testing.T) {
	play := func(align bool) (*scene, []float64) {
		s, random := newScene(t, snapshots.Options{Delay: tick, AlignSteps: align}), seeded(1)
		return s, s.run(10*time.Second, func() {
			if random.IntN(4) > 0 {
				s.push(at(s.now, toAndFro(s.now)))
			}
		})
	}
	_, want := play(false)
	s, got := play(true)
	assert.Equal(t, want, got)

	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 100 {
			_ = s.stream.Push(s.entity, at(s.now, 1))
			s.advance(tick)
		}
	}))
}

func TestAnAlignedStepSeesNoNumbersOfAParentThatIsStillToCome(t *testing.T) {
	s := newScene(t, snapshots.Options{AlignSteps: true})
	carrier := s.world.Create(transform.Transform)
	s.transformOf(carrier).LocalPosition = x(500)
	s.schedule(time.Second, func() { transform.AppendChild(s.world.Entry(carrier), s.world.Entry(s.entity), true) })
	require.NoError(t, s.stream.Cut(s.entity, time.Second))
	var seen []float64
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		seen = append(seen, transform.WorldPosition(s.world.Entry(s.entity)).X)
	})

	s.run(time.Second, func() { s.push(at(s.now, 490)) })
	s.run(time.Second, func() { s.push(at(s.now, 3)) })

	assert.Equal(t, []float64{490, 503}, slices.Compact(seen))
}

func TestAReplayInsideAnAlignedStepLeavesItsView(t *testing.T) {
	s := newScene(t, snapshots.Options{AlignSteps: true})
	s.run(time.Second, s.cruise)
	s.plugin.AddSystem(schedules.FixedUpdate, func(_ donburi.World, step schedules.Time) {
		if !step.Replay {
			position, playhead := s.x(), s.playhead()
			s.plugin.Reconcile(func() { s.plugin.Replay(3) })
			assert.Equal(t, []any{position, playhead}, []any{s.x(), s.playhead()})
		}
	})

	s.run(time.Second, s.cruise)

	assert.InDelta(t, travelled(s.playhead()), s.x(), 1e-6)
}
