package snapshots

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots/internal/buffer"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

const (
	// maxEntities is how many entities a stream or a history holds values for.
	maxEntities = 1 << 20
	// maxUnchanged is how many calls of Unchanged a stream remembers.
	maxUnchanged = 4096
)

var (
	// ErrClosed is returned by a stream and its channels after [Stream.Close], or
	// after the plugin's Close.
	ErrClosed = errors.New("snapshots: the stream is closed")
	// ErrFull is returned for what would take a stream or a history past one of
	// its limits, such as a new entity when it holds 1,048,576.
	ErrFull = fmt.Errorf("snapshots: a limit is reached: %d entities, scheduled functions or recorded values of one field, or %d cuts",
		maxEntities, maxCuts)
)

// An arrival is one push on its way into the lanes.
type arrival struct {
	entity    donburi.Entity
	slot      int           // the entity's, unless the push holds nothing
	stamp, at time.Duration // its time: the server's, and on the clock's timeline
	order     uint64        // its number among the pushes of all streams
	fit       playclock.Fit

	outcome buffer.Outcome // the best of any lane
	lost    int            // how many unplayed knots it pushed out
	gap     playclock.Gap
}

// Push hands over a snapshot of an entity. Call it as soon as the snapshot
// arrives, from any goroutine: it never touches the world, and waits at most for
// the stream's part of one frame.
//
// What a network does in the ordinary way is no error: snapshots that are
// duplicate, late, wildly timed or for a dead entity are counted in
// [Stats.Dropped]. The errors are [ErrInvalid], [ErrFull] and [ErrClosed], and
// leave the stream as it was. A heartbeat may be for [donburi.Null].
func (s *Stream) Push(e donburi.Entity, snapshot Snapshot) error {
	return s.push(s.pose, e, &snapshot)
}

func (s *Stream) push(pose *poseField, e donburi.Entity, snapshot *Snapshot) error {
	invalid := snapshot.validate()
	s.mu.Lock()
	defer s.mu.Unlock()
	a := arrival{entity: e, stamp: snapshot.time}
	if err := s.admit(&a, snapshot.empty(), invalid); err != nil {
		return err
	}
	pose.put(&a, snapshot)
	s.account(&a)
	return nil
}

// Unchanged says that whatever was not pushed for this time has not changed, on any
// channel. If the server leaves still entities out, call it after the pushes of each
// packet. Otherwise the stream cannot tell a stop from a lost packet, and the entity
// overshoots. It is a heartbeat too, and costs the same however many entities there are.
//
// On a link that loses packets, the server must repeat a change until it is
// acknowledged, or a lost last change is never drawn.
//
// The only error is [ErrClosed].
func (s *Stream) Unchanged(serverTime time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return ErrClosed
	}
	a := arrival{stamp: serverTime}
	a.at, a.fit = s.clock.Place(serverTime)
	s.tellClock(&a)
	if a.fit == playclock.Plausible {
		s.noteUnchanged(a.at)
	} else {
		s.suspects.unchanged = append(halved(s.suspects.unchanged, maxUnchanged), serverTime)
	}
	return nil
}

func (s *Stream) noteUnchanged(at time.Duration) {
	s.unchanged = halved(s.unchanged, maxUnchanged)
	s.unchanged = slices.Grow(s.unchanged, maxUnchanged-len(s.unchanged)) // once, rather than in the first minutes of play
	s.unchanged.Add(at)
}

// admit counts a push, and finds its place in time and its entity's slot, or else the reason to refuse it.
func (s *Stream) admit(a *arrival, empty bool, invalid error) error {
	if s.closed {
		return ErrClosed
	}
	s.stats.Pushed++
	a.order = s.group.pushes.Add(1)
	if invalid != nil {
		s.stats.Dropped.Invalid++
		return invalid
	}
	a.slot = noSlot
	if !empty {
		slot, ok := s.slotOf(a.entity)
		if !ok {
			s.stats.Dropped.Overflow++
			return ErrFull
		}
		a.slot, a.outcome = slot, buffer.Late
	}
	a.at, a.fit = s.clock.Place(a.stamp)
	if s.options.Simple {
		a.stamp = a.at
	}
	return nil
}

// account tells the clock of a push, and counts what became of it.
func (s *Stream) account(a *arrival) {
	s.tellClock(a)
	dropped := &s.stats.Dropped
	dropped.Overflow += uint64(a.lost)
	switch {
	case a.fit == playclock.FarAhead:
		dropped.Wild++
	case a.outcome == buffer.Late:
		dropped.Late++
	case a.outcome == buffer.Duplicate && s.options.Simple:
		dropped.Overtaken++
	case a.outcome == buffer.Duplicate:
		dropped.Duplicate++
	case a.slot != noSlot && a.lost == 0:
		s.remotes[a.slot].fresh++
	}
}
