// Package track buffers the snapshots of one channel of one entity, and turns
// them into a curve. Position, rotation and scale differ only in their [Rules];
// a rotation uses X alone.
package track

import (
	"cmp"
	"slices"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

const (
	// Capacity is the most knots that a track holds.
	Capacity = 256
	// memory is how many played knots are kept, for estimating velocities.
	memory = 4
	// farOff is how many times longer than its neighbours a move must be to be no motion.
	farOff = 8
)

// A Knot is a channel's value at one time.
type Knot struct {
	Time        time.Duration
	Value       dmath.Vec2
	Velocity    dmath.Vec2 // per second
	HasVelocity bool
	Jump        bool // there is no path from the previous knot to this one
}

// Outcome says what became of a knot.
type Outcome int

// The outcomes, from best to worst.
const (
	Kept      Outcome = iota
	Displaced         // kept, at the cost of knots that were never played
	Duplicate
	Late
)

// A Track is ready at its zero value for Insert, which must come before any other
// method. It is not safe for concurrent use.
type Track struct {
	curve  piece // the part of the path around at
	fade   piece // what is left of the last correction, to be added to curve
	at     time.Duration
	played bool // curve and at are set
	stale  bool // the knots have changed since curve was made
	cut    bool // the next change is a jump, not a correction

	knots    []Knot        // in order of time
	cursor   int           // the knot that curve starts from
	usualGap time.Duration // the longest recent time between knots
	wary     bool          // the path turned a corner at cornerAt
	cornerAt time.Duration
	severed  bool       // the next knot is a jump
	strayed  bool       // a knot that was not on the path has been refused since the newest
	stray    dmath.Vec2 // its value
}

// Start returns the time of the oldest knot.
func (t *Track) Start() time.Duration { return t.knots[0].Time }

// End returns the time of the newest knot.
func (t *Track) End() time.Duration { return t.knots[len(t.knots)-1].Time }

// Played reports whether the track has begun to play.
func (t *Track) Played() bool { return t.played }

// Pace returns the time between knots before the newest came, or zero if the value
// is standing still. A longer gap before the newest is loss if the value kept up
// its speed across it; otherwise it rested.
func (t *Track) Pace() (usual time.Duration, rested bool) {
	n := len(t.knots) - 1
	if n < 2 {
		return 0, false
	}
	gap := func(i int) time.Duration { return t.knots[i].Time - t.knots[i-1].Time }
	speed := func(i int) float64 { return length(t.knots[i].Value.Sub(t.knots[i-1].Value)) / seconds(gap(i)) }

	earlier := max(1, n-2)
	now, before := speed(n), max(speed(n-1), speed(earlier))
	if now == 0 && before == 0 {
		return 0, false
	}
	usual = min(gap(n-1), gap(earlier))
	return usual, 2*gap(n) > 3*usual && (before == 0 || now < 0.6*before) // one step of rest halves the speed
}

// Insert adds a knot. Unplayed knots more than span older than it are given up.
func (t *Track) Insert(k Knot, span time.Duration) Outcome {
	i := len(t.knots)
	if i > 0 && k.Time <= t.knots[i-1].Time {
		var found bool
		i, found = slices.BinarySearchFunc(t.knots, k.Time, func(k Knot, at time.Duration) int {
			return cmp.Compare(k.Time, at)
		})
		if found {
			t.stray, t.strayed = k.Value, k.Value != t.knots[i].Value
			return Duplicate
		}
		if t.played && i <= t.cursor && t.knots[i].Time <= t.at {
			t.cut = t.cut || k.Jump && i == t.cursor
			t.stray, t.strayed = k.Value, true
			return Late
		}
		if t.played && i <= t.cursor {
			t.played = false // it was only waiting for its first knot
		}
	} else {
		k.Jump = k.Jump || t.severed || t.followsStray(k.Value)
		t.severed, t.strayed = false, false
	}
	t.knots = slices.Insert(t.knots, i, k)
	t.stale = true

	// Keep the newest knot that is out of the span: the path leads on from it.
	excess := max(0, len(t.knots)-Capacity)
	for t.knots[min(excess+1, len(t.knots)-1)].Time < k.Time-span {
		excess++
	}
	unplayed := excess > t.cursor+1 || excess > 0 && !t.played
	if excess > t.cursor {
		t.cut = true
	} else if len(t.knots) <= Capacity {
		return Kept // Play forgets played knots when they have served
	}
	t.forget(excess)
	if unplayed {
		return Displaced
	}
	return Kept
}

// followsStray reports whether a new value carries on from a refused knot and not
// from the path, as when a server has restarted too soon for its clock to show it.
func (t *Track) followsStray(value dmath.Vec2) bool {
	if !t.strayed {
		return false
	}
	newest, before := t.knots[len(t.knots)-1].Value, t.knots[max(0, len(t.knots)-2)].Value
	return value.Distance(newest) > farOff*max(value.Distance(t.stray), newest.Distance(before))
}

// ReplaceNewest puts k in the place of the newest knot, whose time it must have.
func (t *Track) ReplaceNewest(k Knot) {
	newest := &t.knots[len(t.knots)-1]
	k.Jump = k.Jump || newest.Jump
	*newest, t.stale, t.strayed = k, true, false
}

// Sever makes the next new knot a jump.
func (t *Track) Sever() { t.severed = true }

// Resync prepares for a leap of the playhead: nothing is faded across it. After
// a leap back, the track waits at its newest knot rather than play anything twice.
func (t *Track) Resync() {
	t.cut, t.stale = true, true
	t.at = min(t.at, t.End())
}

func (t *Track) forget(n int) {
	t.knots = slices.Delete(t.knots, 0, n)
	t.cursor = max(0, t.cursor-n)
}
