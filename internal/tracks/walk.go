package tracks

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// These are the loops over whole tables, where much of the plugin's time goes. They differ
// only in how they find a row's numbers. Each reads those, asks the filter, and only then makes a body.

// Rows yields each row that has numbers, read. The loop's body must not change the
// world's structure, nor walk a table itself.
func (t *Table) Rows(yield func(*Row) bool) { t.walk(motion.OtherPass, yield) }

// RowsToStart is Rows for a loop that records starts. It records the plainest ones itself, and leaves them out.
func (t *Table) RowsToStart(yield func(*Row) bool) { t.walk(motion.StartPass, yield) }

// RowsToEnd is Rows for a loop that records ends. It does so itself for those that have stood still.
func (t *Table) RowsToEnd(yield func(*Row) bool) { t.walk(motion.EndPass, yield) }

func (t *Table) walk(pass motion.Pass, yield func(*Row) bool) {
	row := &t.set.walked
	row.enter(t)
	row.At, row.Now = motion.Fields{}, motion.Words{}
	switch {
	case t.group != nil:
		t.walkValues(row, pass, yield)
	case t.Track.IsTransform:
		t.walkTransforms(row, pass, yield)
	default:
		for next := 0; next < len(t.Entities()); {
			next = t.walkFields(row, next, pass, yield) + 1
		}
	}
}

func (t *Table) walkValues(row *Row, pass motion.Pass, yield func(*Row) bool) {
	var filter motion.Filter
	for _, v := range t.group.Values {
		if v.Style != row.Style {
			row.Style, row.Now = v.Style, motion.Words{}
			filter = row.List.Filter(pass, v.Style)
		}
		v.Style.Load(&v.At, &row.Now)
		if filter.Started(&v.Record, &row.Now) || filter.Ended(&v.Record, &row.Now) {
			continue
		}
		row.At[0], row.At[1], row.At[2] = v.At[0], v.At[1], v.At[2]
		row.Bind(&v.Record)
		if !yield(row) {
			return
		}
	}
}

func (t *Table) walkTransforms(row *Row, pass motion.Pass, yield func(*Row) bool) {
	track, column, filter := t.Track, t.Column, row.List.Filter(pass, &t.Style)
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
		if filter.Started(&kept.Record, &row.Now) || filter.Ended(&kept.Record, &row.Now) {
			continue
		}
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
func (t *Table) walkFields(row *Row, first int, pass motion.Pass, yield func(*Row) bool) (i int) {
	returned := true
	defer t.set.SkipNil(&returned)
	track, column, filter := t.Track, t.Column, row.List.Filter(pass, &t.Style)
	entities, shape := t.Entities(), track.Shape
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
		shape.Load(&row.At, &row.Now)
		filtered := shape.Kind != motion.Blended || kept.SameBlended(row.At[0])
		if filtered && (filter.Started(&kept.Record, &row.Now) || filter.Ended(&kept.Record, &row.Now)) {
			continue
		}
		row.Entity, row.row, row.component, row.kept = e, i, component, kept
		row.Bind(&kept.Record)
		if !yield(row) {
			return len(entities)
		}
		row.watchLines()
	}
	return i
}
