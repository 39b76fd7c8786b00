package tracks

import (
	"math"

	"github.com/inbetween/inbetween/internal/storage"
)

// This file finds, reads and writes the numbers in the game's memory.

// address returns where number k of member i is, as of the last locate.
func (t *Numbers) address(i int, r *row, k int) storage.Pointer {
	if t.shape.Inline {
		return r.base.Add(uintptr(k) * storage.SizeOf[float64]())
	}
	return t.addresses[i][k]
}

func (t *Numbers) load(at storage.Pointer) float64 {
	if t.shape.Narrow {
		return float64(*storage.As[float32](at))
	}
	return *storage.As[float64](at)
}

// store writes v, and returns it as stored.
func (t *Numbers) store(at storage.Pointer, v float64) float64 {
	if t.shape.Narrow {
		narrow := float32(v)
		*storage.As[float32](at) = narrow
		return float64(narrow)
	}
	*storage.As[float64](at) = v
	return v
}

// stored returns v as the component would hold it.
func (t *Numbers) stored(v float64) float64 {
	if t.shape.Narrow {
		return float64(float32(v))
	}
	return v
}

func same(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// resolve finds a component's numbers, and leaves their addresses in scratch.
func (t *Numbers) resolve(component storage.Pointer) (found bool) {
	if component.IsNil() {
		return false
	}
	if t.shape.Inline {
		for k := range t.scratch {
			t.scratch[k] = component.Add(uintptr(k) * storage.SizeOf[float64]())
		}
		return true
	}
	returned := false
	defer skipNil(&returned)
	t.scratch[0], t.scratch[1], t.scratch[2], t.scratch[3] = t.shape.Locate(component)
	returned = true
	for _, at := range t.scratch[:t.width] {
		if at.IsNil() {
			return false
		}
	}
	return true
}

// reach is locate for a member that is seated.
func (t *Numbers) reach(i int) bool {
	m := &t.members[i]
	return t.locate(i, t.tables[m.table].components[m.row])
}

// locate finds member i's numbers in its component, and reports whether it has any.
func (t *Numbers) locate(i int, component storage.Pointer) bool {
	r := t.rowOf(i)
	found, moved := t.resolve(component), t.all
	if found && !r.base.IsNil() {
		moved = 0
		for k, at := range t.scratch[:t.width] {
			if t.address(i, r, k) != at {
				moved |= bit(k)
			}
		}
	}
	if moved == 0 {
		return true
	}
	t.vacate(i, moved)
	if t.shape.Inline {
		t.unseat(&t.members[i]) // in case the game goes back to the old component
	}
	if !found {
		clear(t.scratch[:])
		t.forget(i)
	}
	if r.base = t.scratch[0]; !t.shape.Inline {
		t.addresses[i] = Fields(t.scratch[:])
	}
	return found
}

// vacate puts true values back into memory that member i is leaving, which the
// game may still use. The cells stay as they are, for the new memory may hold a
// copy of what was on show.
func (t *Numbers) vacate(i int, numbers mask) {
	r, cells, shown := t.rowOf(i), t.cellsOf(i), t.shownOf(i)
	if r.base.IsNil() || t.shape.ReadOnly {
		return
	}
	for k := range (numbers & (r.active | r.lent)).each {
		at := t.address(i, r, k)
		if same(t.load(at), shown[k]) || t.set.lending && r.lent.has(k) {
			t.store(at, cells.of(k).truth)
		}
	}
}
