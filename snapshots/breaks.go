package snapshots

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots/internal/buffer"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// maxCuts is how many cuts may wait for one entity, and how many jumps.
const maxCuts = 256

// breaks are the times that no path of an entity leads across.
type breaks struct {
	cuts, jumps  buffer.Times  // server times: those still to come, and the last few jumps
	lastJumpCall time.Duration // the time last given to Jump

	timelineCuts, timelineJumps buffer.Times // the same on the clock's timeline, as of the last frame
}

// Jump says that an entity respawned or teleported at serverTime. On every channel the old
// path plays out until then, and from then on the entity is at its first later value, even
// if the jump fell between two snapshots. Unlike [Snapshot.AsJump], it may be repeated, before
// or after the pushes. So send the time of the last respawn in every packet, and pass it on each time.
//
// A channel that [Stream.Unchanged] has covered since, or whose next value comes after a
// silence, jumps at that value's own time. The errors are [ErrFull] and [ErrClosed].
func (s *Stream) Jump(e donburi.Entity, serverTime time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	slot, b, err := s.breaksOf(e)
	if err != nil || len(b.jumps) > 0 && b.lastJumpCall == serverTime {
		return err
	}
	b.lastJumpCall, b.jumps = serverTime, halved(b.jumps, maxCuts)
	s.addBreak(slot, &b.jumps, serverTime)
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
	s.addBreak(slot, &b.cuts, serverTime)
	return nil
}

func (s *Stream) addBreak(slot int, times *buffer.Times, serverTime time.Duration) {
	at := s.eventTime(serverTime)
	times.Add(at)
	for p := range s.players(slot) {
		if !p.Blank() && p.End() >= s.clock.Timeline(at) {
			p.Redraw() // it may be on its way across
		}
	}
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

// passBreaks carries out the cuts that the playhead has reached, and places the other breaks.
func (s *Stream) passBreaks(f *frame) {
	b := f.remote.breaks
	for len(b.cuts) > 0 && b.cuts[0] <= s.playhead {
		for p, t := range s.players(f.slot) {
			if t.spatial {
				p.forget(s.clock.Timeline(b.cuts[0]))
			}
		}
		b.cuts = slices.Delete(b.cuts, 0, 1)
	}
	b.jumps.Trim(s.playhead)
	b.place(s.clock)
}

// place puts the breaks on the timeline, which moves under them when the server restarts.
func (b *breaks) place(clock *playclock.Clock) {
	b.timelineCuts, b.timelineJumps = b.timelineCuts[:0], b.timelineJumps[:0]
	for _, cut := range b.cuts {
		b.timelineCuts = append(b.timelineCuts, clock.Timeline(cut))
	}
	for _, jump := range b.jumps {
		b.timelineJumps = append(b.timelineJumps, clock.Timeline(jump))
	}
}

// onTimeline returns the breaks of one lane. Cuts concern only positions, angles and scales.
func (b *breaks) onTimeline(spatial bool) (cuts, jumps buffer.Times) {
	switch {
	case b == nil:
		return nil, nil
	case spatial:
		return b.timelineCuts, b.timelineJumps
	}
	return nil, b.timelineJumps
}
