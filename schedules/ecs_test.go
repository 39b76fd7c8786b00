package schedules_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween/schedules"
)

// A timedECS notes each DeltaTime that its one system sees.
type timedECS struct {
	*ecs.ECS
	deltas []time.Duration
}

func newTimedECS() *timedECS {
	e := &timedECS{ECS: ecs.NewECS(donburi.NewWorld())}
	e.AddSystem(e.note)
	return e
}

func (e *timedECS) note(*ecs.ECS) { e.deltas = append(e.deltas, e.Time.DeltaTime()) }

func TestAnECSMovesByTheStep(t *testing.T) {
	for name, adapt := range map[string]func(*timedECS) schedules.System{
		"whole":          func(e *timedECS) schedules.System { return schedules.FromECS(e.ECS) },
		"single systems": func(e *timedECS) schedules.System { return schedules.FromECS(e.ECS, e.note) },
	} {
		t.Run(name, func(t *testing.T) {
			e, loop := newTimedECS(), newLoop(t)
			loop.AddSystem(schedules.FixedUpdate, adapt(e))

			require.NoError(t, loop.SetSpeed(2))
			loop.Advance(100 * ms)
			require.NoError(t, loop.SetSpeed(1))
			for _, change := range []func(){
				func() { e.Time.SetTimeScale(0.125) },
				func() { e.Time.SetTimeScale(2) },
				e.Pause,
				e.Resume,
			} {
				change()
				loop.Advance(100 * ms)
			}

			assert.Equal(t, []time.Duration{100 * ms, 100 * ms, 12500 * time.Microsecond, 200 * ms, 0, 200 * ms}, e.deltas)
		})
	}
}

func TestAnECSSleepsInStepTime(t *testing.T) {
	e, loop := newTimedECS(), newLoop(t)
	loop.AddSystem(schedules.FixedUpdate, schedules.FromECS(e.ECS))
	loop.AddSystem(schedules.PerFrame, schedules.FromECS(e.ECS, func(*ecs.ECS) {}))
	e.Time.SetSleep(230 * ms)
	for range 4 {
		loop.Advance(100 * ms)
	}

	assert.Equal(t, []time.Duration{0, 0, 70 * ms, 100 * ms}, e.deltas)
}

func TestWhatASystemSetsOnTheClockIsKept(t *testing.T) {
	e := newTimedECS()
	schedules.FromECS(e.ECS, func(e *ecs.ECS) {
		e.Time.SetTimeScale(3)
		e.Time.SetSleep(10 * ms)
		e.Pause()
	})(e.World, schedules.Time{Delta: ms})
	require.True(t, e.IsPaused())

	e.Resume()
	schedules.FromECS(e.ECS)(e.World, schedules.Time{Delta: 10 * ms})
	assert.Equal(t, []time.Duration{20 * ms}, e.deltas)
}

func TestTheGamesOwnUpdateKeepsItsWallClock(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		e := newTimedECS()
		schedules.FromECS(e.ECS)(e.World, schedules.Time{Delta: 100 * ms})
		time.Sleep(10 * ms)
		schedules.FromECS(e.ECS, e.note)(e.World, schedules.Time{Delta: ms})
		time.Sleep(10 * ms)
		e.Update()

		assert.Equal(t, []time.Duration{100 * ms, ms, 20 * ms}, e.deltas)
	})
}
