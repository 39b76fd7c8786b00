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
	onAxis := func(from, last, move float64) float64 {
		if last == 0 && from != 0 && from*move <= 0 {
			return move
		}
		return from
	}
	return Vec{onAxis(from.X, last.X, move.X), onAxis(from.Y, last.Y, move.Y), onAxis(from.Z, last.Z, move.Z)}
}

// Unblocked drops the velocity on each axis that stood still although its
// velocity said, a step ago and again now, that it would move: a body against a
// wall, or a game that has paused itself. Predicting it would shake the picture.
func Unblocked(move, lastVelocity, velocity Vec) Vec {
	onAxis := func(move, lastVelocity, velocity float64) float64 {
		if move == 0 && lastVelocity*velocity > 0 {
			return 0
		}
		return velocity
	}
	return Vec{onAxis(move.X, lastVelocity.X, velocity.X), onAxis(move.Y, lastVelocity.Y, velocity.Y), onAxis(move.Z, lastVelocity.Z, velocity.Z)}
}
