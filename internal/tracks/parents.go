package tracks

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// Children follow their parents for free, since eased values are written in place.
// This file is for the step in which a Transform changes parents: it gets a start
// under the new one, so that it is drawn on from where it was in the world.

// maxDepth is how many ancestors are followed when a parent changes. Beyond it,
// as in a cycle, the change is drawn as a jump.
const maxDepth = 1024

// A family is the hierarchy as it was when the step began.
type family struct {
	children   []child      // the eased entities that had a parent
	places     paged[int32] // by id: a place in children, if that holds the entity
	ancestors  paged[ancestor]
	successors map[donburi.Entity]donburi.Entity // by the entity whose picture they have taken over since
	reparented []reparented
}

// A child is an entity and the parent that it had.
type child struct {
	entity, parent donburi.Entity
	compared       bool // with its present parent
}

// An ancestor is a parent, a grandparent and so on, as it was.
type ancestor struct {
	entity, parent donburi.Entity
	step           uint32
	local          curves.Pose
	ahead          motion.Reading // how far ahead of local it was drawn
}

// reparented is an entity that has changed parents, and how many ancestors it now has.
type reparented struct {
	entity, oldParent donburi.Entity
	depth             int
}

// RecordParents remembers the hierarchy above each eased child.
func (s *Set) RecordParents() {
	f := &s.family
	f.children = f.children[:0]
	clear(f.successors)
	for _, table := range s.Tracks[0].active {
		if !table.related {
			continue
		}
		for _, e := range table.Entities() {
			if parent := table.Parent(e); parent != donburi.Null {
				f.addChild(e, parent)
				s.recordAncestors(parent)
			}
		}
	}
}

// recordAncestors remembers e and those above it. Each is remembered once a step, so a cycle ends too.
func (s *Set) recordAncestors(e donburi.Entity) {
	for e != donburi.Null && s.ancestor(e) == nil {
		entry := s.World.Entry(e)
		if !entry.HasComponent(transform.Transform) {
			return
		}
		a := s.family.ancestors.at(e)
		*a = ancestor{entity: e, parent: EntityOf(ParentOf(entry)), step: s.List.Step(), local: LocalPose(entry)}
		if r := s.Tracks[0].recordOf(e); r != nil && r.HasCurves() {
			a.ahead = s.Tracks[0].LookAt(e).Ahead()
		}
		e = a.parent
	}
}

// Reparent gives a new start to each entity whose parent has changed in this step.
func (s *Set) Reparent() {
	f := &s.family
	f.reparented = f.reparented[:0]
	for _, table := range s.Tracks[0].active {
		if !table.related {
			continue
		}
		for _, e := range table.Entities() {
			s.compareParents(e, table.Parent(e))
		}
	}
	for _, c := range f.children {
		if !c.compared && s.Alive(c.entity) { // it has left the hierarchy
			s.noteReparented(c.entity, c.parent)
		}
	}

	// Ancestors first, since a child's start is measured from theirs.
	slices.SortFunc(f.reparented, func(a, b reparented) int { return cmp.Compare(a.depth, b.depth) })
	for _, r := range f.reparented {
		s.rebase(r)
	}
}

func (s *Set) compareParents(e, now donburi.Entity) {
	was := donburi.Null
	if c := s.family.child(e); c != nil {
		was, c.compared = c.parent, true
	}
	if s.SameParent(was, now) {
		return
	}
	// An orphan has no place in the world to ease to, and so keeps its local start.
	orphaned := now == donburi.Null && !s.Alive(was)
	if !orphaned {
		s.noteReparented(e, was)
	}
}

func (s *Set) noteReparented(e, oldParent donburi.Entity) {
	entry := s.World.Entry(e)
	if !entry.HasComponent(transform.Transform) {
		return
	}
	depth := 0
	for p := ParentOf(entry); p != nil && depth <= maxDepth; p = ParentOf(p) {
		depth++
	}
	s.family.reparented = append(s.family.reparented, reparented{e, oldParent, depth})
}

// rebase takes an entity's start up through its old ancestors, and down through its new ones.
func (s *Set) rebase(r reparented) {
	transforms := s.Tracks[0]
	start, found := transforms.LookAt(r.entity).Start()
	if !found {
		return // it is new, or the game has declared its start
	}

	var ahead motion.Reading // how far its ancestors' predictions put the picture ahead of start
	depth := 0
	for old := s.ancestor(r.oldParent); old != nil && depth <= maxDepth; old = s.ancestor(old.parent) {
		start = curves.Under(old.local, start)
		for k := range ahead {
			ahead[k] += old.ahead[k]
		}
		depth++
	}
	if max(depth, r.depth) > maxDepth {
		transforms.LookAt(r.entity).Snap(transforms.Shape.All)
		return
	}

	var turned float64 // by the new ancestors, as they will be drawn
	for parent := ParentOf(s.World.Entry(r.entity)); parent != nil; parent = ParentOf(parent) {
		before, lead, moved := transforms.LookAt(parent.Entity()).PlannedMove()
		start = curves.Within(before, start)
		for k := range ahead {
			ahead[k] -= lead[k]
		}
		turned += moved[curves.PoseAngle]
	}
	transforms.LookAt(r.entity).Rebase(&start, &ahead, turned)
}

// NoteSuccessor makes an entity count as the same parent as the one whose picture it takes over.
func (s *Set) NoteSuccessor(successor, old donburi.Entity) {
	if s.family.successors == nil {
		s.family.successors = map[donburi.Entity]donburi.Entity{}
	}
	s.family.successors[old] = successor
}

// SameParent reports whether a parent is the one that it was, or has taken over its picture.
func (s *Set) SameParent(was, now donburi.Entity) bool {
	for n := len(s.family.successors); was != now && n > 0; n-- { // a successor may have a successor
		successor, succeeded := s.family.successors[was]
		if !succeeded {
			break
		}
		was = successor
	}
	return was == now
}

// SetStartParent says which parent the row's start is measured from, when that was another entity's start.
func (r *Row) SetStartParent(parent donburi.Entity) {
	if !r.Table.Track.IsTransform {
		return
	}
	f := &r.Table.set.family
	if c := f.child(r.Entity); c != nil {
		c.parent = parent
	} else if parent != donburi.Null {
		f.addChild(r.Entity, parent)
	}
}

// shiftAncestor follows a Shift of e, whose start has moved too.
func (s *Set) shiftAncestor(e donburi.Entity, by curves.Vec) {
	if a := s.ancestor(e); a != nil {
		a.local[0] += by.X
		a.local[1] += by.Y
	}
}

func (f *family) addChild(e, parent donburi.Entity) {
	*f.places.at(e) = int32(len(f.children))
	f.children = append(f.children, child{entity: e, parent: parent})
}

// child returns what was noted of e as a child in this step, or nil.
func (f *family) child(e donburi.Entity) *child {
	i := f.places.get(e)
	if i == nil || int(*i) >= len(f.children) || f.children[*i].entity != e {
		return nil
	}
	return &f.children[*i]
}

// ancestor returns what was noted of e as an ancestor in this step, or nil.
func (s *Set) ancestor(e donburi.Entity) *ancestor {
	if a := s.family.ancestors.get(e); a != nil && a.entity == e && a.step == s.List.Step() {
		return a
	}
	return nil
}

// Parent returns the live parent of one of the table's entities, or Null. Only a Transform has one.
func (t *Table) Parent(e donburi.Entity) donburi.Entity {
	if !t.related {
		return donburi.Null
	}
	parent, _ := transform.GetParent(t.set.World.Entry(e))
	return EntityOf(parent)
}

// ParentOf returns the live parent of an entry with a Transform, if it has a Transform too, or nil.
func ParentOf(entry *donburi.Entry) *donburi.Entry {
	if parent, ok := transform.GetParent(entry); ok && parent.HasComponent(transform.Transform) {
		return parent
	}
	return nil
}

// EntityOf returns an entry's entity, or Null for nil.
func EntityOf(entry *donburi.Entry) donburi.Entity {
	if entry == nil {
		return donburi.Null
	}
	return entry.Entity()
}

// LocalPose returns the local pose of an entry with a Transform.
func LocalPose(entry *donburi.Entry) curves.Pose {
	d := transform.GetTransform(entry)
	return curves.Pose{d.LocalPosition.X, d.LocalPosition.Y, d.LocalRotation, d.LocalScale.X, d.LocalScale.Y}
}
