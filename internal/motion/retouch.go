package motion

// A retouch is a line whose picture a nudge or the game's own curve has changed
// in this frame. Reconcile takes the picture down, and Draw alone could not put it back.
type retouch struct {
	index int32
	// As of SaveRetouches: what the line showed, and what Draw would have shown.
	shown, drawn float64
	state        state
}

func (l *List) retouch(i int32) {
	if line := &l.Lines[i]; line.flags&retouched == 0 {
		line.flags |= retouched
		l.retouched = append(l.retouched, retouch{index: i})
	}
}

// ForgetRetouches follows the undoing of nudges and of the game's own curves.
func (l *List) ForgetRetouches() {
	for _, r := range l.retouched {
		l.Lines[r.index].flags &^= retouched
	}
	l.retouched = l.retouched[:0]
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

// SaveRetouches notes what nudges and the game's own curves have drawn.
func (l *List) SaveRetouches() {
	for i, r := range l.retouched {
		line := &l.Lines[r.index]
		l.retouched[i] = retouch{r.index, line.shown, l.valueOf(line), line.state}
	}
}

// RepeatRetouches draws them again, except on lines that have been stopped since.
func (l *List) RepeatRetouches() {
	for _, r := range l.retouched {
		if line := &l.Lines[r.index]; line.state == r.state && line.state != retired {
			line.Show(r.shown + (l.valueOf(line) - r.drawn))
		}
	}
}
