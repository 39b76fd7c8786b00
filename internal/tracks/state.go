package tracks

import (
	"slices"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/storage"
)

// Where a part's state is a component, the passes still work on cells: they
// pull the component before, and push it after. So one set of passes serves
// both kinds of entity, and any difference found is the game's writing.

// State is a part's endpoints. An angle uses X alone.
type State = components.EasingState[dmath.Vec2]

type angleState = components.EasingState[float64]

// A boundState is a part, and the column of its state component.
type boundState struct {
	part
	column storage.Column
}

// stateOf returns the state of a part that is at most two numbers wide. An
// endpoint that is unset reads as zero.
func stateOf(r *row, part *part, cells cellRow) (s State) {
	x, y := cells.of(part.first), &cell{}
	if part.Width > 1 {
		y = cells.of(part.first + 1)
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
	s := storage.As[angleState](at)
	return State{Start: dmath.Vec2{X: s.Start}, End: dmath.Vec2{X: s.End}, HasStart: s.HasStart, HasEnd: s.HasEnd}
}

// pull reads member i's state components, and returns the parts that the game has changed.
func (t *Numbers) pull(i int) (rewritten mask) {
	t.spellOut(i)
	r, cells := t.rowOf(i), t.cellsOf(i)
	states := t.planOf(i).states
	for j := range states {
		b := &states[j]
		if !t.nextRun([]int32{int32(i)}).differs(b) {
			continue
		}
		rewritten |= b.numbers
		s := loadState(b.column.At(int(t.members[i].row)), b.Width)
		if r.unset(b.numbers); s.HasStart {
			r.hasStart |= b.numbers
		}
		if s.HasEnd {
			r.hasEnd |= b.numbers
		}
		start, end := [...]float64{s.Start.X, s.Start.Y}, [...]float64{s.End.X, s.End.Y}
		for axis := range b.Width {
			cells.of(b.first+axis).start, cells.of(b.first+axis).end = start[axis], end[axis]
		}
	}
	return rewritten
}

// push writes member i's state components.
func (t *Numbers) push(i int) { t.pushBlock([]int32{int32(i)}) }

func (t *Numbers) pushBlock(block []int32) {
	for t.hasStates && len(block) > 0 {
		run := t.nextRun(block)
		for j := range run.states {
			run.write(&run.states[j])
		}
		block = block[len(run.spots):]
	}
}

func (t *Numbers) pullBlock(block []int32) {
	if t.anyRewritten(block) {
		for _, i := range block {
			t.pull(int(i))
		}
	}
}

// anyRewritten reports whether the game has changed a state component in block.
func (t *Numbers) anyRewritten(block []int32) bool {
	for t.hasStates && len(block) > 0 {
		run := t.nextRun(block)
		for j := range run.states {
			if run.differs(&run.states[j]) {
				return true
			}
		}
		block = block[len(run.spots):]
	}
	return false
}

// checkStates leaves to the general code each member in block that has a state
// component which the game has changed, or which must now show a write to a
// still number.
func (t *Numbers) checkStates(block []int32) {
	if !t.anyRewritten(block) && !t.anyStillWritten(block) {
		return
	}
	for n, i := range block {
		if one := block[n : n+1]; t.planOf(int(i)).stateful() && (t.anyRewritten(one) || t.anyStillWritten(one)) {
			t.spellOut(int(i))
		}
	}
}

// offerStates fills the state components that member i has just gained, unless the game has.
func (t *Numbers) offerStates(i int, from *plan) {
	states := t.planOf(i).states
	for j, b := range states {
		had := slices.ContainsFunc(from.states, func(old boundState) bool { return old.part == b.part })
		if s := loadState(b.column.At(int(t.members[i].row)), b.Width); !had && !s.HasStart && !s.HasEnd && t.set.phase != restored {
			t.nextRun([]int32{int32(i)}).write(&states[j])
		}
	}
}
