package tracks

import (
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/storage"
)

// Where a part's state is a component, the passes still work on cells: they
// pull the component before, and push it after. So one set of passes serves
// both kinds of entity, and any difference found is the game's writing.

// State is a part's endpoints. An angle uses X alone.
type State = components.EasingState[dmath.Vec2]

// stateOf returns the state of a part that is at most two numbers wide.
func stateOf(r *row, part *part, cells []cell) (s State) {
	x := &cells[part.first]
	y := &cell{}
	if part.Width > 1 {
		y = &cells[part.first+1]
	}
	if r.hasStart&part.numbers != 0 {
		s.Start, s.HasStart = dmath.Vec2{X: x.start, Y: y.start}, true
	}
	if r.hasEnd&part.numbers != 0 {
		s.End, s.HasEnd = dmath.Vec2{X: x.end, Y: y.end}, true
	}
	return s
}

func loadState(at storage.Pointer, width int) State {
	if width > 1 {
		return *storage.As[State](at)
	}
	s := storage.As[components.EasingState[float64]](at)
	return State{Start: dmath.Vec2{X: s.Start}, End: dmath.Vec2{X: s.End}, HasStart: s.HasStart, HasEnd: s.HasEnd}
}

func storeState(at storage.Pointer, width int, s State) {
	if width > 1 {
		*storage.As[State](at) = s
		return
	}
	*storage.As[components.EasingState[float64]](at) = components.EasingState[float64]{
		Start: s.Start.X, End: s.End.X, HasStart: s.HasStart, HasEnd: s.HasEnd,
	}
}

func sameVec(a, b dmath.Vec2) bool { return same(a.X, b.X) && same(a.Y, b.Y) }

// pull reads member i's state components, and returns the parts that the game has changed.
func (t *Numbers) pull(i int) (rewritten mask) {
	m, p := &t.members[i], t.planOf(i)
	if !p.stateful {
		return 0
	}
	r, cells := &m.state, t.cellsOf(i)
	for j := range t.parts {
		part, column := &t.parts[j], p.parts[j].state
		if !column.Exists() {
			continue
		}
		s, ours := loadState(column.At(int(m.row)), part.Width), stateOf(r, part, cells)
		if s.HasStart == ours.HasStart && s.HasEnd == ours.HasEnd &&
			(!s.HasStart || sameVec(s.Start, ours.Start)) && (!s.HasEnd || sameVec(s.End, ours.End)) {
			continue
		}
		rewritten |= part.numbers
		r.unset(part.numbers)
		if s.HasStart {
			r.hasStart |= part.numbers
		}
		if s.HasEnd {
			r.hasEnd |= part.numbers
		}
		start, end := [...]float64{s.Start.X, s.Start.Y}, [...]float64{s.End.X, s.End.Y}
		for axis := range part.Width {
			cells[part.first+axis].start, cells[part.first+axis].end = start[axis], end[axis]
		}
	}
	return rewritten
}

// push writes member i's state components.
func (t *Numbers) push(i int) {
	m, p := &t.members[i], t.planOf(i)
	if !p.stateful {
		return
	}
	cells := t.cellsOf(i)
	for j := range t.parts {
		if part, column := &t.parts[j], p.parts[j].state; column.Exists() {
			storeState(column.At(int(m.row)), part.Width, stateOf(&m.state, part, cells))
		}
	}
}

// offerState fills a newly added state component, unless the game has.
func (t *Numbers) offerState(i, j int) {
	part, at := &t.parts[j], t.planOf(i).parts[j].state.At(int(t.members[i].row))
	if s := loadState(at, part.Width); !s.HasStart && !s.HasEnd && t.set.phase != restored {
		storeState(at, part.Width, stateOf(t.rowOf(i), part, t.cellsOf(i)))
	}
}
