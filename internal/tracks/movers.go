package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Mover is an entity that has lines, and where it was when they were listed.
// donburi reports no change of structure, and its Set and Add replace a component
// silently, as a game may replace a pointer behind an accessor. So each mover is
// checked before a pass.
type Mover struct {
	Entity    donburi.Entity
	component storage.Pointer
	table     int32 // its index in the track's Tables
	row       int32 // or -1, if it is not known
}

// AddMover has the body's addresses checked from now on.
func (b *Body) AddMover() {
	t, n := b.Track, len(b.Track.Movers)
	if n == cap(t.Movers) {
		t.Movers = motion.Grow(t.Movers)
	}
	t.Movers = t.Movers[:n+1]
	m := &t.Movers[n]
	m.Entity, m.component, m.table, m.row = b.Entity, b.component, int32(b.archetype), int32(b.row)
	if b.record.mover = int32(n); !t.IsTransform {
		t.fields = append(t.fields, motion.Fields{})
		was := &t.fields[n]
		was[0], was[1], was[2], was[3] = b.At[0], b.At[1], b.At[2], b.At[3]
	}
}

// ClearMovers follows the emptying of the list.
func (t *Track) ClearMovers() {
	clear(t.Movers)
	clear(t.fields)
	t.Movers, t.fields = t.Movers[:0], t.fields[:0]
}

// isMover reports whether the entity of a record, which may be nil, is in Movers.
func (t *Track) isMover(r *Record) bool {
	return r != nil && int(r.mover) < len(t.Movers) && t.Movers[r.mover].Entity == r.entity
}

// Follow finds mover i again, and takes its lines to where its numbers now are.
// If it has none left, the last mover takes its place. With restyle, a change of
// markers takes effect too.
func (t *Track) Follow(i int, restyle bool) {
	m, list := &t.Movers[i], t.set.List
	var was motion.Fields
	if t.IsTransform {
		was = t.locate(m.component)
	} else {
		was = t.fields[i]
	}
	var b Body
	at, found := t.set.Find(m.Entity)
	found = found && t.open(&b, at, t.recordOf(m.Entity))
	if found && b.At != was && t.Observe == nil && b.At != t.locate(b.component) {
		list.Copies++
		found = false
	}

	var moves [motion.MaxNumbers]motion.Move
	n := 0
	for k, from := range was[:t.Shape.Width] {
		if found && b.At[k] == from {
			continue
		}
		// Memory that has a line already is another's object, and not a copy of this one.
		if moves[n] = (motion.Move{From: from, Kind: t.Shape.Kind}); found && !list.Has(b.At[k]) {
			moves[n].To = b.At[k]
		}
		n++
	}
	list.Rebind(moves[:n])

	if !found {
		t.dropMover(i)
		return
	}
	if m.component = b.component; !t.IsTransform {
		t.fields[i] = b.At
	}
	if old := t.Tables[m.table]; old != b.Table && restyle {
		m.table, m.row = int32(at.archetype), -1
		b.Restyle(&old.Style)
	}
}

func (t *Track) dropMover(i int) {
	last := len(t.Movers) - 1
	t.recordOf(t.Movers[last].Entity).mover = int32(i)
	t.Movers[i], t.Movers[last] = t.Movers[last], Mover{}
	if t.Movers = t.Movers[:last]; !t.IsTransform {
		t.fields[i], t.fields[last] = t.fields[last], motion.Fields{}
		t.fields = t.fields[:last]
	}
}
