package buffer

import (
	"slices"
	"time"
)

const (
	// leastReach is the shortest default extrapolation, and reachIntervals its usual length.
	leastReach, reachIntervals = 200 * time.Millisecond, 4
	// grace is how long a value waits at the end of its extrapolation before it is
	// taken to have stopped at its newest knot.
	grace = 300 * time.Millisecond
)

// Rules say how the knots of one channel are joined. Nothing in them is measured
// on a link, so that a server can draw the same curve as its client.
type Rules[V any] struct {
	Kind[V]
	Style
	Turn         float64 // if not zero, the value is an angle with this period
	JumpDistance float64 // if not zero, a longer move that speed does not explain is a jump
	Cuts         Times   // no path leads across these
	Jumps        Times   // nor across these, at which the next knot takes over
	Stepped      Axes    // these are not eased
}

// A Style is the part of the rules that all channels share.
type Style struct {
	Linear    bool          // straight lines between knots
	OnArrival bool          // times are of arrival, and so too rough to correct by
	Complete  bool          // no knot was lost, so a single missing one is a silence
	Interval  time.Duration // the time between knots, until they show their own
	Reach     time.Duration // the longest extrapolation, if that is fixed
	Unchanged *Times        // at these, a channel with no knot had not changed
}

// Axes is a set of axes, with X as its lowest bit.
type Axes uint8

// AllAxes is X, Y and Z.
const AllAxes Axes = 7

// DefaultReach returns how long motion carries on past knots that come every interval.
func DefaultReach(interval time.Duration) time.Duration {
	return max(leastReach, reachIntervals*interval)
}

// longestLoss returns the longest gap that ordinary loss leaves in knots that come every interval.
func (s *Style) longestLoss(interval time.Duration) time.Duration {
	return max(s.Reach, DefaultReach(max(interval, s.Interval))) + grace
}

// Times is a set of times, in order.
type Times []time.Duration

// Add puts t in the set.
func (ts *Times) Add(t time.Duration) {
	if i, found := slices.BinarySearch(*ts, t); !found {
		*ts = slices.Insert(*ts, i, t)
	}
}

// Trim drops the times before t, but for the last few, which may still shape a curve.
func (ts *Times) Trim(t time.Duration) {
	i, _ := slices.BinarySearch(*ts, t)
	*ts = slices.Delete(*ts, 0, max(0, i-memory))
}

// Reaches reports whether the set has t or a later time.
func (ts Times) Reaches(t time.Duration) bool { return len(ts) > 0 && ts[len(ts)-1] >= t }

// Between returns the last time that is after a and before b, or else a.
func (ts Times) Between(a, b time.Duration) time.Duration {
	if !ts.Reaches(a + 1) {
		return a
	}
	return ts.search(a, b)
}

func (ts Times) search(a, b time.Duration) time.Duration {
	const near = 8 // a stream asks about its last few ticks, and a history about any
	i := len(ts)
	if i > near && ts[i-near] >= b {
		i, _ = slices.BinarySearch(ts, b)
	}
	for i > 0 && ts[i-1] >= b {
		i--
	}
	if i == 0 {
		return a
	}
	return max(a, ts[i-1])
}
