package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file turns a step into lines: it holds the rules against streaks.

// RecordStart notes where the step finds the body. A start that the game has
// declared since the step began stands.
func (b *Body) RecordStart() {
	r, kind := b.Record, b.Kind
	wanted := b.Recorded &^ r.started
	for k, at := range b.At[:b.Width] {
		if wanted.Has(k) {
			r.start[k] = kind.load(at)
		}
	}
	if kind == Blended && wanted != 0 {
		(*b.cell()).begin(b.ahead(0).X)
	}
	r.started, r.predicted, r.present = r.started|wanted, b.Predicted, true
}

// live returns the numbers whose move in this step may be eased.
func (b *Body) live() Mask {
	return b.started & b.Eased & (b.Recorded | b.given) &^ b.held &^ (b.predicted ^ b.Predicted)
}

// RecordEnd lists the numbers that have moved since their start, and those that
// need a line although they have not. It reports whether a position went beyond its limit.
func (b *Body) RecordEnd() (jumped bool) {
	r, kind, list := b.Record, b.Kind, b.List
	var now Words
	var moved Mask
	for k, at := range b.At[:b.Width] {
		if now[k] = kind.load(at); now[k] != r.start[k] {
			moved |= bit(k)
		}
	}
	if kind == Blended {
		if now[0] = math.Float64bits((*b.cell()).take()); now[0] != 0 {
			moved = b.All
		}
	}
	if b.limited && moved != 0 {
		jumped = b.holdJumps(&now)
	}
	live := b.live()
	r.ended = b.Recorded | r.started&r.given
	moved &= live

	var curved Mask
	if b.curved != 0 || r.more != nil {
		curved = b.activeCurves(moved)
	}
	first, flags := len(list.Lines), lineFlags(0)
	listed := moved | curved | b.stated
	for k := range listed.Each {
		line := list.add()
		line.at, line.truth, line.kind, line.curve, line.flags = b.At[k], now[k], kind, 0, flags
		if kind == Blended {
			line.at = storage.PointerTo(b.cell())
		}
		b.aim(line, k, live.Has(k))
		flags = follows
	}
	if curved != 0 {
		b.attachCurves(curved, listed, first)
	}
	b.Listed = listed != 0
	return jumped
}

// aim sets the endpoints of number k's line, which holds the truth.
func (b *Body) aim(line *Line, k int, live bool) {
	truth := line.actual()
	start, end := line.kind.number(b.start[k], line.truth), truth
	if period := b.periods[k]; period != 0 {
		end = curves.ShorterArc(start, truth, period)
	}
	line.shown, line.start, line.end, line.state = truth, start, end, moving
	if !live || !curves.Finite(end-start) || b.scales.Has(k) && b.flips(b.start[k], line.truth) {
		line.flatten(still)
	} else if start == truth && !b.curved.Has(k) {
		line.state = still
	}
}

// flips reports whether a scale changes sign, which is drawn at once.
func (b *Body) flips(from, to Word) bool { return curves.Flips(b.Kind.value(from), b.Kind.value(to)) }

// holdJumps snaps the parts that moved further than their limit, and with a
// position the whole body. It reports whether that was so.
func (b *Body) holdJumps(now *Words) (position bool) {
	for j := range b.Parts {
		part := &b.Parts[j]
		numbers := part.Numbers & b.live() & b.Recorded
		if part.Limit == 0 || numbers == 0 || b.difference(part, numbers, &b.start, now).Length() <= part.Limit {
			continue
		}
		b.List.Snaps++
		if b.held |= part.Numbers; part.Channel == Translation {
			b.held, position = b.All, true
		}
	}
	return position
}

// difference returns how far some numbers of a part are from one reading to
// another: for a rotation the shorter way, and zero where that is not finite.
func (b *Body) difference(part *Part, numbers Mask, from, to *Words) (by curves.Vec) {
	if part.Meaning == Quaternion {
		start, fromValid := b.rotation(from)
		end, toValid := b.rotation(to)
		if fromValid && toValid {
			by = start.To(end)
		}
		return by
	}
	for k := range numbers.Each {
		start, end := b.Kind.number(from[k], to[k]), b.Kind.number(to[k], to[k])
		if b.periods[k] != 0 {
			end = curves.ShorterArc(start, end, b.periods[k])
		}
		if curves.Finite(end - start) {
			by = by.With(k-part.First, end-start)
		}
	}
	return by
}

// New reports whether this step did not find the body, and no start has been declared for it.
func (r *Record) New() bool { return !r.present && r.started == 0 }

// Backdate gives part j of a body that is new in this step a start, one step's travel back.
func (b *Body) Backdate(j int, velocity curves.Vec) {
	part := &b.Parts[j]
	if part.Numbers&b.Recorded == 0 {
		return
	}
	now := b.words()
	for k := range part.Numbers.Each {
		b.start[k] = b.Kind.add(now[k], -velocity.At(k-part.First))
	}
	if part.Meaning == Quaternion {
		q, _ := b.rotation(&now)
		b.setRotation(&b.start, q.Rotate(velocity.Scale(-1)))
	}
	b.started |= part.Numbers
	b.predicted |= part.Numbers & b.Predicted
}

// reconnect lists some whole parts anew between steps, from the starts in the record.
func (b *Body) reconnect(parts Mask) {
	if b.List.InStep {
		return
	}
	live := b.live()
	b.ended = b.ended&^parts | parts&(b.Recorded|b.started&b.given)
	for k := range parts.Each {
		i := b.listLine(k)
		line := &b.List.Lines[i]
		if !b.List.written(line) {
			line.Restore()
		}
		line.adopt()
		line.flags &^= endsApart
		b.aim(line, k, live.Has(k))
	}
	for j := range b.Parts {
		if part := &b.Parts[j]; part.Numbers&parts&(b.curved|b.given) != 0 {
			c := b.attachBetweenSteps(j)
			b.prepare(c)
			c.Follow(b.List)
		}
	}
}
