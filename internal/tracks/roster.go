package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// A roster is a dense list of the entities that a track eases, each with its
// state S and its place in donburi's storage. P is what the track makes of an
// archetype's markers.
//
// donburi reports no change of structure, so the roster keeps a copy of each
// archetype's lists and compares.
type roster[P, S any] struct {
	set       *Set
	component donburi.IComponentType
	owner     owner[P]

	tables  []table[P] // by archetype index
	wanted  []int      // the tables whose entities are members
	members []member[S]
	index   paged[int32] // one more than an id's position in members
	loose   bool         // some member may have left
}

// An owner keeps whatever a track stores beside the roster in step with it.
type owner[P any] interface {
	// planFor says how an archetype is eased, and whether it is at all.
	planFor(archetype int) (plan P, wanted bool)
	// joined follows the appending of member i.
	joined(i int)
	// placed follows any change to where member i or its component is.
	placed(i int, component storage.Pointer)
	// moved follows a change of member i's archetype.
	moved(i int, from *P)
	// leaving precedes the replacement of member i by the last one. component
	// is nil if the entity is dead or has lost it.
	leaving(i int, component storage.Pointer)
}

type table[P any] struct {
	// entities and components are donburi's own, as of the last refresh.
	entities   []donburi.Entity
	components []storage.Pointer
	plan       P

	wanted    bool
	archetype storage.Archetype
	column    storage.Column

	// Copies of entities and components, as of the last sync.
	known           []donburi.Entity
	knownComponents []storage.Pointer
}

type member[S any] struct {
	entity     donburi.Entity
	table, row int32
	state      S
}

func (t *table[P]) refresh() { t.entities, t.components = t.archetype.Entities(), t.column.Rows() }

func (t *table[P]) changed() bool {
	return !storage.Same(t.entities, t.known) || !storage.Same(t.components, t.knownComponents)
}

// refresh learns of new archetypes, and renews the views of those in use.
func (r *roster[P, S]) refresh() {
	r.discover(r.set.world.ArchetypeCount())
	for _, a := range r.wanted {
		r.tables[a].refresh()
	}
}

func (r *roster[P, S]) discover(count int) {
	for a := len(r.tables); a < count; a++ {
		t := table[P]{archetype: r.set.world.Archetype(a)}
		if t.column = r.set.world.Column(t.archetype, r.component); t.column.Exists() {
			t.plan, t.wanted = r.owner.planFor(a)
		}
		if t.wanted {
			r.wanted = append(r.wanted, a)
		}
		r.tables = append(r.tables, t)
	}
}

// seated reports whether member i is where the roster thinks, as of the last refresh.
func (r *roster[P, S]) seated(i int) bool {
	m := &r.members[i]
	entities := r.tables[m.table].entities
	return int(m.row) < len(entities) && entities[m.row] == m.entity
}

// sync brings the whole roster up to date. It reorders members.
func (r *roster[P, S]) sync() {
	r.refresh()
	total := 0
	for _, a := range r.wanted {
		total += len(r.tables[a].entities)
	}
	r.members = reserve(r.members, total)
	for _, a := range r.wanted {
		t := &r.tables[a]
		if !t.changed() {
			continue
		}
		r.loose = true
		for row, e := range t.entities {
			if row >= len(t.known) || t.known[row] != e || t.knownComponents[row] != t.components[row] {
				r.seat(place{e, a, row})
			}
		}
		t.known = append(reserve(t.known[:0], len(t.entities)), t.entities...)
		clear(t.knownComponents[min(len(t.components), len(t.knownComponents)):])
		t.knownComponents = append(reserve(t.knownComponents[:0], len(t.components)), t.components...)
	}
	for i := len(r.members) - 1; r.loose && i >= 0; i-- {
		if !r.seated(i) {
			r.drop(i)
		}
	}
	r.loose = false
}

// visit brings one entity up to date. It returns the entity's component, nil if
// it has none, and its position in members, -1 if it is not eased.
func (r *roster[P, S]) visit(at place) (component storage.Pointer, i int) {
	component = r.componentAt(at)
	if t := &r.tables[at.archetype]; t.wanted {
		t.refresh()
		return component, r.seat(at)
	}
	if i := r.lookup(at.entity); i >= 0 {
		r.drop(i)
	}
	return component, -1
}

func (r *roster[P, S]) componentAt(at place) storage.Pointer {
	r.discover(at.archetype + 1)
	if column := r.tables[at.archetype].column; column.Exists() {
		return column.At(at.row)
	}
	return storage.Pointer{}
}

// lookup returns e's position in members, or -1.
func (r *roster[P, S]) lookup(e donburi.Entity) int {
	if n := r.index.get(e); n != nil && *n > 0 && r.members[*n-1].entity == e {
		return int(*n - 1)
	}
	return -1
}

// seat records where an entity is, and returns its position in members.
func (r *roster[P, S]) seat(at place) int {
	slot := r.index.at(at.entity)
	if *slot > 0 && r.members[*slot-1].entity != at.entity {
		r.drop(int(*slot - 1)) // the id has been reused
	}
	table, row := int32(at.archetype), int32(at.row)
	if *slot == 0 {
		r.loose = true
		i := len(r.members)
		r.members = append(reserve(r.members, i+1), member[S]{entity: at.entity, table: table, row: row})
		*slot = int32(i + 1)
		r.owner.joined(i)
	}
	i := int(*slot - 1)
	if m := &r.members[i]; m.table != table || m.row != row {
		r.unseat(m)
		from := m.table
		m.table, m.row = table, row
		if from != table {
			r.owner.moved(i, &r.tables[from].plan)
		}
	}
	r.owner.placed(i, r.tables[table].components[row])
	return i
}

// unseat makes the next sync look at m's old row again, even if m is back in it by then.
func (r *roster[P, S]) unseat(m *member[S]) {
	r.loose = true
	if known := r.tables[m.table].known; int(m.row) < len(known) && known[m.row] == m.entity {
		known[m.row] = donburi.Null
	}
}

func (r *roster[P, S]) drop(i int) {
	var component storage.Pointer
	if at, alive := r.set.find(r.members[i].entity); alive {
		component = r.componentAt(at)
	}
	r.owner.leaving(i, component)

	m, last := &r.members[i], len(r.members)-1
	r.unseat(m)
	*r.index.at(r.members[last].entity) = int32(i + 1)
	*r.index.at(m.entity) = 0
	*m = r.members[last]
	r.members[last] = member[S]{}
	r.members = r.members[:last]
}
