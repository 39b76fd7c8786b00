package tracks

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// A Family remembers the hierarchy as it was when the step began, so that an
// entity that changes parents can start from the same place in the world.
type Family struct {
	// Children is the eased entities that had a parent then.
	Children []Child
	// Reparented is those that have another now.
	Reparented []Reparented

	successors map[donburi.Entity]donburi.Entity // by the entity whose picture they took over, since the step began
	ancestors  paged[Ancestor]
	children   paged[int32] // by id: a place in Children, if that holds the entity
}

// A Child is an entity and the parent that it had.
type Child struct {
	Entity, Parent donburi.Entity
	// Checked says that its present parent has been compared with that one.
	Checked bool
}

// Reparented is an entity that has changed parents, and how many ancestors it now has.
type Reparented struct {
	Entity, OldParent donburi.Entity
	Depth             int
}

// An Ancestor is a parent, a grandparent and so on, as it was.
type Ancestor struct {
	Parent donburi.Entity
	Local  curves.Pose
	// Ahead is how far ahead of Local it was drawn.
	Ahead motion.Reading

	entity donburi.Entity
	step   uint32
}

// Clear forgets all that was noted in the step before.
func (f *Family) Clear() {
	f.Children, f.Reparented = f.Children[:0], f.Reparented[:0]
	clear(f.successors)
}

// Same reports whether a parent is the one that it was, or has taken over its picture.
func (f *Family) Same(was, now donburi.Entity) bool {
	for n := len(f.successors); was != now && n > 0; n-- { // a successor may have a successor
		successor, succeeded := f.successors[was]
		if !succeeded {
			break
		}
		was = successor
	}
	return was == now
}

// SetParent notes the parent that an eased entity's start is relative to.
func (f *Family) SetParent(e, parent donburi.Entity) {
	if child := f.Child(e); child != nil {
		child.Parent = parent
	} else if parent != donburi.Null {
		*f.children.at(e) = int32(len(f.Children))
		f.Children = append(f.Children, Child{Entity: e, Parent: parent})
	}
}

// Child returns what SetParent noted of e in this step, or nil.
func (f *Family) Child(e donburi.Entity) *Child {
	if i := f.children.get(e); i != nil && int(*i) < len(f.Children) && f.Children[*i].Entity == e {
		return &f.Children[*i]
	}
	return nil
}

// AddAncestor notes a live entry as it is now, and returns its parent, or nil.
func (s *Set) AddAncestor(entry *donburi.Entry) *donburi.Entry {
	e, parent := entry.Entity(), ParentOf(entry)
	a := s.Family.ancestors.at(e)
	*a = Ancestor{Parent: EntityOf(parent), Local: PoseOf(entry), entity: e, step: s.List.Step()}
	if r := s.Tracks[0].recordOf(e); r != nil {
		b := motion.Body{Record: &r.Record, Style: &motion.Style{Shape: s.Tracks[0].Shape}, List: s.List}
		a.Ahead = b.Ahead()
	}
	return parent
}

// Ancestor returns what AddAncestor noted of e in this step, or nil.
func (s *Set) Ancestor(e donburi.Entity) *Ancestor {
	if a := s.Family.ancestors.get(e); a != nil && a.entity == e && a.step == s.List.Step() {
		return a
	}
	return nil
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

// PoseOf returns the local pose of an entry with a Transform.
func PoseOf(entry *donburi.Entry) curves.Pose {
	d := transform.GetTransform(entry)
	return curves.Pose{d.LocalPosition.X, d.LocalPosition.Y, d.LocalRotation, d.LocalScale.X, d.LocalScale.Y}
}

// Parent returns the live parent of an entity in a table, or Null. Only a Transform has one.
func (s *Set) Parent(table *Table, e donburi.Entity) donburi.Entity {
	if !table.Related {
		return donburi.Null
	}
	parent, _ := transform.GetParent(s.World.Entry(e))
	return EntityOf(parent)
}
