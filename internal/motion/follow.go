package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// This file shapes a curve from the step that its lines have just made.

// A role is what a curve does with its lines' endpoints.
type role uint8

const (
	straight     role = iota
	predicts          // moves them on by a step
	spreads           // draws the move over several steps
	bends             // joins them by a cubic
	bendsBetween      // the same, for endpoints that are the game's own
)

// shapeCurve gives a curve its role and its lines any end of its own, and has it follow them. For
// the parts in final, such an end is the last word: nothing is predicted from it, or spread.
func (b *Body) shapeCurve(c *Curve, final Mask) {
	part := c.part
	c.ownEnd = b.ownEnd.Meets(part.Numbers)
	c.literal = part.Width == 1 && b.periods[part.First] == 0
	asWritten := c.ownEnd && final.Meets(part.Numbers)
	cubic := b.Hermite.Meets(part.Numbers)
	switch {
	case asWritten && cubic:
		c.role = bendsBetween
	case asWritten:
		c.role = straight
	case c.steps > 1 || c.lag != curves.Vec{}:
		c.role = spreads
	case b.Predicted.Meets(part.Numbers):
		c.role = predicts
	case cubic:
		c.role = bends
	default:
		c.role = straight
	}
	if c.ownEnd {
		b.aimAtOwnEnd(c)
	}
	c.follow(b.List)
}

func (b *Body) aimAtOwnEnd(c *Curve) {
	const rounding = 1e-9
	part := c.part
	recordedAngle := part.Meaning == Angle && b.Recorded.Meets(part.Numbers)
	for k := range (part.Numbers & b.live()).Each {
		axis := k - part.First
		line := &b.List.Lines[c.lines[axis]]
		line.state = moving
		line.start = line.kind.number(b.start[k], line.truth)
		line.end = c.end.At(axis) - line.kind.origin(line.truth)
		if !recordedAngle {
			line.flags |= endsApart
			continue
		}
		beyondWholeTurns := curves.ShorterArc(0, line.end-line.actual(), part.Period)
		if math.Abs(beyondWholeTurns) > rounding*part.Period {
			line.flags |= endsApart
		}
	}
}

// follow shapes the curve, once in each step. Lines that it leaves with nowhere to go become still.
func (c *Curve) follow(l *List) {
	move, live := c.measure(l)
	first := c.length == 0
	if c.length != l.length {
		c.last, c.beforeLast = unknown, unknown
		c.length = l.length
	}
	if c.rotation != nil {
		c.rotation.turns = curves.Vec{}
	}
	span := move // from the start to the end, whole turns included
	switch c.role {
	case predicts:
		c.predict(l, move, live)
	case spreads:
		c.spread(l, move, live)
	case bends:
		span = span.Add(c.findTangents(l, move, live, first))
	case bendsBetween, straight:
		// The game's own endpoints are no move to learn from.
		c.last, move = unknown, unknown
		c.to = unknown
		if c.sourced {
			c.to = c.velocity
		}
	}
	c.beforeLast, c.last = c.last, move
	c.lastVelocity = curves.Vec{}
	if c.sourced {
		c.lastVelocity = c.velocity
	}
	if c.role != predicts {
		c.lead = curves.Vec{}
	}
	for axis := range (firstBits(c.part.Width) &^ live).Each {
		c.forget(axis)
	}
	if c.rotation != nil {
		c.shapeRotation(l, live)
	} else {
		c.shape(l, span)
	}
}

// measure returns the move from the lines' starts to their ends, and the axes on which it counts.
func (c *Curve) measure(l *List) (move curves.Vec, live Mask) {
	for axis, i := range c.lines[:c.part.Width] {
		line := &l.Lines[i]
		if line.state == moving {
			move = move.With(axis, line.end-line.start)
			live |= bit(axis)
		}
	}
	if c.rotation == nil {
		return move, live
	}
	start, end, valid := c.endRotations(l)
	if !valid || live != c.part.Numbers {
		return curves.Vec{}, 0
	}
	return start.To(end), live
}

// hiddenTurns returns the whole turns that the velocity says a rotation made besides move.
func (c *Curve) hiddenTurns(move curves.Vec, live Mask) curves.Vec {
	none := curves.Vec{}
	if c.part.Channel != Rotation || live == 0 || c.literal || c.ownEnd {
		return none
	}
	turns := curves.HiddenTurns(move, c.velocity, c.part.Period)
	hasBothVelocities := c.role == bends && curves.Finite(c.from.X)
	if !hasBothVelocities {
		return turns
	}
	startedOrStopped := c.from == none || c.velocity == none
	if startedOrStopped && curves.Makes(c.velocity, move.Add(turns)) { // at once, if it changed at all
		return turns
	}
	mean := c.velocity.Add(c.from).Scale(0.5)
	return curves.HiddenTurns(move, mean, c.part.Period)
}

// predict moves the endpoints on by a step: from the truth, or from where the
// last prediction left the picture, to the truth plus a step's travel.
func (c *Curve) predict(l *List, move curves.Vec, live Mask) {
	lead, turns := move, curves.Vec{}
	if c.sourced {
		turns = c.hiddenTurns(move, live)
		lead = curves.Unblocked(move.Add(turns), c.lastVelocity, c.velocity)
	}
	blend := l.BlendCorrections || c.rebased
	if c.rotation != nil {
		c.predictRotation(l, lead, blend, live)
		return
	}
	for axis := range live.Each {
		line := &l.Lines[c.lines[axis]]
		truth := line.actual()
		if c.ownEnd { // the game's own prediction
			line.start = truth
			lead = lead.With(axis, 0)
			continue
		}
		if blend {
			wrapped := truth - line.end - turns.At(axis) // nothing, unless an angle went round
			line.start += wrapped + c.lead.At(axis)
		} else {
			line.start = truth
		}
		line.end = truth + lead.At(axis)
		line.flags |= endsApart
	}
	c.lead = lead
}

// spread starts from where the picture is, and covers an equal share of what is
// left in each step. A new move starts the count again.
func (c *Curve) spread(l *List, move curves.Vec, live Mask) {
	if move != (curves.Vec{}) {
		c.stepsLeft = c.steps
	}
	c.stepsLeft = max(min(c.stepsLeft, c.steps), 1) - 1
	behind := float64(c.stepsLeft) / float64(c.stepsLeft+1)
	if c.rotation != nil {
		c.spreadRotation(l, behind, live)
		return
	}
	for axis := range live.Each {
		line := &l.Lines[c.lines[axis]]
		line.start += c.lag.At(axis)
		lag := (line.start - line.end) / float64(c.stepsLeft+1) * float64(c.stepsLeft)
		c.lag = c.lag.With(axis, lag)
		if lag != 0 {
			line.end += lag
			line.flags |= endsApart | bent
		}
	}
}

// findTangents finds the velocities at both ends of a cubic, from the source or else from recent moves.
// It returns the whole turns that it has added to the move.
func (c *Curve) findTangents(l *List, move curves.Vec, live Mask, first bool) curves.Vec {
	if !c.sourced {
		c.from, c.to = curves.Tangents(c.beforeLast, c.last, move)
		return curves.Vec{}
	}
	turns := c.hiddenTurns(move, live)
	mayBeLaunched := first || turns != curves.Vec{}
	c.from = curves.Departure(c.from, c.velocity, c.last, move.Add(turns), mayBeLaunched)
	c.to = c.velocity
	if c.rotation != nil {
		c.rotation.turns = turns
	} else {
		l.Lines[c.lines[0]].end += turns.X
	}
	return turns
}

// shape works out the cubic, and tells each line whether it moves and whether it is bent.
func (c *Curve) shape(l *List, span curves.Vec) {
	if c.role == bends || c.role == bendsBetween {
		c.bend = curves.Hermite(span, c.from, c.to)
	}
	for axis, i := range c.lines[:c.part.Width] {
		line := &l.Lines[i]
		if line.state != moving {
			continue
		}
		straight := c.bend.Straight(axis)
		goesNowhere := straight && line.start == line.end && line.end == line.actual()
		switch {
		case goesNowhere || !line.sound():
			line.flatten(still)
			c.bend.Straighten(axis)
		case !straight || c.wraps:
			line.flags |= bent
		}
	}
	if c.wraps {
		c.keepSign(&l.Lines[c.lines[0]])
	}
}

// keepSign lets a value that runs from zero down to minus its period be drawn there.
func (c *Curve) keepSign(line *Line) {
	origin := line.kind.origin(line.truth)
	if truth := origin + line.actual(); truth != 0 {
		c.sign = truth
	} else if c.sign == 0 {
		c.sign = origin + line.start
	}
}
