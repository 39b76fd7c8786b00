package buffer

import "time"

const (
	// Capacity is the most knots that a player holds.
	Capacity = 256
	// jumpRatio is how many times longer than its neighbours a move must be to be no motion.
	jumpRatio = 8
)

// Outcome says what became of a knot.
type Outcome uint8

// The outcomes, from best to worst.
const (
	Kept Outcome = iota
	Duplicate
	Late
)

// Insert adds a knot. Knots more than span older than it are given up, and lost
// is how many of those were never played. A duplicate replaces its twin if times are of arrival.
func (p *Player[V]) Insert(k Knot[V], velocity V, span time.Duration, r *Rules[V]) (_ Outcome, lost int) {
	if k.Time < p.floor {
		return Late, 0
	}
	if p.Blank() {
		p.drop(len(p.knots))
		p.hasRefused = false
	}
	i, found := p.find(k.Time)
	switch {
	case found && r.OnArrival:
		k.Jump = k.Jump || p.knots[i].Jump
		p.remove(i, i+1)
		p.insert(i, k, velocity)
		p.stale = true
		return Duplicate, 0
	case found:
		p.needRecovery().refused, p.hasRefused = k.Value, true
		return Duplicate, 0
	case i == len(p.knots):
		k.Jump = k.Jump || p.nextIsJump || p.hasRefused && p.followsRefused(k.Value, r)
		p.nextIsJump, p.hasRefused = false, false
	case p.played && i <= p.cursor && p.knots[i].Time <= p.at:
		p.leap = p.leap || k.Jump && i == p.cursor
		p.needRecovery().refused, p.hasRefused = k.Value, true
		return Late, 0
	case i <= p.cursor:
		p.played = false // it was only waiting for its first knot
	}
	p.insert(i, k, velocity)
	p.stale = p.stale || i <= p.cursor+1
	return Kept, p.limit(k.Time - span)
}

// limit keeps Capacity knots at most, and only one from before oldest: the path
// leads on from that. It returns how many it dropped that were never played.
func (p *Player[V]) limit(oldest time.Duration) (lost int) {
	excess := max(0, len(p.knots)-Capacity)
	for excess+1 < len(p.knots) && p.knots[excess+1].Time < oldest {
		excess++
	}
	if excess <= p.cursor && len(p.knots) <= Capacity {
		return 0 // Play drops played knots when they have served
	}
	for i := range excess {
		if !p.played || p.knots[i].Time > p.at {
			lost++
		}
	}
	if excess > p.cursor {
		p.leap, p.stale = true, true
	}
	p.drop(excess)
	return lost
}

// followsRefused reports whether a new value carries on from a refused knot and not
// from the path, as when a server has restarted too soon for its clock to show it.
func (p *Player[V]) followsRefused(value V, r *Rules[V]) bool {
	if !r.Spatial {
		return false
	}
	distance := func(a, b V) float64 { return r.Move(a, b).Length() }
	newest, before := p.knots[len(p.knots)-1].Value, p.knots[max(0, len(p.knots)-2)].Value
	return distance(newest, value) > jumpRatio*max(distance(p.recovery.refused, value), distance(before, newest))
}

// JumpNext makes the next new knot a jump.
func (p *Player[V]) JumpNext() { p.nextIsJump = true }

// Reject removes the knots whose values do not fit, and returns how many there were.
func (p *Player[V]) Reject(fits func(V) bool) (count int) {
	for i := len(p.knots) - 1; i >= 0; i-- {
		if !fits(p.knots[i].Value) {
			p.remove(i, i+1)
			p.played = p.played && i > p.cursor
			p.stale = true
			count++
		}
	}
	if !p.played {
		p.cursor = 0
	}
	return count
}

// Pace returns the time between knots before the newest came, or zero if the value
// is standing still. A longer gap before the newest is loss if the value kept up
// its speed across it; otherwise it rested.
func (b *Buffer[V]) Pace(k *Kind[V]) (usual time.Duration, rested bool) {
	n := len(b.knots) - 1
	if n < 2 || k.Move == nil {
		return 0, false
	}
	gap := func(i int) time.Duration { return b.knots[i].Time - b.knots[i-1].Time }
	speed := func(i int) float64 { return k.Move(b.knots[i-1].Value, b.knots[i].Value).Length() / seconds(gap(i)) }

	earlier := max(1, n-2)
	usual = min(gap(n-1), gap(earlier))
	now, long := speed(n), 2*gap(n) > 3*usual
	if now != 0 && !long {
		return usual, false
	}
	before := max(speed(n-1), speed(earlier))
	if now == 0 && before == 0 {
		return 0, false
	}
	return usual, long && (before == 0 || now < 0.6*before) // one step of rest halves the speed
}
