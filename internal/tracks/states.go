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

// A stateCopy is what the plugin last wrote into an entity's state components.
type stateCopy struct {
	entity donburi.Entity
	step   uint32      // in or after which it did
	parts  motion.Mask // those that had a state component then
	states [motion.MaxParts]State
}

// copied returns the parts of which the plugin has a copy from this step.
func (c *stateCopy) copied(e donburi.Entity, step uint32) motion.Mask {
	if c == nil || c.entity != e || c.step != step {
		return 0
	}
	return c.parts
}

// newCopy returns the copy of e's states, to be filled.
func (t *Table) newCopy(e donburi.Entity) *stateCopy {
	c := t.Track.states.at(e)
	c.entity, c.step, c.parts = e, t.set.List.Step(), t.withState
	return c
}

// A StateColumn is the state component of one part.
type StateColumn struct {
	storage.Column
	part    int
	isAngle bool
}

// bindState finds the state component of part j, if the archetype has it.
func (t *Table) bindState(j int) {
	part := &t.Track.Shape.Parts[j]
	component, exists := t.set.Components.States[part.Meaning]
	if exists && t.Has(component) {
		column := storage.ColumnOf(t.set.World, t.index, component)
		t.States = append(t.States, StateColumn{column, j, part.Meaning == motion.Angle})
		t.withState |= part.Numbers
	}
}

func (c *StateColumn) load(at storage.Pointer) State {
	if !c.isAngle {
		return *storage.As[State](at)
	}
	s := storage.As[angleState](at)
	return State{Start: dmath.Vec2{X: s.Start}, End: dmath.Vec2{X: s.End}, HasStart: s.HasStart, HasEnd: s.HasEnd}
}

// store writes a state component, and the plugin's copy of it.
func (c *StateColumn) store(at storage.Pointer, kept *stateCopy, e *motion.Endpoints) {
	fillState(&kept.states[c.part], e)
	if !c.isAngle {
		fillState(storage.As[State](at), e)
		return
	}
	s := storage.As[angleState](at)
	s.Start, s.End = e.Start[0], e.End[0]
	s.HasStart, s.HasEnd = e.HasStart, e.HasEnd
}

// fillState sets a state from the endpoints of a part that is at most two numbers wide.
func fillState(s *State, e *motion.Endpoints) {
	s.Start.X, s.Start.Y = e.Start[0], e.Start[1]
	s.End.X, s.End.Y = e.End[0], e.End[1]
	s.HasStart, s.HasEnd = e.HasStart, e.HasEnd
}

// sameState compares a state component with its copy. It goes by bits, so that a NaN is no write.
func sameState(s, kept *State) bool {
	sameEnds := storage.SameWords(&s.Start, &kept.Start) && storage.SameWords(&s.End, &kept.End)
	return sameEnds && s.HasStart == kept.HasStart && s.HasEnd == kept.HasEnd
}

func sameAngleState(s *angleState, kept *State) bool {
	sameEnds := storage.SameWord(&s.Start, &kept.Start.X) && storage.SameWord(&s.End, &kept.End.X)
	return sameEnds && s.HasStart == kept.HasStart && s.HasEnd == kept.HasEnd
}

// WrittenStates yields each entity that has a state component which the game has written or added.
func (t *Table) WrittenStates(yield func(Location) bool) {
	for i := t.nextWritten(0); i >= 0; i = t.nextWritten(i + 1) {
		if !yield(t.Location(i, t.Entities()[i])) {
			return
		}
	}
}

// nextWritten returns the first such row from i on, or -1.
func (t *Table) nextWritten(i int) int {
	entities, columns, step := t.Entities(), t.States, t.set.List.Step()
	for ; i < len(entities); i++ {
		kept := t.Track.states.get(entities[i])
		if kept.copied(entities[i], step) != t.withState {
			return i
		}
		for n := range columns {
			c := &columns[n]
			at, want := c.At(i), &kept.states[c.part]
			if c.isAngle && !sameAngleState(storage.As[angleState](at), want) {
				return i
			}
			if !c.isAngle && !sameState(storage.As[State](at), want) {
				return i
			}
		}
	}
	return -1
}

// ClearStates unsets the state components of the table's entities.
func (t *Table) ClearStates() {
	for i, e := range t.Entities() {
		t.newCopy(e).states = [motion.MaxParts]State{}
		for n := range t.States {
			if c := &t.States[n]; c.isAngle {
				*storage.As[angleState](c.At(i)) = angleState{}
			} else {
				*storage.As[State](c.At(i)) = State{}
			}
		}
	}
}

// WriteStates fills the row's state components.
func (r *Row) WriteStates() {
	var e motion.Endpoints
	kept := r.Table.newCopy(r.Entity)
	for n := range r.Table.States {
		c := &r.Table.States[n]
		r.Endpoints(c.part, &e)
		c.store(r.In(&c.Column), kept, &e)
	}
}

// written returns a state component, if it holds what the game has written. One that was added empty does not.
func (r *Row) written(c *StateColumn) (s State, written bool) {
	kept := r.Table.Track.states.get(r.Entity)
	s = c.load(r.In(&c.Column))
	if kept.copied(r.Entity, r.List.Step()).Meets(r.Parts[c.part].Numbers) {
		return s, !sameState(&s, &kept.states[c.part])
	}
	return s, s.HasStart || s.HasEnd
}

// readStates honours what the game has written into the row's state components.
func (r *Row) readStates() {
	for n := range r.Table.States {
		c := &r.Table.States[n]
		if s, written := r.written(c); written {
			start, end := curves.Vec{X: s.Start.X, Y: s.Start.Y}, curves.Vec{X: s.End.X, Y: s.End.Y}
			r.SetEndpoints(c.part, start, end, s.HasStart, s.HasEnd)
		}
	}
}

// State returns the endpoints of part j, or what the game has written into its
// state component since the plugin last read that.
func (r *Row) State(j int) (e motion.Endpoints) {
	for n := range r.Table.States {
		c := &r.Table.States[n]
		if s, written := r.written(c); written && c.part == j {
			return motion.Endpoints{
				Start: [4]float64{s.Start.X, s.Start.Y}, End: [4]float64{s.End.X, s.End.Y},
				HasStart: s.HasStart, HasEnd: s.HasEnd,
			}
		}
	}
	r.Endpoints(j, &e)
	return e
}
