package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// Numbers is a track of up to five floating-point numbers.
type Numbers struct {
	roster[plan, row]
	shape Shape
	parts []part
	width int
	all   mask
	pose  poseMap

	// cells is by number and then by member, so that a frame does not even load
	// those of the numbers that are still.
	cells [maxNumbers][]cell
	// shown, width for each member, is what the plugin last left in the component or saw
	// there. For tacit members it follows from onShow, and is not stored.
	shown  []float64
	onShow float64 // the alpha of the latest pass, or atTruth

	// The numbers of a shape that is not inline are at addresses, by member.
	addresses []Fields
	scratch   [maxNumbers]storage.Pointer

	busy     []int32 // members that a frame must visit
	outdated bool    // busy must be listed anew
	eager    []int   // tables whose members are busy even when still

	counting []int32 // 0, 1, 2, ...

	// For the block in hand: the members that an inner loop left over, and
	// the copies that it works on.
	rest   [blockSize]int32
	run    stateRun
	copies [blockSize]Reading

	// What at least one table has, so that other tracks skip the work for it.
	hasCustom, hasStates, hasPredictions, hasCurves, hasChildren bool

	spareTrails []*trail
	family      *family // Transform only
}

type cell struct {
	start, end float64
	truth      float64 // holds between steps
}

// A cellRow is one member's cells.
type cellRow struct {
	columns *[maxNumbers][]cell
	member  int
}

func (c cellRow) of(k int) *cell { return &c.columns[k][c.member] }

// A row is one member's state, apart from its cells.
type row struct {
	base  storage.Pointer // where the inner loops find the numbers; nil if there are none
	trail *trail

	hasStart, hasEnd mask // always whole parts
	active           mask // drawn between their endpoints
	lent             mask // drawn by the game's own curve
	bent             mask // not written along a line by the plugin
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
	tacit               // the same, and only the inner loops have touched it since its step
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
	t := &Numbers{shape: shape, onShow: atTruth}
	t.roster = roster[plan, row]{set: s, component: component, owner: t}
	for _, p := range shape.Parts {
		t.parts = append(t.parts, part{p, t.width, (bit(p.Width) - 1) << t.width})
		t.width += p.Width
	}
	t.all, t.pose = bit(t.width)-1, mapPose(t.parts)
	s.tracks, s.numbers = append(s.tracks, t), append(s.numbers, t)
	return t, nil
}

func (t *Numbers) close() { *t = Numbers{roster: roster[plan, row]{set: t.set}} }

func (t *Numbers) rowOf(i int) *row      { return &t.members[i].state }
func (t *Numbers) planOf(i int) *plan    { return &t.tables[t.members[i].table].plan }
func (t *Numbers) cellsOf(i int) cellRow { return cellRow{&t.cells, i} }

// pick returns the track's numbers that are in channels.
func (t *Numbers) pick(channels Channels) (numbers mask) {
	for j := range t.parts {
		numbers |= t.parts[j].pick(channels)
	}
	return numbers
}

// forget drops all that is known of member i, whose numbers hold true values.
func (t *Numbers) forget(i int) {
	r := t.rowOf(i)
	*r = row{base: r.base, trail: r.trail, listed: r.listed, bent: r.bent}
	t.forgetMotion(i, t.all)
}
