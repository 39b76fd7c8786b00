// Package tracks ties package motion to a donburi world. It holds the data that
// the lifecycle's systems work on, and what the game can ask of single entities.
//
//   - A [Track] is one tracked field of one component type: Transform, or the game's own.
//   - A [Table] is what one archetype's markers mean for a track, decided once.
//   - A [Record] is an entity's start and history, kept by id with the version checked.
//   - A [Mover] is an entity that has lines, with where they were found.
//   - A [Body] is one entity's numbers in one track, at the moment of use.
//   - A [Set] is all tracks of one world, and the one list of lines that they share.
package tracks

import (
	"errors"
	"slices"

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
	Family Family
	// Jumped is the entities whose first position has just gone beyond a limit.
	Jumped []donburi.Entity
	// Successors is the take-overs that wait for the end of a Reconcile.
	Successors []Successor
	// Passes is what package systems does when the game asks, and not by the schedule.
	Passes Passes

	rules   []motion.Rules // by archetype index
	poses   []*PoseLayout  // likewise
	noPose  PoseLayout     // of a dead entity
	indexes map[storage.Archetype]int
	sources []Source
	removed int // how many of Groups are

	// The archetype that Find last looked up, which the next entity mostly shares.
	lastFound storage.Archetype
	lastIndex int
}

// Passes are described by the plugin's methods of the same names.
type Passes struct {
	Settle    func()
	Reconcile func(rewrite func())
	// TakeBack ends the turn of the game's own curves. Calling it again does nothing.
	TakeBack func()
}

// A Group is bodies outside the ECS.
type Group struct {
	// Refresh brings Bodies up to date, and rebinds the lines of those that have moved.
	Refresh func()
	Bodies  []*motion.Body
	// Saved holds the bodies as they were before a Reconcile.
	Saved []motion.Saved

	removed bool
}

// RemoveGroup drops a group that will have no more bodies. It may stay in Groups
// until half of them are like it, so that removing many takes linear time.
func (s *Set) RemoveGroup(g *Group) {
	g.removed = true
	s.removed++
	if 2*s.removed >= len(s.Groups) { // on a copy, because a pass may be running
		s.Groups = slices.DeleteFunc(slices.Clone(s.Groups), func(g *Group) bool { return g.removed })
		s.removed = 0
	}
}

// NewSet returns a set that tracks Transform and reads the ready-made velocities.
func NewSet(w donburi.World, config motion.Config) *Set {
	s := &Set{World: w, List: motion.NewList(config), indexes: map[storage.Archetype]int{}, sources: readyMadeSources()}
	s.noPose.Turn = config.Turn
	s.add(transformTrack(config.Turn))
	return s
}

// Discover plans for the archetypes that are new since the last call.
func (s *Set) Discover() {
	for index := len(s.rules); index < storage.ArchetypeCount(s.World); index++ {
		a := storage.ArchetypeAt(s.World, index)
		s.rules, s.indexes[a] = append(s.rules, s.rulesOf(a)), index
		for _, t := range s.Tracks {
			t.plan(index)
		}
		s.poses = append(s.poses, nil)
		s.layOutPose(index)
	}
}

// A Location is where a live entity is stored.
type Location struct {
	Entity    donburi.Entity
	archetype int
	row       int // or -1, for an entry does not tell it
	entry     *donburi.Entry
}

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

// Close lets go of the world, whose true values must be back. No pass may run afterwards.
func (s *Set) Close() {
	for _, t := range s.Tracks {
		*t = Track{Shape: t.Shape, set: s}
	}
	for _, g := range s.Groups {
		*g = Group{}
	}
	*s.List = motion.List{Config: s.List.Config, Counts: s.List.Counts}
	*s = Set{List: s.List, Passes: s.Passes, noPose: s.noPose}
}

// InMotion yields each entity that is being eased, once. Its caller must not use
// the set until it returns.
func (s *Set) InMotion(yield func(donburi.Entity) bool) {
	for n, t := range s.Tracks {
	movers:
		for i := len(t.Movers) - 1; i >= 0; i-- { // backwards, since looking may drop one
			e := t.Movers[i].Entity
			if !t.inMotion(e) {
				continue
			}
			for _, earlier := range s.Tracks[:n] {
				if earlier.inMotion(e) {
					continue movers
				}
			}
			if !yield(e) {
				return
			}
		}
	}
}

// GroupsInMotion returns how many bodies outside the ECS are being eased.
func (s *Set) GroupsInMotion() (n int) {
	for _, g := range s.Groups {
		for _, b := range g.Bodies {
			if b.Listed && b.Moving() {
				n++
			}
		}
	}
	return n
}
