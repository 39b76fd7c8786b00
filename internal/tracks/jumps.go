package tracks

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// Snap draws some channels of e at their true values until the next step.
func (s *Set) Snap(e donburi.Entity, channels Channels) {
	if at, alive := s.find(e); alive {
		s.Snaps++
		for _, t := range s.tracks {
			t.snap(at, channels)
		}
	}
}

// Snap is [Set.Snap] for this track alone.
func (t *Numbers) Snap(e donburi.Entity) { t.set.snapTrack(t, e) }

func (s *Set) snapTrack(t track, e donburi.Entity) {
	if at, alive := s.find(e); alive {
		s.Snaps++
		t.snap(at, AllChannels)
	}
}

func (t *Numbers) snap(at place, channels Channels) {
	if c, found := t.inspect(at); found {
		c.snapNumbers(t.pick(channels))
	}
}

func (c cursor) snapNumbers(numbers mask) {
	switch {
	case c.between():
		c.halt(c.member, numbers)
		c.push(c.member)
	case c.member >= 0:
		c.rowOf(c.member).held |= numbers
	}
}

// Shift moves every tracked position of e, along with its endpoints.
func (s *Set) Shift(e donburi.Entity, by curves.Vec) {
	at, alive := s.find(e)
	if !alive {
		return
	}
	for _, t := range s.numbers {
		if t.parts[0].Channel == Translation {
			t.shift(at, by, nil)
		}
	}
}

// ShiftAll shifts every tracked position but the Transforms of children, which
// follow their parents.
func (s *Set) ShiftAll(by curves.Vec) {
	done := map[storage.Pointer]bool{}
	for _, t := range s.numbers {
		if t.parts[0].Channel != Translation {
			continue
		}
		t.refresh()
		for a := range t.tables {
			table := &t.tables[a]
			if !table.column.Exists() {
				continue
			}
			children := table.plan.links.Exists()
			for row, e := range table.archetype.Entities() {
				if children {
					if _, isChild := transform.GetParent(s.world.Entry(e)); isChild {
						continue
					}
				}
				t.shift(place{e, a, row}, by, done)
			}
		}
	}
}

// shift moves one position. done, if given, holds the positions behind pointers
// that have been moved already, since entities can share one.
func (t *Numbers) shift(at place, by curves.Vec, done map[storage.Pointer]bool) {
	c, found := t.open(at)
	if !found {
		return
	}
	shared := false
	if done != nil && !t.shape.Inline && !t.shape.ReadOnly {
		shared, done[c.field(0)] = done[c.field(0)], true
	}
	// Rounded first, so that the sum is the one that the game would get.
	by = curves.Vec{X: t.stored(by.X), Y: t.stored(by.Y), Z: t.stored(by.Z)}
	if c.member >= 0 {
		// The game moves a read-only position itself, before or after this call:
		// that must not be taken for a teleport. The same goes for a shared one.
		c.shiftCells(by, t.shape.ReadOnly || shared)
	}
	for k := range t.parts[0].numbers.each {
		switch {
		case t.shape.ReadOnly || shared || by.At(k) == 0:
		case c.between():
			t.store(c.field(k), t.shownOf(c.member)[k])
		default:
			t.store(c.field(k), t.load(c.field(k))+by.At(k))
		}
	}
	if t.family != nil {
		if r := t.family.recorded(at.entity); r != nil {
			r.local.LocalPosition.X += by.X
			r.local.LocalPosition.Y += by.Y
		}
	}
}

func (c cursor) shiftCells(by curves.Vec, movedElsewhere bool) {
	i, position := c.member, c.parts[0].numbers
	if movedElsewhere {
		c.pull(i)
	} else {
		c.catchUp(i)
	}
	cells, shown := c.cellsOf(i), c.shownOf(i)
	var broken mask
	for k := range position.each {
		if cell, d := cells.of(k), by.At(k); d != 0 {
			cell.start, cell.end = c.stored(cell.start+d), c.stored(cell.end+d)
			cell.truth, shown[k] = c.stored(cell.truth+d), c.stored(shown[k]+d)
			if !curves.Finite(cell.end-cell.start) || !curves.Finite(cell.truth-shown[k]) {
				broken |= bit(k)
			}
		}
	}
	if c.between() && broken != 0 {
		c.halt(i, broken)
	}
	c.push(i)
}

// StartFrom declares where the first 2D position of e is eased from.
func (s *Set) StartFrom(e donburi.Entity, start Reading) {
	s.eachPoseTrack(e, func(c cursor, numbers mask) {
		if position := numbers & c.pick(Translation); position != 0 {
			c.startFrom(start, position)
		}
	})
}

// StartFrom declares where all of this track's numbers of e are eased from.
func (t *Numbers) StartFrom(e donburi.Entity, start Reading) {
	if c, found := t.inspectEntity(e); found {
		c.startFrom(start, t.all)
	}
}

func (c cursor) startFrom(start Reading, parts mask) {
	if c.member < 0 {
		return
	}
	i := c.member
	r, cells := c.rowOf(i), c.cellsOf(i)
	if parts &= c.planOf(i).recorded; c.between() {
		c.halt(i, parts)
	} else if c.stateRow() == nil {
		r.unset(c.all)
	}
	c.forgetMotion(i, parts)
	for k := range parts.each {
		cells.of(k).start = start[k]
	}
	r.hasStart |= parts
	r.held &^= parts
	if c.between() {
		c.connect(i, parts)
	} else {
		r.stage = unread // so the start is not restated under a new parent
	}
	c.push(i)
}
