package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Row is one entity's numbers in one track, or one value of a group. It is good
// until the set hands out another, or the world's structure changes.
type Row struct {
	motion.Body
	Table *Table

	// These are zero for a value.
	Location
	component storage.Pointer
	kept      *entityRecord
}

// enter makes the row one of a table's, but of no entity yet.
func (r *Row) enter(t *Table) {
	r.Table, r.Style, r.List = t, &t.Style, t.set.List
	r.Location, r.kept = Location{archetype: t.index}, nil
}

// load makes the row an entity's, and reports whether that has the track's numbers.
func (r *Row) load(t *Table, at Location, kept *entityRecord) bool {
	r.enter(t)
	r.Location, r.kept = at, kept
	r.Bind(&kept.Record)
	r.component = at.In(&t.Column)
	switch {
	case r.component.IsNil():
		return false
	case t.Track.Observe != nil:
		t.Track.observe(at.Entity, r.component, &r.At)
	default:
		t.Track.locate(r.component, &r.At)
	}
	return !r.At[0].IsNil()
}

// An access is what a row is opened for.
type access uint8

const (
	looking access = iota // nothing changes that the game can see
	editing
	keeping // a change that outlasts the call, even if the entity is not eased
)

// open is the one way to a single entity's row. It follows the entity's lines to where
// its numbers now are, and gives it a record if it needs one. It returns nil if the
// entity lacks the track's numbers.
func (t *Track) open(at Location, purpose access) *Row {
	kept := t.recordOf(at.Entity)
	if t.isMover(kept) && !t.inPlace(int(kept.mover), at) {
		t.Follow(int(kept.mover), purpose != looking || t.Observe != nil)
	}
	table := t.Tables[at.archetype]
	if table == nil {
		return nil
	}
	needsRecord := purpose == keeping || t.Observe != nil || !table.Style.Idle()
	switch {
	case kept != nil:
	case needsRecord:
		kept = t.newRecord(at.Entity)
	default:
		kept = &t.blank
		kept.Reset(t.set.List)
	}
	row := &t.set.opened
	if !row.load(table, at, kept) {
		return nil
	}
	return row
}

// Look returns an entity's row for reading, or nil if it has none. It changes nothing that the game can see.
func (t *Track) Look(at Location) *Row { return t.open(at, looking) }

// LookAt is Look for an entity that may be dead.
func (t *Track) LookAt(e donburi.Entity) *Row {
	if at, alive := t.set.Find(e); alive {
		return t.Look(at)
	}
	return nil
}

// Edit calls change with an entity's row, if it has one. The row has first caught up with
// what the game has written, and afterwards its state components tell of the change.
func (t *Track) Edit(at Location, change func(*Row)) { t.open(at, editing).edit(change) }

// EditKept is Edit for a change that outlasts the call even if the entity is not eased.
func (t *Track) EditKept(at Location, change func(*Row)) { t.open(at, keeping).edit(change) }

// CatchUp honours what the game has written to an entity's numbers and state components.
func (t *Track) CatchUp(at Location) {
	if row := t.open(at, editing); row != nil {
		row.catchUp()
		row.publish()
	}
}

func (r *Row) edit(change func(*Row)) {
	if r == nil {
		return
	}
	r.catchUp()
	change(r)
	r.publish()
}

func (r *Row) catchUp() {
	r.AdoptWrites()
	if len(r.Table.States) > 0 && !r.List.Correcting() {
		r.readStates()
	}
}

func (r *Row) publish() {
	r.watchLines()
	if len(r.Table.States) > 0 {
		r.WriteStates()
	}
}

// Steps returns what the entity holds in its table's column of that name.
func (r *Row) Steps() int { return *storage.As[int](r.In(&r.Table.Steps)) }
