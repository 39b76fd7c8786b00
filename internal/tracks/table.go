package tracks

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Table is how a track eases the entities of one archetype, decided once. A group
// is a table too, which has no track, no columns, and a style for each value.
type Table struct {
	Track *Track
	storage.Archetype
	Column storage.Column
	Style  motion.Style

	// States and Velocities are the components that belong to its parts.
	States     []StateColumn
	Velocities []VelocityColumn
	// Steps is the column of [Components.Steps].
	Steps storage.Column

	// first is the parts that no earlier track has in the archetype. States,
	// velocities and the entity's pose belong to those.
	first     motion.Mask
	withState motion.Mask // the parts that have a state component
	related   bool        // the entities may have parents

	set   *Set
	index int    // of the archetype
	group *Group // or nil
}

// addTable adds the table for the next archetype.
func (t *Track) addTable(index int) {
	set := t.set
	column := storage.ColumnOf(set.World, index, t.Component)
	if !column.Exists() {
		t.Tables = append(t.Tables, nil)
		return
	}
	table := &Table{Track: t, Archetype: storage.ArchetypeAt(set.World, index), Column: column, set: set, index: index}
	table.Steps = storage.ColumnOf(set.World, index, set.Components.Steps)
	table.related = t.IsTransform && table.InHierarchy()
	for j, part := range t.Shape.Parts {
		if set.firstWith(part.Meaning, table.Archetype) == t {
			table.first |= part.Numbers
			table.bindState(j)
		}
	}
	rules := set.archetypes[index].Rules
	if t.Observe != nil {
		rules.Custom = 0 // the game has nowhere to draw
	}
	table.Style = motion.NewStyle(t.Shape, &rules, table.withState)
	table.bindSources()

	t.Tables = append(t.Tables, table)
	if !table.Style.Idle() {
		t.active = append(t.active, table)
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
		hasPart := slices.ContainsFunc(t.Shape.Parts, func(p motion.Part) bool { return p.Meaning == m })
		if hasPart && a.Has(t.Component) {
			return t
		}
	}
	return nil
}
