package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file turns a step into lines: it holds the rules against streaks.

// RecordStart notes where the step finds a body that has been read. A start that
// the game has declared since the step began stands.
func (b *Body) RecordStart() {
	r, now := b.Record, &b.Now
	if r.started == 0 && b.Kind != Blended {
		r.start[0], r.start[1], r.start[2], r.start[3], r.start[4] = now[0], now[1], now[2], now[3], now[4]
	} else {
		b.recordMissingStarts()
	}
	r.started, r.predicted, r.present = r.started|b.Recorded, b.Predicted, true
}

func (b *Body) recordMissingStarts() {
	for k := range (b.All &^ b.started).Each {
		if b.start[k] = b.Now[k]; b.Kind == Blended {
			(*b.cell()).begin(b.ahead(0).X)
		}
	}
}

// live returns the numbers whose move in this step may be eased.
func (b *Body) live() Mask {
	return b.started & b.Eased & (b.Recorded | b.ownEnd) &^ b.snapped &^ (b.predicted ^ b.Predicted)
}

// RecordEnd lists the numbers of a body that has been read which have moved since
// their start, and those that need a line although they have not. It reports
// whether a position went beyond its limit.
func (b *Body) RecordEnd() (jumped bool) {
	r, style, now := b.Record, b.Style, &b.Now
	if style.Kind == Blended {
		now[0] = math.Float64bits((*b.cell()).take())
	}
	was := &r.start
	moved := differ(now[0], was[0]) | differ(now[1], was[1])<<1 | differ(now[2], was[2])<<2 | differ(now[3], was[3])<<3 | differ(now[4], was[4])<<4
	if moved != 0 {
		jumped = style.limited && b.snapJumps(now)
		moved &= b.live()
	}
	var curved Mask
	if style.curved != 0 || r.more != nil {
		curved = b.activeCurves(moved)
	}
	r.ended = style.Recorded | r.started&r.ownEnd
	listed := moved | curved | style.withState
	if b.Listed = listed != 0; !b.Listed {
		return jumped
	}

	unusual := b.list(listed) | listed&^moved
	for rest := unusual; rest != 0; rest &= rest - 1 {
		k := rest.lowest()
		line := &b.List.Lines[int(r.first)+listed.below(k)]
		if style.Kind == Blended {
			line.at = storage.PointerTo(b.cell())
		}
		b.aim(line, k, (moved | curved&b.live()).Has(k))
	}
	if curved != 0 {
		b.attachCurves(curved, listed)
	}
	return jumped
}

func differ(a, b Word) Mask {
	if a != b {
		return 1
	}
	return 0
}

// list gives some numbers a straight line each, from their start to now. It returns
// those that aim must look at: all but a float64's move that no rule would change.
func (b *Body) list(numbers Mask) (unusual Mask) {
	list, ordinary, was, kind := b.List, &b.ordinary, &b.start, b.Kind
	if len(list.Lines)+MaxNumbers > cap(list.Lines) {
		list.Lines = Grow(list.Lines)
	}
	lines, flags := list.Lines, lineFlags(0)
	b.first = int32(len(lines))
	for rest := numbers; rest != 0; rest &= rest - 1 {
		k := rest.lowest()
		lines = lines[:len(lines)+1]
		line, start, end := &lines[len(lines)-1], math.Float64frombits(was[k]), math.Float64frombits(b.Now[k])
		line.at, line.truth, line.shown, line.start, line.end = b.At[k], b.Now[k], end, start, end
		line.kind, line.state, line.axis, line.flags, line.curve, flags = kind, moving, 0, flags, 0, follows
		if d := end - start; !(d*d <= ordinary[k]) {
			unusual |= rest & -rest
		}
	}
	list.Lines = list.Lines[:len(lines)]
	return unusual
}

// aim sets the endpoints of number k's line, which holds the truth. It takes an
// angle by the shorter arc, and keeps still what must not be eased.
func (b *Body) aim(line *Line, k int, live bool) {
	truth := line.actual()
	line.shown, line.start, line.end, line.state = truth, truth, truth, still
	if !live {
		return
	}
	start, end := line.kind.number(b.start[k], line.truth), truth
	if period := b.periods[k]; period != 0 {
		end = curves.ShorterArc(start, truth, period)
	}
	switch {
	case b.scales.Has(k) && b.flips(b.start[k], line.truth):
		b.stopFading(bit(k))
	case curves.Finite(end-start) && (start != truth || b.curved.Has(k)): // a curve may yet move it
		line.start, line.end, line.state = start, end, moving
	}
}

// flips reports whether a scale changes sign, which is drawn at once.
func (b *Body) flips(from, to Word) bool { return curves.Flips(b.Kind.value(from), b.Kind.value(to)) }

// snapJumps snaps the parts that moved further than their limit, and with a
// position the whole body. It reports whether that was so.
func (b *Body) snapJumps(now *Words) (position bool) {
	for j := range b.Parts {
		part := &b.Parts[j]
		numbers := part.Numbers & b.live() & b.Recorded
		if part.Limit == 0 || numbers == 0 || b.difference(part, numbers, &b.start, now).Length() <= part.Limit {
			continue
		}
		b.List.Snaps++
		if b.snapped |= part.Numbers; part.Channel == Translation {
			b.snapped, position = b.All, true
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
		b.start[k] = b.Kind.displace(now[k], -velocity.At(k-part.First))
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
	b.ended = b.ended&^parts | parts&(b.Recorded|b.started&b.ownEnd)
	for k := range parts.Each {
		i := b.listLine(k)
		line := &b.List.Lines[i]
		if !b.List.written(line) {
			line.Restore()
		}
		line.adopt()
		line.flags &^= endsApart
		b.aim(line, k, b.live().Has(k))
	}
	for j := range b.Parts {
		if part := &b.Parts[j]; part.Numbers&parts&(b.curved|b.ownEnd) != 0 {
			c := b.attachBetweenSteps(j)
			b.prepare(c)
			c.Follow(b.List)
		}
	}
}
