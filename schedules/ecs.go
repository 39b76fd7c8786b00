package schedules

import (
	"math"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// FromECS adapts an existing ecs.ECS. The result runs the given systems on e,
// or with none given calls e.Update, which runs all that were added to e.
//
// While they run, e.Time.DeltaTime is not wall time but the schedule's
// [Time.Delta], times e's time scale, and zero if e is paused. SetMaxDeltaTime has
// no effect on it. SetSleep holds back only e.Update, and counts in that same time.
func FromECS(e *ecs.ECS, systems ...ecs.System) System {
	if e == nil {
		panic("schedules: FromECS needs an ECS, not nil")
	}
	if len(systems) == 0 {
		return func(_ donburi.World, t Time) { updateECS(e, t.Delta) }
	}
	return func(_ donburi.World, t Time) { runSystems(e, t.Delta, systems) }
}

func updateECS(e *ecs.ECS, delta time.Duration) {
	const donburisCap = time.Second / 30
	defer e.Time.SetMaxDeltaTime(donburisCap)

	delta, sleep := ecsDelta(e, delta), sleepLeft(*e.Time)
	setNextDelta(e.Time, delta-sleep)
	if sleep >= delta {
		e.Time.SetSleep(sleep - delta)
	}
	e.Update()
}

// runSystems takes no time from e's clock, which the game may be updating itself.
// It keeps only the settings that the systems make.
func runSystems(e *ecs.ECS, delta time.Duration, systems []ecs.System) {
	own := *e.Time
	defer func() {
		own.SetTimeScale(e.Time.TimeScale())
		own.SetSleep(sleepLeft(*e.Time))
		own.Resume()
		if e.IsPaused() {
			own.Pause()
		}
		*e.Time = own
	}()

	setNextDelta(e.Time, ecsDelta(e, delta))
	e.Time.Update()
	e.Time.SetSleep(sleepLeft(own))
	for _, system := range systems {
		system(e)
	}
}

func ecsDelta(e *ecs.ECS, delta time.Duration) time.Duration {
	if e.IsPaused() {
		return 0
	}
	return max(time.Duration(float64(delta)*e.Time.TimeScale()), 0)
}

// ecs.Time has no setter for its delta and no getter for its sleep. But its Update
// computes min(wall time, cap) - sleep, so the lowest cap takes the wall time out,
// and in Go's wrapping arithmetic the delta is then exactly lowestCap - sleep.
const lowestCap = time.Duration(math.MinInt64)

// setNextDelta decides what the clock's next Update gives, at least zero.
func setNextDelta(clock *ecs.Time, delta time.Duration) {
	if delta <= 0 {
		clock.SetMaxDeltaTime(0)
		return
	}
	clock.SetMaxDeltaTime(lowestCap)
	clock.SetSleep(lowestCap - delta)
}

func sleepLeft(clock ecs.Time) time.Duration {
	clock.SetMaxDeltaTime(lowestCap)
	clock.Update()
	return lowestCap - clock.DeltaTime()
}
