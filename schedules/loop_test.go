package schedules_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

const ms = time.Millisecond

func newLoop(t *testing.T) *schedules.Loop {
	t.Helper()
	loop, err := schedules.NewLoop(donburi.NewWorld(), timestep.Fixed(100*ms), 250*ms)
	require.NoError(t, err)
	return loop
}

// times collects what a system at one place is told.
func times(loop *schedules.Loop, at schedules.Place) *[]schedules.Time {
	var seen []schedules.Time
	loop.AddSystem(at, func(_ donburi.World, t schedules.Time) { seen = append(seen, t) })
	return &seen
}

func TestPlacesRunInOrderHoweverTheyWereAdded(t *testing.T) {
	before, after := schedules.Before, schedules.After
	order := []schedules.Place{
		schedules.PreFixed,
		before(schedules.Reset), schedules.Reset, after(schedules.Reset),
		before(schedules.UpdateStart), schedules.UpdateStart, after(schedules.UpdateStart), schedules.FixedFirst,
		schedules.FixedPreUpdate, schedules.FixedUpdate, schedules.FixedPostUpdate,
		schedules.FixedLast, before(schedules.UpdateEnd), schedules.UpdateEnd, after(schedules.UpdateEnd),
		before(schedules.Ease), schedules.Ease, after(schedules.Ease), schedules.PostFixed,
		schedules.PerFrame,
	}
	loop := newLoop(t)
	var ran []schedules.Place
	for i := range order {
		place := order[i*7%len(order)]
		loop.AddSystem(place, func(donburi.World, schedules.Time) { ran = append(ran, place) })
	}
	loop.Advance(100 * ms)
	assert.Equal(t, order, ran)
}

func TestASystemAddedByASystemRunsNextTime(t *testing.T) {
	loop := newLoop(t)
	var ran string
	loop.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) {
		ran += "a"
		loop.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) { ran += "b" })
	})
	loop.Advance(ms)
	loop.Advance(ms)
	assert.Equal(t, "aab", ran)
}

func TestTimeUnderAdvance(t *testing.T) {
	loop := newLoop(t)
	steps, frames := times(loop, schedules.FixedUpdate), times(loop, schedules.PerFrame)
	loop.Advance(time.Second)
	require.NoError(t, loop.SetSpeed(0.5))
	loop.Advance(50 * ms)
	loop.Pause()
	loop.Advance(40 * ms)

	assert.Equal(t, []schedules.Time{
		{Delta: 100 * ms, Elapsed: 100 * ms, Real: time.Second},
		{Delta: 100 * ms, Elapsed: 200 * ms, Real: time.Second},
	}, *steps)
	assert.Equal(t, []schedules.Time{
		{Delta: 250 * ms, Elapsed: 250 * ms, Real: time.Second, Alpha: 0.5},
		{Delta: 25 * ms, Elapsed: 275 * ms, Real: 50 * ms, Alpha: 0.75},
		{Elapsed: 275 * ms, Real: 40 * ms, Alpha: 0.75},
	}, *frames)
}

func TestTimeByHand(t *testing.T) {
	loop := newLoop(t)
	steps, frames := times(loop, schedules.FixedLast), times(loop, schedules.PerFrame)
	loop.BeginFrame(time.Second)
	loop.BeginStep(20 * ms)
	loop.EndStep()
	loop.Ease(0.25)
	loop.Ease(0.5)

	assert.Equal(t, []schedules.Time{{Delta: 20 * ms, Elapsed: 20 * ms, Real: time.Second}}, *steps)
	assert.Equal(t, []schedules.Time{
		{Delta: 250 * ms, Elapsed: 250 * ms, Real: time.Second, Alpha: 0.25},
		{Elapsed: 250 * ms, Alpha: 0.5},
	}, *frames)
}

func TestSlowMotionLosesNoTimeToRounding(t *testing.T) {
	loop := newLoop(t)
	frames := times(loop, schedules.PerFrame)
	require.NoError(t, loop.SetSpeed(0.001))
	for range 10_000 {
		loop.Advance(1400)
	}
	assert.EqualValues(t, 14_000, (*frames)[len(*frames)-1].Elapsed)
}

func TestSetPolicyTakesEffectAfterTheFrame(t *testing.T) {
	loop := newLoop(t)
	old, next := timestep.Fixed(10*ms), timestep.Fixed(20*ms)
	require.NoError(t, loop.SetPolicy(old))
	steps := times(loop, schedules.FixedUpdate)
	var inForce []timestep.Policy
	loop.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		require.NoError(t, loop.SetPolicy(next))
		inForce = append(inForce, loop.Policy())
	})
	loop.Advance(35 * ms)
	assert.Equal(t, next, loop.Policy())
	loop.Advance(15 * ms) // which with the 5 ms left over makes a step

	var lengths []time.Duration
	for _, step := range *steps {
		lengths = append(lengths, step.Delta)
	}
	assert.Equal(t, []time.Duration{10 * ms, 10 * ms, 10 * ms, 20 * ms}, lengths)
	assert.Equal(t, []timestep.Policy{old, old, old, next}, inForce)
}

func TestBadPoliciesAndSpeedsAreRefused(t *testing.T) {
	loop := newLoop(t)
	require.ErrorContains(t, loop.SetPolicy(timestep.Fixed(0)), "step")
	require.ErrorContains(t, loop.SetPolicy(nil), "nil")
	for _, speed := range []float64{-1, math.NaN(), math.Inf(1), 1001} {
		require.ErrorContains(t, loop.SetSpeed(speed), "from 0 to 1000")
	}
	assert.Equal(t, timestep.Fixed(100*ms), loop.Policy())
	assert.Equal(t, 1.0, loop.Speed())
}

func TestCallsOutOfTurnSayWhatToDo(t *testing.T) {
	for want, misuse := range map[string]func(l *schedules.Loop){
		"EndStep called with no step open; call BeginStep first": func(l *schedules.Loop) { l.EndStep() },
		"BeginStep called inside a step; call EndStep first":     func(l *schedules.Loop) { l.BeginStep(ms); l.BeginStep(ms) },
		"Ease called inside a step":                              func(l *schedules.Loop) { l.BeginStep(ms); l.Ease(0) },
		"needs a system":                                         func(l *schedules.Loop) { l.AddSystem(schedules.PerFrame, nil) },
		"unknown place Label(99)":                                func(l *schedules.Loop) { times(l, schedules.Label(99)) },
		"unknown place After(Set(9))":                            func(l *schedules.Loop) { times(l, schedules.After(9)) },
		"Advance called from inside a system": func(l *schedules.Loop) {
			l.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) { l.Advance(ms) })
			l.Advance(ms)
		},
	} {
		func() {
			defer func() { assert.Contains(t, recover(), want) }()
			misuse(newLoop(t))
		}()
	}
}

func TestAnECSRunsAsItIs(t *testing.T) {
	var ran string
	game := ecs.NewECS(donburi.NewWorld()).AddSystem(func(*ecs.ECS) { ran += "u" })
	loop := newLoop(t)
	loop.AddSystem(schedules.FixedUpdate, schedules.FromECS(game))
	loop.AddSystem(schedules.PerFrame, schedules.FromECS(game, func(e *ecs.ECS) {
		assert.Same(t, game, e)
		ran += "f"
	}))
	loop.Advance(200 * ms)
	assert.Equal(t, "uuf", ran)
}
