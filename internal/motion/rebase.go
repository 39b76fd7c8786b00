package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// This file lets the owner of a hierarchy rebase a body's start under a new
// parent, before the step's ends are recorded. It is for bodies of floats.

// Ahead returns how far each number's picture was from its true value when the last step ended.
func (b *Body) Ahead() (ahead Reading) {
	for j := 0; b.more != nil && j < len(b.Parts); j++ {
		by := b.ahead(j).Add(b.correction(j))
		for k := range b.Parts[j].Numbers.Each {
			ahead[k] = by.At(k - b.Parts[j].First)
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
func (b *Body) Start() (start Reading, found bool) { return b.Kind.values(&b.start), b.present }

// PlannedMove returns where the body was before this step, how far ahead of that its
// picture will start, and how far it has moved since. A number that is not eased
// is never drawn where it was, and so counts as having stood where it is.
func (b *Body) PlannedMove() (before, ahead, moved Reading) {
	now := b.words()
	before = b.Kind.values(&now)
	trial := *b.Record // to see what the limits will hold
	trying := Body{At: b.At, Record: &trial, Style: b.Style, List: &List{}}
	trying.snapJumps(&now)
	for j := range b.Parts {
		part, lead := &b.Parts[j], b.ahead(j)
		for k := range (part.Numbers & trying.live()).Each {
			line := Line{Slot: Slot{truth: now[k], kind: b.Kind}}
			if b.aim(&line, k, true); b.ownEnd.Has(k) {
				line.end = b.Curve(j).end.At(k - part.First)
			}
			if line.state != moving {
				continue
			}
			before[k], ahead[k], moved[k] = line.start, lead.At(k-part.First), line.end-line.start
			if b.Predicted.Has(k) {
				before[k] = line.actual() - moved[k]
				if !b.List.BlendCorrections && !b.Curve(j).rebased {
					ahead[k] = moved[k]
				}
			}
		}
		for k := range part.Numbers.Each {
			ahead[k] += b.correction(j).At(k - part.First)
		}
	}
	return before, ahead, moved
}

// Rebase gives the body another start. Its picture is ahead of that, and its
// new ancestors turn by turned in this step.
func (b *Body) Rebase(start, ahead *Reading, turned float64) {
	now := b.words()
	for j := range b.Parts {
		part := &b.Parts[j]
		if part.Numbers&b.Recorded&b.started == 0 {
			continue
		}
		c, own := b.Curve(j), b.ahead(j)
		c.rebased = true
		for k := range part.Numbers.Each {
			axis, from := k-part.First, start[k]
			c.forget(axis) // which was relative to the old parent
			switch lead := own.At(axis) + ahead[k]; {
			case part.Channel == Scale:
			case b.Predicted.Has(k): // its start measures the move, and its lead the picture
				c.lead = c.lead.With(axis, lead)
			default:
				from += lead
			}
			b.start[k] = b.Kind.word(from, 0)
		}
		if k := part.First; part.Meaning == Angle && b.periods[k] != 0 && !(b.Predicted | b.ownEnd).Has(k) {
			// The shorter arc is the one in the world.
			from, to := b.Kind.value(b.start[k]), b.Kind.value(now[k])
			whole := math.Round((to + turned - curves.ShorterArc(from, to+turned, part.Period)) / part.Period)
			c.end, b.ownEnd = curves.Vec{X: to - whole*part.Period}, b.ownEnd|part.Numbers
		}
	}
}
