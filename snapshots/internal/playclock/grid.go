package playclock

import (
	"math"
	"time"
)

const (
	// A grid is used once it has foretold settled timestamps, and remembers about recall.
	settled, recall = 8, 256
)

// A grid undoes the rounding of timestamps to whole milliseconds.
//
// A server that ticks 60 times a second says 16, 33, 50: even moves over uneven
// gaps. The grid finds the even ticks behind such stamps, and has the playhead
// reach each stamp at its tick. Stamps keep their meaning, and motion is even.
// Times are in milliseconds since the newest stamp.
type grid struct {
	newest       time.Duration
	tick, period float64 // tick is the one behind newest
	count        float64 // of the stamps that it has foretold, plus one
	missed       uint64  // bit n is set if no stamp came for the tick n before newest
}

// add takes in a stamp later than all before it.
func (g *grid) add(stamp time.Duration) {
	gap := stamp - g.newest
	g.newest = stamp
	if gap%time.Millisecond != 0 {
		g.count = 0
		return
	}
	since := float64(gap/time.Millisecond) - g.tick
	ticks := math.Round(since / g.period)
	miss := since - ticks*g.period
	if g.count == 0 || !(ticks >= 1 && math.Abs(miss) <= 1) {
		*g = grid{newest: stamp, period: float64(gap / time.Millisecond), count: 2}
		return
	}
	g.missed = (g.missed+1)<<uint(min(ticks, 64)) - 2
	// The least-squares line through the stamps so far, kept up one stamp at a time.
	g.count = min(g.count+1, recall)
	n := g.count * (g.count + 1)
	g.tick = miss * (2*(2*g.count-1)/n - 1)
	g.period += miss * 6 / n / ticks
}

// fill takes in a stamp that later ones overtook.
func (g *grid) fill(stamp time.Duration) {
	if back := math.Round((float64(g.newest-stamp)/float64(time.Millisecond) + g.tick) / g.period); back > 0 && back < 64 {
		g.missed &^= 1 << uint(back)
	}
}

// stamp returns the time, as the server would have put it, that an even clock calls t.
func (g *grid) stamp(t time.Duration) time.Duration {
	if g.count < settled {
		return t
	}
	ticks := (float64(t-g.newest)/float64(time.Millisecond) - g.tick) / g.period
	// A curve runs from stamp to stamp, so a tick whose stamp was lost has no rounding to undo.
	from, to := math.Floor(ticks), math.Floor(ticks)+1
	for g.lost(from) {
		from--
	}
	for g.lost(to) {
		to++
	}
	rounding := func(n float64) float64 {
		tick := g.tick + n*g.period
		return math.Round(tick) - tick
	}
	before, after := rounding(from), rounding(to)
	return t + time.Duration((before+(after-before)*(ticks-from)/(to-from))*float64(time.Millisecond))
}

// lost reports whether a tick, counted from that of the newest stamp, had no stamp.
func (g *grid) lost(tick float64) bool { return tick < 0 && tick > -64 && g.missed>>uint(-tick)&1 != 0 }
