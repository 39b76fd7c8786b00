package tracks

import (
	"github.com/yohamta/donburi"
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
	j, width int // of the part
}

func (c *StateColumn) load(at storage.Pointer) State {
	if c.width > 1 {
		return *storage.As[State](at)
	}
	s := storage.As[angleState](at)
	return State{Start: dmath.Vec2{X: s.Start}, End: dmath.Vec2{X: s.End}, HasStart: s.HasStart, HasEnd: s.HasEnd}
}

// fillState sets a state from the endpoints of a part that is at most two numbers wide.
func fillState(s *State, e *motion.Endpoints) {
	s.Start.X, s.Start.Y, s.End.X, s.End.Y, s.HasStart, s.HasEnd = e.Start[0], e.Start[1], e.End[0], e.End[1], e.HasStart, e.HasEnd
}

// store writes a state component, and the plugin's copy of it.
func (c *StateColumn) store(at storage.Pointer, kept *copies, e *motion.Endpoints) {
	if fillState(&kept.states[c.j], e); c.width > 1 {
		fillState(storage.As[State](at), e)
		return
	}
	s := storage.As[angleState](at)
	s.Start, s.End, s.HasStart, s.HasEnd = e.Start[0], e.End[0], e.HasStart, e.HasEnd
}

// holds and holdsAngle compare a state component with its copy. They go by bits, so that a NaN is no write.
func holds(s, want *State) bool {
	return storage.SameWords(&s.Start, &want.Start) && storage.SameWords(&s.End, &want.End) && s.HasStart == want.HasStart && s.HasEnd == want.HasEnd
}

func holdsAngle(s *angleState, want *State) bool {
	return storage.SameWord(&s.Start, &want.Start.X) && storage.SameWord(&s.End, &want.End.X) && s.HasStart == want.HasStart && s.HasEnd == want.HasEnd
}

// copied returns the parts of which the plugin has a copy from this step.
func (c *copies) copied(l *motion.List) motion.Mask {
	if c.step != l.Step() {
		return 0
	}
	return c.withState
}

// NextWritten returns the first row, from the given one on, whose entity has a
// state component that the game has written or added; or else the number of rows.
func (t *Table) NextWritten(row int) int {
	for entities, list := t.Entities(), t.track.set.List; row < len(entities); row++ {
		kept := t.track.copies.get(entities[row])
		if kept == nil || kept.entity != entities[row] || kept.copied(list) != t.withState {
			return row
		}
		for i := range t.States {
			c := &t.States[i]
			if at, want := c.At(row), &kept.states[c.j]; c.width > 1 && !holds(storage.As[State](at), want) || c.width == 1 && !holdsAngle(storage.As[angleState](at), want) {
				return row
			}
		}
	}
	return row
}

// ClearStates unsets the state components of the entity in a row.
func (t *Table) ClearStates(row int, e donburi.Entity) {
	kept := t.track.copiesOf(e)
	kept.states, kept.step, kept.withState = [motion.MaxParts]State{}, t.track.set.List.Step(), t.withState
	for i := range t.States {
		if c := &t.States[i]; c.width > 1 {
			*storage.As[State](c.At(row)) = State{}
		} else {
			*storage.As[angleState](c.At(row)) = angleState{}
		}
	}
}

// WriteStates fills the state components.
func (b *Body) WriteStates() {
	var e motion.Endpoints
	kept := b.copies()
	kept.step, kept.withState = b.List.Step(), b.Table.withState
	for i := range b.Table.States {
		c := &b.Table.States[i]
		b.Endpoints(c.j, &e)
		c.store(b.In(&c.Column), kept, &e)
	}
}

// written returns a state component, if it holds what the game has written. One that was added empty does not.
func (b *Body) written(c *StateColumn) (s State, written bool) {
	kept, at := b.copies(), b.In(&c.Column)
	if s = c.load(at); kept.copied(b.List)&b.Parts[c.j].Numbers == 0 {
		return s, s.HasStart || s.HasEnd
	}
	return s, !holds(&s, &kept.states[c.j])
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

// State returns the endpoints of part j, or what the game has written into its
// state component since the plugin last read that.
func (b *Body) State(j int) (e motion.Endpoints) {
	for i := range b.Table.States {
		if s, written := b.written(&b.Table.States[i]); written && b.Table.States[i].j == j {
			e.Start[0], e.Start[1], e.End[0], e.End[1], e.HasStart, e.HasEnd = s.Start.X, s.Start.Y, s.End.X, s.End.Y, s.HasStart, s.HasEnd
			return e
		}
	}
	b.Endpoints(j, &e)
	return e
}
