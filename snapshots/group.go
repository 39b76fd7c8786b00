package snapshots

import (
	"slices"
	"sync/atomic"

	"github.com/inbetween/inbetween/internal/host"
)

// A group is the streams of one plugin, between which entities may move.
type group struct {
	streams []*Stream     // used on the game's goroutine alone
	pushes  atomic.Uint64 // numbers their pushes in one order
}

func joinGroup(p *host.Plugin, s *Stream) *group {
	g := host.Streams[group](p)
	g.streams = append(slices.DeleteFunc(g.streams, (*Stream).isClosed), s)
	return g
}

func (s *Stream) isClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closed
}

// takeFrom leaves each field of an entity that both streams have to the one that was last
// pushed to. Only the game's goroutine ever holds two locks, so this cannot deadlock.
func (s *Stream) takeFrom(other *Stream, f *frame) {
	other.mu.Lock()
	defer other.mu.Unlock()
	otherSlot, known := other.slots[f.remote.entity]
	if !known {
		return
	}
	for theirs, t := range other.players(otherSlot) {
		for ours, u := range s.players(f.slot) {
			if theirs.Blank() || ours.Blank() || t.channels != u.channels || !s.sameField(t.field, u.field) {
				continue
			}
			older, newer := theirs, ours
			if theirs.lastPush() > ours.lastPush() {
				older, newer = ours, theirs
			}
			newer.state().glide = t.spatial && older.state().showing
			giveUp(older)
		}
	}
}
