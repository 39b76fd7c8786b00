package snapshots

import (
	"slices"
	"time"

	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// A lane quarantines spareSuspects pushes, and suspectsPerEntity for each entity.
const spareSuspects, suspectsPerEntity = 4096, 32

// A quarantine keeps what came with a time that the clock doubts, so that none of it
// is lost if the server has restarted. The lanes keep the values.
type quarantine struct {
	unchanged []time.Duration
	events    uint64 // how many had been scheduled before the doubt began
}

// halved drops the older half of a list that has reached its limit.
func halved[S ~[]E, E any](list S, limit int) S {
	if len(list) < limit {
		return list
	}
	return slices.Delete(list, 0, len(list)/2)
}

// tellClock gives the clock a push's time, as news or as a doubt.
func (s *Stream) tellClock(a *arrival) {
	if a.fit != playclock.Plausible {
		if s.clock.Doubt(a.stamp) {
			s.suspects.events = s.events.count
		}
		return
	}
	doubted := s.clock.Doubting()
	s.clock.Observe(a.at, a.gap)
	if doubted && !s.clock.Doubting() {
		s.endQuarantine(playclock.Undecided)
	}
}

// endQuarantine stores what was kept, unless the doubt has ended without a verdict.
func (s *Stream) endQuarantine(verdict playclock.Verdict) {
	if verdict >= playclock.RestartedLater {
		for slot := range s.remotes {
			for p := range s.players(slot) {
				p.JumpNext()
			}
			if verdict == playclock.RestartedEarlier {
				s.remotes[slot].breaks = nil
			}
		}
	}
	if verdict == playclock.RestartedEarlier {
		s.events.makeDue(s.suspects.events)
	}
	believed := verdict != playclock.Undecided
	for _, l := range s.lanes {
		l.endQuarantine(believed)
	}
	for _, stamp := range s.suspects.unchanged {
		if at, fit := s.clock.Place(stamp); believed && fit == playclock.Plausible {
			s.noteUnchanged(at)
		}
	}
	s.suspects = quarantine{}
}
