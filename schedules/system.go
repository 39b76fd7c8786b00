package schedules

import (
	"time"

	"github.com/yohamta/donburi"
)

// A System is a function that runs in a schedule.
type System func(w donburi.World, t Time)

// Time is what a system is told about the step or frame that it runs in.
type Time struct {
	// Delta is the length of the step in the five fixed schedules. In the
	// others it is the frame's time: capped, and under Advance also scaled by
	// the speed and zero while paused.
	Delta time.Duration
	// Elapsed is the sum of every Delta so far, this one included. Steps and
	// frames each have their own sum.
	Elapsed time.Duration
	// Real is the frame's time as given: not capped, scaled or paused, but never
	// negative. It is zero in a frame that leaves out BeginFrame.
	Real time.Duration
	// Alpha is how far the frame lies from the last step to the next, from 0 to
	// 1. It is set in PostFixed and PerFrame, and zero elsewhere.
	Alpha float64
	// Replay is set in a step that Plugin.Replay runs again. Such a step should
	// move things as it did the first time, but play no sound and send nothing.
	Replay bool
	// Preview is set in an extra frame that a tool such as the X-ray asks for. It
	// has no time in it, and the player never sees it.
	Preview bool
}
