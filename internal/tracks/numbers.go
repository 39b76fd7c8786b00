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

	// The numbers of a shape that is not inline are at addresses, by member.
	addresses []Fields
	scratch   [maxNumbers]storage.Pointer

	busy     []int32 // members that a frame must visit
	outdated bool    // busy must be listed anew
	eager    []int   // tables whose members are busy even when still

	// The block in hand, those of it that an inner loop left over, and its numbers.
	block, rest [blockSize]int32
	run         stateRun
	copies      [blockSize]Reading

	// What at least one table has, so that other tracks skip the work for it.
	hasCustom, hasStates, hasCurves, hasChildren bool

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
	base  storage.Pointer // the first number, or nil if they cannot be reached
	trail *trail

	hasStart, hasEnd mask // always whole parts
	active           mask // drawn between their endpoints
	lent             mask // drawn by the game's own curve
	bent             mask // not drawn along a line by the plugin
	held             mask // snapped during this step
	stage            stage
	listed           bool // in busy
}

type stage uint8

const (
	unread        stage = iota
	captured            // in a step, whose start it was there for
	capturedChild       // the same, and it had a parent then
	reparented          // at the end of such a step, with another parent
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
		if shape.Inline {
			size *= maxNumbers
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
		return r.base.Add(uintptr(k) * storage.SizeOf[float64]())
	}
	return t.addresses[i][k]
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
	if t.shape.Inline {
		for k := range t.scratch {
			t.scratch[k] = component.Add(uintptr(k) * storage.SizeOf[float64]())
		}
		return true
	}
	returned := false
	defer skipNil(&returned)
	t.scratch[0], t.scratch[1], t.scratch[2], t.scratch[3] = t.shape.Locate(component)
	returned = true
	for _, at := range t.scratch[:t.width] {
		if at.IsNil() {
			return false
		}
	}
	return true
}

// reach is locate for a member that is seated.
func (t *Numbers) reach(i int) bool {
	m := &t.members[i]
	return t.locate(i, t.tables[m.table].components[m.row])
}

// locate finds member i's numbers in its component, and reports whether it has any.
func (t *Numbers) locate(i int, component storage.Pointer) bool {
	r := t.rowOf(i)
	found, moved := t.resolve(component), t.all
	if found && !r.base.IsNil() {
		moved = 0
		for k, at := range t.scratch[:t.width] {
			if t.address(i, r, k) != at {
				moved |= bit(k)
			}
		}
	}
	if moved == 0 {
		return true
	}
	t.vacate(i, moved)
	if t.shape.Inline {
		t.unseat(&t.members[i]) // in case the game goes back to the old component
	}
	if !found {
		clear(t.scratch[:])
		t.forget(i)
	}
	if r.base = t.scratch[0]; !t.shape.Inline {
		t.addresses[i] = Fields(t.scratch[:])
	}
	return found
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
	*r = row{base: r.base, trail: r.trail, listed: r.listed, bent: r.bent}
	t.forgetMotion(i, t.all)
}
