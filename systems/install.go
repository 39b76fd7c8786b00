// Package systems is the lifecycle of easing: the systems that the plugin puts into
// FixedFirst, FixedLast and PostFixed, and what they make of package components.
// Games have no need to import it, and all that it exports is for the plugin's use only.
//
// Each step lists the numbers that moved in it. A frame walks that list and
// draws; the next step walks it and restores.
//
//   - install.go has the order of the systems.
//   - fixed_first.go, fixed_last.go and post_fixed.go have the systems of each schedule.
//   - markers.go, states.go and velocity.go say what each component does.
//   - reconcile.go has corrections and take-overs, which run when the game asks.
package systems

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
)

// fixedFirst is the systems of [schedules.FixedFirst], which opens each step.
var fixedFirst = []stage{
	// The simulation must never see an eased value.
	{schedules.Reset, []system{followAddresses, restoreTrueValues, beginStep, clearStates}},
	// Where the step finds each thing is where its easing starts.
	{schedules.UpdateStart, []system{readStates, listPlainValues, recordStarts, recordParents, writeStates}},
}

// fixedLast is the systems of [schedules.FixedLast], which closes each step.
var fixedLast = []stage{
	// Where the step leaves each thing is where its easing ends, or what a prediction starts from.
	{schedules.UpdateEnd, []system{readStates, listPlainValues, backdateSpawns, reparent, recordEnds, endStep, writeStates}},
}

// postFixed is the systems of [schedules.PostFixed], which runs once a frame.
var postFixed = []stage{
	// What the game has written since the last frame wins, and the rest is eased.
	{schedules.Ease, []system{beginFrame, followAddresses, readStates, ease, writeInterruptedStates, beginCustomCurves}},
	// The game's own systems in the Ease set have run, and what they wrote is not a teleport.
	{schedules.After(schedules.Ease), []system{endCustomCurves}},
}

// A stage is the systems at one place in a schedule, in their order.
type stage struct {
	at      schedules.Place
	systems []system
}

// A system is one job in the lifecycle.
type system func(scene)

// A scene is what a system works on. Outside the schedules it has only the set.
type scene struct {
	*tracks.Set
	loop *schedules.Loop
	now  schedules.Time
}

// Install adds the systems to a loop that has none yet, so that they come first in
// their sets. It is for the plugin's use only.
func Install(loop *schedules.Loop, set *tracks.Set) {
	set.Components = tracks.Components{
		Markers:    markers,
		States:     stateComponents,
		Steps:      components.EaseOver,
		Velocities: readyMadeVelocities,
	}
	for _, schedule := range [][]stage{fixedFirst, fixedLast, postFixed} {
		for _, stage := range schedule {
			loop.AddSystem(stage.at, stage.bind(loop, set))
		}
	}
}

func (s stage) bind(loop *schedules.Loop, set *tracks.Set) schedules.System {
	return func(_ donburi.World, now schedules.Time) {
		if now.Replay { // a replayed step is part of one correction
			return
		}
		set.Discover()
		for _, run := range s.systems {
			run(scene{set, loop, now})
		}
	}
}
