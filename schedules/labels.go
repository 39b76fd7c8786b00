package schedules

import "fmt"

// A Place is where in the frame a system runs: a [Label], a [Set], or the
// result of [Before] or [After].
type Place interface {
	fmt.Stringer
	slot() slot
}

// A Label names a schedule. A system added under a bare label runs after the
// schedule's sets, except in FixedLast, where it runs before them. So in all
// five fixed schedules it sees true values, and what it moves is eased.
type Label uint8

// The schedules, in the order they run.
const (
	// PreFixed runs once a frame, before any step. It sees the values last drawn.
	PreFixed Label = iota
	// FixedFirst opens each step.
	FixedFirst
	// FixedPreUpdate runs in each step, before the game's logic.
	FixedPreUpdate
	// FixedUpdate is the game's logic.
	FixedUpdate
	// FixedPostUpdate runs in each step, after the game's logic.
	FixedPostUpdate
	// FixedLast closes each step.
	FixedLast
	// PostFixed runs once a frame, after the steps.
	PostFixed
	// PerFrame runs last in each frame, on eased values: for cameras and particles.
	PerFrame
	labelCount
)

var labelNames = [labelCount]string{
	"PreFixed", "FixedFirst", "FixedPreUpdate", "FixedUpdate", "FixedPostUpdate", "FixedLast", "PostFixed", "PerFrame",
}

// String returns the label's name.
func (l Label) String() string {
	if l >= labelCount {
		return fmt.Sprintf("Label(%d)", uint8(l))
	}
	return labelNames[l]
}

// A Set names a stage of easing within a schedule. A system added to a set runs
// after the plugin's own system in it.
type Set uint8

// The sets, in the order they run.
const (
	// Reset, in FixedFirst, puts true values back and unsets every easing state.
	Reset Set = iota
	// UpdateStart, in FixedFirst, records where easing starts.
	UpdateStart
	// UpdateEnd, in FixedLast, records or predicts where easing ends.
	UpdateEnd
	// Ease, in PostFixed, notices outside writes and writes the values to draw.
	Ease
	setCount
)

var sets = [setCount]struct {
	name  string
	label Label
}{{"Reset", FixedFirst}, {"UpdateStart", FixedFirst}, {"UpdateEnd", FixedLast}, {"Ease", PostFixed}}

// String returns the set's name.
func (s Set) String() string {
	if s >= setCount {
		return fmt.Sprintf("Set(%d)", uint8(s))
	}
	return sets[s].name
}

// Before returns the place just ahead of a set.
func Before(s Set) Place { return beside{s, -1} }

// After returns the place just behind a set and all that has joined it.
func After(s Set) Place { return beside{s, +1} }

type beside struct {
	set  Set
	side int
}

func (b beside) String() string {
	if b.side < 0 {
		return "Before(" + b.set.String() + ")"
	}
	return "After(" + b.set.String() + ")"
}

// A slot is a schedule and a rank in it; lower ranks run first.
type slot struct {
	label Label
	rank  int
}

const ranksPerSet = 3 // before, in, after

func (l Label) slot() slot {
	if l == FixedLast {
		return slot{l, -ranksPerSet}
	}
	return slot{l, int(setCount) * ranksPerSet}
}

func (s Set) slot() slot { return beside{set: s}.slot() }

func (b beside) slot() slot {
	if b.set >= setCount {
		return slot{label: labelCount}
	}
	return slot{sets[b.set].label, int(b.set)*ranksPerSet + b.side}
}
