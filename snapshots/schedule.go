package snapshots

import (
	"cmp"
	"container/heap"
	"errors"
	"slices"
	"time"

	"github.com/yohamta/donburi"
)

const (
	// maxEvents is how many scheduled functions may wait.
	maxEvents = 1 << 20
	// maxParentChecks is how often a frame looks for changes of parent, which costs a pass
	// over the entities. Those that it finds last are dated by its last function.
	maxParentChecks = 16
)

// Schedule runs a function once, on the game's goroutine, in the first frame whose
// playhead is at or past serverTime, and before that frame's values are written. Use it
// for spawns, despawns, shots and sounds, so that they line up with the picture.
//
// Functions run in order of time, and for equal times in the order they were scheduled.
// One whose time has passed runs in the next frame, and so does one that a restart of
// the server's clock has left behind. It may change the world and call the stream. In
// Simple mode the time is ignored, as a snapshot's is, and that of the call is used.
//
// If it gives a Transform another parent, the pose from before serverTime is not drawn
// under that. Call [Stream.Cut] too, so that the old pose does not lean towards the new.
//
// The errors are a nil function, [ErrFull] and [ErrClosed].
func (s *Stream) Schedule(serverTime time.Duration, run func(w donburi.World)) error {
	if run == nil {
		return errors.New("snapshots: Schedule needs a function, not nil")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return ErrClosed
	case s.events.waiting() >= maxEvents:
		return ErrFull
	}
	s.events.add(s.eventTime(serverTime), run)
	return nil
}

func (s *Stream) eventTime(serverTime time.Duration) time.Duration {
	if s.options.Simple {
		return s.clock.Now()
	}
	return serverTime
}

// runDue runs the functions that the playhead has reached, with the stream unlocked.
func (s *Stream) runDue(w donburi.World) {
	e := s.nextDue()
	if e.run != nil {
		s.noteParents(func(int) {})
	}
	for checks := 1; e.run != nil; {
		e.run(w)
		next := s.nextDue()
		if next.run == nil || next.time != e.time && checks < maxParentChecks {
			s.cutReparented(e.time)
			checks++
		}
		e = next
	}
}

// nextDue takes the next function that the playhead has reached, or returns the zero event.
func (s *Stream) nextDue() (e event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q := &s.events
	if q.done == len(q.due) {
		q.due, q.done = q.due[:0], 0
		return e
	}
	e, q.due[q.done] = q.due[q.done], e
	q.done++
	return e
}

type event struct {
	time  time.Duration // the server's
	order uint64
	run   func(donburi.World)
}

func (a event) compare(b event) int {
	return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.order, b.order))
}

// events are the scheduled functions. They leave one at a time, so that a panic in one loses no other.
type events struct {
	future eventHeap
	due    []event // reached, and from done on not yet run
	done   int
	count  uint64 // how many were ever added
}

func (q *events) waiting() int { return len(q.future) + len(q.due) - q.done }

func (q *events) add(at time.Duration, run func(donburi.World)) {
	q.future = append(q.future, event{at, q.count, run})
	heap.Fix(&q.future, len(q.future)-1)
	q.count++
}

// reach makes all up to a time due.
func (q *events) reach(playhead time.Duration) {
	for len(q.future) > 0 && q.future[0].time <= playhead {
		q.due = append(q.due, q.future[0])
		heap.Pop(&q.future)
	}
}

// makeDue makes the first count that were ever added due.
func (q *events) makeDue(count uint64) {
	slices.SortFunc(q.future, event.compare) // a sorted list is a heap, and stays one
	q.future = slices.DeleteFunc(q.future, func(e event) bool {
		if e.order < count {
			q.due = append(q.due, e)
		}
		return e.order < count
	})
}

// An eventHeap has the earliest event first. Events do not pass through Push and
// Pop, where they would be allocated.
type eventHeap []event

func (h *eventHeap) Len() int           { return len(*h) }
func (h *eventHeap) Less(i, j int) bool { return (*h)[i].compare((*h)[j]) < 0 }
func (h *eventHeap) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *eventHeap) Push(e any)         { *h = append(*h, e.(event)) }

func (h *eventHeap) Pop() any {
	*h = slices.Delete(*h, len(*h)-1, len(*h))
	return nil
}
