package motion

// An adjustment is a line whose picture a nudge or the game's own curve has changed
// in this frame. Reconcile takes the picture down, and Draw alone could not put it back.
type adjustment struct {
	index int32
	// As of SaveAdjustments: what the line showed, and what Draw would have shown.
	shown, drawn float64
	state        state
}

func (l *List) adjust(i int32) {
	if line := &l.Lines[i]; line.flags&adjusted == 0 {
		line.flags |= adjusted
		l.adjusted = append(l.adjusted, adjustment{index: i})
	}
}

// ForgetAdjustments follows the undoing of nudges and of the game's own curves.
func (l *List) ForgetAdjustments() {
	for _, r := range l.adjusted {
		l.Lines[r.index].flags &^= adjusted
	}
	l.adjusted = l.adjusted[:0]
}

// DropBorrowed drops the lines that only nudges have listed, which would pile up
// while no step comes. The nudges must have been undone and forgotten.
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

// SaveAdjustments notes what nudges and the game's own curves have drawn.
func (l *List) SaveAdjustments() {
	for i, r := range l.adjusted {
		line := &l.Lines[r.index]
		l.adjusted[i] = adjustment{r.index, line.shown, l.valueOf(line), line.state}
	}
}

// RepeatAdjustments draws them again, except on lines that have been stopped since.
func (l *List) RepeatAdjustments() {
	for _, r := range l.adjusted {
		if line := &l.Lines[r.index]; line.state == r.state && line.state != retired {
			line.Show(r.shown + (l.valueOf(line) - r.drawn))
		}
	}
}
