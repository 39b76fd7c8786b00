package diagnose

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file tells a teleport, a wrap and a mover that skips steps from ordinary motion.

const (
	// A leap is this many times as long as the moves round it.
	leapRatio = 4
	// It is also at least this long, in pixels, or a quarter of the largest coordinate in a smaller world.
	shortestLeap = 24
	// From a standstill it must be too long for a move to the next tile.
	shortestLeapFromRest = 96
	// A mover skips steps if so many waits in a row are alike, and none is longer than this.
	regularWaits, longestWait = 3, 30
)

// A gait is how one part of a body has been moving.
type gait struct {
	before, last curves.Vec // the moves of the latest two steps
	stride       curves.Vec // the latest move that was no leap
	top          float64    // the fastest of late
	waited, wait int        // steps since that move, and from the one before to it
	regular      int        // waits in a row that were alike
	span         int        // their sum
}

// forget follows a step whose move is not drawn.
func (g *gait) forget() { g.last, g.regular, g.span, g.waited, g.wait = curves.Vec{}, 0, 0, 0, 0 }

// checkMove judges the move of the step before, now that the one after it is known.
func (a *auditor) checkMove(h *body, j int, next curves.Vec) {
	g, part := &h.parts[j].gait, &h.shape.Parts[j]
	before, move := g.before, g.last
	g.before, g.last = move, next
	g.waited++
	if move == (curves.Vec{}) {
		return
	}
	length := move.Length()
	if squared := length * length / (leapRatio * leapRatio); squared > dot(before, before) && squared > dot(next, next) &&
		a.checkLeap(h, j, before, move, next) {
		g.before = before
		if g.stride != (curves.Vec{}) || before != (curves.Vec{}) {
			return
		}
	}

	steady := g.waited > 1 && g.waited <= longestWait && max(g.waited-g.wait, g.wait-g.waited) <= 1 &&
		dot(move, g.stride) >= 0 && length < 2*g.stride.Length() && 2*length > g.stride.Length()
	if length >= shortestLeapFromRest && (g.waited > longestWait/3 || length > float64(g.waited)*shortestLeapFromRest) {
		steady = false // These are teleports, however regular.
	}
	if steady && h.shape.Kind.Whole() && length < 2 { // It may be a slow mover that is rounded to pixels.
		steady = g.waited == g.wait && g.waited >= 4
	}
	if steady {
		g.regular++
		g.span += g.waited
	} else {
		g.regular, g.span = 0, 0
	}
	if g.regular >= regularWaits && part.Channel == motion.Translation && (h.easedOver < 2 || h.easedOver < g.waited-1) {
		a.report.skip(a.subject(h, j), g, length)
	}
	g.stride, g.top, g.wait, g.waited = move, max(0.98*g.top, length), g.waited, 0
}

// checkLeap reports a move that is far longer than those round it, if it is a streak.
func (a *auditor) checkLeap(h *body, j int, before, move, after curves.Vec) bool {
	g, part, length := &h.parts[j].gait, &h.shape.Parts[j], move.Length()
	by, wraps := wrap(before, move, after)
	fromRest := before == curves.Vec{} && (after == curves.Vec{} || g.top == 0)
	l := leap{length: length, first: fromRest && g.top == 0}
	switch {
	case length <= (leapRatio-1)*g.top, part.Channel == motion.Scale, part.Meaning == motion.Quaternion:
		return false
	case a.step <= 2: // Many games put things in their places in the first step.
		return true
	case part.Meaning == motion.Angle:
		wrapsAtTwoPi := wraps && math.Abs(by.Length()-2*math.Pi) < 0.1
		l.radians = wrapsAtTwoPi && part.Period == 360
		if !l.radians {
			return false
		}
	case fromRest:
		if length < shortestLeapFromRest || part.Channel == motion.Values || h.easedOver > 1 && g.top == 0 {
			return false
		}
	case part.Channel == motion.Values:
		if wraps && part.Period == 0 {
			// h.start is where the leap landed.
			l.wrap, l.periodic = by, max(math.Abs(h.start[0]), math.Abs(h.start[0]-move.X)) <= 1.001*by.Length()
		} else if length < shortestLeap {
			return false
		}
	case length < min(shortestLeap, a.extent/4):
		return false
	case wraps: // round the screen, which is along one axis
		for axis := range part.Width {
			if along := by.At(axis); math.Abs(along) > 0.9999*by.Length() {
				l.wrap = curves.Vec{}.With(axis, along)
			}
		}
	}
	a.report.streak(a.subject(h, j), l)
	return true
}

// A leap is a move that is drawn as a streak.
type leap struct {
	length   float64
	first    bool       // it is the first move, and so may be the stride of a mover that skips steps
	wrap     curves.Vec // what was added to bring it round, if it wraps
	periodic bool       // it wraps at zero
	radians  bool       // it is an angle in radians that is eased as degrees
}
