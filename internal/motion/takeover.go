package motion

import "github.com/inbetween/inbetween/internal/curves"

// This file lets one body carry on from where another was drawn before a correction.

// A Picture is a copy of a body's motion.
type Picture struct {
	words  Words
	record Record
	curves [MaxParts]*Curve
	lines  [MaxNumbers]Line
	listed Mask
}

// Picture returns the motion of the body that was saved as checkpoint n. Each picture can be taken over once.
func (l *List) Picture(n int) *Picture {
	c := &l.checkpoints[n]
	if c.picture != nil {
		return c.picture.clone()
	}
	b := Body{At: c.at, Style: c.style, List: l}
	b.Bind(c.record)
	p := Picture{words: c.words, record: *c.record}
	for k := range b.Width {
		if line := b.line(k); line != nil {
			p.lines[k] = *line
			p.listed |= bit(k)
		}
	}
	for j := range b.Parts {
		p.curves[j] = b.existingCurve(j)
	}
	return p.clone()
}

// KeepPicture lets Picture go on answering for a body whose record is about to be given to another.
func (l *List) KeepPicture(r *Record) {
	n, found := l.CheckpointOf(r)
	if !found {
		return
	}
	c := &l.checkpoints[n]
	if r.saved && c.picture == nil {
		c.picture = l.Picture(n)
	}
	c.snapped, c.shifted = 0, curves.Vec{}
}

func (p *Picture) clone() *Picture {
	twin := *p
	for j, c := range p.curves {
		if c != nil {
			twin.curves[j] = c.clone()
		}
	}
	return &twin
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
// the two apart is left for Correct. It reports false for a blended value, which
// cannot carry an offset.
func (b *Body) TakeOver(p *Picture) bool {
	b.checkpoint().words = p.words
	b.saved = false // its own past no longer counts
	if b.Kind == Blended {
		return false
	}
	b.jump(b.All)
	b.start, b.first, b.marks = p.record.start, p.record.first, p.record.marks
	b.successor, b.placed = true, 0
	for k := range (p.listed & b.Corrected).Each {
		b.takeOverLine(k, &p.lines[k])
	}
	for j := range b.Parts {
		b.takeOverCurve(j, p)
	}
	b.stop(b.All &^ b.Corrected)
	b.stopFading(b.All &^ b.Corrected)
	return true
}

func (b *Body) takeOverLine(k int, old *Line) {
	i := b.listLine(k)
	line := &b.List.Lines[i]
	truth := line.truth
	line.truth, line.state = old.truth, old.state
	line.start, line.end = old.start, old.end
	line.curve = 0
	line.flags &= follows | adjusted
	line.flags |= old.flags & endsApart
	if b.Parts[0].Meaning == Quaternion {
		line.adopt()
	} else {
		line.carry(truth)
	}
	line.shown = line.actual()
}

func (b *Body) takeOverCurve(j int, p *Picture) {
	part, c := &b.Parts[j], p.curves[j]
	if !b.Corrected.Meets(part.Numbers) {
		c = nil
	}
	b.extras().curves[j] = c
	if c == nil || c.index == 0 {
		return
	}
	c.index = 0
	b.listCurve(j)
	for k := range (part.Numbers & p.listed).Each {
		line := &b.List.Lines[c.lines[k-part.First]]
		line.flags |= p.lines[k].flags & bent
	}
}
