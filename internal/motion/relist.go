package motion

import (
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file carries a change to a body's record over to its lines. Inside a step
// that is not needed: there are no lines, and RecordEnd will go by the record.

// listLine returns the index of number k's line between steps, and lists a still one if it has none.
func (b *Body) listLine(k int) int32 {
	i := b.borrowLine(k)
	b.List.lasting = max(b.List.lasting, int(i)+1)
	return i
}

// borrowLine is listLine, but a line that it lists lasts only until [List.DropBorrowed].
func (b *Body) borrowLine(k int) int32 {
	b.listed = true
	if i := b.List.find(b.At[k]); i >= 0 {
		return i
	}
	at := b.At[k]
	if b.Kind == Blended {
		b.extras().cell = nil // an older line may still use it
		at = storage.PointerTo(b.cell())
	}
	b.List.Lines = append(b.List.Lines, Line{Slot: Slot{at: at, kind: b.Kind}})
	i := len(b.List.Lines) - 1
	b.List.Lines[i].adopt()
	b.List.Lines[i].flatten(still)
	return int32(i)
}

// listCurve lists the curve of part j, and any of its lines that are missing. It
// reports false inside a step.
func (b *Body) listCurve(j int) (listed bool) {
	if b.List.InStep() {
		return false
	}
	c := b.Curve(j)
	for axis := range c.part.Width {
		c.lines[axis] = b.listLine(c.part.First + axis)
	}
	b.List.attach(c)
	return true
}

// relist lists some whole parts anew, from the starts in the record.
func (b *Body) relist(parts Mask) {
	if b.List.InStep() {
		return
	}
	hasEnd := b.Recorded | b.started&b.ownEnd
	b.ended &^= parts
	b.ended |= parts & hasEnd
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
	curved := parts & (b.curved | b.ownEnd)
	for j := range b.Parts {
		if curved.Meets(b.Parts[j].Numbers) {
			b.listCurve(j)
			b.shapeCurve(b.Curve(j), b.All)
		}
	}
}

// stop ends the motion of some numbers, but no correction.
func (b *Body) stop(numbers Mask) {
	if b.List.InStep() {
		return
	}
	for k := range numbers.Each {
		line := b.line(k)
		if line == nil {
			continue
		}
		if b.List.written(line) { // only in Reconcile
			line.adopt()
		}
		b.List.halt(line)
	}
	b.eachAxis(numbers, (*Curve).forget)
}

// dropOwnEnd lets some parts end where the step left them. Inside a step, their own ends stand.
func (b *Body) dropOwnEnd(parts Mask) {
	if !b.List.InStep() {
		b.ownEnd &^= parts
	}
}

// SetEndpoints honours what the game has written into the state of part j.
func (b *Body) SetEndpoints(j int, start, end curves.Vec, hasStart, hasEnd bool) {
	part := &b.Parts[j]
	b.started &^= part.Numbers
	b.ownEnd &^= part.Numbers
	if hasStart {
		b.markOwnStart(b.Style, part.Numbers)
		for k := range part.Numbers.Each {
			b.start[k] = b.Kind.word(start.At(k-part.First), 0)
		}
	}
	if hasEnd {
		b.ownEnd |= part.Numbers
		b.Curve(j).end = end
	}
	if b.List.InStep() {
		return
	}
	b.snapped &^= part.Numbers
	if hasStart && hasEnd {
		b.relist(part.Numbers)
		return
	}
	b.ended &^= part.Numbers
	b.stop(part.Numbers)
}

// cellInUse returns the cell that a blended body is eased by.
func (b *Body) cellInUse() cell {
	if b.List.InStep() {
		return *b.cell()
	}
	i := b.listLine(0)
	return cellAt(b.List.Lines[i].at)
}
