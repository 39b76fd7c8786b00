package systems

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file has the systems of FixedFirst.

// followAddresses follows what the game has removed, replaced or marked anew since
// the lines were last used. It costs what the movers cost.
func followAddresses(s scene) {
	for _, track := range s.Tracks {
		for i := range track.Displaced {
			track.Follow(i, true)
		}
	}
	listPlainValues(s)
}

// listPlainValues has the game list what it eases outside the ECS.
func listPlainValues(s scene) {
	for _, group := range s.Groups {
		group.Refresh()
	}
}

// restoreTrueValues puts true values back, unless the game has written others.
func restoreTrueValues(s scene) {
	list := s.List
	lines := list.LinesToWrite()
	for i := range lines {
		line := &lines[i]
		if !line.Overwritten() || list.Adopt(i) {
			line.Restore()
		}
	}
	list.Showing = false
}

// beginStep empties the list: nothing has moved yet.
func beginStep(s scene) {
	s.List.BeginStep(s.now.Delta, s.now.Elapsed)
	s.ForgetMovers()
}

// recordStarts notes where everything is, and for a cubic how fast it goes.
func recordStarts(s scene) {
	for table := range s.Active {
		for row := range table.RowsToStart {
			row.RecordStart()
			if row.Hermite != 0 {
				readVelocities(row, row.Hermite, (*motion.Curve).SetStartVelocity)
			}
		}
	}
}

// recordParents notes each child's parent, for reparent.
func recordParents(s scene) { s.RecordParents() }

// Settle puts true values back between steps, and keeps the list for the next frame.
// It is for the plugin's use only.
func Settle(set *tracks.Set) {
	if set.World == nil || set.List.Simulating() {
		return // the values are true already
	}
	s := scene{Set: set}
	followAddresses(s)
	restoreTrueValues(s)
	s.List.ForgetAdjustments()
	s.List.DropBorrowed()
}
