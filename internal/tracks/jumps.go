package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file passes what the game asks of an entity on to each of its tracks.

// Snap draws some channels of e at their true values until the next step, and reports whether e is alive.
func (s *Set) Snap(e donburi.Entity, channels motion.Channels) bool {
	at, alive := s.Find(e)
	if !alive {
		return false
	}
	for _, t := range s.Tracks {
		t.Edit(at, func(row *Row) { row.Snap(row.Pick(channels)) })
	}
	return true
}

// NoteJump says that the row's position has gone beyond a limit. If it is an entity's
// first position, SnapJumped will snap the whole entity.
func (r *Row) NoteJump() {
	if r.Table.first.Has(0) {
		r.Table.set.jumped = append(r.Table.set.jumped, r.Entity)
	}
}

// SnapJumped snaps the entities that NoteJump was told of.
func (s *Set) SnapJumped() {
	for _, e := range s.jumped {
		s.Snap(e, motion.AllChannels)
	}
	s.jumped = s.jumped[:0]
}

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
		if t.isPosition() {
			t.shiftAll(by, &visited)
		}
	}
	for _, g := range s.Groups {
		g.Refresh()
		for _, v := range g.Values {
			if v.Style.Parts[0].Channel == motion.Translation {
				g.Edit(v, func(row *Row) { row.Shift(by, &visited) })
			}
		}
	}
}

func (t *Track) shiftAll(by curves.Vec, visited *motion.Visited) {
	for _, table := range t.Tables {
		if table == nil {
			continue
		}
		for i, e := range table.Entities() {
			if table.Parent(e) == donburi.Null {
				t.shift(table.Location(i, e), by, visited)
			}
		}
	}
}

// FollowsShiftAll reports whether ShiftAll moves e's numbers in this track.
func (t *Track) FollowsShiftAll(e donburi.Entity) bool {
	at, alive := t.set.Find(e)
	if !alive || !t.isPosition() {
		return false
	}
	table := t.Tables[at.archetype]
	return table != nil && table.Parent(e) == donburi.Null
}

func (t *Track) shift(at Location, by curves.Vec, visited *motion.Visited) {
	if t.Observe != nil {
		t.shiftObserved(at, by, visited)
		return
	}
	t.Edit(at, func(row *Row) { row.Shift(by, visited) })
	if t.IsTransform {
		t.set.shiftAncestor(at.Entity, by)
	}
}

// Nudge moves the picture of every tracked position of e.
func (s *Set) Nudge(e donburi.Entity, by curves.Vec) {
	var visited motion.Visited
	at, alive := s.Find(e)
	for _, t := range s.Tracks {
		if alive && t.isPosition() {
			t.EditKept(at, func(row *Row) { row.Nudge(by, &visited) })
		}
	}
}
