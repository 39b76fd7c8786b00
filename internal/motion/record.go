package motion

import (
	"math"
	"math/bits"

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
	return b.started & b.Eased & (b.Recorded | b.given) &^ b.held &^ (b.predicted ^ b.Predicted)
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
	if style.limited && moved != 0 {
		jumped = b.holdJumps(now)
	}
	r.ended = style.Recorded | r.started&r.given

	live, curved := b.live(), Mask(0)
	if style.curved != 0 || r.more != nil {
		curved = b.activeCurves(moved & live)
	}
	listed := moved&live | curved | style.stated
	if b.Listed = listed != 0; !b.Listed {
		return jumped
	}
	r.first = int32(len(b.List.Lines))
	lines := b.List.add(listed.below(MaxNumbers))
	b.aim(lines, listed, live, curved, now)
	if style.Kind == Blended {
		lines[0].at = storage.PointerTo(b.cell())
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

// aim fills a line for each of some numbers, from its start to now.
func (b *Body) aim(lines []Line, numbers, live, curved Mask, now *Words) {
	kind, ordinary := b.Kind, &b.ordinary
	starts, truths := storage.As[Reading](storage.PointerTo(&b.start)), storage.As[Reading](storage.PointerTo(now))
	if kind != Float64 {
		starts, truths = new(Reading), new(Reading)
		for k := range numbers.Each {
			starts[k], truths[k] = kind.number(b.start[k], now[k]), kind.number(now[k], now[k])
		}
	}
	unusual := numbers &^ live
	for i, rest := 0, uint32(numbers); i < len(lines); i, rest = i+1, rest&(rest-1) {
		k, line := bits.TrailingZeros32(rest), &lines[i]
		start, truth := starts[k], truths[k]
		line.at, line.truth = b.At[k], now[k]
		line.kind, line.state, line.axis, line.flags, line.curve = kind, moving, 0, follows, 0
		line.shown, line.start, line.end = truth, start, truth
		if start == truth && uint32(curved)&rest&-rest == 0 { // a curve may yet move it
			line.state = still
		} else if d := truth - start; !(d*d <= ordinary[k]) {
			unusual |= Mask(rest & -rest)
		}
	}
	lines[0].flags = 0
	for k := range unusual.Each {
		b.applyRules(&lines[numbers.below(k)], k, live.Has(k))
	}
}

// aimOne returns the line that number k would get if it had come to now.
func (b *Body) aimOne(k int, now Word) Line {
	var lines [1]Line
	var words Words
	words[k] = now
	b.aim(lines[:], bit(k), b.live(), b.curved, &words)
	return lines[0]
}

// applyRules takes an angle by the shorter arc, and keeps still what must not be eased.
func (b *Body) applyRules(line *Line, k int, live bool) {
	if period := b.periods[k]; period != 0 {
		line.end = curves.ShorterArc(line.start, line.end, period)
	}
	if live && b.scales.Has(k) && b.flips(b.start[k], line.truth) {
		line.flatten(still)
		b.stopFading(bit(k))
	} else if !live || !curves.Finite(line.end-line.start) {
		line.flatten(still)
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
	b.ended = b.ended&^parts | parts&(b.Recorded|b.started&b.given)
	for k := range parts.Each {
		i := b.listLine(k)
		line := &b.List.Lines[i]
		if !b.List.written(line) {
			line.Restore()
		}
		line.adopt()
		fresh := b.aimOne(k, line.truth)
		line.start, line.end, line.state, line.flags = fresh.start, fresh.end, fresh.state, line.flags&^endsApart
	}
	for j := range b.Parts {
		if part := &b.Parts[j]; part.Numbers&parts&(b.curved|b.given) != 0 {
			c := b.attachBetweenSteps(j)
			b.prepare(c)
			c.Follow(b.List)
		}
	}
}
