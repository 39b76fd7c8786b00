package systems

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
)

// checkAddresses follows what the game has removed, replaced or marked anew since
// the last pass. It precedes every pass over the list, and costs what the movers cost.
func checkAddresses(set *tracks.Set) {
	for _, track := range set.Tracks {
		for i := range track.Displaced {
			track.Follow(i, true)
		}
	}
	for _, group := range set.Groups {
		group.Refresh()
	}
	if !set.List.Reconciling { // where a write is a correction
		set.List.AdoptQuaternions()
	}
}

// restore puts true values back, unless the game has written others.
func restore(list *motion.List) {
	lines := list.Lines
	for i := range lines {
		if line := &lines[i]; !line.Overwritten() || list.Adopt(i) {
			line.Restore()
		}
	}
	list.Showing = false
}

// settle restores between steps, and keeps the list for the next frame.
func settle(set *tracks.Set) {
	if set.World == nil || set.List.InStep || set.List.Reconciling {
		return // the values are true already
	}
	checkAddresses(set)
	restore(set.List)
	set.List.ForgetAdjustments()
	set.List.DropBorrowed()
}

// beginStep empties the list: nothing has moved yet.
func beginStep(set *tracks.Set, t schedules.Time) {
	set.List.BeginStep(t.Delta, t.Elapsed)
	for _, track := range set.Tracks {
		track.ClearMovers()
	}
}

// recordStarts notes where everything is, and for a cubic how fast it goes.
func recordStarts(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.Active {
			for body := range table.Bodies {
				body.RecordStart()
				if table.Style.Hermite != 0 {
					readVelocities(body, table.Style.Hermite, (*motion.Curve).SetStartVelocity)
				}
			}
		}
	}
	for _, group := range set.Groups {
		group.Refresh()
		for _, body := range group.Bodies {
			body.Renew(set.List)
			body.Read()
			body.RecordStart()
		}
	}
}
