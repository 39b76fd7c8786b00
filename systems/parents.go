package systems

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// Children follow their parents for free, since eased values are written in place.
// These systems are for the step in which a Transform changes parents: its start
// is rebased, so that it is drawn on from where it was in the world.

// maxDepth is how many ancestors are followed when a parent changes. Beyond it,
// as in a cycle, the change is drawn as a jump.
const maxDepth = 1024

// recordParents remembers the hierarchy above each eased child.
func recordParents(set *tracks.Set) {
	family := &set.Family
	family.Clear()
	for _, table := range set.Tracks[0].Active {
		if !table.Related {
			continue
		}
		for _, e := range table.Entities() {
			parent := set.Parent(table, e)
			if parent == donburi.Null {
				continue
			}
			family.SetParent(e, parent)
			// Each ancestor is remembered once a step, so a cycle ends too.
			for parent != donburi.Null && set.Ancestor(parent) == nil {
				entry := set.World.Entry(parent)
				if !entry.HasComponent(transform.Transform) {
					break
				}
				parent = tracks.EntityOf(set.AddAncestor(entry))
			}
		}
	}
}

// reparent rebases the start of each entity whose parent has changed in this step.
func reparent(set *tracks.Set) {
	family := &set.Family
	for _, table := range set.Tracks[0].Active {
		if !table.Related {
			continue
		}
		for _, e := range table.Entities() {
			was := donburi.Null
			if child := family.Child(e); child != nil {
				was, child.Checked = child.Parent, true
			}
			// An orphan has no place in the world to ease to, and so keeps its local start.
			if now := set.Parent(table, e); !family.Same(was, now) && (now != donburi.Null || set.Alive(was)) {
				noteReparented(set, e, was)
			}
		}
	}
	for _, child := range family.Children {
		if !child.Checked && set.Alive(child.Entity) { // it has left the hierarchy
			noteReparented(set, child.Entity, child.Parent)
		}
	}

	// Ancestors first, since a child is rebased under theirs.
	slices.SortFunc(family.Reparented, func(a, b tracks.Reparented) int { return cmp.Compare(a.Depth, b.Depth) })
	for _, r := range family.Reparented {
		rebase(set, r)
	}
}

func noteReparented(set *tracks.Set, e, oldParent donburi.Entity) {
	entry, depth := set.World.Entry(e), 0
	if !entry.HasComponent(transform.Transform) {
		return
	}
	for p := tracks.ParentOf(entry); p != nil && depth <= maxDepth; p = tracks.ParentOf(p) {
		depth++
	}
	set.Family.Reparented = append(set.Family.Reparented, tracks.Reparented{Entity: e, OldParent: oldParent, Depth: depth})
}

func rebase(set *tracks.Set, r tracks.Reparented) {
	transforms := set.Tracks[0]
	start, found := transforms.LookAt(r.Entity).Start()
	if !found {
		return // it is new, or the game has declared its start
	}

	// ahead is how far its ancestors' predictions put the picture ahead of start.
	var ahead motion.Reading
	depth := 0
	for old := set.Ancestor(r.OldParent); old != nil && depth <= maxDepth; old = set.Ancestor(old.Parent) {
		start, depth = curves.Under(old.Local, start), depth+1
		for k := range ahead {
			ahead[k] += old.Ahead[k]
		}
	}
	if max(depth, r.Depth) > maxDepth {
		transforms.LookAt(r.Entity).Snap(transforms.Shape.All)
		return
	}
	var turned float64 // by the new ancestors, as they will be drawn
	for parent := tracks.ParentOf(set.World.Entry(r.Entity)); parent != nil; parent = tracks.ParentOf(parent) {
		before, lead, moved := transforms.LookAt(parent.Entity()).PlannedMove()
		start, turned = curves.Within(before, start), turned+moved[curves.PoseAngle]
		for k := range ahead {
			ahead[k] -= lead[k]
		}
	}
	transforms.LookAt(r.Entity).Rebase(&start, &ahead, turned)
}
