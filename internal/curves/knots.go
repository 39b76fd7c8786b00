package curves

import "math"

// This file is for curves through values that were sampled elsewhere, and that
// must go nowhere that the samples do not vouch for.

// Cubic returns the bend of the cubic that makes the given move, leaving at
// velocity from and arriving at velocity to. Unlike [Hermite], it believes them.
func Cubic(move, from, to Vec) (b Bend) {
	b.Bow.X, b.Sway.X = cubic(move.X, from.X, to.X)
	b.Bow.Y, b.Sway.Y = cubic(move.Y, from.Y, to.Y)
	b.Bow.Z, b.Sway.Z = cubic(move.Z, from.Z, to.Z)
	return b
}

// Onward returns a velocity cut down, axis by axis, to one with which a cubic
// that makes the move stays between its ends.
func Onward(move, velocity Vec) Vec {
	return Vec{onward(move.X, velocity.X), onward(move.Y, velocity.Y), onward(move.Z, velocity.Z)}
}

// onward is the monotonicity bound of Fritsch and Carlson.
func onward(move, velocity float64) float64 {
	switch {
	case velocity*move <= 0:
		return 0
	case velocity*move > 3*move*move:
		return 3 * move
	}
	return velocity
}

// Inside returns velocities with which a cubic that turns round on some axis stays
// inside its two tangents, as a bounce stays above the floor. Other axes are left alone.
func Inside(move, from, to Vec) (_, _ Vec) {
	for axis := range Axes {
		if d := move.At(axis); from.At(axis)*to.At(axis) < 0 {
			early, late := from.At(axis)-d, d-to.At(axis)
			from = from.With(axis, d+onward(late*2/3, early))
			to = to.With(axis, d-onward(early*2/3, late))
		}
	}
	return from, to
}

// Capped returns v, shortened to limit if it is longer.
func (v Vec) Capped(limit float64) Vec {
	if v.Dot(v) > limit*limit {
		return v.Scale(limit / v.Length())
	}
	return v
}

// Wrap returns v, give or take whole periods, from 0 up to the period.
func Wrap(v, period float64) float64 {
	v = math.Mod(v, period)
	if v < 0 {
		v += period
	}
	if v == period { // by rounding
		return 0
	}
	return v
}
