package tracks

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Table is how a track eases the entities of one archetype.
type Table struct {
	storage.Archetype
	Column storage.Column
	Style  motion.Style

	// States and Velocities are the components that belong to its parts.
	States     []StateColumn
	Velocities []VelocityColumn
	// Steps is the column of components.EaseOver.
	Steps storage.Column
	// Related says that the entities may have parents.
	Related bool
	// First is the parts that no earlier track has in the archetype. States,
	// velocities and the entity's pose belong to those.
	First motion.Mask

	withState motion.Mask // the parts that have a state component
	track     *Track
	index     int
}

func (t *Track) plan(index int) {
	w := t.set.World
	table := &Table{Archetype: storage.ArchetypeAt(w, index), Column: storage.ColumnOf(w, index, t.Component), track: t, index: index}
	if !table.Column.Exists() {
		t.Tables = append(t.Tables, nil)
		return
	}
	t.Tables = append(t.Tables, table)
	table.Steps = storage.ColumnOf(w, index, components.EaseOver)
	table.Related = t == t.set.Tracks[0] && table.InHierarchy()

	for j, part := range t.Shape.Parts {
		if t.set.firstWith(part.Meaning, table.Archetype) != t {
			continue
		}
		table.First |= part.Numbers
		if state, has := stateComponents[part.Meaning]; has && table.Has(state) {
			table.States = append(table.States, StateColumn{storage.ColumnOf(w, index, state), j, part.Width})
			table.withState |= part.Numbers
		}
	}
	rules := t.set.rules[index]
	if t.Observe != nil {
		rules.Custom = 0 // the game has nowhere to draw
	}
	table.Style = motion.NewStyle(t.Shape, &rules, table.withState)
	t.set.bindSources(table)

	if !table.Style.Idle() {
		t.Active = append(t.Active, table)
	}
	if table.withState != 0 {
		t.WithStates = append(t.WithStates, table)
	}
	if table.Style.Custom != 0 {
		t.Custom = append(t.Custom, table)
	}
}

// Location returns the place of the entity in a row.
func (t *Table) Location(row int, e donburi.Entity) Location {
	return Location{Entity: e, archetype: t.index, row: row}
}

// firstWith returns the first track that gives a's entities such a part, or nil.
func (s *Set) firstWith(m motion.Meaning, a storage.Archetype) *Track {
	for _, t := range s.Tracks {
		if slices.ContainsFunc(t.Shape.Parts, func(p motion.Part) bool { return p.Meaning == m }) && a.Has(t.Component) {
			return t
		}
	}
	return nil
}
