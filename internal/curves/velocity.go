package curves

// This file judges what a source of velocity says by the moves that were really made.

// Makes reports whether a move is, to within a percent, just what one velocity makes.
func Makes(velocity, move Vec) bool {
	miss := move.Sub(velocity)
	return miss.Dot(miss) <= 1e-4*velocity.Dot(velocity)
}

// Departure returns the velocity that a move really began with, given the one
// that the source reported. A body that stood still, with a velocity that points
// away from where it then goes, was pressing against something. One that
// mayBeLaunched, had no velocity, and made the whole move at its new one, was
// given that as the step began.
func Departure(from, to, last, move Vec, mayBeLaunched bool) Vec {
	if mayBeLaunched && from == (Vec{}) && Makes(to, move) {
		return to
	}
	for axis := range Axes {
		if v := from.At(axis); last.At(axis) == 0 && v != 0 && v*move.At(axis) <= 0 {
			from = from.With(axis, move.At(axis))
		}
	}
	return from
}

// Unblocked drops the velocity on each axis that stood still although its
// velocity said, a step ago and again now, that it would move: a body against a
// wall, or a game that has paused itself. Predicting it would shake the picture.
func Unblocked(move, promised, velocity Vec) Vec {
	for axis := range Axes {
		if move.At(axis) == 0 && promised.At(axis)*velocity.At(axis) > 0 {
			velocity = velocity.With(axis, 0)
		}
	}
	return velocity
}
