package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// A cursor is one entity's numbers in one track, whether or not they are eased.
// It is good until the track is next used.
type cursor struct {
	*Numbers
	member int // or -1
}

// open finds an entity's numbers, and leaves their addresses in scratch.
func (t *Numbers) open(at place) (c cursor, found bool) {
	component, i := t.visit(at)
	if i >= 0 {
		return cursor{t, i}, t.locate(i, component)
	}
	return cursor{t, i}, t.resolve(component)
}

// inspect is open, and then catches up with the game.
func (t *Numbers) inspect(at place) (c cursor, found bool) {
	if c, found = t.open(at); found && c.member >= 0 {
		t.catchUp(c.member)
	}
	return c, found
}

func (t *Numbers) inspectEntity(e donburi.Entity) (c cursor, found bool) {
	if at, alive := t.set.find(e); alive {
		return t.inspect(at)
	}
	return c, false
}

func (c cursor) field(k int) storage.Pointer { return c.scratch[k] }

// between reports whether the entity is eased and no step is running, which is
// when its component may hold something other than the truth.
func (c cursor) between() bool { return c.member >= 0 && !c.set.inStep() }

func (c cursor) stores() (values Reading) {
	for k := range c.width {
		values[k] = c.load(c.field(k))
	}
	return values
}

func (c cursor) truth() (values Reading) {
	if !c.between() {
		return c.stores()
	}
	for k := range c.width {
		values[k] = c.cells[k][c.member].truth
	}
	return values
}

func (c cursor) drawn() Reading {
	values := c.stores()
	if c.shape.ReadOnly && c.between() && c.set.showing {
		c.sample(c.member, c.set.alpha, &values)
	}
	return values
}

// stateRow returns the entity's row, or nil if it has no state in force.
func (c cursor) stateRow() *row {
	// Restore leaves the rows of still entities for RecordStarts to clear.
	if c.member < 0 || c.set.phase == restored && c.rowOf(c.member).stage >= watched {
		return nil
	}
	return c.rowOf(c.member)
}

// True returns e's true numbers, if it has them.
func (t *Numbers) True(e donburi.Entity) (values Reading, found bool) {
	if c, found := t.inspectEntity(e); found {
		return c.truth(), true
	}
	return values, false
}

// Drawn returns e's numbers as they are to be drawn now, if it has them.
func (t *Numbers) Drawn(e donburi.Entity) (values Reading, found bool) {
	if c, found := t.inspectEntity(e); found {
		return c.drawn(), true
	}
	return values, false
}

// Endpoints returns what e is eased between, and whether any part has both. A
// part that has not gives its true value for both.
func (t *Numbers) Endpoints(e donburi.Entity) (start, end Reading, set bool) {
	c, found := t.inspectEntity(e)
	if !found {
		return start, end, false
	}
	start = c.truth()
	end = start
	r := c.stateRow()
	if r == nil {
		return start, end, false
	}
	cells := t.cellsOf(c.member)
	for k := range (r.hasStart & r.hasEnd).each {
		start[k], end[k] = cells.of(k).start, cells.of(k).end
	}
	return start, end, r.hasStart&r.hasEnd != 0
}
