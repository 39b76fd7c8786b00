package systems

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
)

// stateComponents names the component that holds the endpoints of an entity's first
// 2D position, angle and scale. The systems below visit only the entities that have one.
// The game may write it at any time, so it is read before each stage and written after.
var stateComponents = map[motion.Meaning]donburi.IComponentType{
	motion.Position2: components.TranslationEasingState,
	motion.Angle:     components.RotationEasingState,
	motion.Scale2:    components.ScaleEasingState,
}

// clearStates unsets every state.
func clearStates(s scene) {
	for _, track := range s.Tracks {
		for _, table := range track.WithStates {
			table.ClearStates()
		}
	}
}

// readStates honours what the game has written into a state.
func readStates(s scene) {
	for _, track := range s.Tracks {
		for _, table := range track.WithStates {
			for at := range table.WrittenStates {
				track.CatchUp(at)
			}
		}
	}
}

// writeStates fills each state from the entity's record and lines.
func writeStates(s scene) {
	for _, track := range s.Tracks {
		for _, table := range track.WithStates {
			for row := range table.Rows {
				row.WriteStates()
			}
		}
	}
	s.List.Interrupted = false
}

// writeInterruptedStates does so in a frame only if a write or a marker has stopped some easing.
func writeInterruptedStates(s scene) {
	if s.List.Interrupted {
		writeStates(s)
	}
}
