package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Body is one entity's numbers in one track. It is good until the world's structure changes.
type Body struct {
	motion.Body
	Location
	Track *Track
	Table *Table

	component storage.Pointer
	record    *Record
}

func (b *Body) locate(component storage.Pointer) bool {
	switch b.component = component; {
	case component.IsNil():
		return false
	case b.Track.IsTransform:
		b.At[0], b.At[1], b.At[2], b.At[3], b.At[4] = storage.TransformFields(component)
		return true
	case b.Track.Observe != nil:
		return b.observe()
	default:
		b.At = b.Track.locate(component)
		return !b.At[0].IsNil()
	}
}

// observe brings the mirror of an observed pose up to date. Whatever has changed
// in the pose then looks like a write by the game, and is handled as one.
func (b *Body) observe() bool {
	values, found := b.Track.Observe(b.component)
	if !found {
		return false
	}
	c := b.copies()
	for k := range b.Width {
		if c.mirrored != b.List.Step() || !storage.SameBits(&values[k], &c.observed[k]) {
			c.mirror[k], c.observed[k] = values[k], values[k]
		}
	}
	c.mirrored = b.List.Step()
	b.useMirror(c)
	return true
}

func (b *Body) useMirror(c *copies) {
	for k := range b.Width {
		b.At[k] = storage.PointerTo(&c.mirror[k])
	}
}

// In returns the address of the entity's component in a column of its archetype.
func (s *Location) In(column *storage.Column) storage.Pointer {
	return column.Find(s.row, s.entry)
}

// open points b at an entity, with the given record, and reports whether it has the track's numbers.
func (t *Track) open(b *Body, at Location, r *Record) bool {
	return t.point(b, at, r) && b.locate(at.In(&b.Table.Column))
}

// point is open, but does not look for the numbers.
func (t *Track) point(b *Body, at Location, r *Record) bool {
	table := t.Tables[at.archetype]
	if table == nil {
		return false
	}
	r.Renew(t.set.List)
	b.Record, b.Style, b.List, b.Saved, b.Listed = &r.Record, &table.Style, t.set.List, nil, false
	b.Location, b.Track, b.Table, b.record = at, t, table, r
	if t.set.List.Reconciling && !table.Style.Idle() {
		b.Saved = t.requestsOf(at.Entity)
	}
	return true
}

// reach opens the track's cursor on an entity, after following its numbers to
// where they now are. An entity gets a record only if it is to keep something.
func (t *Track) reach(at Location, restyle, keep bool) *Body {
	r := t.recordOf(at.Entity)
	if t.isMover(r) && !t.unmoved(int(r.mover), at) {
		t.Follow(int(r.mover), restyle || t.Observe != nil)
	}
	table := t.Tables[at.archetype]
	if table == nil {
		return nil
	}
	switch {
	case r != nil:
	case (keep || !table.Style.Idle()) && !t.set.List.Reconciling:
		r = t.newRecord(at.Entity)
	default:
		r = &t.blank
		r.Reset(t.set.List)
		t.blankCopies = copies{}
	}
	if !t.open(&t.cursor, at, r) {
		return nil
	}
	return &t.cursor
}

// Look returns an entity's body for reading, or nil if it has none. It changes
// nothing that the game can see. The body is good until the track is next used.
func (t *Track) Look(at Location) *Body { return t.reach(at, false, false) }

// LookAt is Look for an entity that may be dead.
func (t *Track) LookAt(e donburi.Entity) *Body {
	if at, alive := t.set.Find(e); alive {
		return t.Look(at)
	}
	return nil
}

// Edit calls change with an entity's body, if it has one, once that has caught up with the game.
func (t *Track) Edit(at Location, change func(*Body)) { t.reach(at, true, false).edit(change) }

// EditKept is Edit for a change that outlasts the call even if the entity is not eased.
func (t *Track) EditKept(at Location, change func(*Body)) { t.reach(at, true, true).edit(change) }

func (b *Body) edit(change func(*Body)) {
	if b == nil {
		return
	}
	if b.CatchUp(); len(b.Table.States) > 0 && !b.List.Reconciling {
		b.readStates()
	}
	change(b)
	b.Done()
}

// Done follows a change to the body: it has any new lines checked from now on,
// and tells the state components.
func (b *Body) Done() {
	if b.Listed && !b.Track.isMover(b.record) {
		b.AddMover()
	}
	if len(b.Table.States) > 0 {
		b.WriteStates()
	}
}
