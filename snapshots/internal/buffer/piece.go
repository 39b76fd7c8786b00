package buffer

import (
	"cmp"
	"math"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

// forever ends a piece that only a new knot can end.
const forever = time.Duration(math.MaxInt64)

// A path is an offset that goes from zero to move in span, and stands still before and after.
type path struct {
	from, span time.Duration
	// If corner is not zero, the path is two straight legs that meet that fraction
	// of the way along, and bend.Bow is how the first departs from move.
	corner       float32
	extrapolated bool // it runs on past the newest knot
	move         curves.Vec
	bend         curves.Bend
}

func (p *path) offset(at time.Duration) curves.Vec {
	switch {
	case at <= p.from || p.span == 0:
		return curves.Vec{}
	case at-p.from >= p.span:
		return p.move
	}
	a := float64(at-p.from) / float64(p.span)
	if turn := float64(p.corner); turn != 0 {
		return p.move.Scale(a).Add(p.bend.Bow.Scale(min(a, turn*(1-a)/(1-turn))))
	}
	return p.move.Scale(a).Add(curves.Vec{X: p.bend.OffsetOn(0, a), Y: p.bend.OffsetOn(1, a), Z: p.bend.OffsetOn(2, a)})
}

// velocity is per second.
func (p *path) velocity(at time.Duration) curves.Vec {
	const moment = 10 * time.Microsecond
	return p.offset(at + moment).Sub(p.offset(at)).Scale(1 / seconds(moment))
}

// A piece is the part of a curve that leads away from one knot.
type piece[V any] struct {
	until      time.Duration // when the next piece takes over
	start, end V
	path
}

func (p *piece[V]) hold(value V, until time.Duration) {
	p.until, p.start, p.end = until, value, value
	p.path = path{}
}

// value returns what lies d from the start of p.
func (r *Rules[V]) value(p *piece[V], d curves.Vec) V {
	if r.Along == nil {
		return p.start
	}
	if !curves.Finite(d.Dot(d)) { // finite knots can still be too far apart to work with
		d = curves.Vec{}
	}
	if r.Stepped != 0 || r.KeepSign {
		d = r.restrain(p, d)
	}
	return r.Along(p.start, p.end, d)
}

func (r *Rules[V]) restrain(p *piece[V], d curves.Vec) curves.Vec {
	for axis := range curves.Axes {
		if r.Stepped&(1<<axis) != 0 {
			d = d.With(axis, 0)
		} else if r.KeepSign {
			start := r.Vec(p.start).At(axis)
			if side := cmp.Or(start, r.Vec(p.end).At(axis)); cmp.Compare(start+d.At(axis), 0) != cmp.Compare(side, 0) {
				d = d.With(axis, -start)
			}
		}
	}
	return d
}

// seconds is Duration.Seconds without the integer division.
func seconds(d time.Duration) float64 { return float64(d) * 1e-9 }
