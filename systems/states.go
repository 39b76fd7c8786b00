package systems

import "github.com/inbetween/inbetween/internal/tracks"

// These systems visit only the entities that have state components. The game may
// write those at any time, so they are read before each phase and written after.

// clearStates unsets every state.
func clearStates(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.WithStates {
			for row, e := range table.Entities() {
				table.ClearStates(row, e)
			}
		}
	}
}

// readStates honours what the game has written into a state.
func readStates(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.WithStates {
			entities := table.Entities()
			for row := table.NextWritten(0); row < len(entities); row = table.NextWritten(row + 1) {
				track.Edit(table.Location(row, entities[row]), func(*tracks.Body) {}) // which begins by reading them
			}
		}
	}
}

// writeStates fills each state from the entity's record and lines.
func writeStates(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.WithStates {
			for body := range table.Bodies {
				body.WriteStates()
			}
		}
	}
	set.List.Interrupted = false
}
