package snapshots

import (
	"iter"
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

const (
	// noSlot is the slot of a push that is about no entity.
	noSlot = -1
	// steadyMoves is in how many frames the game must move an entity for that to be more than placing it.
	steadyMoves = 3
)

// A remote is an entity that something was pushed for. Its values are in the lanes, at its slot.
type remote struct {
	entity  donburi.Entity
	parent  donburi.Entity // as last noted, or Null
	firstAt time.Duration  // of its earliest value, on the clock's timeline
	breaks  *breaks        // nil until it has had one
	fresh   uint32         // pushes kept since the last frame
	owner   owner

	// While the stream does not own it: in how many frames it has moved, and to where.
	moves uint8
	seen  [3]float32
}

// An owner is who moves an entity, as of the last frame.
type owner uint8

const (
	noOwner owner = iota // it has not had the marker
	streamOwns
	gameOwns // it has lost the marker
)

// slotOf returns an entity's slot, which it makes if need be. It reports false if there is no room.
func (s *Stream) slotOf(e donburi.Entity) (slot int, ok bool) {
	slot = s.lastSlot + 1 // most servers keep their order
	ok = slot < len(s.remotes) && s.remotes[slot].entity == e
	if !ok {
		slot, ok = s.slots[e]
	}
	if !ok {
		slot = len(s.remotes)
		if slot >= maxEntities {
			return 0, false
		}
		s.slots[e] = slot
		s.remotes = append(s.remotes, remote{entity: e, firstAt: math.MaxInt64})
	}
	s.lastSlot = slot
	return slot, true
}

// removeSlot frees a slot, and moves the last remote into it.
func (s *Stream) removeSlot(slot int) {
	last, dead := len(s.remotes)-1, s.remotes[slot]
	s.stats.Dropped.Dead += uint64(dead.fresh)
	s.slots[s.remotes[last].entity] = slot
	s.remotes[slot] = s.remotes[last]
	s.remotes[last] = remote{}
	s.remotes = s.remotes[:last]
	delete(s.slots, dead.entity)
	for _, l := range s.lanes {
		l.move(last, slot)
	}
}

// players yields what each lane keeps for a slot.
func (s *Stream) players(slot int) iter.Seq2[player, *traits] {
	return func(yield func(player, *traits) bool) {
		for _, l := range s.lanes {
			if p := l.player(slot); p != nil && !yield(p, l.meaning()) {
				return
			}
		}
	}
}

// handOver passes an entity between the game and the stream, as its marker says. It
// is called in each frame but those in which the stream keeps the entity.
func (s *Stream) handOver(f *frame) {
	r := f.remote
	if !f.marked() {
		if r.owner == streamOwns {
			r.owner, r.moves = gameOwns, 0
			for p := range s.players(f.slot) {
				giveUp(p)
			}
		}
		r.watch(&f.entity)
		return
	}

	// What was on its way when the game took over is as stale as what had arrived.
	stale := f.Playhead - buffer.DefaultReach(f.Interval)
	handedBack, moved := r.owner == gameOwns, r.glides(&f.entity)
	for p, t := range s.players(f.slot) {
		if !t.spatial {
			continue // an offset could take a value out of its range
		}
		if handedBack && !p.Blank() && p.End() < stale && !s.unchanged.Reaches(stale) {
			p.forget(stale)
		}
		p.state().glide = moved || handedBack && t.field != nil // only the pose is watched
	}
	r.owner = streamOwns
}

// giveUp ends a player's part in its field, until a later value comes.
func giveUp(p player) {
	if !p.Blank() {
		p.forget(p.End() + 1)
	}
}

// watch notes whether the game has moved or turned an entity since the last frame.
func (r *remote) watch(entity *tracks.Pose) {
	pose, _ := entity.Read((*motion.Body).True)
	seen := [3]float32{float32(pose[0]), float32(pose[1]), float32(pose[curves.PoseAngle])}
	if seen != r.seen {
		r.seen, r.moves = seen, min(r.moves+1, steadyMoves)
	}
}

// glides reports whether the game has given an entity a motion to glide on from. One
// that it only put somewhere, as it does a spawn, is at its first value at once.
func (r *remote) glides(entity *tracks.Pose) bool {
	states, eased := entity.States()
	position := states[0]
	movedInStep := position.HasStart && position.HasEnd && position.Start != position.End
	return r.moves == steadyMoves || movedInStep || eased && r.owner == gameOwns
}

// shift moves what is buffered for an entity that the stream plays. What the server
// said of one that the game moves is left as it was said.
func (s *Stream) shift(e donburi.Entity, by curves.Vec) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var f frame
	if slot, known := s.slots[e]; known && s.visit(&f, slot) && f.marked() {
		for _, l := range s.lanes {
			l.shift(by, slot, slot+1, func(_ *traits, other donburi.Entity) bool { return other == e })
		}
	}
}

func (s *Stream) shiftAll(by curves.Vec) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.lanes {
		l.shift(by, 0, len(s.remotes), func(t *traits, e donburi.Entity) bool { return t.follows(e) })
	}
}
