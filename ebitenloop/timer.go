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
	fakeNow  func() time.Time // for tests that draw, and so cannot use synctest
}

func (t *frameTimer) now() time.Time {
	if t.fakeNow != nil {
		return t.fakeNow()
	}
	return time.Now()
}

func (t *frameTimer) mark() { t.marked = t.now() }

func (t *frameTimer) unmark() { t.marked = time.Time{} }

// begin starts a frame and returns its steady time, which is zero for the first.
func (t *frameTimer) begin() time.Duration {
	start := t.marked
	if start.IsZero() {
		start = t.now()
	}
	t.unmark()

	previous := t.previous
	t.previous = start
	if previous.IsZero() {
		return 0
	}
	return t.clock.Advance(start.Sub(previous))
}
