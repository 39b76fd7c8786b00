package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Mover is an entity that has lines, and where it was when they were listed.
// donburi reports no change of structure, and its Set and Add replace a component
// silently, as a game may replace a pointer behind an accessor. So each mover is
// checked before the lines are used.
type Mover struct {
	entity    donburi.Entity
	component storage.Pointer
	table     int32 // its index in the track's Tables
	row       int32 // or -1, if it is not known
}

// watchLines makes an entity a mover, if it has just been given lines.
func (r *Row) watchLines() {
	if r.Listed() && r.kept != nil {
		r.addMover()
	}
}

func (r *Row) addMover() {
	t := r.Table.Track
	if t.isMover(r.kept) {
		return
	}
	n := len(t.movers)
	if n == cap(t.movers) {
		t.movers = motion.Grow(t.movers)
	}
	t.movers = t.movers[:n+1]
	m := &t.movers[n]
	m.entity, m.component = r.Entity, r.component
	m.table, m.row = int32(r.archetype), int32(r.row)
	r.kept.mover = int32(n)
	if !t.IsTransform {
		t.addresses = append(t.addresses, motion.Fields{})
		at := &t.addresses[n]
		at[0], at[1], at[2], at[3] = r.At[0], r.At[1], r.At[2], r.At[3]
	}
}

// ForgetMovers follows the emptying of the list.
func (s *Set) ForgetMovers() {
	for _, t := range s.Tracks {
		clear(t.movers)
		clear(t.addresses)
		t.movers, t.addresses = t.movers[:0], t.addresses[:0]
	}
	s.jumped = s.jumped[:0]
}

// isMover reports whether the entity of a record, which may be nil, is a mover.
func (t *Track) isMover(r *entityRecord) bool {
	return r != nil && int(r.mover) < len(t.movers) && t.movers[r.mover].entity == r.entity
}

// Displaced yields the place of each mover that is no longer known to be in its row,
// with its numbers where they were. It goes backwards, so the loop's body may drop that one.
func (t *Track) Displaced(yield func(i int) bool) {
	for i := t.lastDisplaced(len(t.movers) - 1); i >= 0; i = t.lastDisplaced(i - 1) {
		if !yield(i) {
			return
		}
	}
}

func (t *Track) lastDisplaced(from int) int {
	outOfRow := t.lastOutOfRow(from)
	if t.IsTransform {
		return outOfRow
	}
	return t.lastReplaced(from, outOfRow)
}

// lastOutOfRow returns the last mover, up to i, whose row has another entity or component now; or -1.
func (t *Track) lastOutOfRow(i int) int {
	movers := t.movers
	for i >= 0 {
		index := movers[i].table
		entities, column := t.Tables[index].Entities(), t.Tables[index].Column
		for ; i >= 0 && movers[i].table == index; i-- {
			m := &movers[i]
			row := int(m.row)
			inRow := uint(row) < uint(len(entities)) && entities[row] == m.entity
			if !inRow || column.At(row) != m.component {
				return i
			}
		}
	}
	return i
}

// lastReplaced returns the last mover above floor whose accessor leads elsewhere than it did, or floor.
func (t *Track) lastReplaced(from, floor int) (i int) {
	returned := false
	defer t.set.SkipNil(&returned)
	for i = from; i > floor; i-- {
		var x, y, z, w storage.Pointer
		if t.Observe != nil {
			x, y, z, w = t.observeMover(i)
		} else {
			x, y, z, w, _ = t.Locate(t.movers[i].component)
		}
		was := &t.addresses[i]
		if x != was[0] || y != was[1] || z != was[2] || w != was[3] {
			break
		}
	}
	returned = true
	return i
}

// inPlace is the opposite of being displaced, for one mover that has been found.
func (t *Track) inPlace(i int, at Location) bool {
	m := &t.movers[i]
	if int(m.table) != at.archetype || at.In(&t.Tables[m.table].Column) != m.component {
		return false
	}
	return t.IsTransform || t.lastReplaced(i, i-1) < i
}

// Follow finds mover i again, and takes its lines to where its numbers now are.
// If it has none left, the last mover takes its place. With restyle, a change of
// markers takes effect too.
func (t *Track) Follow(i int, restyle bool) {
	m := &t.movers[i]
	var was motion.Fields
	if t.IsTransform {
		t.locate(m.component, &was)
	} else {
		was = t.addresses[i]
	}

	var row Row
	found := t.findAgain(&row, m.entity)
	if found && row.At != was && t.leadsToCopy(&row) {
		t.set.List.Copies++
		found = false
	}
	if !found {
		t.rebind(&was, &motion.Fields{})
		t.dropMover(i)
		return
	}
	t.rebind(&was, &row.At)
	m.component = row.component
	if !t.IsTransform {
		t.addresses[i] = row.At
	}
	if old := t.Tables[m.table]; old != row.Table && restyle {
		m.table, m.row = int32(row.archetype), -1
		row.Restyle(&old.Style)
	}
}

func (t *Track) findAgain(row *Row, e donburi.Entity) bool {
	at, alive := t.set.Find(e)
	if !alive || t.Tables[at.archetype] == nil {
		return false
	}
	return row.load(t.Tables[at.archetype], at, t.recordOf(e))
}

// leadsToCopy reports whether the accessor gives other addresses each time that it is asked.
func (t *Track) leadsToCopy(row *Row) bool {
	if t.Observe != nil {
		return false
	}
	var again motion.Fields
	t.locate(row.component, &again)
	return again != row.At
}

// rebind takes the lines of one entity's numbers to new addresses, which are nil for those that are gone.
func (t *Track) rebind(from, to *motion.Fields) {
	list := t.set.List
	moves := make([]motion.Move, 0, motion.MaxNumbers)
	for k := range t.Shape.Width {
		if from[k] == to[k] {
			continue
		}
		move := motion.Move{From: from[k], Kind: t.Shape.Kind}
		if !list.Has(to[k]) { // or else it is another's object, and not a copy of this one
			move.To = to[k]
		}
		moves = append(moves, move)
	}
	list.Rebind(moves)
}

func (t *Track) dropMover(i int) {
	last := len(t.movers) - 1
	t.recordOf(t.movers[last].entity).mover = int32(i)
	t.movers = swapRemove(t.movers, i)
	if !t.IsTransform {
		t.addresses = swapRemove(t.addresses, i)
	}
}

func swapRemove[T any](s []T, i int) []T {
	last := len(s) - 1
	s[i] = s[last]
	clear(s[last:])
	return s[:last]
}

// InMotion yields each entity that is being eased, once. Its caller must not use
// the set until it returns.
func (s *Set) InMotion(yield func(donburi.Entity) bool) {
	for n, t := range s.Tracks {
		for i := len(t.movers) - 1; i >= 0; i-- { // backwards, since looking may drop one
			e := t.movers[i].entity
			if !t.inMotion(e) || anyInMotion(s.Tracks[:n], e) {
				continue
			}
			if !yield(e) {
				return
			}
		}
	}
}

func anyInMotion(tracks []*Track, e donburi.Entity) bool {
	for _, t := range tracks {
		if t.inMotion(e) {
			return true
		}
	}
	return false
}

func (t *Track) inMotion(e donburi.Entity) bool {
	if !t.isMover(t.recordOf(e)) {
		return false
	}
	row := t.LookAt(e)
	return row != nil && row.Eased|row.Corrected != 0 && row.Moving()
}
