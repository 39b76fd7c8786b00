package snapshots

import (
	"errors"
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots/internal/playclock"
	"github.com/inbetween/inbetween/snapshots/internal/track"
)

// maxEntities is how many entities a stream holds snapshots for.
const maxEntities = 1 << 20

var (
	// ErrClosed is returned by Push after [Stream.Close].
	ErrClosed = errors.New("snapshots: the stream is closed")
	// ErrFull is returned by Push for a new entity when the stream holds 1,048,576.
	ErrFull = fmt.Errorf("snapshots: the stream already holds %d entities", maxEntities)
)

// Push hands over a snapshot of an entity. Call it as soon as the snapshot
// arrives, from any goroutine: it never touches the world, and waits at most for
// the stream's part of one frame.
//
// What a network does in the ordinary way is no error: snapshots that are
// duplicate, late, wildly timed or for a dead entity are counted in
// [Stats.Dropped]. The errors are [ErrInvalid], [ErrFull] and [ErrClosed], and
// leave the stream as it was. A heartbeat may be for [donburi.Null].
func (s *Stream) Push(e donburi.Entity, snapshot Snapshot) error {
	err := snapshot.validate()

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return ErrClosed
	}
	s.stats.Pushed++
	if err != nil {
		s.stats.Dropped.Invalid++
		return err
	}
	if len(s.remotes) >= maxEntities && s.byEntity[e] == nil && !snapshot.empty() {
		s.stats.Dropped.Overflow++
		return ErrFull
	}

	at, fit := s.clock.Place(snapshot.time)
	switch fit {
	case playclock.Plausible:
		if at > s.clock.Newest() {
			s.suspects.clear() // the clock that they doubted is alive
		}
		s.count(s.admit(e, &snapshot, at))
		return nil
	case playclock.FarAhead:
		s.stats.Dropped.Wild++
	case playclock.FarBehind:
		// However old, it may be the best there is: a door that last moved at dawn.
		outcome := track.Late
		if r := s.byEntity[e]; r == nil || at > r.newestAt {
			outcome, _ = s.store(e, &snapshot, at)
		}
		s.count(outcome)
	}
	s.suspects.hold(e, snapshot, s.clock, len(s.remotes))
	return nil
}

// admit stores a plausible snapshot and tells the clock of it.
func (s *Stream) admit(e donburi.Entity, snapshot *Snapshot, at time.Duration) track.Outcome {
	if s.options.Simple {
		snapshot.time = at
	}
	outcome, gap := s.store(e, snapshot, at)
	s.clock.Observe(at, gap)
	return outcome
}

// store buffers a snapshot. The gap is the one that it closes, if it is its entity's newest.
func (s *Stream) store(e donburi.Entity, snapshot *Snapshot, at time.Duration) (track.Outcome, playclock.Gap) {
	if snapshot.empty() {
		return track.Kept, playclock.Gap{}
	}
	r := s.byEntity[e]
	if r == nil {
		if len(s.remotes) >= maxEntities {
			return track.Displaced, playclock.Gap{}
		}
		r = &remote{entity: e, firstAt: at, newestAt: at}
		s.byEntity[e], s.remotes = r, append(s.remotes, r)
	}
	previous := r.newestAt
	outcome := r.add(snapshot, at, s.options.MaxDelay+2*s.clock.Slack(), s.options.Simple)
	return outcome, r.gapSince(previous)
}

func (s *Stream) count(outcome track.Outcome) {
	switch outcome {
	case track.Kept:
	case track.Displaced:
		s.stats.Dropped.Overflow++
	case track.Duplicate:
		if s.options.Simple {
			s.stats.Dropped.Overtaken++
		} else {
			s.stats.Dropped.Duplicate++
		}
	case track.Late:
		s.stats.Dropped.Late++
	}
}
