package snapshots

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/tracks"
)

// A parentLink is an entity that the stream plays, and its parent or Null.
type parentLink struct{ child, parent donburi.Entity }

// noteParents remembers the parents, before scheduled functions run.
func (s *Stream) noteParents() {
	s.parents = s.parents[:0]
	for i := range s.remotes {
		if r := &s.remotes[i]; r.owner == streamOwns {
			s.parents = append(s.parents, parentLink{r.entity, s.parentOf(r.entity)})
		}
	}
}

// cutReparented ends the pose of each entity whose parent has changed since it was
// noted: its values from before serverTime are local to the old one.
func (s *Stream) cutReparented(serverTime time.Duration) {
	at := min(s.clock.Timeline(serverTime), s.clock.Playhead()) // it may be on a clock that has since restarted
	for i := range s.parents {
		k := &s.parents[i]
		if parent := s.parentOf(k.child); parent != k.parent {
			k.parent = parent
			s.pose.forget(s.slots[k.child], at)
		}
	}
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
