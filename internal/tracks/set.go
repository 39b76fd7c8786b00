package tracks

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// Config is the options that bear on tracks.
type Config struct {
	// Interpolate and Extrapolate opt every entity in.
	Interpolate, Extrapolate Channels
	BlendCorrections         bool
	// SnapDistance is the longest move that is eased, or zero for no limit.
	SnapDistance float64
	// Turn is a whole turn in the unit of Transform's rotation.
	Turn float64
}

// A Set is all the tracks of one world. Its passes run in the order Restore,
// RecordStarts, RecordEnds for each step, then Ease, Seal for each frame. Its
// other methods may be called at any point between them.
type Set struct {
	world  storage.World
	config Config
	rules  []rules // by archetype index

	tracks  []track
	numbers []*Numbers // those of tracks that are numeric; Transform is the first
	sources []Source
	claims  []claim

	phase   phase
	step    time.Duration
	alpha   float64
	showing bool // the latest frame was eased, and has not been settled
	lending bool // the game's own curves are running
	jumped  []donburi.Entity

	// RestoreAtOnce says that a system runs between Restore and RecordStarts.
	RestoreAtOnce bool

	// OutsideWrites and Snaps count events, for the plugin's statistics.
	OutsideWrites, Snaps uint64
}

type phase uint8

const (
	betweenSteps phase = iota
	restored           // in a step, before its starts are recorded
	started
	closed
)

// track is what a Set asks of each kind of track.
type track interface {
	settle()
	restore()
	// recordStarts also restores, if asked to.
	recordStarts(restore bool)
	recordEnds()
	abandon()
	ease(alpha float64)
	snap(at place, channels Channels)
	// candidates returns how many members may be in motion, and candidate one of them.
	candidates() int
	candidate(k int) (e donburi.Entity, moving bool)
	isInMotion(e donburi.Entity) bool
	close()
}

// A place is where a live entity is stored.
type place struct {
	entity         donburi.Entity
	archetype, row int
}

// NewSet returns a set that tracks Transform and reads the ready-made velocities.
func NewSet(w donburi.World, config Config) (*Set, error) {
	world, err := storage.Open(w)
	if err != nil {
		return nil, err
	}
	s := &Set{world: world, config: config, sources: readyMadeSources()}
	return s, s.trackTransform()
}

func (s *Set) find(e donburi.Entity) (at place, alive bool) {
	if s.phase == closed {
		return at, false
	}
	at.entity = e
	at.archetype, at.row, alive = s.world.Locate(e)
	return at, alive
}

// Alive reports whether e is a live entity of the world.
func (s *Set) Alive(e donburi.Entity) bool { return s.phase != closed && s.world.Alive(e) }

func (s *Set) inStep() bool { return s.phase == restored || s.phase == started }

// Restore puts true values back and unsets every state. Unless the game has a
// system that would notice, it leaves that to RecordStarts, which saves a pass.
func (s *Set) Restore() {
	if s.leaveBrokenStep(); !s.RestoreAtOnce {
		return
	}
	for _, t := range s.tracks {
		t.restore()
	}
	s.phase, s.showing = restored, false
}

// RecordStarts records where each entity is before a step of the given length.
func (s *Set) RecordStarts(step time.Duration) {
	s.step = step
	for _, t := range s.tracks {
		t.recordStarts(s.phase != restored)
	}
	s.phase, s.showing = started, false
}

// RecordEnds records or predicts where easing ends.
func (s *Set) RecordEnds() {
	s.jumped = s.jumped[:0]
	for _, t := range s.tracks {
		t.recordEnds()
	}
	s.phase = betweenSteps
	for _, e := range s.jumped {
		s.Snap(e, AllChannels)
	}
}

// Ease notices outside writes and writes eased values, or at rest true ones.
// Numbers with a curve of the game's own are lent to it until Seal.
func (s *Set) Ease(alpha float64, rest bool) {
	s.leaveBrokenStep()
	s.alpha, s.showing = alpha, !rest
	for _, t := range s.tracks {
		if rest {
			t.settle()
		} else {
			t.ease(alpha)
		}
	}
	for _, t := range s.numbers {
		t.lend()
	}
	s.lending = true
}

// Seal takes note of what the game's own curves wrote. Calling it again does nothing.
func (s *Set) Seal() {
	if !s.lending {
		return
	}
	for _, t := range s.numbers {
		t.seal()
	}
	s.lending = false
}

// Settle puts true values back, and keeps the states.
func (s *Set) Settle() {
	if s.phase != betweenSteps {
		return
	}
	for _, t := range s.tracks {
		t.settle()
	}
	s.showing = false
}

// Close puts true values back and lets go of the world. No pass may run afterwards.
func (s *Set) Close() {
	s.Settle()
	for _, t := range s.tracks {
		t.close()
	}
	*s = Set{phase: closed, config: s.config, OutsideWrites: s.OutsideWrites, Snaps: s.Snaps}
}

// leaveBrokenStep cleans up after a step that a panic kept from ending.
func (s *Set) leaveBrokenStep() {
	if s.inStep() {
		for _, t := range s.tracks {
			t.abandon()
		}
		s.phase = betweenSteps
	}
}

// InMotion yields each entity that is being eased, once. Its caller must not
// use the set until it returns.
func (s *Set) InMotion(yield func(donburi.Entity) bool) {
	for n, t := range s.tracks {
		for k := range t.candidates() {
			e, moving := t.candidate(k)
			counted := func(earlier track) bool { return earlier.isInMotion(e) }
			if moving && !slices.ContainsFunc(s.tracks[:n], counted) && !yield(e) {
				return
			}
		}
	}
}
