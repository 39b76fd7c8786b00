package tracks

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// maxDepth is how many ancestors are followed when a parent changes. Beyond it,
// as in a cycle, the change is drawn as a jump.
const maxDepth = 1024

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
		t.family.remember(m.entity, parent, storage.As[transform.TransformData](m.state.base))
		// Each ancestor is remembered once a step, so a cycle ends too.
		for t.family.recorded(parent) == nil && t.set.world.Valid(parent) {
			entry := t.set.world.Entry(parent)
			if !entry.HasComponent(transform.Transform) {
				break
			}
			parent = entityOf(parentOf(entry))
			t.family.remember(entry.Entity(), parent, transform.Transform.Get(entry))
		}
	}
}

func (f *family) remember(e, parent donburi.Entity, d *transform.TransformData) {
	r := f.relatives.at(e)
	r.entity, r.parent, r.step, r.local = e, parent, f.step, *d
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

// deferReparented leaves member i to connectReparented, since its new
// ancestors' endpoints must be known first.
func (t *Numbers) deferReparented(i int) {
	depth := 0
	for p := parentOf(t.set.world.Entry(t.members[i].entity)); p != nil && depth <= maxDepth; p = parentOf(p) {
		depth++
	}
	t.family.reparented = append(t.family.reparented, reparenting{i, depth})
}

func (t *Numbers) connectReparented() {
	slices.SortFunc(t.family.reparented, func(a, b reparenting) int { return cmp.Compare(a.depth, b.depth) })
	for _, r := range t.family.reparented {
		if r.depth > maxDepth || !t.rebaseStart(r.member) {
			t.rowOf(r.member).held = t.all
		}
		t.connect(r.member, t.all)
	}
}

// rebaseStart restates member i's start under its new parent, and reports
// whether the old hierarchy had a root.
func (t *Numbers) rebaseStart(i int) bool {
	e, p, cells := t.members[i].entity, t.planOf(i), t.cellsOf(i)
	var start pose
	for k := range t.width {
		start[k] = cells.of(k).start
	}
	depth := 0
	for r := t.family.recorded(t.family.oldParent(e)); r != nil; r = t.family.recorded(r.parent) {
		if depth++; depth > maxDepth {
			return false
		}
		start = under(poseOf(&r.local), start)
	}
	for parent := parentOf(t.set.world.Entry(e)); parent != nil; parent = parentOf(parent) {
		start = within(t.startPose(parent, p), start)
	}
	for k := range p.recorded.each {
		cells.of(k).start = start[k]
	}
	return true
}

// startPose returns the local pose that an ancestor is drawn from. Where it and
// the child are both extrapolated, the child's start only serves to measure the
// step's move, so the ancestor's is taken from before the step too.
func (t *Numbers) startPose(ancestor *donburi.Entry, child *plan) pose {
	start := poseOf(transform.Transform.Get(ancestor))
	i := t.lookup(ancestor.Entity())
	if i < 0 {
		return start
	}
	r, cells := t.rowOf(i), t.cellsOf(i)
	for j := range t.parts {
		part := &t.parts[j]
		predicted := t.planOf(i).parts[j].ends == extrapolated && child.parts[j].ends == extrapolated
		for k := range part.numbers.each {
			if predicted && curves.Finite(r.trail[j].last.At(k-part.first)) {
				start[k] -= r.trail[j].last.At(k - part.first)
			} else if r.active.has(k) {
				start[k] = cells.of(k).start
			}
		}
	}
	return start
}
