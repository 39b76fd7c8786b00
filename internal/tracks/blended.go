package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// Blended is a track of one value that only the game knows how to blend. It is
// interpolated, as a whole, under the rules that hold for a number.
type Blended[V comparable] struct {
	roster[struct{}, blendedRow[V]]
	field func(component storage.Pointer) *V
	blend func(start, end V, alpha float64) V
}

type blendedRow[V comparable] struct {
	at                  *V
	start, truth, shown V
	hasStart, held      bool
	active              bool
}

// AddBlended starts tracking a value in a component.
func AddBlended[V comparable](s *Set, component donburi.IComponentType,
	field func(storage.Pointer) *V, blend func(start, end V, alpha float64) V,
) (*Blended[V], error) {
	if s.phase == closed {
		return nil, ErrClosed
	}
	locate := oneField(func(component storage.Pointer) storage.Pointer { return storage.PointerTo(field(component)) })
	if err := s.claim(claim{component, locate, storage.SizeOf[V]()}); err != nil {
		return nil, err
	}
	t := &Blended[V]{field: field, blend: blend}
	t.roster = roster[struct{}, blendedRow[V]]{set: s, component: component, owner: t}
	s.tracks = append(s.tracks, t)
	return t, nil
}

// equal compares by bits as well, for a NaN is not == to itself; and by == as
// well, for padding may differ.
func equal[V comparable](a, b *V) bool { return storage.SameBits(a, b) || *a == *b }

func (t *Blended[V]) planFor(archetype int) (struct{}, bool) {
	rules := t.set.rulesOf(archetype)
	return struct{}{}, rules.interpolate&^rules.optedOut&Values != 0
}

func (*Blended[V]) joined(int)                  {}
func (*Blended[V]) placed(int, storage.Pointer) {}
func (*Blended[V]) moved(int, *struct{})        {}

func (t *Blended[V]) leaving(i int, component storage.Pointer) {
	if r := &t.members[i].state; r.active && t.catchUp(r, component) {
		r.show(r.truth)
	}
}

func (t *Blended[V]) close() { t.roster = roster[struct{}, blendedRow[V]]{set: t.set} }

func (t *Blended[V]) resolve(component storage.Pointer) *V {
	if component.IsNil() {
		return nil
	}
	returned := false
	defer skipNil(&returned)
	at := t.field(component)
	returned = true
	return at
}

// catchUp finds the value and notices an outside write. It reports whether there is a value.
func (t *Blended[V]) catchUp(r *blendedRow[V], component storage.Pointer) bool {
	at := t.resolve(component)
	if at != r.at && r.active && equal(r.at, &r.shown) {
		*r.at = r.truth // the game may still use the old memory
	}
	if r.at = at; at == nil {
		*r = blendedRow[V]{}
		return false
	}
	if r.active && !equal(at, &r.shown) {
		r.active, r.hasStart = false, false
		t.set.OutsideWrites++
	}
	return true
}

func (r *blendedRow[V]) show(v V) {
	if r.active {
		*r.at, r.shown = v, v
	}
}

// each visits the members that have a value: all of them, or those in motion.
func (t *Blended[V]) each(all bool, visit func(r *blendedRow[V])) {
	t.sync()
	for i := range t.members {
		m := &t.members[i]
		if r := &m.state; (all || r.active) && t.catchUp(r, t.tables[m.table].components[m.row]) && (all || r.active) {
			visit(r)
		}
	}
}

func (t *Blended[V]) settle() { t.each(false, func(r *blendedRow[V]) { r.show(r.truth) }) }

func (t *Blended[V]) restore() { t.each(false, (*blendedRow[V]).halt) }

func (r *blendedRow[V]) halt() {
	r.show(r.truth)
	r.active, r.hasStart = false, false
}

func (t *Blended[V]) recordStarts(bool) {
	t.each(true, func(r *blendedRow[V]) {
		r.halt()
		r.start, r.hasStart = *r.at, true
	})
}

func (t *Blended[V]) recordEnds() { t.each(true, (*blendedRow[V]).connect) }

func (r *blendedRow[V]) connect() {
	r.truth, r.shown = *r.at, *r.at
	// A value that is not == to itself holds a NaN, which must not be blended in.
	sound := func(v V) bool { return v == v } //nolint:gocritic // see above
	r.active = r.hasStart && !r.held && r.start != r.truth && sound(r.start) && sound(r.truth)
	r.hasStart, r.held = false, false
}

func (t *Blended[V]) abandon() {
	t.each(true, func(r *blendedRow[V]) { *r = blendedRow[V]{} })
}

func (t *Blended[V]) ease(alpha float64) {
	t.each(false, func(r *blendedRow[V]) {
		switch alpha {
		case 0:
			r.show(r.start)
		case 1:
			r.show(r.truth)
		default:
			r.show(t.blend(r.start, r.truth, alpha))
		}
	})
}

// inspect returns an entity's value, nil if it has none, and its row, nil if it is not eased.
func (t *Blended[V]) inspect(at place) (*V, *blendedRow[V]) {
	component, i := t.visit(at)
	if i < 0 {
		return t.resolve(component), nil
	}
	if r := &t.members[i].state; t.catchUp(r, component) {
		return r.at, r
	}
	return nil, nil
}

func (t *Blended[V]) inspectEntity(e donburi.Entity) (*V, *blendedRow[V]) {
	if at, alive := t.set.find(e); alive {
		return t.inspect(at)
	}
	return nil, nil
}

func (t *Blended[V]) snap(at place, channels Channels) {
	if _, r := t.inspect(at); r != nil && channels&Values != 0 {
		r.halt()
		r.held = t.set.inStep()
	}
}

// Snap is [Set.Snap] for this track alone.
func (t *Blended[V]) Snap(e donburi.Entity) { t.set.snapTrack(t, e) }

// StartFrom declares what e's value is eased from.
func (t *Blended[V]) StartFrom(e donburi.Entity, start V) {
	if _, r := t.inspectEntity(e); r != nil {
		r.halt()
		r.start, r.hasStart, r.held = start, true, false
		if !t.set.inStep() {
			r.connect()
		}
	}
}

// Drawn returns what e's component holds, if it has the value.
func (t *Blended[V]) Drawn(e donburi.Entity) (v V, found bool) {
	if at, _ := t.inspectEntity(e); at != nil {
		return *at, true
	}
	return v, false
}

// True returns e's true value, if it has one.
func (t *Blended[V]) True(e donburi.Entity) (V, bool) {
	if _, end, moving := t.Endpoints(e); moving {
		return end, true
	}
	return t.Drawn(e)
}

// Endpoints returns what e's value is eased between, or if it is not, the value twice.
func (t *Blended[V]) Endpoints(e donburi.Entity) (start, end V, set bool) {
	switch at, r := t.inspectEntity(e); {
	case r != nil && r.active:
		return r.start, r.truth, true
	case at != nil:
		return *at, *at, false
	default:
		return start, end, false
	}
}

func (t *Blended[V]) candidates() int {
	t.sync()
	return len(t.members)
}

func (t *Blended[V]) candidate(k int) (donburi.Entity, bool) {
	return t.members[k].entity, t.members[k].state.active
}

func (t *Blended[V]) isInMotion(e donburi.Entity) bool {
	i := t.lookup(e)
	return i >= 0 && t.members[i].state.active
}
