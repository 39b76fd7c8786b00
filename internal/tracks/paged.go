package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

const pageSize = 256

// paged holds a T for each entity id, in pages, so that stretches of ids that
// are never asked for take no room.
type paged[T any] struct{ pages []*[pageSize]T }

// at returns the T of e's id, which starts as the zero value.
func (p *paged[T]) at(e donburi.Entity) *T {
	id := storage.ID(e)
	page := int(id / pageSize)
	for len(p.pages) <= page {
		p.pages = append(p.pages, nil)
	}
	if p.pages[page] == nil {
		p.pages[page] = new([pageSize]T)
	}
	return &p.pages[page][id%pageSize]
}

// get returns the T of e's id, or nil if its page was never needed.
func (p *paged[T]) get(e donburi.Entity) *T {
	id := storage.ID(e)
	if page := int(id / pageSize); page < len(p.pages) && p.pages[page] != nil {
		return &p.pages[page][id%pageSize]
	}
	return nil
}

// reserve returns s with room for n elements. It grows by an eighth, not by
// append's quarter or more, which bounds the memory spent per entity.
func reserve[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s
	}
	return append(make([]T, 0, max(n, cap(s)+cap(s)/8)), s...)
}
