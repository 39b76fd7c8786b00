package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// A Line is one number on its way from a start to an end.
type Line struct {
	Slot
	start, end float64 // from the slot's origin
}

type state uint8

const (
	moving  state = iota
	still         // listed only to be watched, nudged or corrected
	stopped       // by a snap or an outside write
	retired       // another line has the same address
)

type lineFlags uint8

const (
	bent      lineFlags = 1 << iota // the curve adds something to it
	endsApart                       // its end is not the true value, give or take whole turns
	follows                         // the line before it belongs to the same body
	custom                          // a custom curve, which is a system of the game's, is drawing it
	overruled                       // but an opt-out beats that curve
	adjusted                        // it is in the list of adjustments
)

// A Frame says what to draw.
type Frame struct {
	// Alpha is how far the frame lies from the last step to the next.
	Alpha float64
	// Exact asks for the step's own result, with no prediction: for one step a frame.
	Exact bool
	// Resting asks for true values and nothing else.
	Resting bool

	now float64 // game time, in correction times
}

func (l *Line) has(flag lineFlags) bool { return l.flags&flag != 0 }

// Straight reports whether the line moves, and nothing bends it.
func (l *Line) Straight() bool { return l.state == moving && l.flags&bent == 0 }

// Lerp returns the point on the line at an alpha below 1.
func (l *Line) Lerp(alpha float64) float64 { return curves.Lerp(l.start, l.end, alpha) }

// point returns the point on the line in a frame.
func (l *Line) point(f *Frame) float64 {
	switch {
	case l.state != moving || f.Exact:
		return l.actual()
	case f.Alpha < 1:
		return l.Lerp(f.Alpha)
	case l.has(endsApart):
		return l.end
	default:
		return l.actual() // the game's -170, not the literal 190
	}
}

// flatten makes the line stand at its true value.
func (l *Line) flatten(why state) {
	l.state, l.start, l.end = why, l.actual(), l.actual()
	l.flags &^= endsApart
}

// sound reports whether every point of the line is a number that its slot can hold.
func (l *Line) sound() bool {
	fits := l.kind != float32Kind || math.Abs(l.start)+math.Abs(l.end) <= math.MaxFloat32
	return fits && curves.Finite(l.end-l.start)
}

// carry gives the line another true value, and moves all its points along with it.
func (l *Line) carry(truth Word) {
	was := l.actual()
	l.truth = truth
	by := l.actual() - was
	l.start, l.end = l.start+by, l.end+by
	l.shown += by
	if !l.sound() || !curves.Finite(l.actual()) {
		l.flatten(stopped)
		l.shown = l.actual()
	}
}
