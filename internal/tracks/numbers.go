package tracks

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// Numbers is a track of up to five floating-point numbers.
type Numbers struct {
	roster[plan, row]
	shape  Shape
	parts  []part
	width  int
	all    mask
	inPose mask // which of poseParts it has

	cells []cell // width for each member

	// An inline shape's numbers lie at offsets from row.base. Any other's are
	// at addresses, width for each member.
	offsets   [maxNumbers]uintptr
	addresses []storage.Pointer
	scratch   Fields

	busy      []int32 // members that a frame must visit
	outdated  bool    // busy must be listed anew
	eager     []int   // tables whose members are busy even when still
	hasCustom bool    // some table has a curve of the game's own

	spareTrails []*trail
	family      *family // Transform only
}

type cell struct {
	start, end float64
	// truth and shown hold between steps. shown is what the plugin last left in
	// the component, or saw there.
	truth, shown float64
}

// A row is one member's state, apart from its cells.
type row struct {
	base  storage.Pointer // the component, or nil if its numbers cannot be reached
	trail *trail

	hasStart, hasEnd mask // always whole parts
	active           mask // drawn between their endpoints
	lent             mask // drawn by the game's own curve
	held             mask // snapped during this step
	stage            stage
	listed           bool // in busy
}

type stage uint8

const (
	unread        stage = iota
	captured            // in a step, whose start it was there for
	capturedChild       // the same, and it had a parent then
	watched             // between steps, with truth and shown in force
)

// AddNumbers starts tracking numbers in a component.
func (s *Set) AddNumbers(component donburi.IComponentType, shape Shape) (*Numbers, error) {
	if s.phase == closed {
		return nil, ErrClosed
	}
	if !shape.ReadOnly {
		size := storage.SizeOf[float64]()
		if shape.Narrow {
			size = storage.SizeOf[float32]()
		}
		if err := s.claim(claim{component, shape.Locate, size}); err != nil {
			return nil, err
		}
	}
	t := &Numbers{shape: shape}
	t.roster = roster[plan, row]{set: s, component: component, owner: t}
	for _, p := range shape.Parts {
		t.parts = append(t.parts, part{p, t.width, (bit(p.Width) - 1) << t.width})
		t.width += p.Width
		t.inPose |= bit(p.inPose()) & (bit(len(poseParts)) - 1)
	}
	t.all = bit(t.width) - 1
	if shape.Inline {
		sample := storage.Sample(component.Typ())
		shape.Locate(sample, &t.scratch)
		for k := range t.width {
			t.offsets[k] = t.scratch[k].Offset(sample)
		}
	}
	s.tracks, s.numbers = append(s.tracks, t), append(s.numbers, t)
	return t, nil
}

func (t *Numbers) close() { *t = Numbers{roster: roster[plan, row]{set: t.set}} }

func (t *Numbers) rowOf(i int) *row     { return &t.members[i].state }
func (t *Numbers) planOf(i int) *plan   { return &t.tables[t.members[i].table].plan }
func (t *Numbers) cellsOf(i int) []cell { return t.cells[i*t.width:][:t.width] }

// pick returns the track's numbers that are in channels.
func (t *Numbers) pick(channels Channels) (numbers mask) {
	for j := range t.parts {
		numbers |= t.parts[j].pick(channels)
	}
	return numbers
}

// address returns where number k of member i is, as of the last locate.
func (t *Numbers) address(i int, r *row, k int) storage.Pointer {
	if t.shape.Inline {
		return r.base.Add(t.offsets[k])
	}
	return t.addresses[i*t.width+k]
}

func (t *Numbers) load(at storage.Pointer) float64 {
	if t.shape.Narrow {
		return float64(*storage.As[float32](at))
	}
	return *storage.As[float64](at)
}

// store writes v, and returns it as stored.
func (t *Numbers) store(at storage.Pointer, v float64) float64 {
	if t.shape.Narrow {
		narrow := float32(v)
		*storage.As[float32](at) = narrow
		return float64(narrow)
	}
	*storage.As[float64](at) = v
	return v
}

// stored returns v as the component would hold it.
func (t *Numbers) stored(v float64) float64 {
	if t.shape.Narrow {
		return float64(float32(v))
	}
	return v
}

func same(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// resolve finds a component's numbers, and leaves their addresses in scratch.
func (t *Numbers) resolve(component storage.Pointer) (found bool) {
	if component.IsNil() {
		return false
	}
	defer skipNil()
	t.shape.Locate(component, &t.scratch)
	for _, at := range t.scratch[:t.width] {
		if at.IsNil() {
			return false
		}
	}
	return true
}

// locate finds member i's numbers in its component, and reports whether it has any.
func (t *Numbers) locate(i int, r *row, component storage.Pointer) bool {
	return t.shape.Inline && r.base == component && !component.IsNil() || t.relocate(i, component)
}

// reach is locate for a member that is seated.
func (t *Numbers) reach(i int) bool {
	m := &t.members[i]
	return t.locate(i, &m.state, t.tables[m.table].components[m.row])
}

func (t *Numbers) relocate(i int, component storage.Pointer) bool {
	r := t.rowOf(i)
	if !t.resolve(component) {
		t.vacate(i, t.all)
		t.forget(i)
		r.base = storage.Pointer{}
		return false
	}
	var moved mask
	for k := range t.width {
		if r.base.IsNil() || t.address(i, r, k) != t.scratch[k] {
			moved |= bit(k)
		}
	}
	if moved != 0 {
		t.vacate(i, moved)
		if !t.shape.Inline {
			copy(t.addresses[i*t.width:], t.scratch[:t.width])
		}
	}
	if r.base != component {
		r.base = component
	}
	return true
}

// vacate puts true values back into memory that member i is leaving, which the
// game may still use. The cells stay as they are, for the new memory may hold a
// copy of what was on show.
func (t *Numbers) vacate(i int, numbers mask) {
	r, cells := t.rowOf(i), t.cellsOf(i)
	if r.base.IsNil() || t.shape.ReadOnly {
		return
	}
	for k := range (numbers & (r.active | r.lent)).each {
		at := t.address(i, r, k)
		if same(t.load(at), cells[k].shown) || t.set.lending && r.lent.has(k) {
			t.store(at, cells[k].truth)
		}
	}
}

// forget drops all that is known of member i, whose numbers hold true values.
func (t *Numbers) forget(i int) {
	r := t.rowOf(i)
	*r = row{base: r.base, trail: r.trail, listed: r.listed}
	t.forgetMotion(i, t.all)
}
