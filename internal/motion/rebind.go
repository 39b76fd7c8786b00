package motion

import "github.com/inbetween/inbetween/internal/storage"

// A Move says that the game now keeps a number at another address. From is nil
// for a number that is new, and To for one that is gone.
type Move struct {
	From, To storage.Pointer
	Kind     Kind
	// Copy says that the number is also still at From, or has another Move from
	// there. To then gets the true value, if it holds the one on show.
	Copy bool

	line    int32
	arrived Word    // what To holds
	shown   float64 // what the line had on show
	intact  bool    // and To holds just that
}

// Rebind follows numbers that have moved, all at once, so that they may trade
// places. Memory that is left behind gets its true value back, for the game may
// still use it. A number that arrives with the value on show goes on easing.
func (l *List) Rebind(moves []Move) {
	for i := range moves {
		if m := &moves[i]; m.Copy {
			l.settleCopy(m)
		}
	}
	for i := range moves {
		l.detach(&moves[i])
	}
	for i := range moves {
		if m := &moves[i]; m.line >= 0 && !l.written(&l.Lines[m.line]) {
			l.Lines[m.line].Restore()
		}
	}
	for i := range moves {
		if m := &moves[i]; !m.To.IsNil() {
			l.arrive(m)
		}
	}
	for i := range moves {
		if m := &moves[i]; m.To.IsNil() && m.line >= 0 {
			l.leave(m.line)
		}
	}
}

func (l *List) settleCopy(m *Move) {
	if i := l.find(m.From); i >= 0 {
		twin := l.Lines[i].Slot
		if twin.bind(m.To); !twin.Overwritten() {
			twin.Restore()
		}
	}
	m.From = storage.Pointer{}
}

func (l *List) detach(m *Move) {
	if m.line = l.find(m.From); m.line >= 0 {
		*l.link(m.From) = l.index.next[m.line]
	}
	if m.To.IsNil() {
		return
	}
	if m.arrived = m.Kind.load(m.To); m.line >= 0 {
		line := &l.Lines[m.line]
		line.bind(m.To)
		m.intact = !l.written(line)
		m.shown = line.shown
		line.bind(m.From)
	}
}

func (l *List) arrive(m *Move) {
	if m.Kind != Blended {
		m.Kind.store(m.To, m.arrived) // in case the line that left here took it for its own
	}
	if m.line < 0 {
		return
	}
	line := &l.Lines[m.line]
	if line.bind(m.To); m.intact {
		line.Show(m.shown)
	} else {
		line.shown = m.shown // so it counts as overwritten, unless the game takes that back
	}
	l.enter(m.line)
}

// leave stops a line whose number is gone. Unless another has moved in, it stays
// to tell that its memory was in use, and so is no copy of anything.
func (l *List) leave(i int32) {
	line := &l.Lines[i]
	if *l.link(line.address()) != 0 {
		line.retire()
		return
	}
	line.flatten(stopped)
	line.flags, line.curve = line.flags&^bent, 0
	l.enter(i)
}
