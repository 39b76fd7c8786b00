package timestep

import (
	"math"
	"time"
)

// A FrameClock takes the noise out of measured frame times.
//
// A display shows frames at exact intervals, but a program reads the time a
// little early or late in each, and that error would be drawn as judder. The
// clock finds the display's rhythm and answers with whole refresh intervals. So
// a dropped frame counts in full at once, and a new refresh rate is taken up
// within a second. Frames that keep no rhythm, as without vsync, pass through, and so do
// those whose noise is over a fifth of the interval. It begins by assuming vsync.
//
// The zero FrameClock is ready to use. It is not safe for concurrent use.
type FrameClock struct {
	rhythm rhythm
	// lag is time that was measured and not yet handed out. It may be negative.
	lag time.Duration
}

// maxLag bounds how far a FrameClock strays from the measured time.
const maxLag = 8 * time.Millisecond

// Advance takes the measured time of one frame and returns its steady time,
// which is positive if frame is, and zero otherwise. The sum of the results never
// differs from the sum of the frames by more than 8 ms.
func (c *FrameClock) Advance(frame time.Duration) time.Duration {
	if frame <= 0 {
		return 0
	}
	lag := time.Duration(math.Round(c.rhythm.lateness(float64(frame))))
	lag = min(max(lag, -maxLag), maxLag)

	// Even while time is being taken back, a frame keeps a part of its length.
	change := max(c.lag-lag, -(frame - frame/8 - 1))
	change = min(change, math.MaxInt64-frame)
	c.lag -= change
	return frame + change
}
