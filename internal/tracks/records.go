package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Record is what a track remembers of one entity.
type Record struct {
	entity donburi.Entity
	motion.Record
	// Its places in the track's Movers and Saved, if those places hold this entity.
	mover, saved int32
}

// copies is what the plugin keeps beside a state component or an observed pose, to tell when that changes.
type copies struct {
	entity donburi.Entity

	states    [motion.MaxParts]State
	withState motion.Mask // the parts whose state component has been copied
	step      uint32      // in this step

	// mirror is eased in place of an observed pose, which was last read as observed.
	mirror, observed motion.Reading
	mirrored         uint32 // in this step
}

// copies returns those of the body's entity.
func (b *Body) copies() *copies {
	if b.record == &b.Track.blank {
		return &b.Track.blankCopies
	}
	return b.Track.copiesOf(b.Entity)
}

func (t *Track) copiesOf(e donburi.Entity) *copies {
	c := t.copies.get(e)
	if c == nil || c.entity != e {
		c = t.copies.at(e)
		*c = copies{entity: e}
	}
	return c
}

// recordOf returns e's record, or nil if it has none.
func (t *Track) recordOf(e donburi.Entity) *Record {
	if r := t.records.get(e); r != nil && r.entity == e {
		return r
	}
	return nil
}

// newRecord gives e the record of its id, which an entity that has gone may have used.
func (t *Track) newRecord(e donburi.Entity) *Record {
	r := t.records.at(e)
	if t.isMover(r) {
		t.Follow(int(r.mover), true)
	}
	r.entity = e
	r.Reset(t.set.List)
	return r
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
