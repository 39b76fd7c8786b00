package tracks

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// These are the loops over whole tables, where much of the plugin's time goes. They
// differ only in how they find a row's numbers.

// Rows yields each row that has numbers, read. The loop's body must not change the
// world's structure, nor walk a table itself.
func (t *Table) Rows(yield func(*Row) bool) {
	row := &t.set.walked
	row.enter(t)
	row.At = motion.Fields{}
	switch {
	case t.group != nil:
		t.walkValues(row, yield)
	case t.Track.IsTransform:
		t.walkTransforms(row, yield)
	default:
		for next := 0; next < len(t.Entities()); {
			next = t.walkFields(row, next, yield) + 1
		}
	}
}

func (t *Table) walkValues(row *Row, yield func(*Row) bool) {
	for _, v := range t.group.Values {
		row.At[0], row.At[1], row.At[2], row.Style = v.At[0], v.At[1], v.At[2], v.Style
		row.Read()
		row.Bind(&v.Record)
		if !yield(row) {
			return
		}
	}
}

func (t *Table) walkTransforms(row *Row, yield func(*Row) bool) {
	track, column := t.Track, t.Column
	for i, e := range t.Entities() {
		component := column.At(i)
		if component.IsNil() {
			continue
		}
		kept := track.recordOf(e)
		if kept == nil {
			kept = track.newRecord(e)
		}
		storage.ReadTransform(component, &row.Now)
		row.At[0], row.At[1], row.At[2], row.At[3], row.At[4] = storage.TransformFields(component)
		row.Entity, row.row, row.component, row.kept = e, i, component, kept
		row.Bind(&kept.Record)
		if !yield(row) {
			return
		}
		row.watchLines()
	}
}

// walkFields begins at a given row, and returns the last that it came to. An accessor that
// follows a nil pointer ends the loop by its panic, and walk starts it again behind that
// row: a defer for each entity would double the cost.
func (t *Table) walkFields(row *Row, first int, yield func(*Row) bool) (i int) {
	returned := true
	defer t.set.SkipNil(&returned)
	track, column, entities := t.Track, t.Column, t.Entities()
	for i = first; i < len(entities); i++ {
		e, component := entities[i], column.At(i)
		if component.IsNil() {
			continue
		}
		kept := track.recordOf(e)
		if kept == nil {
			kept = track.newRecord(e)
		}
		if track.Observe != nil {
			track.observe(e, component, &row.At)
		} else {
			returned = false
			row.At[0], row.At[1], row.At[2], row.At[3], _ = track.Locate(component)
			returned = true
		}
		if row.At[0].IsNil() {
			continue
		}
		row.Read()
		row.Entity, row.row, row.component, row.kept = e, i, component, kept
		row.Bind(&kept.Record)
		if !yield(row) {
			return len(entities)
		}
		row.watchLines()
	}
	return i
}
