package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// Snap draws some channels of e at their true values until the next step, and reports whether e is alive.
func (s *Set) Snap(e donburi.Entity, channels motion.Channels) bool {
	at, alive := s.Find(e)
	for i := 0; alive && i < len(s.Tracks); i++ {
		s.Tracks[i].Edit(at, func(b *Body) { b.Snap(b.Pick(channels)) })
	}
	return alive
}

// SnapJumped snaps the whole of each entity in Jumped, and empties that.
func (s *Set) SnapJumped() {
	for _, e := range s.Jumped {
		s.Snap(e, motion.AllChannels)
	}
	s.Jumped = s.Jumped[:0]
}

func (t *Track) isPosition() bool { return t.Shape.Parts[0].Channel == motion.Translation }

// Shift moves every tracked position of e, along with its endpoints.
func (s *Set) Shift(e donburi.Entity, by curves.Vec) {
	var visited motion.Visited
	at, alive := s.Find(e)
	for _, t := range s.Tracks {
		if alive && t.isPosition() {
			t.shift(at, by, &visited)
		}
	}
}

// ShiftAll shifts every position but the Transforms of children, which follow their parents.
func (s *Set) ShiftAll(by curves.Vec) {
	if s.World == nil {
		return
	}
	s.Discover()
	var visited motion.Visited
	for _, t := range s.Tracks {
		for _, table := range t.Tables {
			if table == nil || !t.isPosition() {
				continue
			}
			for row, e := range table.Entities() {
				if s.Parent(table, e) == donburi.Null {
					t.shift(table.Location(row, e), by, &visited)
				}
			}
		}
	}
	for _, g := range s.Groups {
		g.Refresh()
		for _, b := range g.Bodies {
			if b.Parts[0].Channel == motion.Translation {
				b.Renew(s.List)
				b.CatchUp()
				b.Shift(by, &visited)
			}
		}
	}
}

// FollowsShiftAll reports whether ShiftAll moves e's numbers in this track.
func (t *Track) FollowsShiftAll(e donburi.Entity) bool {
	at, alive := t.set.Find(e)
	return alive && t.isPosition() && t.Tables[at.archetype] != nil && t.set.Parent(t.Tables[at.archetype], e) == donburi.Null
}

func (t *Track) shift(at Location, by curves.Vec, visited *motion.Visited) {
	if t.Observe != nil {
		t.shiftObserved(at, by, visited)
		return
	}
	t.Edit(at, func(b *Body) { b.Shift(by, visited) })
	if a := t.set.Ancestor(at.Entity); a != nil && t == t.set.Tracks[0] {
		a.Local[0], a.Local[1] = a.Local[0]+by.X, a.Local[1]+by.Y
	}
}

// shiftObserved moves the mirror of an observed pose. The game moves the pose
// itself, before or after this call, so reading it now could look like a teleport.
func (t *Track) shiftObserved(at Location, by curves.Vec, visited *motion.Visited) {
	r, b := t.recordOf(at.Entity), &t.cursor
	if r == nil || !t.point(b, at, r) {
		return
	}
	c := b.copies()
	if c.mirrored != t.set.List.Step() {
		return
	}
	b.component = at.In(&b.Table.Column)
	b.useMirror(c)
	b.edit(func(b *Body) { b.Shift(by, visited) })
	c.observed[0] += by.X
	c.observed[1] += by.Y
}

// Nudge moves the picture of every tracked position of e.
func (s *Set) Nudge(e donburi.Entity, by curves.Vec) {
	var visited motion.Visited
	at, alive := s.Find(e)
	for _, t := range s.Tracks {
		if alive && t.isPosition() {
			t.EditKept(at, func(b *Body) { b.Nudge(by, &visited) })
		}
	}
}
