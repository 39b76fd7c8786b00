package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
)

// Saved is an entity as it was before a Reconcile.
type Saved struct {
	motion.Saved
	Entity, Parent donburi.Entity

	at    motion.Fields
	table int32
}

// Save notes the body as it is before a Reconcile.
func (b *Body) Save() {
	t, n := b.Track, len(b.Track.Saved)
	if n == cap(t.Saved) {
		t.Saved = motion.Grow(t.Saved)
	}
	t.Saved, b.record.saved = t.Saved[:n+1], int32(n)
	s := &t.Saved[n]
	s.Entity, s.Parent, s.at, s.table = b.Entity, t.set.Parent(b.Table, b.Entity), b.At, int32(b.archetype)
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

// requestsOf returns where Snap and Shift are noted for e. For an entity that is
// new in the Reconcile they count if it takes over a picture.
func (t *Track) requestsOf(e donburi.Entity) *motion.Saved {
	if saved := t.savedOf(e); saved != nil {
		return &saved.Saved
	}
	if t.newcomers == nil {
		t.newcomers = map[donburi.Entity]*motion.Saved{}
	}
	if t.newcomers[e] == nil {
		t.newcomers[e] = new(motion.Saved)
	}
	return t.newcomers[e]
}

// ClearSaved ends a Reconcile.
func (t *Track) ClearSaved() {
	clear(t.Saved)
	clear(t.newcomers)
	t.Saved = t.Saved[:0]
}

// Recall attaches what was saved of the body's entity, and returns that, or nil.
func (b *Body) Recall() *Saved {
	saved, i := b.Track.Saved, int(b.record.saved)
	if i >= len(saved) || saved[i].Entity != b.Entity {
		return nil
	}
	b.Saved, b.Listed = &saved[i].Saved, false
	return &saved[i]
}

// A Successor is an entity that takes over another's picture in one track.
type Successor struct {
	Entity  donburi.Entity
	parent  donburi.Entity // of the entity that it succeeds
	Track   *Track
	Picture *motion.Picture
}

// TakeOver notes, during a Reconcile, that successor is to take over the picture that
// old had before it. old may have been removed since.
func (s *Set) TakeOver(old, successor donburi.Entity) {
	if s.Family.successors == nil {
		s.Family.successors = map[donburi.Entity]donburi.Entity{}
	}
	s.Family.successors[old] = successor
	for _, t := range s.Tracks {
		if saved := t.savedOf(old); saved != nil {
			b := motion.Body{At: saved.at, Record: &t.recordOf(old).Record, Style: &t.Tables[saved.table].Style, List: s.List, Saved: &saved.Saved}
			s.Successors = append(s.Successors, Successor{successor, saved.Parent, t, b.Picture()})
		}
	}
}

// Inherit returns the successor's body as that of the entity that it succeeds, or nil if it has none.
// Under another parent the same numbers would mean something else, so that is nil too.
func (h *Successor) Inherit() *Body {
	t, b := h.Track, &h.Track.cursor
	at, alive := t.set.Find(h.Entity)
	if !alive || t.Tables[at.archetype] == nil || !t.set.Family.Same(h.parent, t.set.Parent(t.Tables[at.archetype], h.Entity)) {
		return nil
	}
	r := t.recordOf(h.Entity)
	if r == nil {
		r = t.newRecord(h.Entity)
	}
	if !t.open(b, at, r) {
		return nil
	}
	if saved := t.savedOf(h.Entity); saved != nil {
		saved.Entity = donburi.Null // its own past no longer counts
	}
	if t.IsTransform && t.set.List.InStep {
		t.set.Family.SetParent(h.Entity, h.parent)
	}
	if !b.TakeOver(h.Picture) {
		return nil
	}
	return b
}
