package inbetween

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Track is the handle that [TrackPosition] and its kin return for one field,
// whose values are of type V; the zero value is not usable. Most games can
// discard it: the plugin eases the field either way. Its methods may be called
// at any time. They report false, or do nothing, for an entity that is dead or
// lacks the field.
type Track[V any] host.Handle[V]

func (t *Track[V]) host() *host.Handle[V] { return (*host.Handle[V])(t) }

// True returns e's value as the simulation has it, also between steps.
func (t *Track[V]) True(e donburi.Entity) (v V, found bool) {
	h := t.host()
	row := h.Track().LookAt(e)
	switch {
	case row == nil:
		return v, false
	case h.Blended() != nil:
		v, _, _ = h.Blended().Values(&row.Body)
		return v, true
	default:
		return h.Codec().Decode(row.True()), true
	}
}

// Drawn returns e's value as it is to be drawn now; inside a step, the true one.
// An integer field holds the nearest integer, and Drawn gives the unrounded value.
func (t *Track[V]) Drawn(e donburi.Entity) (v V, found bool) {
	h := t.host()
	row := h.Track().LookAt(e)
	switch {
	case row == nil:
		return v, false
	case h.Blended() != nil:
		return *storage.As[V](row.At[0]), true
	default:
		return h.Codec().Decode(row.Drawn()), true
	}
}

// Endpoints returns what e's value is eased between. Unless both are set, as
// they are not inside a step, it returns the true value twice, and false.
func (t *Track[V]) Endpoints(e donburi.Entity) (start, end V, set bool) {
	h := t.host()
	row := h.Track().LookAt(e)
	if row == nil {
		return start, end, false
	}
	from := row.True()
	to := from
	for j, part := range row.Parts {
		if state := row.State(j); state.HasStart && state.HasEnd {
			copy(from[part.First:], state.Start[:part.Width])
			copy(to[part.First:], state.End[:part.Width])
			set = true
		}
	}
	if h.Blended() != nil {
		_, start, end = h.Blended().Values(&row.Body)
		return start, end, set
	}
	return h.Codec().Decode(from), h.Codec().Decode(to), set
}

// StartFrom is [Plugin.StartFrom] for this field.
func (t *Track[V]) StartFrom(e donburi.Entity, start V) {
	h := t.host()
	h.Edit(e, func(b *motion.Body) {
		if h.Blended() != nil {
			h.Blended().StartFrom(b, start)
			return
		}
		values := h.Codec().Encode(start)
		b.StartFrom(&values, b.All)
	})
}

// Snap is [Plugin.Snap] for this field alone.
func (t *Track[V]) Snap(e donburi.Entity) {
	if set := t.host().Plugin().Tracks(); set.Alive(e) {
		set.List.Snaps++
		t.host().Edit(e, func(b *motion.Body) { b.Snap(b.All) })
	}
}

// SnapBeyond gives this field a limit of its own, in place of [Options.SnapDistance]
// and its kin: a longer move in one step is drawn at once. It is in the field's
// units, for a quaternion in radians, and for an observed pose that of its position.
// Zero turns the limit off, whereas in package plain it leaves the plugin's. A blended
// value has no distance, and so is an error.
func (t *Track[V]) SnapBeyond(limit float64) error {
	if t.host().Blended() != nil {
		return errors.New("inbetween: SnapBeyond: a blended value has no distance; call Snap when it leaps")
	}
	err := checkLimit("the limit of SnapBeyond", limit)
	if err == nil {
		t.host().Track().Shape.SetLimit(0, limit)
	}
	return err
}
