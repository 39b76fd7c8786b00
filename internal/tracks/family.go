package tracks

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// A family remembers the hierarchy as it was when the step began, so that an
// entity that changes parents can start from the same place in the world.
type family struct {
	relatives  paged[relative] // eased children, and their ancestors
	step       uint64
	reparented []reparenting
}

type relative struct {
	entity, parent donburi.Entity
	step           uint64
	local          transform.TransformData
	lead           curves.Vec // how far ahead of local it was drawn, if it is extrapolated
}

type reparenting struct{ member, depth int }

func (f *family) beginStep() {
	f.step++
	f.reparented = f.reparented[:0]
}

// parentOf returns the parent of an entry with a Transform, or nil.
func parentOf(entry *donburi.Entry) *donburi.Entry {
	if parent, ok := transform.GetParent(entry); ok && parent.HasComponent(transform.Transform) {
		return parent
	}
	return nil
}

func entityOf(entry *donburi.Entry) donburi.Entity {
	if entry == nil {
		return donburi.Null
	}
	return entry.Entity()
}

// recordParents remembers the hierarchy above each child in block.
func (t *Numbers) recordParents(block []int32) {
	for _, i := range block {
		m := &t.members[i]
		parent := t.parentLinked(m)
		if parent == donburi.Null {
			continue
		}
		m.state.stage = capturedChild
		t.remember(m.entity, parent, storage.As[transform.TransformData](m.state.base))
		// Each ancestor is remembered once a step, so a cycle ends too.
		for t.family.recorded(parent) == nil && t.set.world.Valid(parent) {
			entry := t.set.world.Entry(parent)
			if !entry.HasComponent(transform.Transform) {
				break
			}
			parent = entityOf(parentOf(entry))
			t.remember(entry.Entity(), parent, transform.Transform.Get(entry))
		}
	}
}

func (t *Numbers) remember(e, parent donburi.Entity, d *transform.TransformData) {
	r := t.family.relatives.at(e)
	r.entity, r.parent, r.step, r.local = e, parent, t.family.step, *d
	if t.hasPredictions {
		r.lead = curves.Vec{}
		if i := t.lookup(e); i >= 0 && t.rowOf(i).trail != nil {
			r.lead = flatten(t.rowOf(i).trail[0].lead, t.rowOf(i).trail[1].lead)
		}
	}
}

// parentLinked is a quick parentOf for a member, whose answer may be dead.
func (t *Numbers) parentLinked(m *member[row]) donburi.Entity {
	links := t.tables[m.table].plan.links
	if !links.Exists() || m.state.base.IsNil() {
		return donburi.Null
	}
	return storage.Parent(m.state.base, links.At(int(m.row)))
}

// compareParents marks the members in block whose parent has changed in this
// step. An orphan's has not: it has no place in the world to ease to.
func (t *Numbers) compareParents(block []int32) {
	for _, i := range block {
		m, was := &t.members[i], donburi.Null
		switch m.state.stage {
		case capturedChild:
			was = t.family.oldParent(m.entity)
		case captured:
		default:
			continue
		}
		if was != t.parentLinked(m) {
			m.state.stage = reparented
		}
	}
}

// recorded returns what was remembered of e in this step, or nil.
func (f *family) recorded(e donburi.Entity) *relative {
	if r := f.relatives.get(e); r != nil && r.entity == e && r.step == f.step {
		return r
	}
	return nil
}

func (f *family) oldParent(e donburi.Entity) donburi.Entity {
	if r := f.recorded(e); r != nil {
		return r.parent
	}
	return donburi.Null
}
