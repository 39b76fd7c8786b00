package motion

import "github.com/inbetween/inbetween/internal/curves"

// This file lets the game change the picture and not the simulation: by a nudge,
// or by a custom curve, which is a system of its own in the Ease set.

// Nudge adds to the picture of the body's first part, until that is next drawn or restored.
func (b *Body) Nudge(by curves.Vec, visited *Visited) {
	if b.List.Simulating() {
		return
	}
	for k := range b.Parts[0].Numbers.Each {
		d := by.At(k)
		if d == 0 || !curves.Finite(d) || !visited.first(b.At[k]) {
			continue
		}
		i := b.borrowLine(k)
		line := &b.List.Lines[i]
		if !b.Kind.Whole() {
			line.keep() // as rounded, which is what the game has read
		}
		line.Show(line.shown + d)
		b.List.noteAdjusted(i)
		if b.List.Nudged != nil {
			b.List.Nudged()
		}
	}
}

// DropBorrowed drops the lines that only nudges have listed, which would pile up
// while no step comes. The nudges have been undone and forgotten by then.
func (l *List) DropBorrowed() {
	for i := len(l.index.next) - 1; i >= l.lasting; i-- {
		if line := &l.Lines[i]; line.state != retired {
			*l.link(line.address()) = l.index.next[i]
		}
		l.index.next = l.index.next[:i]
	}
	clear(l.Lines[l.lasting:])
	l.Lines = l.Lines[:l.lasting]
}

// BeginCustomCurve leaves the body's Custom numbers at their true values, for the game to draw.
func (b *Body) BeginCustomCurve() {
	for k := range b.Custom.Each {
		i := b.listLine(k)
		line := &b.List.Lines[i]
		line.Restore()
		line.flags |= custom
		if b.optedOut.Has(k) {
			line.flags |= overruled
		}
		b.List.custom = append(b.List.custom, i)
	}
}

// InCustomCurves reports whether any number has been left for the game to draw.
func (l *List) InCustomCurves() bool { return len(l.custom) > 0 }

// EndCustomCurves keeps what the game drew as the picture, so that it is no outside write.
func (l *List) EndCustomCurves() {
	for _, i := range l.custom {
		line := &l.Lines[i]
		if line.has(custom) && line.state != retired {
			l.keepCustom(line)
			l.noteAdjusted(i)
		}
		line.flags &^= custom | overruled
	}
	l.custom = l.custom[:0]
}

// keepCustom adds any correction to what the game drew. Where the picture is at
// rest, or a marker opts out, the true value is drawn after all.
func (l *List) keepCustom(line *Line) {
	line.keep()
	atRest := !l.Showing || l.Frame.Resting || l.Frame.Exact
	if atRest || line.has(overruled) {
		line.Restore()
		return
	}
	c := l.curveOf(line)
	if c != nil && c.part.Meaning != Quaternion && !c.fade.Resting(l.Frame.now) {
		line.Show(line.shown + c.fade.At(l.Frame.now).At(int(line.axis)))
	}
}

// An adjustment is a line whose picture the game has changed in this frame. Whatever
// takes the picture down for a moment needs it, for Draw alone could not put that back.
type adjustment struct {
	index int32
	// As of SaveAdjustments: what the line showed, and what Draw would have shown.
	shown, drawn float64
	state        state
}

func (l *List) noteAdjusted(i int32) {
	line := &l.Lines[i]
	if !line.has(adjusted) {
		line.flags |= adjusted
		l.adjusted = append(l.adjusted, adjustment{index: i})
	}
}

// ForgetAdjustments follows the undoing of nudges and custom curves.
func (l *List) ForgetAdjustments() {
	for _, a := range l.adjusted {
		l.Lines[a.index].flags &^= adjusted
	}
	l.adjusted = l.adjusted[:0]
}

// SaveAdjustments notes what nudges and custom curves have drawn.
func (l *List) SaveAdjustments() {
	for i, a := range l.adjusted {
		line := &l.Lines[a.index]
		l.adjusted[i] = adjustment{a.index, line.shown, l.valueOf(line), line.state}
	}
}

// RepeatAdjustments draws them again, except on lines that have been stopped since.
func (l *List) RepeatAdjustments() {
	for _, a := range l.adjusted {
		line := &l.Lines[a.index]
		if line.state == a.state && line.state != retired {
			line.Show(a.shown + (l.valueOf(line) - a.drawn))
		}
	}
}
