package snapshots

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

const (
	// probation is how long snapshots must agree with each other, and none with
	// the old clock, before the server's clock is believed to have changed.
	probation = 250 * time.Millisecond

	// A quarantine holds spareSuspects, and suspectsPerEntity for each entity.
	spareSuspects, suspectsPerEntity = 4096, 32
)

type suspect struct {
	entity   donburi.Entity
	snapshot Snapshot
}

// A quarantine holds a run of snapshots whose times agree with each other but
// not with the clock. One such snapshot is a fault; a lasting run is a server
// that has restarted, and then none of the run should be lost.
type quarantine struct {
	held         []suspect
	first, last  time.Duration // server times
	since, until time.Duration // local times of first and last
	unreviewed   bool
}

func (q *quarantine) clear() { q.held = nil }

func (q *quarantine) hold(e donburi.Entity, snapshot Snapshot, clock *playclock.Clock, entities int) {
	lead := snapshot.time - q.last
	if len(q.held) == 0 || lead < -2*clock.Slack() || lead > clock.Now()-q.until+clock.Slack() {
		*q = quarantine{first: snapshot.time, last: snapshot.time, since: clock.Now(), until: clock.Now()}
	} else if lead > 0 {
		q.last, q.until = snapshot.time, clock.Now()
	}
	if len(q.held) >= spareSuspects+suspectsPerEntity*entities {
		q.held = slices.Delete(q.held, 0, len(q.held)/2)
	}
	q.held, q.unreviewed = append(q.held, suspect{e, snapshot}), true
}

// reviewSuspects runs once a frame, after the clock has ticked.
func (s *Stream) reviewSuspects() {
	q := &s.suspects
	if len(q.held) == 0 || !q.unreviewed {
		return
	}
	q.unreviewed = false

	// Push knows only the last frame's time, so after a long frame the run may
	// prove to have been on time.
	if at, fit := s.clock.Place(q.last); fit != playclock.Plausible || at <= s.clock.Newest() {
		if q.last == q.first || q.until-q.since < probation && s.clock.Confirmed() {
			return
		}
		s.clock.Restart(q.last)
		for _, r := range s.remotes {
			r.sever()
		}
	}
	for i := range q.held {
		if at, fit := s.clock.Place(q.held[i].snapshot.time); fit != playclock.FarAhead {
			s.admit(q.held[i].entity, &q.held[i].snapshot, at)
		}
	}
	q.clear()
}
