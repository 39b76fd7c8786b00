package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// An entityRecord is a record, kept by id, and the entity that has it now.
type entityRecord struct {
	entity donburi.Entity
	motion.Record
	mover int32 // its place in the track's movers, if that holds this entity
}

// recordOf returns e's record, or nil if it has none.
func (t *Track) recordOf(e donburi.Entity) *entityRecord {
	if r := t.records.get(e); r != nil && r.entity == e {
		return r
	}
	return nil
}

// newRecord gives e the record of its id, which an entity that has gone may have used.
func (t *Track) newRecord(e donburi.Entity) *entityRecord {
	r := t.records.at(e)
	t.set.List.KeepPicture(&r.Record)
	if t.isMover(r) {
		t.Follow(int(r.mover), true)
	}
	r.entity = e
	r.Reset(t.set.List)
	return r
}

// RecordByID returns the record that is kept for e's id, whichever entity has it now; or nil.
func (t *Track) RecordByID(e donburi.Entity) *motion.Record {
	if r := t.records.get(e); r != nil {
		return &r.Record
	}
	return nil
}

const pageSize = 256

// paged holds a T for each entity id, in pages, so that stretches of ids that
// are never asked for take no room.
type paged[T any] struct{ pages []*[pageSize]T }

// at returns the T of e's id, which starts as the zero value.
func (p *paged[T]) at(e donburi.Entity) *T {
	if v := p.get(e); v != nil {
		return v
	}
	page := int(storage.ID(e) / pageSize)
	for len(p.pages) <= page {
		p.pages = append(p.pages, nil)
	}
	p.pages[page] = new([pageSize]T)
	return p.get(e)
}

// get returns the T of e's id, or nil if its page was never needed.
func (p *paged[T]) get(e donburi.Entity) *T {
	id := uint32(e.Id())
	if page := uint(id / pageSize); page < uint(len(p.pages)) && p.pages[page] != nil {
		return &p.pages[page][id%pageSize]
	}
	return nil
}
