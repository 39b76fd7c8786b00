// Package curves is the arithmetic of easing: lines, arcs, cubics and
// quaternions. It knows nothing of entities or time; a velocity here is the
// move that it would make in one step.
package curves

import "math"

// Lerp returns the point a fraction a of the way from start to end. For a in
// [0, 1) it is exact at 0 and never leaves the interval; at 1 it may miss end
// by rounding. It gives the same bits wherever it is called, since the
// conversion keeps the compiler from fusing the multiplication.
func Lerp(start, end, a float64) float64 { return start + float64((end-start)*a) }

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Turn returns the size of a full turn in an inbetween.AngleUnit, whose values
// are degrees and then radians. For any other value it returns 0.
func Turn[Unit ~uint8](unit Unit) float64 {
	switch unit {
	case 0:
		return 360
	case 1:
		return 2 * math.Pi
	default:
		return 0
	}
}

// ShorterArc returns the angle equal to end, give or take whole turns, that is
// nearest to start. Exactly half a turn keeps its direction.
func ShorterArc(start, end, turn float64) float64 {
	d := end - start
	size := math.Abs(d)
	switch {
	case size <= turn/2:
		return end
	case size <= turn:
		return end - math.Copysign(turn, d)
	default:
		return start + math.Remainder(d, turn)
	}
}

// Flips reports whether a scale changes sign between start and end.
func Flips(start, end float64) bool { return start < 0 && end > 0 || start > 0 && end < 0 }

// stillTurn is how close, as a fraction of a turn, a spin must come to whole
// turns for an unchanged angle to count as spinning and not as blocked.
const stillTurn = 0.02

// HiddenTurns returns the whole turns to add to move, a rotation by the shorter
// arc, that bring it nearest to the expected rotation.
func HiddenTurns(move, expected Vec, turn float64) Vec {
	if miss := expected.Sub(move); miss.Dot(miss) < turn*turn/4 {
		return Vec{}
	}
	size := expected.Length()
	if size == 0 || !Finite(size) {
		return Vec{}
	}
	axis := Vec{expected.X / size, expected.Y / size, expected.Z / size}
	missing := (size - move.Dot(axis)) / turn
	whole := math.Round(missing)
	if move == (Vec{}) && math.Abs(missing-whole) > stillTurn {
		return Vec{}
	}
	return axis.Scale(whole * turn)
}
