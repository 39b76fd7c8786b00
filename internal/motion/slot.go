package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/storage"
)

// A Slot is one number in the game's memory. It knows what it left there, so
// anything else that it finds was written by the game.
type Slot struct {
	at    storage.Pointer // the number, or a blended value's cell
	truth Word
	shown float64 // from the origin, and for an integer not rounded
	kind  Kind

	// These belong to the slot's Line. Here they fill what would be padding.
	state state
	axis  uint8 // within its curve
	flags lineFlags
	curve int32 // one more than its index in the list, or zero for none
}

// Overwritten reports whether the game has written the number since the slot last did.
func (s *Slot) Overwritten() bool {
	return (s.kind != Float64 || s.at.Differs(&s.shown)) && s.differs()
}

func (s *Slot) differs() bool {
	if s.kind == Blended {
		return cellAt(s.at).overwritten()
	}
	return s.kind.load(s.at) != s.kind.word(s.shown, s.truth)
}

// Show writes a value to draw. The slot must not be overwritten.
func (s *Slot) Show(v float64) {
	s.shown = v
	if s.kind == Float64 {
		*s.at.Float() = v
	} else {
		s.write()
	}
}

func (s *Slot) write() { s.kind.store(s.at, s.kind.word(s.shown, s.truth)) }

// Restore writes the true value, bit for bit. The slot must not be overwritten.
func (s *Slot) Restore() {
	if s.kind == Float64 {
		s.at.SetBoth(&s.shown, s.truth)
	} else {
		s.writeTruth()
	}
}

func (s *Slot) writeTruth() {
	s.kind.store(s.at, s.truth)
	s.shown = s.actual()
}

// actual returns the true value, from the origin.
func (s *Slot) actual() float64 {
	switch {
	case s.kind == float32Kind:
		return float64(math.Float32frombits(uint32(s.truth)))
	case s.kind.Whole():
		return 0
	default:
		return math.Float64frombits(s.truth)
	}
}

// adopt takes what the memory holds for the truth.
func (s *Slot) adopt() {
	if s.kind == Blended {
		s.truth = math.Float64bits(cellAt(s.at).take())
	} else {
		s.truth = s.kind.load(s.at)
	}
	s.shown = s.actual()
}

// keep takes what the memory holds for a value to draw, which Restore will undo.
func (s *Slot) keep() { s.shown = s.kind.number(s.kind.load(s.at), s.truth) }

// drawn returns the value on show: as stored, except that an integer's is not rounded.
func (s *Slot) drawn() float64 {
	if s.kind.Whole() {
		return s.kind.origin(s.truth) + s.shown
	}
	return s.kind.value(s.kind.word(s.shown, s.truth))
}

// address returns where the game keeps the value.
func (s *Slot) address() storage.Pointer {
	if s.kind == Blended {
		return *cellAt(s.at).address()
	}
	return s.at
}

// bind moves the slot to other memory, and touches neither the old nor the new.
func (s *Slot) bind(to storage.Pointer) {
	if s.kind == Blended {
		*cellAt(s.at).address() = to
	} else {
		s.at = to
	}
}
