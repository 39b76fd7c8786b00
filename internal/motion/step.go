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
	if b.started == 0 && b.Kind != Blended {
		copyWords(&b.start, &b.Now)
	} else {
		b.recordMissingStarts()
	}
	b.markStarted(b.Style)
}

func (b *Body) recordMissingStarts() {
	for k := range (b.All &^ b.started).Each {
		b.start[k] = b.Now[k]
		if b.Kind == Blended {
			(*b.cell()).begin(b.ahead(0).X)
		}
	}
}

// live returns the numbers whose move in this step may be eased.
func (b *Body) live() Mask {
	hasEnds := b.started & (b.Recorded | b.ownEnd)
	changedMode := b.predicted ^ b.Predicted // between interpolation and extrapolation, in this step
	return b.Eased & hasEnds &^ (b.snapped | changedMode)
}

// RecordEnd lists the numbers that have moved since their start, and those that need
// a line although they have not. It reports whether a position went beyond its limit.
func (b *Body) RecordEnd() (jumped bool) {
	if b.Kind == Blended {
		b.Now[0] = math.Float64bits((*b.cell()).take())
	}
	moved := differences(&b.start, &b.Now)
	if moved != 0 && b.limited {
		jumped = b.snapJumps()
	}
	live := b.live()
	moved &= live

	var curved Mask
	if b.curved != 0 || b.more != nil {
		curved = b.activeCurves(moved)
		b.curving = curved != 0
	}
	b.markEnded(b.Style)
	listed := moved | curved | b.withState
	if listed == 0 {
		return jumped
	}

	b.listed = true
	unusual := b.listStraight(listed)
	unusual |= listed &^ moved
	mayMove := moved | curved&live
	for k := range unusual.Each {
		line := &b.List.Lines[int(b.first)+listed.below(k)]
		if b.Kind == Blended {
			line.at = storage.PointerTo(b.cell())
		}
		b.aim(line, k, mayMove.Has(k))
	}
	if curved != 0 {
		b.attachCurves(curved, listed)
	}
	return jumped
}

// listStraight gives some numbers a straight line each, from their start to now. It returns
// those that aim must look at: all but a float64's move that no rule would change.
func (b *Body) listStraight(numbers Mask) (unusual Mask) {
	list, record, style := b.List, b.Record, b.Style
	if len(list.Lines)+MaxNumbers > cap(list.Lines) {
		list.Lines = Grow(list.Lines)
	}
	lines, kind := list.Lines, style.Kind
	record.first = int32(len(lines))
	var flags lineFlags
	for rest := numbers; rest != 0; rest &= rest - 1 {
		k := rest.lowest()
		start := math.Float64frombits(record.start[k])
		end := math.Float64frombits(b.Now[k])

		// Field by field, which is faster than copying a whole Line in.
		lines = lines[:len(lines)+1]
		line := &lines[len(lines)-1]
		line.at, line.truth, line.kind = b.At[k], b.Now[k], kind
		line.start, line.end, line.shown = start, end, end
		line.state, line.flags = moving, flags
		line.curve, line.axis = 0, 0
		flags = follows

		move := end - start
		ordinary := move*move <= style.ordinary[k] // which a NaN is not
		if !ordinary {
			unusual |= bit(k)
		}
	}
	list.Lines = list.Lines[:len(lines)]
	return unusual
}

// aim sets the endpoints of number k's line, which holds the truth. It takes an
// angle by the shorter arc, and keeps still what must not be eased.
func (b *Body) aim(line *Line, k int, mayMove bool) {
	truth := line.actual()
	line.start, line.end, line.shown = truth, truth, truth
	line.state = still
	if !mayMove {
		return
	}
	if b.flips(k, b.start[k], line.truth) {
		b.stopFading(bit(k))
		return
	}
	start := line.kind.number(b.start[k], line.truth)
	end := b.nearestEnd(k, start, truth)
	moves := start != truth || b.curved.Has(k) // a curve may yet move it
	if moves && curves.Finite(end-start) {
		line.start, line.end = start, end
		line.state = moving
	}
}

// nearestEnd returns end, give or take the whole periods that bring number k the shorter way.
func (s *Style) nearestEnd(k int, start, end float64) float64 {
	if s.periods[k] == 0 {
		return end
	}
	return curves.ShorterArc(start, end, s.periods[k])
}

// flips reports whether number k is a scale that changes sign, which is drawn at once.
func (s *Style) flips(k int, from, to Word) bool {
	return s.scales.Has(k) && curves.Flips(s.Kind.value(from), s.Kind.value(to))
}

// snapJumps snaps the parts that moved further than their limit, and with a
// position the whole body. It reports whether that was so.
func (b *Body) snapJumps() (position bool) {
	for j := range b.Parts {
		part := &b.Parts[j]
		numbers := part.Numbers & b.live() & b.Recorded
		if part.Limit == 0 || numbers == 0 {
			continue
		}
		if b.difference(part, numbers, &b.start, &b.Now).Length() <= part.Limit {
			continue
		}
		b.List.Snaps++
		b.snapped |= part.Numbers
		if part.Channel == Translation {
			b.snapped = b.All
			position = true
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
		start := b.Kind.number(from[k], to[k])
		end := b.nearestEnd(k, start, b.Kind.number(to[k], to[k]))
		if curves.Finite(end - start) {
			by = by.With(k-part.First, end-start)
		}
	}
	return by
}

// Backdate gives part j of a body that is new in this step a start, one step's travel back.
func (b *Body) Backdate(j int, velocity curves.Vec) {
	part := &b.Parts[j]
	if !b.Recorded.Meets(part.Numbers) {
		return
	}
	if part.Meaning == Quaternion {
		q, _ := b.rotation(&b.Now)
		b.setRotation(&b.start, q.Rotate(velocity.Scale(-1)))
	} else {
		for k := range part.Numbers.Each {
			b.start[k] = b.Kind.displace(b.Now[k], -velocity.At(k-part.First))
		}
	}
	b.markOwnStart(b.Style, part.Numbers)
}
