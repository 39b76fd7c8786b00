package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
)

// Saved is an entity as it was before a Reconcile.
type Saved struct {
	motion.Saved
	Entity, Parent donburi.Entity

	at         motion.Fields
	table, row int32
}

// Save notes the body as it is before a Reconcile.
func (b *Body) Save() {
	t, n := b.Track, len(b.Track.Saved)
	if n == cap(t.Saved) {
		t.Saved = motion.Grow(t.Saved)
	}
	t.Saved, b.record.saved = t.Saved[:n+1], int32(n)
	s := &t.Saved[n]
	s.Entity, s.Parent, s.at, s.table, s.row = b.Entity, t.set.Parent(b.Table, b.Entity), b.At, int32(b.archetype), int32(b.row)
	b.Body.Save(&s.Saved)
}

func (t *Track) savedOf(e donburi.Entity) *Saved {
	if len(t.Saved) == 0 {
		return nil
	}
	if r := t.recordOf(e); r != nil && int(r.saved) < len(t.Saved) && t.Saved[r.saved].Entity == e {
		return &t.Saved[r.saved]
	}
	return nil
}

// Reopen points b at a saved entity as it is now, and reports whether it still has the track's numbers.
func (t *Track) Reopen(b *Body, s *Saved) bool {
	table, row := t.Tables[s.table], int(s.row)
	if entities := table.Entities(); row < len(entities) && entities[row] == s.Entity {
		if b.Table != table || b.entry != nil {
			*b = t.Scan(table)
		}
		b.Saved, b.Listed = &s.Saved, false
		return b.Seek(row, s.Entity)
	}
	at, alive := t.set.Find(s.Entity)
	return alive && t.open(b, at, t.recordOf(s.Entity))
}

// An Heir is an entity that takes over another's picture in one track.
type Heir struct {
	Entity  donburi.Entity
	Track   *Track
	Picture *motion.Picture
}

// Bequeath notes, during a Reconcile, that heir is to take over the picture that
// old had before it. old may have been removed since.
func (s *Set) Bequeath(old, heir donburi.Entity) {
	for _, t := range s.Tracks {
		if saved := t.savedOf(old); saved != nil {
			b := motion.Body{At: saved.at, Record: &t.recordOf(old).Record, Style: &t.Tables[saved.table].Style, List: s.List, Saved: &saved.Saved}
			s.Heirs = append(s.Heirs, Heir{heir, t, b.Picture()})
		}
	}
}

// Inherit opens b on an heir, as the entity that it succeeds, and reports whether it has the track's numbers.
func (h *Heir) Inherit(b *Body) bool {
	t := h.Track
	at, alive := t.set.Find(h.Entity)
	if !alive || t.Tables[at.archetype] == nil {
		return false
	}
	r := t.recordOf(h.Entity)
	if r == nil {
		r = t.newRecord(h.Entity)
	}
	if !t.open(b, at, r) {
		return false
	}
	if saved := t.savedOf(h.Entity); saved != nil {
		saved.Entity = donburi.Null // its own past no longer counts
	}
	return b.TakeOver(h.Picture)
}
