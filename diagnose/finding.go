package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inbetween/inbetween/diagnose/internal/judge"
)

// A Finding is one mistake, in one field of however many entities or elements. It prints as a sentence.
type Finding struct {
	Kind Kind
	// Field is the path to the number from its component or from the game, as in "game.camera".
	Field string
	// Cure is the statement that the sentence advises, for the package that declares the game or
	// the component. It is empty where none can be written; the sentence still says what to do.
	//
	// In it p is the plugin, e the entity, entry its entry, g the game, l the plain.List, things the
	// result of plain.Track, and by how far a write moves the number. A component's variable is taken
	// to be its given name, or Ship for a type ShipData. dmath is donburi's features/math.
	//
	// A cure changes only the picture. But donburi's queries may give an entity in another order once it
	// has a new component, and Shift and ShiftAll also move a position that is newly tracked or listed.
	Cure string

	sentence string
}

// String names the type and the field, what was seen, and the cure. Its wording may change.
func (f Finding) String() string { return f.sentence }

// A Kind is a sort of finding.
type Kind uint8

// The kinds, in the order of their rank.
const (
	// NotEased moves like a position, an angle, a scale or a scroll, and is not tracked, marked or listed.
	// A mover on a grid is missed if it waits 24 steps or more.
	NotEased = Kind(judge.NotEased)
	// WrittenOutside is eased, and written outside the steps again and again. What only
	// a frame's systems move is taken for a camera that follows, if anything else moves.
	WrittenOutside = Kind(judge.WrittenOutside)
	// Swapped is in the elements of a slice, which change places and have no plain.Tag.
	Swapped = Kind(judge.Swapped)
	// SkipsSteps moves only every few steps, up to 30, and is eased over fewer.
	SkipsSteps = Kind(judge.SkipsSteps)
	// Streak was teleported or wrapped, and was eased across the gap. The leap must be over four times the
	// moves round it. A position's must also be 24 units long, less in a small world, or 96 from a standstill.
	Streak = Kind(judge.Streak)
	// LimitReached was not read in full, and so may hide other findings.
	LimitReached = Kind(judge.LimitReached)
	// Copies is a function given to plain.Track that lists the address of a copy, which eases nothing.
	Copies = Kind(judge.Copies)
)

var kindNames = []string{"NotEased", "WrittenOutside", "Swapped", "SkipsSteps", "Streak", "LimitReached", "Copies"}

// String returns the name of the kind's constant.
func (k Kind) String() string {
	if k < NotEased || k > Copies {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k-NotEased]
}

// A report is a finding, with the names that Ignore knows it by.
type report struct {
	Finding
	aliases []string
}

func (r report) answersTo(name string) bool {
	return slices.ContainsFunc(r.aliases, func(alias string) bool {
		rest, found := strings.CutPrefix(alias, name)
		return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
}
