package ebitenloop

import (
	"time"

	"github.com/inbetween/inbetween/timestep"
)

// A frameTimer measures frames from the start of one to the start of the next.
//
// Layout is the first thing that Ebitengine calls in a frame, but a frame does
// not always follow. So Layout only marks the time, and the Update or Draw that
// turns out to begin a frame takes the latest mark.
type frameTimer struct {
	clock    timestep.FrameClock
	previous time.Time
	marked   time.Time
}

func (t *frameTimer) mark() { t.marked = time.Now() }

func (t *frameTimer) unmark() { t.marked = time.Time{} }

// begin starts a frame and returns its steady time, which is zero for the first.
func (t *frameTimer) begin() time.Duration {
	start := t.marked
	if start.IsZero() {
		start = time.Now()
	}
	t.unmark()

	previous := t.previous
	t.previous = start
	if previous.IsZero() {
		return 0
	}
	return t.clock.Advance(start.Sub(previous))
}
