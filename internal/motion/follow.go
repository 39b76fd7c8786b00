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

// prepare gives a curve its role, and its lines the ends that the game gave.
func (b *Body) prepare(c *Curve) {
	part := c.part
	c.ownEnd, c.literal = part.Numbers&b.ownEnd != 0, part.Width == 1 && b.periods[part.First] == 0
	// Between steps, two endpoints from the game are the last word.
	final := c.ownEnd && (!b.List.InStep || part.Numbers&b.Recorded == 0)
	switch {
	case final && part.Numbers&b.Hermite != 0:
		c.role = bendsBetween
	case final:
		c.role = straight
	case c.steps > 1 || c.lag != curves.Vec{}:
		c.role = spreads
	case part.Numbers&b.Predicted != 0:
		c.role = predicts
	case part.Numbers&b.Hermite != 0:
		c.role = bends
	default:
		c.role = straight
	}
	if c.ownEnd {
		b.aimAtOwnEnd(c)
	}
}

func (b *Body) aimAtOwnEnd(c *Curve) {
	part := c.part
	for k := range (part.Numbers & b.live()).Each {
		line := &b.List.Lines[c.lines[k-part.First]]
		line.state, line.start = moving, line.kind.number(b.start[k], line.truth)
		line.end = c.end.At(k-part.First) - line.kind.origin(line.truth)
		const rounding = 1e-9
		if part.Meaning != Angle || part.Numbers&b.Recorded == 0 ||
			math.Abs(curves.ShorterArc(0, line.end-line.actual(), part.Period)) > rounding*part.Period {
			line.flags |= endsApart
		}
	}
}

// Follow shapes the curve, once in each step. Lines that it leaves with nowhere to go become still.
func (c *Curve) Follow(l *List) {
	move, live := c.measure(l)
	first := c.length == 0
	if c.length != l.length {
		c.last, c.beforeLast, c.length = unknown, unknown, l.length
	}
	if c.rotation != nil {
		c.rotation.turns = curves.Vec{}
	}
	switch c.role {
	case predicts:
		c.predict(l, move, live)
	case spreads:
		c.spread(l, move, live)
	case bends:
		c.findTangents(l, move, live, first)
	case bendsBetween, straight:
		// The game's own endpoints are no move to learn from.
		if c.to, c.last, move = unknown, unknown, unknown; c.sourced {
			c.to = c.velocity
		}
	}
	if c.beforeLast, c.last, c.lastVelocity = c.last, move, c.velocity; !c.sourced {
		c.lastVelocity = curves.Vec{}
	}
	if c.role != predicts {
		c.lead = curves.Vec{}
	}
	for axis := range ((bit(c.part.Width) - 1) &^ live).Each {
		c.forget(axis)
	}
	if c.rotation != nil {
		c.shapeRotation(l, live)
	} else {
		c.shape(l)
	}
}

// measure returns the move from the lines' starts to their ends, and the axes on which it counts.
func (c *Curve) measure(l *List) (move curves.Vec, live Mask) {
	for axis, i := range c.lines[:c.part.Width] {
		if line := &l.Lines[i]; line.state == moving {
			move, live = move.With(axis, line.end-line.start), live|bit(axis)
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
	still := curves.Vec{}
	if c.part.Channel != Rotation || live == 0 || c.literal || c.ownEnd {
		return still
	}
	turns := curves.HiddenTurns(move, c.velocity, c.part.Period)
	if c.role != bends || !curves.Finite(c.from.X) || (c.from == still || c.velocity == still) && curves.Makes(c.velocity, move.Add(turns)) {
		return turns // it started or stopped at once, if it changed at all
	}
	return curves.HiddenTurns(move, c.velocity.Add(c.from).Scale(0.5), c.part.Period)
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
			line.start, lead = truth, lead.With(axis, 0)
			continue
		}
		wrapped := truth - line.end - turns.At(axis) // nothing, unless an angle went round
		if line.start += wrapped + c.lead.At(axis); !blend {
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
		if c.lag = c.lag.With(axis, lag); lag != 0 {
			line.end += lag
			line.flags |= endsApart | bent
		}
	}
}

// findTangents finds the velocities at both ends of a cubic, from the source or else from recent moves.
func (c *Curve) findTangents(l *List, move curves.Vec, live Mask, first bool) {
	if !c.sourced {
		c.from, c.to = curves.Tangents(c.beforeLast, c.last, move)
		return
	}
	turns := c.hiddenTurns(move, live)
	c.from, c.to = curves.Departure(c.from, c.velocity, c.last, move.Add(turns), first || turns != curves.Vec{}), c.velocity
	if c.rotation != nil {
		c.rotation.turns = turns
	} else {
		l.Lines[c.lines[0]].end += turns.X
	}
}

// shape works out the cubic, and tells each line whether it moves and whether it is bent.
func (c *Curve) shape(l *List) {
	if c.role >= bends {
		move, _ := c.measure(l)
		c.bend = curves.Hermite(move, c.from, c.to)
	}
	for axis, i := range c.lines[:c.part.Width] {
		line := &l.Lines[i]
		switch straight := c.bend.Straight(axis); {
		case line.state != moving:
		case !line.sound() || straight && line.start == line.end && line.end == line.actual():
			line.flatten(still)
			c.bend = curves.Bend{Bow: c.bend.Bow.With(axis, 0), Sway: c.bend.Sway.With(axis, 0)}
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
