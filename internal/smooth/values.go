package smooth

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// mix is a point on a line. If either end is NaN or infinite, it is the true value.
func mix(from, to, t float64) float64 {
	if !curves.Finite(to - from) {
		return to
	}
	return curves.Lerp(from, to, t)
}

// A Point is a position.
type Point struct{ X, Y float64 }

// Mix goes in a straight line.
func (p Point) Mix(to Point, t float64) Point { return Point{mix(p.X, to.X, t), mix(p.Y, to.Y, t)} }

// Distance is Euclidean.
func (p Point) Distance(to Point) float64 { return math.Hypot(to.X-p.X, to.Y-p.Y) }

// A Number is any one number. With a Period it goes the shorter way round.
type Number struct{ Value, Period float64 }

// nearest returns to's value, give or take the whole periods that bring it nearest to n's.
func (n Number) nearest(to Number) float64 {
	if to.Period == 0 || !curves.Finite(to.Value-n.Value) {
		return to.Value
	}
	return curves.ShorterArc(n.Value, to.Value, to.Period)
}

// Mix may leave the period: from 350 to 10 it passes 365.
func (n Number) Mix(to Number, t float64) Number {
	return Number{mix(n.Value, n.nearest(to), t), to.Period}
}

// Distance is that of the shorter way.
func (n Number) Distance(to Number) float64 { return math.Abs(n.nearest(to) - n.Value) }

// A Sprite is where an image's centre is, and the matrix that turns and sizes it about that.
type Sprite struct {
	Centre Point
	Shape  Matrix
}

// A Matrix takes (x, y) to (Ax + By, Cx + Dy).
type Matrix struct{ A, B, C, D float64 }

// Mix eases the centre as a point, and the shape about it.
func (s Sprite) Mix(to Sprite, t float64) Sprite {
	return Sprite{s.Centre.Mix(to.Centre, t), s.Shape.mix(to.Shape, t)}
}

// Distance is that of the centres.
func (s Sprite) Distance(to Sprite) float64 { return s.Centre.Distance(to.Centre) }

// mix eases the turn by itself, since a blend of the four numbers would shrink what
// turns. A flip is drawn at once. So is half a turn, which is a flip of both axes.
func (m Matrix) mix(to Matrix, t float64) Matrix {
	const almostHalfATurn = math.Pi - 1e-9

	was, is := m.determinant(), to.determinant()
	if m == to || curves.Flips(was, is) || !curves.Finite(is-was) {
		return to
	}
	mirrored := was < 0 || is < 0
	start, end := m.angle(mirrored, to), to.angle(mirrored, m)
	end = curves.ShorterArc(start, end, 2*math.Pi)
	if math.Abs(end-start) > almostHalfATurn {
		return to
	}
	m, to = m.turned(-start), to.turned(-end)
	size := Matrix{mix(m.A, to.A, t), mix(m.B, to.B, t), mix(m.C, to.C, t), mix(m.D, to.D, t)}
	return size.turned(mix(start, end, t))
}

func (m Matrix) determinant() float64 { return m.A*m.D - m.B*m.C }

// angle returns the turn in the matrix. One of size zero has the other's.
func (m Matrix) angle(mirrored bool, other Matrix) float64 {
	if m == (Matrix{}) {
		m = other
	}
	if mirrored {
		m.B, m.D = -m.B, -m.D
	}
	return math.Atan2(m.C-m.B, m.A+m.D)
}

func (m Matrix) turned(angle float64) Matrix {
	sin, cos := math.Sincos(angle)
	return Matrix{cos*m.A - sin*m.C, cos*m.B - sin*m.D, sin*m.A + cos*m.C, sin*m.B + cos*m.D}
}
