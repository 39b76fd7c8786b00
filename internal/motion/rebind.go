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
	// Taken says that From holds another number now, which is left alone even if it
	// happens to equal the value on show.
	Taken bool

	line    int32
	arrived Word    // what To holds
	shown   float64 // what the line had on show
	intact  bool    // and To holds just that
	written bool    // From holds something else
}

// Rebind follows numbers that have moved, all at once, so that they may trade
// places. Memory that is left behind gets its true value back unless it is taken,
// for the game may still use it. A number that arrives with the value on show goes on easing.
func (l *List) Rebind(moves []Move) {
	for i := range moves {
		if moves[i].Copy {
			l.settleCopy(&moves[i])
		}
	}
	for i := range moves {
		l.detach(&moves[i])
	}
	for i := range moves {
		l.vacate(&moves[i])
	}
	for i := range moves {
		if !moves[i].To.IsNil() {
			l.arrive(&moves[i])
		}
	}
	for i := range moves {
		if moves[i].To.IsNil() && moves[i].line >= 0 {
			l.leave(&moves[i])
		}
	}
	for i := range moves {
		if moves[i].written && !moves[i].To.IsNil() {
			l.watchBehind(&moves[i])
		}
	}
}

// watchBehind lists a stopped twin of a line in the memory that it has left. The game has
// written there, but may yet take that back, and the true value is then owed after all.
func (l *List) watchBehind(m *Move) {
	if l.Has(m.From) {
		return
	}
	line := &l.Lines[m.line]
	twin := Line{Slot: Slot{at: line.at, truth: line.truth, shown: m.shown, kind: line.kind}}
	if twin.kind == Blended {
		copied := cellAt(twin.at).clone()
		twin.at = storage.PointerTo(&copied)
	}
	twin.bind(m.From)
	twin.flatten(stopped)
	l.Lines = append(l.Lines, twin)
}

func (l *List) settleCopy(m *Move) {
	if i := l.find(m.From); i >= 0 {
		twin := l.Lines[i].Slot
		twin.bind(m.To)
		if !twin.Overwritten() {
			twin.Restore()
		}
	}
	m.From = storage.Pointer{}
}

func (l *List) detach(m *Move) {
	m.line = l.unlink(m.From)
	if m.To.IsNil() {
		return
	}
	m.arrived = m.Kind.load(m.To)
	if m.line >= 0 {
		line := &l.Lines[m.line]
		line.bind(m.To)
		m.intact = !l.written(line)
		m.shown = line.shown
		line.bind(m.From)
	}
}

// unlink takes the line with an address out of the index, and returns it, or -1.
func (l *List) unlink(at storage.Pointer) int32 {
	i := l.find(at)
	if i >= 0 {
		*l.link(at) = l.index.next[i]
	}
	return i
}

// vacate restores the memory that a line leaves, and clears the way to where it goes.
// A line that is still there is that of a number which has gone.
func (l *List) vacate(m *Move) {
	if m.line < 0 {
		return
	}
	line := &l.Lines[m.line]
	m.written = !m.Taken && l.written(line)
	if !m.Taken && !m.written {
		line.Restore()
	}
	if stale := l.unlink(m.To); stale >= 0 {
		l.Lines[stale].retire()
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
	line.bind(m.To)
	if m.intact {
		line.Show(m.shown)
	} else {
		line.shown = m.shown // so it counts as overwritten, unless the game takes that back
	}
	l.enter(m.line)
}

// leave stops a line whose number is gone. Unless another has moved in, it stays
// to tell that its memory was in use, and so is no copy of anything.
func (l *List) leave(m *Move) {
	line := &l.Lines[m.line]
	if m.Taken || *l.link(line.address()) != 0 {
		line.retire()
		return
	}
	line.flatten(stopped)
	line.flags, line.curve = line.flags&^bent, 0
	l.enter(m.line)
}
