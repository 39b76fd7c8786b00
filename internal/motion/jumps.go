package motion

import (
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file is what the game can ask of a body at any time. The body must have caught up.

// Snap draws some numbers at their true values until the next step.
func (b *Body) Snap(numbers Mask) {
	if b.List.Reconciling {
		if b.Saved != nil {
			b.Saved.snapped |= numbers
		}
		return
	}
	b.jump(numbers)
}

func (b *Body) jump(numbers Mask) {
	b.snapped |= numbers
	b.stop(numbers)
	b.stopFading(numbers)
}

// stop ends the motion of some numbers between steps, but no correction.
func (b *Body) stop(numbers Mask) {
	if b.List.InStep {
		return
	}
	for k := range numbers.Each {
		if line := b.line(k); line != nil {
			if b.List.written(line) { // only in Reconcile
				line.adopt()
			}
			b.List.halt(line)
		}
	}
	b.eachAxis(numbers, (*Curve).forget)
}

func (b *Body) stopFading(numbers Mask) { b.eachAxis(numbers, (*Curve).stopFading) }

// eachAxis calls do for those of some numbers that have a curve.
func (b *Body) eachAxis(numbers Mask, do func(c *Curve, axis int)) {
	for j := range b.Parts {
		if part, c := &b.Parts[j], b.existingCurve(j); c != nil {
			for k := range (part.Numbers & numbers).Each {
				do(c, k-part.First)
			}
		}
	}
}

// Restyle stops the easing that a change of markers, between steps, has turned off or replaced.
func (b *Body) Restyle(was *Style) {
	off := was.Eased&^b.Eased | (was.Recorded ^ b.Recorded) | (was.Predicted ^ b.Predicted)
	b.CatchUp()
	b.snapped |= off
	b.stop(off)
	b.stopFading(was.Corrected &^ b.Corrected)
	b.eachAxis(was.Hermite^b.Hermite, (*Curve).forget)
	b.List.Interrupted = b.List.Interrupted || off != 0
}

// Visited is the numbers that one shift or nudge has moved already, since bodies may share them.
type Visited struct {
	few  [8]storage.Pointer
	n    int
	many map[storage.Pointer]struct{}
}

func (v *Visited) first(at storage.Pointer) bool {
	if _, seen := v.many[at]; seen || slices.Contains(v.few[:v.n], at) {
		return false
	}
	if v.n < len(v.few) {
		v.few[v.n] = at
		v.n++
		return true
	}
	if v.many == nil {
		v.many = map[storage.Pointer]struct{}{}
	}
	v.many[at] = struct{}{}
	return true
}

// Shift adds to the body's first part, and to its endpoints, so that its motion goes on.
func (b *Body) Shift(by curves.Vec, visited *Visited) {
	for k := range b.Parts[0].Numbers.Each {
		d := by.At(k)
		if d == 0 {
			continue
		}
		if visited.first(b.At[k]) {
			b.shiftNumber(k, d)
		}
		if b.Kind.Whole() { // which is rounded, and may have gone round its range
			after := b.trueWords()[k]
			d = -b.Kind.number(b.Kind.add(after, -b.Kind.Round(d)), after)
		}
		if b.Saved != nil {
			b.Saved.shifted = b.Saved.shifted.With(k, b.Saved.shifted.At(k)+d)
		}
		if b.List.Reconciling {
			continue
		}
		b.start[k] = b.Kind.displace(b.start[k], d)
		if b.ownEnd.Has(k) {
			c := b.Curve(0)
			c.end = c.end.With(k, c.end.At(k)+d)
		}
	}
}

// shiftNumber adds to the true value of number k, and to its line.
func (b *Body) shiftNumber(k int, by float64) {
	line := b.line(k)
	switch {
	case line == nil || b.List.Reconciling:
		b.Kind.store(b.At[k], b.Kind.add(b.Kind.load(b.At[k]), by))
	case line.shown == line.actual():
		line.carry(b.Kind.add(line.truth, by))
		line.Restore()
	default:
		line.carry(b.Kind.add(line.truth, by))
		line.Show(line.shown)
	}
}

// Nudge adds to the picture of the body's first part, until that is next drawn or restored.
func (b *Body) Nudge(by curves.Vec, visited *Visited) {
	for k := range b.Parts[0].Numbers.Each {
		if d := by.At(k); d != 0 && curves.Finite(d) && !b.List.InStep && !b.List.Reconciling && visited.first(b.At[k]) {
			i := b.borrowLine(k)
			line := &b.List.Lines[i]
			if !b.Kind.Whole() {
				line.keep() // as rounded, which is what the game has read
			}
			line.Show(line.shown + d)
			b.List.adjust(i)
			if b.List.Nudged != nil {
				b.List.Nudged()
			}
		}
	}
}

// StartFrom declares where some whole parts are eased from.
func (b *Body) StartFrom(start *Reading, parts Mask) {
	parts = b.declareStart(parts)
	for k := range parts.Each {
		b.start[k] = b.Kind.word(start[k], 0)
	}
	b.reconnect(parts)
}

// declareStart makes ready for a start that the game gives, and returns the parts that can take one.
func (b *Body) declareStart(parts Mask) Mask {
	if parts &= b.Recorded; parts == 0 || b.List.Reconciling {
		return 0
	}
	b.stop(parts)
	b.eachAxis(parts, (*Curve).forget)
	if !b.List.InStep {
		b.ownEnd &^= parts
	}
	b.started, b.snapped, b.present = b.started|parts, b.snapped&^parts, false
	b.predicted = b.predicted&^parts | b.Predicted&parts
	return parts
}

// Set makes some of values the truth, and snaps them.
func (b *Body) Set(values *Reading, numbers Mask) {
	for k := range numbers.Each {
		b.Kind.store(b.At[k], b.Kind.word(values[k], 0))
	}
	b.takeAsTrue(numbers)
	b.Snap(numbers)
}

// Place is Set for a stream, which writes in every frame: a correction goes on
// fading. With glide, or in a successor, the move from the picture is such a
// correction. A value beyond the range of its field is stored as the nearest within.
func (b *Body) Place(values *Reading, numbers Mask, glide bool) {
	if (glide || b.successor && numbers&^b.placed != 0) && !b.List.Reconciling {
		b.glideTo(values, numbers)
		return
	}
	for k := range numbers.Each {
		b.Kind.put(b.At[k], values[k], b.periodOf(k))
	}
	b.takeAsTrue(numbers)
	b.placed |= numbers
}

func (b *Body) glideTo(values *Reading, numbers Mask) {
	was := Saved{words: b.trueWords()}
	for k := range numbers.Each {
		if line := b.line(k); line != nil {
			was.words[k] = b.Kind.word(line.point(&b.List.Frame), line.truth)
		}
	}
	b.placed |= numbers
	b.Place(values, numbers, false)
	var outcome Outcome
	b.correct(&was, numbers, &outcome)
	b.List.Count(&outcome)
}
