package tracks

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// Where a part's state is a component, the plugin still works on records and
// lines. It reads the component before and writes it after, and keeps a copy of
// what it wrote, so any difference that it finds is the game's writing.

// State is a part's endpoints. An angle uses X alone.
type State = components.EasingState[dmath.Vec2]

type angleState = components.EasingState[float64]

// A StateColumn is the state component of one part.
type StateColumn struct {
	storage.Column
	j    int
	part motion.Part
}

func (c *StateColumn) load(at storage.Pointer) State {
	if c.part.Width > 1 {
		return *storage.As[State](at)
	}
	s := storage.As[angleState](at)
	return State{Start: dmath.Vec2{X: s.Start}, End: dmath.Vec2{X: s.End}, HasStart: s.HasStart, HasEnd: s.HasEnd}
}

// holds compares bits, so that a NaN does not look like a write.
func (c *StateColumn) holds(at storage.Pointer, want *State) bool {
	differ := func(a, b float64) uint64 { return math.Float64bits(a) ^ math.Float64bits(b) }
	if c.part.Width == 1 {
		s := storage.As[angleState](at)
		return s.HasStart == want.HasStart && s.HasEnd == want.HasEnd && differ(s.Start, want.Start.X)|differ(s.End, want.End.X) == 0
	}
	s := storage.As[State](at)
	return s.HasStart == want.HasStart && s.HasEnd == want.HasEnd &&
		differ(s.Start.X, want.Start.X)|differ(s.Start.Y, want.Start.Y)|differ(s.End.X, want.End.X)|differ(s.End.Y, want.End.Y) == 0
}

func (c *StateColumn) store(at storage.Pointer, s *State) {
	if c.part.Width == 1 {
		to := storage.As[angleState](at)
		to.Start, to.End, to.HasStart, to.HasEnd = s.Start.X, s.End.X, s.HasStart, s.HasEnd
		return
	}
	to := storage.As[State](at)
	to.Start, to.End, to.HasStart, to.HasEnd = s.Start, s.End, s.HasStart, s.HasEnd
}

func fillState(s *State, e *motion.Endpoints, part *motion.Part) {
	k := part.First
	s.Start, s.End, s.HasStart, s.HasEnd = dmath.Vec2{X: e.Start[k]}, dmath.Vec2{X: e.End[k]}, e.HasStart.Has(k), e.HasEnd.Has(k)
	if part.Width > 1 {
		s.Start.Y, s.End.Y = e.Start[k+1], e.End[k+1]
	}
}

// stateCopies returns what the plugin has left in the state components in this step.
func (b *Body) stateCopies() *copies {
	c := b.copies()
	if c.step != b.List.Step() {
		c.step, c.synced = b.List.Step(), 0
	}
	return c
}

// StatesWritten reports whether the game has written a state component, or added one.
func (b *Body) StatesWritten() bool {
	kept := b.stateCopies()
	for i := range b.Table.States {
		if c := &b.Table.States[i]; kept.synced&c.part.Numbers == 0 || !c.holds(b.In(&c.Column), &kept.states[c.j]) {
			return true
		}
	}
	return false
}

// written returns a state component, if it holds what the game has written. One that was added empty does not.
func (b *Body) written(c *StateColumn) (s State, written bool) {
	kept, at := b.stateCopies(), b.In(&c.Column)
	if s = c.load(at); kept.synced&c.part.Numbers == 0 {
		return s, s.HasStart || s.HasEnd
	}
	return s, !c.holds(at, &kept.states[c.j])
}

// readStates honours what the game has written into state components.
func (b *Body) readStates() {
	for i := range b.Table.States {
		c := &b.Table.States[i]
		if s, written := b.written(c); written {
			b.SetEndpoints(c.j, curves.Vec{X: s.Start.X, Y: s.Start.Y}, curves.Vec{X: s.End.X, Y: s.End.Y}, s.HasStart, s.HasEnd)
		}
	}
}

// WriteStates fills the state components.
func (b *Body) WriteStates() {
	var e motion.Endpoints
	b.Endpoints(&e)
	b.storeStates(&e)
}

// ClearStates unsets the state components.
func (b *Body) ClearStates() { b.storeStates(&motion.Endpoints{}) }

func (b *Body) storeStates(e *motion.Endpoints) {
	kept := b.stateCopies()
	kept.synced = 0
	for i := range b.Table.States {
		c := &b.Table.States[i]
		fillState(&kept.states[c.j], e, &c.part)
		c.store(b.In(&c.Column), &kept.states[c.j])
		kept.synced |= c.part.Numbers
	}
}

// State returns the body's endpoints, with what the game has written into state
// components since the plugin last read them.
func (b *Body) State() (e motion.Endpoints) {
	b.Endpoints(&e)
	for i := range b.Table.States {
		c := &b.Table.States[i]
		s, written := b.written(c)
		if !written {
			continue
		}
		copy(e.Start[c.part.First:], []float64{s.Start.X, s.Start.Y}[:c.part.Width])
		copy(e.End[c.part.First:], []float64{s.End.X, s.End.Y}[:c.part.Width])
		if e.HasStart &^= c.part.Numbers; s.HasStart {
			e.HasStart |= c.part.Numbers
		}
		if e.HasEnd &^= c.part.Numbers; s.HasEnd {
			e.HasEnd |= c.part.Numbers
		}
	}
	return e
}
