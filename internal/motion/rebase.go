package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// This file lets the owner of a body of floats measure it from somewhere else, in
// the middle of a step: it reads the body's motion, and gives it another start.

// Ahead returns how far each number's picture was from its true value when the last step ended.
func (b *Body) Ahead() (ahead Reading) {
	if b.more == nil {
		return ahead
	}
	for j, part := range b.Parts {
		by := b.ahead(j).Add(b.correction(j))
		for axis := range part.Width {
			ahead[part.First+axis] = by.At(axis)
		}
	}
	return ahead
}

// correction returns what is left of part j's corrections as the step begins.
func (b *Body) correction(j int) curves.Vec {
	if c := b.existingCurve(j); c != nil {
		return c.fade.At(b.List.Frame.now)
	}
	return curves.Vec{}
}

// Start returns the body's start, and whether that is where this step found it.
func (b *Body) Start() (start Reading, found bool) { return b.Kind.values(&b.start), b.found }

// PlannedMove says what RecordEnd will make of this step: where the body was before it,
// how far ahead of that its picture will start, and how far it has moved since. A number that
// is not eased is never drawn where it was, and so counts as having stood where it is.
func (b *Body) PlannedMove() (before, ahead, moved Reading) {
	b.Read()
	before = b.Kind.values(&b.Now)
	live := b.liveWithinLimits()
	for j := range b.Parts {
		part := &b.Parts[j]
		for axis := range part.Width {
			k := part.First + axis
			line := Line{Slot: Slot{truth: b.Now[k], kind: b.Kind}}
			b.aim(&line, k, live.Has(k))
			if line.state == moving {
				before[k], ahead[k], moved[k] = b.plannedLine(j, k, &line)
			}
			ahead[k] += b.correction(j).At(axis)
		}
	}
	return before, ahead, moved
}

// liveWithinLimits is live as it will be once the limits have been applied. It changes nothing.
func (b *Body) liveWithinLimits() Mask {
	record := *b.Record
	trial := Body{Now: b.Now, Record: &record, Style: b.Style, List: &List{}}
	trial.snapJumps()
	return trial.live()
}

// plannedLine is PlannedMove for number k of part j, which moves along line.
func (b *Body) plannedLine(j, k int, line *Line) (before, ahead, moved float64) {
	axis := k - b.Parts[j].First
	if b.ownEnd.Has(k) {
		line.end = b.Curve(j).end.At(axis)
	}
	moved = line.end - line.start
	ahead = b.ahead(j).At(axis)
	if !b.Predicted.Has(k) {
		return line.start, ahead, moved
	}
	startsFromPicture := b.List.BlendCorrections || b.Curve(j).rebased
	if !startsFromPicture {
		ahead = moved
	}
	return line.actual() - moved, ahead, moved
}

// Rebase gives the body another start. Its picture is ahead of that, and what it
// is now measured from turns by turned in this step.
func (b *Body) Rebase(start, ahead *Reading, turned float64) {
	b.Read()
	for j := range b.Parts {
		part := &b.Parts[j]
		if !part.Numbers.Meets(b.Recorded & b.started) {
			continue
		}
		c, own := b.Curve(j), b.ahead(j)
		c.rebased = true
		for axis := range part.Width {
			k := part.First + axis
			from, lead := start[k], own.At(axis)+ahead[k]
			c.forget(axis) // which was measured the old way
			switch {
			case part.Channel == Scale:
			case b.Predicted.Has(k): // its start measures the move, and its lead the picture
				c.lead = c.lead.With(axis, lead)
			default:
				from += lead
			}
			b.start[k] = b.Kind.word(from, 0)
		}
		takesShorterArc := part.Meaning == Angle && b.periods[part.First] != 0
		if takesShorterArc && !part.Numbers.Meets(b.Predicted|b.ownEnd) {
			b.turnShorterWay(c, turned)
		}
	}
}

// turnShorterWay chooses an angle's end so that its move is short when turned is added to it.
func (b *Body) turnShorterWay(c *Curve, turned float64) {
	k, period := c.part.First, c.part.Period
	from, to := b.Kind.value(b.start[k]), b.Kind.value(b.Now[k])
	wholeTurns := math.Round((to + turned - curves.ShorterArc(from, to+turned, period)) / period)
	c.end = curves.Vec{X: to - wholeTurns*period}
	b.ownEnd |= c.part.Numbers
}
