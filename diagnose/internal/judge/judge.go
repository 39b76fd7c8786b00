// Package judge follows a game's numbers from step to step, and decides which are drawn badly.
// What is eased is known from the plugin. The rest is judged by its motion and its name.
package judge

import (
	"slices"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/diagnose/internal/names"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// A Judge gathers the mistakes in one game.
type Judge struct {
	Reader *memory.Reader
	// Eased is the most numbers that one step has set easing.
	Eased int

	set           *tracks.Set
	before, after memory.Reading  // the step
	latest        *memory.Reading // one of those two
	quantities    map[*memory.Layout][]*quantity
	mistakes      map[key]*Mistake
	sampler
	auditor
}

// New returns a judge of what set eases, and of the game, which may be nil.
func New(set *tracks.Set, game any) *Judge {
	isMotion := func(integers *memory.Layout) bool { return names.Quantities(integers)[0].Role.IsMotion() }
	j := &Judge{Reader: memory.NewReader(set.World, game, isMotion), set: set}
	j.quantities, j.mistakes, j.bodies = map[*memory.Layout][]*quantity{}, map[key]*Mistake{}, map[*motion.Record]*body{}
	j.startWindow()
	return j
}

// BeginStep is called once the step's starts are recorded. number is the plugin's count
// of the step, and afterFrame says that a frame has been drawn since the step before.
func (j *Judge) BeginStep(number uint64, afterFrame bool) {
	j.step = number
	j.read(&j.before)
	j.auditStart(afterFrame)
	if j.moment == 0 {
		j.findCopies()
	}
}

// EndStep is called once the ends of a step of so many seconds are recorded.
func (j *Judge) EndStep(seconds float64) {
	j.read(&j.after)
	j.sample(seconds)
	j.auditEnd()

	eased := 0
	for i := range j.set.List.Lines {
		if line := &j.set.List.Lines[i]; line.Lerp(0) != line.Lerp(1) {
			eased++
		}
	}
	j.Eased = max(j.Eased, eased)
}

func (j *Judge) read(into *memory.Reading) {
	j.Reader.Read(into)
	j.latest = into
}

func (j *Judge) quantitiesOf(l *memory.Layout) []*quantity {
	all, known := j.quantities[l]
	if !known {
		for _, q := range names.Quantities(l) {
			all = append(all, &quantity{Quantity: q})
		}
		j.quantities[l] = all
	}
	return all
}

// findCopies asks each list function twice in a row. Nothing has changed in
// between, so only a copy can have another address: a list that culls gives the same again.
func (j *Judge) findCopies() {
	for _, group := range j.set.Groups {
		listed := map[storage.Pointer]bool{}
		for _, v := range group.Values {
			listed[v.At[0]] = true
		}
		group.Refresh()
		if slices.ContainsFunc(group.Values, func(v *tracks.Value) bool { return !listed[v.At[0]] }) {
			j.evidence(Copies, Subject{Plain: true}).weight++
		}
	}
}
