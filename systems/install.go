// Package systems is the lifecycle of easing, written as the systems that the
// plugin puts into its schedules. Games have no need to import it.
//
// Each step lists the numbers that moved in it. A frame walks that list and
// draws; the next step walks it and restores. There is one file to a phase:
// fixed_first.go, fixed_last.go and post_fixed.go. What parents, state components
// and Reconcile add to them has a file each.
package systems

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
)

// Install adds the systems to a loop that has none yet, so that each is the
// first at its place. inbetween.New calls it; no other module can, since it has
// no way to make a set.
func Install(loop *schedules.Loop, set *tracks.Set) {
	add := func(at schedules.Place, run func(schedules.Time)) {
		loop.AddSystem(at, func(_ donburi.World, t schedules.Time) {
			if !t.Replay { // a replayed step is part of one correction
				set.Discover()
				run(t)
			}
		})
	}

	// Before each step: the simulation must never see an eased value.
	add(schedules.Reset, func(t schedules.Time) {
		checkAddresses(set)
		restore(set.List)
		beginStep(set, t)
		clearStates(set)
	})
	// Where the step finds each thing is where its easing starts.
	add(schedules.UpdateStart, func(schedules.Time) {
		readStates(set)
		recordStarts(set)
		recordParents(set)
		writeStates(set)
	})
	// Where the step leaves it is where easing ends, or what a prediction starts from.
	add(schedules.UpdateEnd, func(schedules.Time) {
		readStates(set)
		backdateSpawns(set)
		reparent(set)
		recordEnds(set)
		shapeCurves(set.List)
		endStep(set)
		writeStates(set)
	})
	// Each frame: what the game wrote meanwhile wins, and the rest is eased.
	add(schedules.Ease, func(t schedules.Time) {
		// Under Advance, a frame rests because its policy has just stepped up to it.
		exact := loop.Resting() && loop.Advancing()
		beginFrame(set, motion.Frame{Alpha: t.Alpha, Exact: exact, Resting: loop.Resting() && !exact}, t.Preview)
		checkAddresses(set)
		readStates(set)
		draw(set.List)
		set.List.DropBorrowed()
		if set.List.Interrupted {
			writeStates(set)
		}
		beginCustomCurves(set)
	})
	// The game's own curves have run, and what they wrote is not a teleport.
	add(schedules.After(schedules.Ease), func(schedules.Time) { keepCustomCurves(set) })

	set.Passes = tracks.Passes{
		Settle:    func() { settle(set) },
		Reconcile: func(rewrite func()) { reconcile(set, rewrite) },
		TakeBack:  func() { keepCustomCurves(set) },
	}
}
