package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// An Observer reads numbers that must never be written, and reports whether there are any.
type Observer func(component storage.Pointer) (motion.Reading, bool)

// A mirror is the plugin's copy of an observed pose, which is eased in its place.
type mirror struct {
	entity   donburi.Entity
	numbers  motion.Reading
	lastRead motion.Reading
	step     uint32 // in or after which it was read
	frozen   bool   // the pose is not to be read
}

// observe is locate for an observed pose. It brings the mirror up to date, so whatever has
// changed in the pose looks like a write by the game, and is handled as one.
func (t *Track) observe(e donburi.Entity, component storage.Pointer, at *motion.Fields) {
	*at = motion.Fields{}
	m := t.mirrors.at(e)
	if m.entity != e {
		*m = mirror{entity: e}
	}
	if !m.frozen {
		values, found := t.Observe(component)
		if !found {
			return
		}
		m.update(&values, t.set.List.Step())
	}
	for k := range t.Shape.Width {
		at[k] = storage.PointerTo(&m.numbers[k])
	}
}

func (t *Track) observeMover(i int) (x, y, z, w storage.Pointer) {
	var at motion.Fields
	t.observe(t.movers[i].entity, t.movers[i].component, &at)
	return at[0], at[1], at[2], at[3]
}

func (m *mirror) update(values *motion.Reading, step uint32) {
	for k := range values {
		if m.step != step || !storage.SameWord(&values[k], &m.lastRead[k]) {
			m.numbers[k], m.lastRead[k] = values[k], values[k]
		}
	}
	m.step = step
}

// shiftObserved moves the mirror of an observed pose. The game moves the pose
// itself, before or after this call, so reading it now could look like a teleport.
func (t *Track) shiftObserved(at Location, by curves.Vec, visited *motion.Visited) {
	m := t.mirrors.get(at.Entity)
	if m == nil || m.entity != at.Entity || m.step != t.set.List.Step() {
		return
	}
	m.frozen = true
	t.Edit(at, func(row *Row) { row.Shift(by, visited) })
	m.frozen = false
	m.lastRead[0] += by.X
	m.lastRead[1] += by.Y
}
