package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

func (t *Numbers) joined(i int) {
	for k := range t.width {
		t.cells[k] = append(reserve(t.cells[k], cap(t.members)), cell{})
	}
	t.shown = reserve(t.shown, cap(t.members)*t.width)[:(i+1)*t.width]
	if !t.shape.Inline {
		t.addresses = append(reserve(t.addresses, cap(t.members)), Fields{})
	}
	t.busy = reserve(t.busy, cap(t.members))
	t.equip(i)
}

func (t *Numbers) placed(i int, component storage.Pointer) {
	if t.shape.Inline && t.rowOf(i).base != component {
		t.locate(i, component)
	}
}

func (t *Numbers) leaving(i int, component storage.Pointer) {
	r, last := t.rowOf(i), len(t.members)-1
	if r.active|r.lent != 0 && t.locate(i, component) {
		t.vacate(i, t.all)
	}
	t.releaseTrail(r)
	t.outdated = t.outdated || r.listed || t.rowOf(last).listed
	for k := range t.width {
		t.cells[k] = removeRun(t.cells[k], i, 1)
	}
	t.shown = removeRun(t.shown, i, t.width)
	if !t.shape.Inline {
		t.addresses = removeRun(t.addresses, i, 1)
	}
}

// removeRun replaces the i-th run of n elements by the last.
func removeRun[T any](s []T, i, n int) []T {
	last := len(s) - n
	copy(s[i*n:], s[last:])
	clear(s[last:])
	return s[:last]
}

// moved stops the easing that a change of markers has turned off or replaced.
func (t *Numbers) moved(i int, from *plan) {
	t.equip(i)
	if !t.reach(i) {
		return
	}
	to := t.planOf(i)
	var replaced mask
	for j := range t.parts {
		was, is := &from.parts[j], &to.parts[j]
		if was.ends != is.ends {
			replaced |= t.parts[j].numbers
		}
		if was.ends != is.ends || was.hermite != is.hermite {
			t.forgetMotion(i, t.parts[j].numbers)
		}
	}
	t.offerStates(i, from)
	off := replaced | from.eased&^to.eased
	if off == 0 {
		return
	}
	rewritten := t.catchUp(i) // what the game wrote along with the change stands
	if t.set.inStep() {
		t.rowOf(i).unset(replaced &^ rewritten)
	} else {
		t.halt(i, off&^rewritten)
	}
	t.push(i)
}

// equip gives member i what its plan needs.
func (t *Numbers) equip(i int) {
	r, p := t.rowOf(i), t.planOf(i)
	if r.bent = p.curved | p.custom; t.shape.ReadOnly {
		r.bent = t.all
	}
	if p.eager {
		t.list(i, r)
	}
	if !p.trailed {
		t.releaseTrail(r)
	} else if r.trail == nil {
		r.trail = t.newTrail()
	}
}

func (t *Numbers) list(i int, r *row) {
	if !r.listed {
		r.listed = true
		if !t.outdated {
			t.busy = append(t.busy, int32(i))
		}
	}
}

// seatBusy returns the busy members, seated, at a cost that does not depend on
// the still ones unless the world's structure has changed.
func (t *Numbers) seatBusy() []int32 {
	t.refresh()
	if t.needsSync() {
		t.sync()
	}
	if t.outdated {
		t.busy, t.outdated = t.busy[:0], false
		for i := range t.members {
			if t.rowOf(i).listed {
				t.busy = append(t.busy, int32(i))
			}
		}
	}
	return t.busy
}

func (t *Numbers) needsSync() bool {
	// Comparing whole lists is many times faster per entity than checking members.
	const bulkAdvantage = 8
	if t.outdated || len(t.busy)*bulkAdvantage > len(t.members) {
		return true
	}
	for _, a := range t.eager {
		if t.tables[a].changed() {
			return true
		}
	}
	for _, i := range t.busy {
		m := &t.members[i]
		if !t.seated(int(i)) || t.shape.Inline && t.tables[m.table].components[m.row] != m.state.base {
			return true
		}
	}
	return false
}

func (t *Numbers) candidates() int { return len(t.seatBusy()) }

func (t *Numbers) candidate(k int) (donburi.Entity, bool) {
	m := &t.members[t.busy[k]]
	return m.entity, m.state.active != 0
}

func (t *Numbers) isInMotion(e donburi.Entity) bool {
	i := t.lookup(e)
	return i >= 0 && t.rowOf(i).active != 0
}
