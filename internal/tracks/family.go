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
	pose           pose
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

// record remembers e and its ancestors, each once a step; so a cycle ends too.
func (f *family) record(w storage.World, e donburi.Entity) {
	for entry := w.Entry(e); entry != nil; {
		r := f.relatives.at(entry.Entity())
		if r.step == f.step {
			return
		}
		parent := parentOf(entry)
		r.entity, r.parent, r.step, r.pose = entry.Entity(), entityOf(parent), f.step, poseOf(transform.Transform.Get(entry))
		entry = parent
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

// deferIfReparented leaves member i to connectReparented if its parent has
// changed, since its new ancestors' endpoints must be known first.
func (t *Numbers) deferIfReparented(i int) bool {
	e := t.members[i].entity
	was, is := t.family.oldParent(e), parentOf(t.set.world.Entry(e))
	if was == entityOf(is) {
		return false
	}
	if is == nil && t.planOf(i).children && !t.set.world.Alive(was) {
		return false // an orphan has no place in the world to ease to
	}
	depth := 0
	for ; is != nil && depth <= maxDepth; is = parentOf(is) {
		depth++
	}
	t.family.reparented = append(t.family.reparented, reparenting{i, depth})
	return true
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
	for k := range cells {
		start[k] = cells[k].start
	}
	depth := 0
	for r := t.family.recorded(t.family.oldParent(e)); r != nil; r = t.family.recorded(r.parent) {
		if depth++; depth > maxDepth {
			return false
		}
		start = under(r.pose, start)
	}
	for parent := parentOf(t.set.world.Entry(e)); parent != nil; parent = parentOf(parent) {
		start = within(t.startPose(parent, p), start)
	}
	for k := range p.recorded.each {
		cells[k].start = start[k]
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
			if predicted && curves.Finite(r.trail[j].last[k-part.first]) {
				start[k] -= r.trail[j].last[k-part.first]
			} else if r.active.has(k) {
				start[k] = cells[k].start
			}
		}
	}
	return start
}
