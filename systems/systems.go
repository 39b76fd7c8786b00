// Package systems is the lifecycle of easing, written as the systems that the
// plugin puts into its schedules. Games have no need to import it.
package systems

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
)

// Install adds the systems to a loop that has none yet, so that each is the
// first at its place. inbetween.New calls it; no other module can, since it has
// no way to make a set.
func Install(loop *schedules.Loop, set *tracks.Set) {
	// Before each step: the simulation must never see an eased value.
	loop.AddSystem(schedules.Reset, func(donburi.World, schedules.Time) {
		set.Restore()
	})
	// Where the step finds each entity is where its easing starts.
	loop.AddSystem(schedules.UpdateStart, func(_ donburi.World, t schedules.Time) {
		set.RecordStarts(t.Delta)
	})
	// Where the step leaves it is where easing ends, or what a prediction starts from.
	loop.AddSystem(schedules.UpdateEnd, func(donburi.World, schedules.Time) {
		set.RecordEnds()
	})
	// Each frame: what the game wrote meanwhile wins, and the rest is eased.
	loop.AddSystem(schedules.Ease, func(_ donburi.World, t schedules.Time) {
		set.Ease(t.Alpha, loop.Resting())
	})
	// The game's own curves have run, and what they wrote is not a teleport.
	loop.AddSystem(schedules.After(schedules.Ease), func(donburi.World, schedules.Time) {
		set.Seal()
	})
}
