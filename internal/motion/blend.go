package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/storage"
)

// A cell lets a number stand for a value that only the game can blend: 0 is the
// value before the step, and 1 a different one after it. Lines and rules then
// treat it as they do any number.
type cell interface {
	address() *storage.Pointer
	// begin notes the value before a step. Its picture is lag behind, after a move over several steps.
	begin(lag float64)
	// take notes the true value, and returns its number.
	take() float64
	// holds reports whether the value at an address is the one that begin noted, with no lag.
	holds(at storage.Pointer) bool
	overwritten() bool
	put(number float64)
	// disown takes the true value to be on show, without writing it.
	disown()
	clone() cell
}

func cellAt(at storage.Pointer) cell { return *storage.As[cell](at) }

// cell returns the cell in the body's record, pointed at the value.
func (b *Body) cell() *cell {
	m := b.extras()
	if m.cell == nil {
		m.cell = new(cell)
		*m.cell = b.newCell()
	}
	*(*m.cell).address() = b.At[0]
	return m.cell
}

// SameBlended reports whether a blended value is still the one that the record starts from.
func (r *Record) SameBlended(at storage.Pointer) bool {
	return r.more != nil && r.more.cell != nil && (*r.more.cell).holds(at)
}

// A Blend is how values of type V are blended, for an alpha strictly between 0 and 1.
type Blend[V comparable] func(start, end V, alpha float64) V

// Shape returns the shape of one such value.
func (blend Blend[V]) Shape() *Shape {
	shape := NewShape(Blended, Value)
	shape.newCell = func() cell { return &valueCell[V]{blend: blend} }
	return shape
}

type valueCell[V comparable] struct {
	at    storage.Pointer
	blend Blend[V]

	before, shown V
	start, truth  V
	from, to      float64 // the numbers of start and truth
}

func (c *valueCell[V]) address() *storage.Pointer { return &c.at }

func (c *valueCell[V]) begin(lag float64) {
	start := *storage.As[V](c.at)
	c.before = start
	if lag != 0 {
		start = c.value(c.to + lag)
	}
	c.start, c.from = start, lag
}

func (c *valueCell[V]) take() float64 {
	c.truth, c.shown = *storage.As[V](c.at), *storage.As[V](c.at)
	switch {
	case holdsNaN(c.before) || holdsNaN(c.truth):
		c.to = math.NaN()
	case c.truth == c.before:
		c.to = 0
	default:
		c.to = 1
	}
	return c.to
}

func (c *valueCell[V]) holds(at storage.Pointer) bool {
	return c.from == 0 && *storage.As[V](at) == c.before
}

func holdsNaN[V comparable](v V) bool { return v != v } //nolint:gocritic // only a NaN differs from itself

// overwritten compares by bits, for a NaN is not == to itself; and by ==, for padding may differ.
func (c *valueCell[V]) overwritten() bool {
	now := storage.As[V](c.at)
	return !storage.SameBits(now, &c.shown) && *now != c.shown
}

func (c *valueCell[V]) put(number float64) {
	c.shown = c.value(number)
	*storage.As[V](c.at) = c.shown
}

func (c *valueCell[V]) disown() { c.shown = c.truth }

func (c *valueCell[V]) clone() cell {
	twin := *c
	return &twin
}

func (c *valueCell[V]) value(number float64) V {
	alpha := (number - c.from) / (c.to - c.from)
	switch {
	case alpha <= 0:
		return c.start
	case alpha < 1:
		return c.blend(c.start, c.truth, alpha)
	default: // also NaN
		return c.truth
	}
}

// Mix calls the game's function.
func (blend Blend[V]) Mix(start, end V, alpha float64) V { return blend(start, end, alpha) }

// Values returns a blended body's true value, and the two that it is eased between.
func (Blend[V]) Values(b *Body) (truth, start, end V) {
	truth = *storage.As[V](b.At[0])
	l := b.inForce(0)
	if l == nil {
		return truth, truth, truth
	}
	c, sameType := cellAt(l.at).(*valueCell[V])
	switch {
	case !sameType:
		return truth, truth, truth
	case l.state == moving:
		return c.truth, c.value(l.start), c.value(l.end)
	default:
		return c.truth, c.truth, c.truth
	}
}

// StartFrom is [Body.StartFrom] for a blended body.
func (Blend[V]) StartFrom(b *Body, start V) {
	numbers := b.declareStart(b.All)
	if numbers == 0 {
		return
	}
	if c, sameType := b.cellInUse().(*valueCell[V]); sameType {
		c.before, c.start, c.from = start, start, 0
	}
	b.start[0] = 0
	b.relist(numbers)
}

// Place is [Body.Place] for a blended body.
func (Blend[V]) Place(b *Body, v V) {
	b.stop(b.All)
	*storage.As[V](b.At[0]) = v
	b.takeAsTrue(b.All)
}
