package tracks

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// ErrClosed is the answer to a registration after Close.
var ErrClosed = errors.New("the plugin is closed")

// A Set is all that one plugin eases.
type Set struct {
	World  donburi.World // nil once closed
	List   *motion.List
	Tracks []*Track // Transform's is the first
	Groups []*Group
	// Components is filled in by package systems, before any archetype is discovered.
	Components Components

	archetypes []*PoseLayout // by index
	indexes    map[storage.Archetype]int
	noPose     PoseLayout // of a dead entity
	sources    []Source   // the game's own
	removed    int        // how many of Groups are
	family     family
	jumped     []donburi.Entity // those whose first position has just gone beyond a limit

	// The rows that are handed out, so that nothing is allocated: by Look and Edit, and by a walk.
	opened, walked Row

	// The archetype that Find last looked up, which the next entity mostly shares.
	lastFound storage.Archetype
	lastIndex int
}

// Components is the components that bear on easing, and what each of them means.
type Components struct {
	// Markers says what each marker asks for.
	Markers map[donburi.IComponentType]motion.Rules
	// States has the component that holds the endpoints of each kind of part.
	States map[motion.Meaning]donburi.IComponentType
	// Steps holds an int: how many steps a move is drawn over.
	Steps donburi.IComponentType
	// Velocities is the sources that count where the game has named none.
	Velocities []Source
}

// NewSet returns a set that tracks Transform.
func NewSet(w donburi.World, config motion.Config) *Set {
	s := &Set{World: w, List: motion.NewList(config), indexes: map[storage.Archetype]int{}}
	s.noPose.Turn = config.Turn
	s.add(transformTrack(config.Turn))
	return s
}

// Discover makes tables for the archetypes that are new since the last call.
func (s *Set) Discover() {
	for index := len(s.archetypes); index < storage.ArchetypeCount(s.World); index++ {
		a := storage.ArchetypeAt(s.World, index)
		s.indexes[a] = index
		s.archetypes = append(s.archetypes, &PoseLayout{Rules: s.rulesOf(a)})
		for _, t := range s.Tracks {
			t.addTable(index)
		}
		s.layOutPose(index)
	}
}

// rulesOf adds up what the options and an archetype's markers ask for.
func (s *Set) rulesOf(a storage.Archetype) motion.Rules {
	rules := s.List.ForAll
	for marker, asks := range s.Components.Markers {
		if a.Has(marker) {
			rules.Add(asks)
		}
	}
	return rules
}

// Rules returns what options and markers ask for the archetype with the given index.
func (s *Set) Rules(index int) motion.Rules {
	s.Discover()
	return s.archetypes[index].Rules
}

// Active yields each table in which anything is eased: those of the tracks, and then the groups.
func (s *Set) Active(yield func(*Table) bool) {
	for _, t := range s.Tracks {
		for _, table := range t.active {
			if !yield(table) {
				return
			}
		}
	}
	for _, g := range s.Groups {
		if !yield(&g.Table) {
			return
		}
	}
}

// A Location is where a live entity is stored.
type Location struct {
	Entity    donburi.Entity
	archetype int
	row       int // or -1, for an entry does not tell it
	entry     *donburi.Entry
}

// In returns the address of the entity's component in a column of its archetype.
func (at *Location) In(column *storage.Column) storage.Pointer { return column.Find(at.row, at.entry) }

// Find returns where e is, if it is alive.
func (s *Set) Find(e donburi.Entity) (at Location, alive bool) {
	if !s.Alive(e) {
		return at, false
	}
	entry := s.World.Entry(e)
	if a := storage.ArchetypeOf(entry); a != s.lastFound {
		s.Discover()
		s.lastFound, s.lastIndex = a, s.indexes[a]
	}
	return Location{e, s.lastIndex, -1, entry}, true
}

// Alive reports whether e is a live entity of the world.
func (s *Set) Alive(e donburi.Entity) bool { return s.World != nil && storage.Alive(s.World, e) }

// Close lets go of the world, whose true values must be back. No system may run afterwards.
func (s *Set) Close() {
	for _, t := range s.Tracks {
		*t = Track{Shape: t.Shape, set: s}
	}
	for _, g := range s.Groups {
		*g = Group{}
	}
	*s.List = motion.List{Config: s.List.Config, Counts: s.List.Counts}
	*s = Set{List: s.List, noPose: s.noPose}
}
