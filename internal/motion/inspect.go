package motion

import "github.com/inbetween/inbetween/internal/curves"

// This file is what package diagnose asks. None of it changes anything.

// A Mark is the part of a record that a snap, a shift or a correction changes, and a plain write does not.
type Mark struct {
	start Words
	// Snapped is the numbers that are drawn at once in this step.
	Snapped Mask
}

// Mark returns the record's mark.
func (r *Record) Mark() Mark { return Mark{r.start, r.snapped} }

// Stored returns what the body's memory holds.
func (b *Body) Stored() (values Reading) {
	for k, at := range b.At[:b.Width] {
		values[k] = b.Kind.value(b.Kind.load(at))
	}
	return values
}

// Moves returns the move that is drawn for each part in the step that has just ended,
// and the numbers for which there is one: not those that are new or snapped, nor
// those that the game eases itself.
func (b *Body) Moves() (moves [MaxParts]curves.Vec, drawn Mask) {
	byTheGame := b.ownEnd | b.Custom
	drawn = b.live() & b.Recorded &^ byTheGame
	now := b.words()
	if now == b.start {
		return moves, drawn
	}
	for j := range b.Parts {
		if numbers := b.Parts[j].Numbers & drawn; numbers != 0 {
			moves[j] = b.difference(&b.Parts[j], numbers, &b.start, &now)
		}
	}
	return moves, drawn
}
