package motion

import (
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file is what the game can ask of a body at any time.

// Snap draws some numbers at their true values until the next step.
func (b *Body) Snap(numbers Mask) {
	if b.List.Correcting() {
		b.checkpoint().snapped |= numbers
		return
	}
	b.jump(numbers)
}

func (b *Body) jump(numbers Mask) {
	b.snapped |= numbers
	b.stop(numbers)
	b.stopFading(numbers)
}

func (b *Body) stopFading(numbers Mask) { b.eachAxis(numbers, (*Curve).stopFading) }

// eachAxis calls do for those of some numbers that have a curve.
func (b *Body) eachAxis(numbers Mask, do func(c *Curve, axis int)) {
	for j := range b.Parts {
		c := b.existingCurve(j)
		if c == nil {
			continue
		}
		for k := range (c.part.Numbers & numbers).Each {
			do(c, k-c.part.First)
		}
	}
}

// Restyle stops the easing that a change of markers, between steps, has turned off or replaced.
func (b *Body) Restyle(was *Style) {
	turnedOff := was.Eased &^ b.Eased
	otherEndpoints := (was.Recorded ^ b.Recorded) | (was.Predicted ^ b.Predicted)
	stopped := turnedOff | otherEndpoints
	b.AdoptWrites()
	b.snapped |= stopped
	b.stop(stopped)
	b.stopFading(was.Corrected &^ b.Corrected)
	b.eachAxis(was.Hermite^b.Hermite, (*Curve).forget)
	if stopped != 0 {
		b.List.Interrupted = true
	}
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
			before := b.Kind.add(after, -b.Kind.Round(d))
			d = -b.Kind.number(before, after)
		}
		b.shiftEndpoints(k, d)
	}
}

// shiftNumber adds to the true value of number k, and to its line.
func (b *Body) shiftNumber(k int, by float64) {
	line := b.line(k)
	if line == nil || b.List.Correcting() {
		b.Kind.store(b.At[k], b.Kind.add(b.Kind.load(b.At[k]), by))
		return
	}
	showsTruth := line.shown == line.actual()
	line.carry(b.Kind.add(line.truth, by))
	if showsTruth {
		line.Restore()
	} else {
		line.Show(line.shown)
	}
}

// shiftEndpoints adds to the endpoints that the record has for number k. A correction does that itself.
func (b *Body) shiftEndpoints(k int, by float64) {
	shift := curves.Vec{}.With(k, by)
	if b.List.Correcting() {
		c := b.checkpoint()
		c.shifted = c.shifted.Add(shift)
		return
	}
	b.start[k] = b.Kind.displace(b.start[k], by)
	if b.ownEnd.Has(k) {
		c := b.Curve(0)
		c.end = c.end.Add(shift)
	}
}

// StartFrom declares where some whole parts are eased from.
func (b *Body) StartFrom(start *Reading, parts Mask) {
	parts = b.declareStart(parts)
	for k := range parts.Each {
		b.start[k] = b.Kind.word(start[k], 0)
	}
	b.relist(parts)
}

// declareStart makes ready for a start that the game gives, and returns the parts that can take one.
func (b *Body) declareStart(parts Mask) Mask {
	parts &= b.Recorded
	if parts == 0 || b.List.Correcting() {
		return 0
	}
	b.stop(parts)
	b.eachAxis(parts, (*Curve).forget)
	b.dropOwnEnd(parts)
	b.markOwnStart(b.Style, parts)
	b.snapped &^= parts
	b.found = false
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
	firstAfterTakeOver := b.successor && numbers&^b.placed != 0
	if (glide || firstAfterTakeOver) && !b.List.Correcting() {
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
	was := checkpoint{words: b.trueWords()}
	for k := range numbers.Each {
		if line := b.line(k); line != nil {
			was.words[k] = b.Kind.word(line.point(&b.List.Frame), line.truth)
		}
	}
	b.placed |= numbers
	b.Place(values, numbers, false)
	b.Read()
	var outcome Outcome
	b.correct(&was, numbers, &outcome)
	b.List.Count(&outcome)
}
