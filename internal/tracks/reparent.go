package tracks

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
)

// This file restates the endpoints of an entity that has changed parents, so
// that it is drawn on from where it was in the world.

// maxDepth is how many ancestors are followed when a parent changes. Beyond it,
// as in a cycle, the change is drawn as a jump.
const maxDepth = 1024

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
		if r.depth > maxDepth || !t.rebase(r.member) {
			t.rowOf(r.member).held = t.all
		}
		t.connect(r.member, t.all)
		t.push(r.member)
		t.rowOf(r.member).stage = tacit
	}
}

// flatten packs the numbers of a pose that add up a hierarchy: x, y and the angle.
func flatten(position, rotation curves.Vec) curves.Vec { return position.With(angleOfPose, rotation.X) }

// rebase restates member i's start under its new parent, and reports whether
// the old hierarchy had a root.
func (t *Numbers) rebase(i int) bool {
	e, r, p, cells := t.members[i].entity, t.rowOf(i), t.planOf(i), t.cellsOf(i)
	var start pose
	for k := range t.width {
		start[k] = cells.of(k).start
	}
	// lead is how far ancestors' predictions put the picture ahead of start.
	var lead curves.Vec
	depth := 0
	for old := t.family.recorded(t.family.oldParent(e)); old != nil; old = t.family.recorded(old.parent) {
		if depth++; depth > maxDepth {
			return false
		}
		start, lead = under(poseOf(&old.local), start), lead.Add(old.lead)
	}
	var turned float64 // by the new ancestors, as they will be drawn
	for parent := parentOf(t.set.world.Entry(e)); parent != nil; parent = parentOf(parent) {
		before, ahead, turn := t.ancestorsStep(parent)
		start, lead, turned = within(before, start), lead.Sub(ahead), turned+turn
	}

	for j := range t.parts {
		part, ends := &t.parts[j], p.parts[j].ends
		var own curves.Vec
		if ends == extrapolated {
			own = r.trail[j].lead
		}
		t.forgetMotion(i, part.numbers) // which was relative to the old parent
		for k := range (part.numbers & p.recorded).each {
			switch cells.of(k).start = start[k]; {
			case k >= firstScale:
			case ends == extrapolated: // its start measures the move, and its lead the picture
				r.trail[j].lead = r.trail[j].lead.With(k-part.first, own.At(k-part.first)+lead.At(k))
			default:
				cells.of(k).start += lead.At(k)
			}
		}
		if c := cells.of(part.first); part.Part == Angle && ends == interpolated && !p.literal && !r.hasEnd.has(part.first) {
			// The shorter arc is the one in the world.
			c.end -= math.RoundToEven((c.truth-c.start+turned)/t.shape.Turn) * t.shape.Turn
			r.hasEnd |= part.numbers
		}
	}
	return true
}

// ancestorsStep returns the local pose that an ancestor had before the step (if
// it is not eased, it is never drawn there, so its present one), how far ahead
// of that its easing starts, and how far it has turned since.
func (t *Numbers) ancestorsStep(ancestor *donburi.Entry) (before pose, ahead curves.Vec, turned float64) {
	before = poseOf(transform.Transform.Get(ancestor))
	i := t.lookup(ancestor.Entity())
	if i < 0 {
		return before, ahead, 0
	}
	r, cells := t.rowOf(i), t.cellsOf(i)
	for j := range t.parts {
		part := &t.parts[j]
		for k := range (part.numbers & r.active).each {
			c := cells.of(k)
			moved := c.end - c.start
			if before[k] = c.start; t.planOf(i).parts[j].ends == extrapolated {
				moved = r.trail[j].last.At(k - part.first)
				before[k] = c.truth - moved
				ahead = ahead.With(k, c.start-before[k])
			}
			if k == angleOfPose {
				turned = moved
			}
		}
	}
	return before, ahead, turned
}
