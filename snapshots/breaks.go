package snapshots

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

// maxCuts is how many cuts may wait for one entity.
const maxCuts = 256

// breaks are the server times that no path of an entity leads across.
type breaks struct {
	cuts         buffer.Times // those still to come
	jump         latestJump
	lastJumpCall time.Duration // the time last given to Jump
}

// A latestJump is remembered for the values that have yet to arrive.
type latestJump struct {
	at  time.Duration
	set bool
}

func (j *latestJump) note(at time.Duration) {
	if !j.set || at > j.at {
		*j = latestJump{at, true}
	}
}

// Jump says that an entity respawned or teleported at serverTime: on every channel,
// its first value at or after that time is a jump, as if by [Snapshot.AsJump]. A flag
// is lost with its packet, but Jump may be repeated, before or after the pushes. So send
// the time of the last respawn in every packet, and pass it on each time.
//
// The errors are [ErrFull] and [ErrClosed].
func (s *Stream) Jump(e donburi.Entity, serverTime time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	slot, b, err := s.breaksOf(e)
	if err != nil || b.jump.set && b.lastJumpCall == serverTime {
		return err
	}
	at := s.eventTime(serverTime)
	b.lastJumpCall = serverTime
	b.jump.note(at)
	s.eachPlayer(slot, func(p player, _ *traits) {
		if p.MarkJump(s.clock.Timeline(at)) {
			p.Redraw()
		}
	})
	return nil
}

// Cut says that an entity's positions, angles and scales change their meaning at
// serverTime, as local values do under a new parent. Call it beside the [Stream.Schedule]
// that makes the change. No value from one side of the cut is then drawn on the other,
// even if the snapshot of that time is lost: the first later one stands in for it, and
// until one comes the fields are left as the game has them.
//
// The errors are [ErrFull] and [ErrClosed].
func (s *Stream) Cut(e donburi.Entity, serverTime time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	slot, b, err := s.breaksOf(e)
	if err != nil {
		return err
	}
	if len(b.cuts) >= maxCuts {
		return ErrFull
	}
	cut := s.eventTime(serverTime)
	b.cuts.Add(cut)
	s.eachPlayer(slot, func(p player, t *traits) {
		if t.spatial && !p.Blank() && p.End() >= s.clock.Timeline(cut) {
			p.Redraw() // it may be on its way across
		}
	})
	return nil
}

func (s *Stream) breaksOf(e donburi.Entity) (slot int, _ *breaks, _ error) {
	if s.closed {
		return 0, nil, ErrClosed
	}
	slot, ok := s.slotOf(e)
	if !ok {
		return 0, nil, ErrFull
	}
	r := &s.remotes[slot]
	if r.breaks == nil {
		r.breaks = new(breaks)
	}
	return slot, r.breaks, nil
}

// passCuts carries out the cuts that the playhead has reached, and tells the frame of the rest.
func (s *Stream) passCuts(slot int, f *frame) {
	b, passed := f.remote.breaks, 0
	for _, cut := range b.cuts {
		at := s.clock.Timeline(cut)
		if cut > s.playhead {
			f.cuts = append(f.cuts, at)
			continue
		}
		passed++
		s.eachPlayer(slot, func(p player, t *traits) {
			if t.spatial {
				p.forget(at)
			}
		})
	}
	b.cuts = slices.Delete(b.cuts, 0, passed)
}
