// Package smooth eases values that Draw hands over in each frame, and never touches
// the game's memory. It stands beside package motion, and shares only its formulas.
//
// A [Table] keeps the latest two values of each key, and a [Clock] says where between
// them the frame lies.
package smooth

import "reflect"

// A Frame is a moment to draw.
type Frame struct {
	// Step is how many steps have ended, and Alpha how far the frame lies towards the next.
	Step  uint64
	Alpha float64
	// Resting asks for true values.
	Resting bool
	// Preview is an extra frame that the player does not see. Nothing of it is remembered.
	Preview bool
}

// A Clock is what the tables of one game share.
type Clock struct {
	Frame
	// Drawing is false outside Draw, where values pass through.
	Drawing bool
	// Frames counts those that have ended, previews left out.
	Frames uint64
	Counts
}

// Counts is what the tables have noticed.
type Counts struct {
	BetweenSteps, SharedKeys, Refused uint64
	// LastMistake is the key of the latest of those if it is a string, and otherwise its type.
	LastMistake string
}

func (c *Clock) count(mistakes *uint64, key any) {
	if c.Preview {
		return
	}
	*mistakes++
	switch key := key.(type) {
	case nil:
		c.LastMistake = "nil"
	case string:
		c.LastMistake = key
	default:
		c.LastMistake = reflect.TypeOf(key).String()
	}
}
