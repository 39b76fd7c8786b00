package track

import (
	"math"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

// forever ends a piece that only a new knot can end.
const forever = time.Duration(math.MaxInt64)

// A piece is a cubic in the seconds since from. It moves for span, and stands
// still before and after.
type piece struct {
	from, span time.Duration
	until      time.Duration // when the next piece takes over
	c          [4]dmath.Vec2 // coefficients, constant first: on a path, the value of the last knot
	guess      bool          // it runs on past the newest knot
}

func hold(value dmath.Vec2, until time.Duration) piece {
	return piece{until: until, c: [4]dmath.Vec2{value}}
}

// hermite returns the piece that leaves start at velocity v0 and, span later,
// has made the move and has velocity v1.
func hermite(from, span time.Duration, start, move, v0, v1 dmath.Vec2) piece {
	perSecond := 1 / seconds(span)
	mean := move.MulScalar(perSecond)
	d0, d1 := v0.Sub(mean), v1.Sub(mean)
	return piece{from: from, span: span, until: from + span, c: [4]dmath.Vec2{
		start,
		v0,
		d0.Add(d0).Add(d1).MulScalar(-perSecond),
		d0.Add(d1).MulScalar(perSecond * perSecond),
	}}
}

func (p *piece) value(at time.Duration) dmath.Vec2 {
	if p.span == 0 || at <= p.from {
		return p.c[0]
	}
	s := seconds(min(at-p.from, p.span))
	return p.c[3].MulScalar(s).Add(p.c[2]).MulScalar(s).Add(p.c[1]).MulScalar(s).Add(p.c[0])
}

func (p *piece) velocity(at time.Duration) dmath.Vec2 {
	if at < p.from || at-p.from >= p.span {
		return dmath.Vec2{}
	}
	s := seconds(at - p.from)
	return p.c[3].MulScalar(1.5 * s).Add(p.c[2]).MulScalar(2 * s).Add(p.c[1])
}

// seconds is Duration.Seconds without the integer division.
func seconds(d time.Duration) float64 { return float64(d) * 1e-9 }

func dot(a, b dmath.Vec2) float64 { return a.X*b.X + a.Y*b.Y }

func length(v dmath.Vec2) float64 { return math.Sqrt(dot(v, v)) }

// capped returns v, shortened to limit if it is longer.
func capped(v dmath.Vec2, limit float64) dmath.Vec2 {
	if square := dot(v, v); square > limit*limit {
		return v.MulScalar(limit / math.Sqrt(square))
	}
	return v
}

func finite(v dmath.Vec2) bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}
