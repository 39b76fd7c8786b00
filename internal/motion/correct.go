package motion

import "github.com/inbetween/inbetween/internal/curves"

// This file draws what Reconcile changed as an offset that fades. A correction
// moves a body's endpoints along with its true value, so it is no motion.

// A checkpoint is a body as it was before a correction, and what was asked of it during one.
type checkpoint struct {
	record *Record
	words  Words
	// Snap and Shift are only noted, since they may merely repeat what a replayed step did before.
	snapped Mask
	shifted curves.Vec

	// For a take-over: where the body was, and its picture if another has the record by now.
	at      Fields
	style   *Style
	picture *Picture
}

// Save gives the body the next checkpoint.
func (b *Body) Save() {
	c := b.newCheckpoint()
	c.at, c.style = b.At, b.Style
	copyWords(&c.words, &b.Now)
	b.saved = true
}

func (b *Body) newCheckpoint() *checkpoint {
	l, n := b.List, len(b.List.checkpoints)
	if n == cap(l.checkpoints) {
		l.checkpoints = Grow(l.checkpoints)
	}
	l.checkpoints = l.checkpoints[:n+1]
	l.checkpoints[n].record = b.Record
	b.Record.checkpoint, b.saved = int32(n), false
	return &l.checkpoints[n]
}

// CheckpointOf returns the number of a record's checkpoint, counted from zero in the order of Save.
func (l *List) CheckpointOf(r *Record) (n int, found bool) {
	n = int(r.checkpoint)
	return n, n < len(l.checkpoints) && l.checkpoints[n].record == r
}

// checkpoint returns the body's. One that is new in the correction gets an empty one,
// since its snaps and shifts count if it takes over a picture.
func (b *Body) checkpoint() *checkpoint {
	if n, found := b.List.CheckpointOf(b.Record); found {
		return &b.List.checkpoints[n]
	}
	return b.newCheckpoint()
}

// Changed reports whether the body was saved, and Correct has anything to do for it.
func (b *Body) Changed() bool {
	n, found := b.List.CheckpointOf(b.Record)
	if !found || !b.saved {
		return false
	}
	c := &b.List.checkpoints[n]
	return differences(&b.Now, &c.words) != 0 || c.snapped != 0
}

// An Outcome sums up the corrections of one call.
type Outcome struct {
	changed bool
	longest float64
}

// Count adds an outcome to the statistics.
func (l *List) Count(o *Outcome) {
	if o.changed {
		l.Corrections++
		l.Correction = o.longest
	}
}

// Correct takes in what has changed since the body's checkpoint, and uses that up. It
// reports whether a position changed by more than the limit, which is a jump.
func (b *Body) Correct(o *Outcome) (jumped bool) {
	was := b.checkpoint()
	b.saved = false
	b.Read()
	// A Snap that a replay merely repeats changes nothing.
	if was.snapped != 0 && (b.Now != was.words || b.anyFading()) {
		o.changed = true
		b.jump(was.snapped)
	}
	if b.played == 0 {
		b.placed = 0
	}
	return b.correct(was, b.All&^(was.snapped|b.placed), o)
}

func (b *Body) anyFading() bool {
	for j := range b.Parts {
		if c := b.existingCurve(j); c != nil && !c.fade.Resting(b.List.lastFrame) {
			return true
		}
	}
	return false
}

// correct is Correct for some numbers of a body that has been read.
func (b *Body) correct(was *checkpoint, numbers Mask, o *Outcome) (jumped bool) {
	changed := differences(&b.Now, &was.words) & numbers & b.Corrected
	for j := range b.Parts {
		part := &b.Parts[j]
		if !changed.Meets(part.Numbers) {
			continue
		}
		by := b.difference(part, part.Numbers&changed, &was.words, &b.Now)
		withoutShift := by.Sub(was.shifted)
		if j == 0 && withoutShift.Length() < by.Length() { // the shift was new, and not one that a replay repeated
			by = withoutShift
		}
		o.changed = o.changed || by != curves.Vec{}
		if part.Channel == Translation && b.beyondLimit(by, o) {
			b.List.Snaps++
			b.jump(b.All)
			return true
		}
		if part.Meaning == Quaternion {
			b.correctRotation(&was.words)
		} else {
			b.correctPart(j, changed, &was.words, by)
		}
	}
	return false
}

// beyondLimit notes the correction of a position, and reports whether it is too long to fade.
func (b *Body) beyondLimit(by curves.Vec, o *Outcome) bool {
	length, limit := by.Length(), b.List.CorrectionLimit
	o.longest = max(o.longest, length)
	return limit != 0 && length > limit
}

// correctPart moves part j's endpoints by a correction, and its picture back by as much.
func (b *Body) correctPart(j int, changed Mask, was *Words, by curves.Vec) {
	part := &b.Parts[j]
	var cannotFade Mask
	for k := range (part.Numbers & changed).Each {
		b.carry(k, was[k], b.Now[k])
		finite := curves.Finite(b.Kind.value(b.Now[k]) - b.Kind.value(was[k]))
		if !finite || b.flips(k, was[k], b.Now[k]) {
			cannotFade |= bit(k)
		}
	}
	if b.ownEnd.Meets(part.Numbers) {
		c := b.Curve(j)
		c.end = c.end.Add(by)
	}
	b.fade(j, by.Scale(-1))
	b.jump(cannotFade)
}

// carry moves number k's endpoints along with its true value.
func (b *Body) carry(k int, was, now Word) {
	fromTruth := b.Kind.number(b.start[k], was) - b.Kind.number(was, was)
	b.start[k] = b.Kind.displace(now, fromTruth)
	if line := b.line(k); line != nil {
		line.carry(now)
		line.shown = line.actual()
	}
}

// fade adds to the offset of part j. With no step so far there is no time to fade by.
func (b *Body) fade(j int, offset curves.Vec) {
	if b.List.length == 0 {
		return
	}
	c := b.Curve(j)
	c.fade.Add(offset, b.List.lastFrame)
	c.fading = true
	if b.listCurve(j) {
		c.keepSign(&b.List.Lines[c.lines[0]])
	}
}

func (b *Body) correctRotation(was *Words) {
	before, wasValid := b.rotation(was)
	after, isValid := b.rotation(&b.Now)
	if !wasValid || !isValid {
		b.jump(b.All)
		return
	}
	by := after.Then(before.Inverse()) // about the body's own axes
	if b.start == *was {
		b.start = b.Now
	} else {
		start, _ := b.rotation(&b.start)
		b.setRotation(&b.start, by.Then(start))
	}
	c := b.Curve(0)
	if c.index != 0 {
		start, end, _ := c.endRotations(b.List)
		c.setEndRotations(b.List, by.Then(start), by.Then(end), false)
	}
	for k := range b.Width {
		if line := b.line(k); line != nil {
			line.adopt()
		}
	}
	offset := c.fade.At(b.List.lastFrame)
	newOffset := identity.To(identity.Rotate(offset).Then(by.Inverse()))
	b.fade(0, newOffset.Sub(offset))
}
