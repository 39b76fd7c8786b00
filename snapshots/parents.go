package snapshots

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/tracks"
)

// noteParents remembers the parent of each entity that the stream plays, and calls changed for those that have a new one.
func (s *Stream) noteParents(changed func(slot int)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for slot := range s.remotes {
		r := &s.remotes[slot]
		if r.owner != streamOwns {
			continue
		}
		if parent := s.parentOf(r.entity); parent != r.parent {
			r.parent = parent
			changed(slot)
		}
	}
}

// cutReparented ends the pose of each entity whose parent has changed since it was
// noted: its values from before serverTime are local to the old one.
func (s *Stream) cutReparented(serverTime time.Duration) {
	s.noteParents(func(slot int) {
		at := min(s.clock.Timeline(serverTime), s.clock.Playhead()) // it may be on a clock that has since restarted
		for p, t := range s.players(slot) {
			if t.field == nil {
				p.forget(at)
			}
		}
	})
}

func (s *Stream) parentOf(e donburi.Entity) donburi.Entity {
	if !s.plugin.Tracks().Alive(e) {
		return donburi.Null
	}
	if entry := s.plugin.World().Entry(e); entry.HasComponent(transform.Transform) {
		return tracks.EntityOf(tracks.ParentOf(entry))
	}
	return donburi.Null
}
