package tracks

import "github.com/inbetween/inbetween/internal/storage"

// These are the loops over whole tables, where much of the plugin's time goes. An
// accessor that follows a nil pointer ends a loop by its panic, and the loop is
// started again behind it: a defer for each entity would double their cost.

// Bodies yields the body of each entity that has the track's numbers, read. The loop's
// body must not change the world's structure, nor start another such loop on the track.
func (t *Table) Bodies(yield func(*Body) bool) {
	for row := 0; row < len(t.Entities()); row++ {
		row = t.bodiesFrom(row, yield)
	}
}

func (t *Table) bodiesFrom(first int, yield func(*Body) bool) (row int) {
	returned := true
	defer t.track.set.SkipNil(&returned)
	track, b, entities := t.track, t.scan(), t.Entities()
	for row = first; row < len(entities); row++ {
		r := track.records.get(entities[row])
		if r == nil || r.entity != entities[row] {
			r = track.newRecord(entities[row])
		}
		r.Renew(b.List)
		component := t.Column.At(row)
		b.Entity, b.row, b.record, b.Record, b.component = entities[row], row, r, &r.Record, component
		switch {
		case component.IsNil():
			continue
		case track.IsTransform:
			b.At[0], b.At[1], b.At[2], b.At[3], b.At[4] = storage.TransformFields(component)
			b.Now[0], b.Now[1], b.Now[2], b.Now[3], b.Now[4] = *b.At[0].Word(), *b.At[1].Word(), *b.At[2].Word(), *b.At[3].Word(), *b.At[4].Word()
		case track.Observe != nil:
			if !b.observe() {
				continue
			}
			b.Read()
		default:
			returned = false
			b.At[0], b.At[1], b.At[2], b.At[3], _ = track.Locate(component)
			if returned = true; b.At[0].IsNil() {
				continue
			}
			b.Read()
		}
		if !yield(b) {
			return len(entities)
		}
	}
	return row
}

func (t *Table) scan() *Body {
	b := &t.track.scanning
	*b = Body{Location: Location{archetype: t.index}, Track: t.track, Table: t}
	b.Style, b.List = &t.Style, t.track.set.List
	return b
}

// Displaced yields the place of each mover that is no longer known to be in its row,
// with its numbers where they were. It goes backwards, so the loop's body may drop that one.
func (t *Track) Displaced(yield func(i int) bool) {
	for i := t.lastDisplaced(len(t.Movers) - 1); i >= 0 && yield(i); {
		i = t.lastDisplaced(i - 1)
	}
}

func (t *Track) lastDisplaced(from int) (i int) {
	if i = t.lastOutOfRow(from); t.IsTransform {
		return i
	}
	return t.lastReplaced(from, i)
}

func (t *Track) lastOutOfRow(i int) int {
	for movers := t.Movers; i >= 0; {
		index := movers[i].table
		table := t.Tables[index]
		for entities, column := table.Entities(), table.Column; i >= 0 && movers[i].table == index; i-- {
			m := &movers[i]
			if row := int(m.row); uint(row) >= uint(len(entities)) || entities[row] != m.Entity || column.At(row) != m.component {
				return i
			}
		}
	}
	return i
}

// lastReplaced returns the last mover above floor whose accessor leads elsewhere than it did, or floor.
func (t *Track) lastReplaced(from, floor int) (i int) {
	returned := t.Observe != nil
	defer t.set.SkipNil(&returned)
	for i = from; i > floor; i-- {
		if t.Observe != nil {
			if !t.observeMover(&t.Movers[i]) {
				break
			}
			continue
		}
		a, b, c, d, _ := t.Locate(t.Movers[i].component)
		if was := &t.fields[i]; a != was[0] || b != was[1] || c != was[2] || d != was[3] {
			break
		}
	}
	returned = true
	return i
}

func (t *Track) observeMover(m *Mover) bool {
	r := t.recordOf(m.Entity)
	b := Body{Location: Location{Entity: m.Entity}, Track: t, component: m.component, record: r}
	b.Style, b.List = &t.Tables[m.table].Style, t.set.List
	return b.observe()
}

// unmoved is the opposite of being displaced, for one mover that has been found.
func (t *Track) unmoved(i int, at Location) bool {
	m := &t.Movers[i]
	return int(m.table) == at.archetype && at.In(&t.Tables[m.table].Column) == m.component && (t.IsTransform || t.lastReplaced(i, i-1) < i)
}
