package snapshots

import (
	"slices"
	"time"

	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

const (
	// probation is how long timestamps must agree with each other, and none with
	// the old clock, before the server's clock is believed to have changed.
	probation = 250 * time.Millisecond

	// A lane holds spareSuspects pushes, and suspectsPerEntity for each entity.
	spareSuspects, suspectsPerEntity = 4096, 32
)

// A quarantine follows a run of timestamps that agree with each other but not with
// the clock. One such is a fault; a lasting run is a server that has restarted. The
// lanes hold every push that did not fit, so that a new clock loses none.
type quarantine struct {
	open, unreviewed bool
	first, last      time.Duration // server times
	since, until     time.Duration // local times of first and last
	events           uint64        // how many had been scheduled before first
	unchanged        []time.Duration
}

// halved drops the older half of a list that has reached its limit.
func halved[S ~[]E, E any](list S, limit int) S {
	if len(list) < limit {
		return list
	}
	return slices.Delete(list, 0, len(list)/2)
}

func (s *Stream) suspect(stamp time.Duration) {
	q, now, slack := &s.suspects, s.clock.Now(), s.clock.Slack()
	if lead := stamp - q.last; !q.open || lead < -2*slack || lead > now-q.until+slack {
		q.first, q.last, q.since, q.until, q.events = stamp, stamp, now, now, s.events.count
	} else if lead > 0 {
		q.last, q.until = stamp, now
	}
	q.open, q.unreviewed = true, true
	s.clock.Doubt(q.last)
}

func (s *Stream) releaseSuspects() {
	s.suspects = quarantine{}
	for _, l := range s.lanes {
		l.release()
	}
}

// reviewSuspects runs once a frame, after the clock has ticked.
func (s *Stream) reviewSuspects() {
	q := &s.suspects
	if !q.unreviewed {
		return
	}
	q.unreviewed = false

	// Push knows only the last frame's time, so after a long frame the run may
	// prove to have been on time.
	at, fit := s.clock.Place(q.last)
	if fit != playclock.Plausible || at <= s.clock.Newest() {
		if q.last == q.first || q.until == q.since || q.until-q.since < probation && s.clock.Confirmed() {
			return
		}
		s.restart(fit != playclock.FarAhead)
		at = s.clock.Newest()
	}
	s.clock.Observe(at, playclock.Gap{})
	for _, l := range s.lanes {
		l.replay()
	}
	for _, stamp := range q.unchanged {
		if at, fit := s.clock.Place(stamp); fit == playclock.Plausible {
			s.noteUnchanged(at)
		}
	}
	s.releaseSuspects()
}

// restart takes the run for a new server clock.
func (s *Stream) restart(wentBack bool) {
	s.clock.Restart(s.suspects.last)
	for slot := range s.remotes {
		s.eachPlayer(slot, func(p player, _ *traits) { p.JumpNext() })
		if wentBack {
			s.remotes[slot].breaks = nil
		}
	}
	if wentBack { // the old clock will never get to what was scheduled on it
		s.events.makeDue(s.suspects.events)
	}
}
