package judge

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file tells a teleport, a wrap and a mover that skips steps from ordinary motion.

const (
	shortestLeap         = 24   // pixels, below which no streak is seen; or a quarter of a smaller world
	shortestLeapFromRest = 96   // which is too long for a move to the next tile
	topSpeedDecay        = 0.98 // in each move, so that a dash is forgotten in a second or two
	longestWait          = 30   // steps between the moves of a grid mover; what waits longer takes turns
	shortestWholeWait    = 4    // for an integer that moves by 1; sooner, it is a slow mover rounded to pixels
	settingUp            = 2    // steps, by the end of which many games put things in their places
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

// A Leap is a move that is drawn as a streak.
type Leap struct {
	Entity   donburi.Entity // or zero
	Step     uint64
	From, To []float64
	Length   float64
	first    bool // it is the first move, and so may be the stride of a mover that skips steps
}

// forget follows a step whose move is not drawn.
func (g *gait) forget() { g.last, g.regular, g.span, g.waited, g.wait = curves.Vec{}, 0, 0, 0, 0 }

// checkMove judges the move of the step before, now that the one after it is known.
func (j *Judge) checkMove(h *body, i int, next curves.Vec) {
	g := &h.parts[i].gait
	before, move := g.before, g.last
	g.before, g.last = move, next
	g.waited++
	if move == (curves.Vec{}) {
		return
	}
	length := move.Length()
	if length > leapRatio*max(before.Length(), next.Length()) && j.checkLeap(h, i, before, move, next) {
		g.before = before
		var still curves.Vec
		mayBeFirstStride := g.stride == still && before == still && next == still
		if !mayBeFirstStride {
			return
		}
	}
	if g.keepsStride(move, h.Kind.Whole()) {
		g.regular++
		g.span += g.waited
	} else {
		g.regular, g.span = 0, 0
	}
	darts := h.easedOver < 2 || h.easedOver < g.waited-1
	if g.regular >= leastStrides && darts && h.Parts[i].Channel == motion.Translation {
		m := j.evidence(SkipsSteps, j.subject(h, i))
		m.weight++
		if g.regular > m.waits { // The longest row gives the mean, since a single wait may be a step off.
			m.waits, m.Cadence = g.regular, (g.span+g.regular/2)/g.regular
		}
	}
	g.stride, g.top, g.wait, g.waited = move, max(topSpeedDecay*g.top, length), g.waited, 0
}

// keepsStride reports whether a move is like the one before, and came after a like wait.
func (g *gait) keepsStride(move curves.Vec, whole bool) bool {
	length, stride := move.Length(), g.stride.Length()
	likeWait := g.waited > 1 && g.waited <= longestWait && max(g.waited-g.wait, g.wait-g.waited) <= 1
	if whole && length < 2 {
		likeWait = likeWait && g.waited == g.wait && g.waited >= shortestWholeWait
	}
	likeMove := move.Dot(g.stride) >= 0 && length < 2*stride && 2*length > stride
	teleports := length >= shortestLeapFromRest && (g.waited > longestWait/3 || length > float64(g.waited)*shortestLeapFromRest)
	return likeWait && likeMove && !teleports
}

// checkLeap reports whether a move that is far longer than those round it is a streak, and notes it.
func (j *Judge) checkLeap(h *body, i int, before, move, after curves.Vec) bool {
	g, part, length := &h.parts[i].gait, &h.Parts[i], move.Length()
	fromRest := before == curves.Vec{} && (after == curves.Vec{} || g.top == 0)
	var period float64
	if part.Width == 1 {
		period = periodOf(before, move, after, h.start[part.First])
	}
	var streaks bool
	switch {
	case length <= (leapRatio-1)*g.top, part.Channel == motion.Scale, part.Meaning == motion.Quaternion:
		return false
	case j.windows == 1 && j.moment <= settingUp:
		return true
	case part.Meaning == motion.Angle:
		streaks = part.Period == 360 && near(period, 2*math.Pi, roughly)
	case fromRest:
		streaks = length >= shortestLeapFromRest && part.Channel != motion.Values && (h.easedOver <= 1 || g.top != 0)
	case part.Channel == motion.Values:
		streaks = period != 0 && part.Period == 0 || length >= shortestLeap
	default:
		streaks = length >= min(shortestLeap, j.extent/4)
	}
	if !streaks {
		return false
	}
	leap := Leap{Entity: h.entity, Step: j.step - 1, Length: length, first: fromRest && g.top == 0}
	for axis, to := range h.start[part.First:][:part.Width] {
		leap.From, leap.To = append(leap.From, to-move.At(axis)), append(leap.To, to)
	}
	m := j.evidence(Streak, j.subject(h, i))
	if m.weight == 0 || m.Leap.first && !leap.first {
		m.Subject, m.Leap, m.Period = j.subject(h, i), leap, period
	}
	m.weight++
	return true
}
