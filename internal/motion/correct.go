package motion

import "github.com/inbetween/inbetween/internal/curves"

// This file draws what Reconcile changed as an offset that fades. A correction
// moves a body's endpoints along with its true value, so it is no motion.

// Saved is a body as it was before a Reconcile, and what was asked of it during one.
type Saved struct {
	words   Words
	snapped Mask
	shifted curves.Vec
}

// Save notes the true values of a body that has been read.
func (b *Body) Save(s *Saved) {
	s.words, s.snapped, s.shifted = b.Now, 0, curves.Vec{}
}

// Changed reports whether Correct has anything to do for a body that has been read.
func (b *Body) Changed() bool { return b.Now != b.Saved.words || b.Saved.snapped != 0 }

// An Outcome sums up the corrections of one call.
type Outcome struct {
	changed bool
	longest float64
}

// Count adds an outcome to the statistics.
func (l *List) Count(o *Outcome) {
	if o.changed {
		l.Corrections, l.Correction = l.Corrections+1, o.longest
	}
}

// Correct takes in what has changed since the body was saved. It reports whether
// a position changed by more than the limit, which is a jump.
func (b *Body) Correct(o *Outcome) (jumped bool) {
	s := b.Saved
	// A Snap that a replay merely repeats changes nothing.
	if s.snapped != 0 && (b.words() != s.words || b.anyFading()) {
		o.changed = true
		b.jump(s.snapped)
	}
	if b.played == 0 {
		b.placed = 0
	}
	return b.correct(s, b.All&^s.snapped&^b.placed, o)
}

func (b *Body) anyFading() bool {
	for j := range b.Parts {
		if c := b.existingCurve(j); c != nil && !c.fade.Resting(b.List.lastFrame) {
			return true
		}
	}
	return false
}

func (b *Body) correct(s *Saved, numbers Mask, o *Outcome) (jumped bool) {
	now := b.words()
	var changed Mask
	for k := range (numbers & b.Corrected).Each {
		if now[k] != s.words[k] {
			changed |= bit(k)
		}
	}
	for j := 0; changed != 0 && j < len(b.Parts); j++ {
		part := &b.Parts[j]
		if part.Numbers&changed == 0 {
			continue
		}
		by := b.difference(part, part.Numbers&changed, &s.words, &now)
		if rest := by.Sub(s.shifted); j == 0 && rest.Length() < by.Length() {
			by = rest // the shift was new, and not one that a replay repeated
		}
		o.changed = o.changed || by != curves.Vec{}
		if part.Channel == Translation {
			o.longest = max(o.longest, by.Length())
			if limit := b.List.CorrectionLimit; limit != 0 && by.Length() > limit {
				b.List.Snaps++
				b.jump(b.All)
				return true
			}
		}
		if part.Meaning == Quaternion {
			b.correctRotation(&s.words, &now)
			continue
		}
		var broken Mask
		for k := range (part.Numbers & changed).Each {
			b.carry(k, s.words[k], now[k])
			if !curves.Finite(b.Kind.value(now[k])-b.Kind.value(s.words[k])) || b.flips(k, s.words[k], now[k]) {
				broken |= bit(k)
			}
		}
		if b.ownEnd&part.Numbers != 0 {
			b.Curve(j).end = b.Curve(j).end.Add(by)
		}
		b.fade(j, by.Scale(-1))
		b.jump(broken)
	}
	return false
}

// carry moves number k's endpoints along with its true value.
func (b *Body) carry(k int, was, now Word) {
	b.start[k] = b.Kind.displace(now, b.Kind.number(b.start[k], was)-b.Kind.number(was, was))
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

func (b *Body) correctRotation(was, now *Words) {
	before, wasValid := b.rotation(was)
	after, isValid := b.rotation(now)
	if !wasValid || !isValid {
		b.jump(b.All)
		return
	}
	by := after.Then(before.Inverse()) // about the body's own axes
	start, _ := b.rotation(&b.start)
	if b.start == *was {
		b.start = *now
	} else {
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
	b.fade(0, identity.To(identity.Rotate(offset).Then(by.Inverse())).Sub(offset))
}

// A Picture is all that a body needs to carry on from where another is drawn.
type Picture struct {
	Saved
	record Record
	curves [MaxParts]*Curve
	lines  [MaxNumbers]Line
	listed Mask
}

// Picture returns a copy of a saved body's motion, from before the Reconcile.
func (b *Body) Picture() *Picture {
	p := &Picture{Saved: Saved{words: b.Saved.words}, record: *b.Record}
	for k := range b.Width {
		if line := b.line(k); line != nil {
			p.lines[k], p.listed = *line, p.listed|bit(k)
		}
	}
	for j := range b.Parts {
		if c := b.existingCurve(j); c != nil {
			p.curves[j] = c.clone()
		}
	}
	return p
}

func (c *Curve) clone() *Curve {
	twin := *c
	if c.rotation != nil {
		rotation := *c.rotation
		twin.rotation = &rotation
	}
	return &twin
}

// TakeOver makes the body the one in the picture, as it was then. What now sets
// the two apart is left for Correct. The body's memory must hold true values.
// It reports false for a blended value, which cannot carry an offset.
func (b *Body) TakeOver(p *Picture) bool {
	if b.Kind == Blended {
		return false
	}
	if b.Saved != nil {
		p.snapped, p.shifted = b.Saved.snapped, b.Saved.shifted
	}
	b.Saved = &p.Saved
	b.jump(b.All)
	more := b.extras()
	*b.Record = p.record
	b.more, b.successor, b.placed = more, true, 0
	for k := range (p.listed & b.Corrected).Each {
		i := b.listLine(k)
		line, was := &b.List.Lines[i], &p.lines[k]
		now := line.truth
		line.truth, line.start, line.end, line.state = was.truth, was.start, was.end, was.state
		line.curve, line.flags = 0, line.flags&(follows|adjusted)|was.flags&endsApart
		if b.Parts[0].Meaning == Quaternion {
			line.adopt()
		} else {
			line.carry(now)
		}
		line.shown = line.actual()
	}
	for j := range b.Parts {
		if more.curves[j] = nil; p.curves[j] == nil || b.Parts[j].Numbers&b.Corrected == 0 {
			continue
		}
		if more.curves[j] = p.curves[j]; p.curves[j].index != 0 {
			p.curves[j].index = 0
			b.listCurve(j)
			for k := range (b.Parts[j].Numbers & p.listed).Each {
				b.List.Lines[p.curves[j].lines[k-b.Parts[j].First]].flags |= p.lines[k].flags & bent
			}
		}
	}
	b.stop(b.All &^ b.Corrected)
	b.stopFading(b.All &^ b.Corrected)
	return true
}
