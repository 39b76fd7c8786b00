// Package buffer keeps the values of one channel of one entity, and turns them
// into a curve. A [Buffer] is the values and the curve between them, and a
// [Player] follows that curve while values are still arriving.
//
// The curve up to a knot depends on that knot and the four before it, and on
// nothing else. So it does not matter how far ahead a client has heard, and a
// server can tell exactly what the client drew.
package buffer

import (
	"cmp"
	"slices"
	"time"
)

// memory is how many knots before a piece's last one shape it.
const memory = 4

// A Knot is a channel's value at one time.
type Knot[V any] struct {
	Time        time.Duration
	Value       V
	Jump        bool // there is no path from the previous knot to this one
	HasVelocity bool
}

// A Buffer is knots in order of time. Its zero value is empty; the methods that
// read a knot need one to be there. It is not safe for concurrent use.
type Buffer[V any] struct {
	knots      []Knot[V]
	velocities *[]V // per second, beside knots; nil until one is sent
}

// Len returns the number of knots.
func (b *Buffer[V]) Len() int { return len(b.knots) }

// Start returns the time of the oldest knot.
func (b *Buffer[V]) Start() time.Duration { return b.knots[0].Time }

// End returns the time of the newest knot.
func (b *Buffer[V]) End() time.Duration { return b.knots[len(b.knots)-1].Time }

// Newest returns the newest knot and its velocity.
func (b *Buffer[V]) Newest() (k Knot[V], velocity V) {
	last := len(b.knots) - 1
	if b.knots[last].HasVelocity {
		velocity = b.velocity(last)
	}
	return b.knots[last], velocity
}

// Trim drops the knots that the curve from t on does not depend on, and those
// that one of the cuts up to t has ended.
func (b *Buffer[V]) Trim(t time.Duration, cuts Times) {
	i, _ := b.find(t)
	ended, _ := b.find(cuts.Between(never, t+1))
	b.remove(0, max(ended, min(i, len(b.knots)-1)-memory))
}

// DropAfter drops the knots that are later than t, and reports whether any is left.
func (b *Buffer[V]) DropAfter(t time.Duration) bool {
	i, _ := b.find(t + 1)
	b.remove(i, len(b.knots))
	return i > 0
}

// At returns the value at a time. Past the newest knot, that is held. It reports
// false before the first knot, and from a cut until the next knot.
func (b *Buffer[V]) At(t time.Duration, r *Rules[V]) (value V, ok bool) {
	i, found := b.find(t)
	if !found {
		i--
	}
	if i >= 0 && i+1 < len(b.knots) && b.shownFrom(i+1, r) <= t {
		return b.knots[i+1].Value, true
	}
	if i < 0 || r.Cuts.Between(b.knots[i].Time, t+1) != b.knots[i].Time {
		return value, false
	}
	var p piece[V]
	if i+1 < len(b.knots) {
		b.between(i, r, &p)
	} else {
		p.hold(b.knots[i].Value, forever)
	}
	return r.value(&p, p.offset(t)), true
}

// shownFrom returns when knot i, which is not the first, takes over. That is its own time,
// or that of a jump just before it: nothing nearer to the jump is known.
func (b *Buffer[V]) shownFrom(i int, r *Rules[V]) time.Duration {
	if len(r.Jumps) == 0 {
		return b.knots[i].Time
	}
	return b.afterJump(i, r)
}

func (b *Buffer[V]) afterJump(i int, r *Rules[V]) time.Duration {
	from, to := b.knots[i-1].Time, b.knots[i].Time
	silence := r.longestLoss(0)
	if r.Complete {
		silence = max(r.Interval, from-b.knots[max(i-2, 0)].Time)
	}
	jump := r.Jumps.Between(from, to+1)
	if jump == from || to-jump >= silence || r.Unchanged.Between(from, to) >= jump {
		return to
	}
	return max(jump, r.Cuts.Between(from, to+1))
}

// find returns the place of a knot at time t, and whether there is one.
func (b *Buffer[V]) find(t time.Duration) (int, bool) {
	if len(b.knots) == 0 || t > b.End() {
		return len(b.knots), false
	}
	return slices.BinarySearchFunc(b.knots, t, func(k Knot[V], t time.Duration) int { return cmp.Compare(k.Time, t) })
}

func (b *Buffer[V]) insert(i int, k Knot[V], velocity V) {
	if k.HasVelocity && b.velocities == nil {
		velocities := make([]V, len(b.knots))
		b.velocities = &velocities
	}
	if b.velocities != nil {
		*b.velocities = inserted(*b.velocities, i, velocity)
	}
	b.knots = inserted(b.knots, i, k)
}

// inserted is slices.Insert, but grows by half: most buffers settle at six or nine knots.
func inserted[E any](list []E, i int, e E) []E {
	if len(list) == cap(list) {
		list = append(make([]E, 0, len(list)+max(2, len(list)/2)), list...)
	}
	list = list[:len(list)+1]
	if i < len(list)-1 {
		copy(list[i+1:], list[i:])
	}
	list[i] = e
	return list
}

// velocity needs a knot that has one.
func (b *Buffer[V]) velocity(i int) V { return (*b.velocities)[i] }

func (b *Buffer[V]) remove(from, to int) {
	b.knots = slices.Delete(b.knots, from, to)
	if b.velocities != nil {
		*b.velocities = slices.Delete(*b.velocities, from, to)
	}
}
