package judge

import (
	"cmp"
	"slices"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/diagnose/internal/names"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file follows a few of each quantity that changes for a window of steps, and
// finds out which of them the plugin eases. uneased.go judges the rest.

const (
	window      = 24   // steps: enough for three moves on a grid, and under half a second
	perQuantity = 8    // owners that are followed in one window, so that a crowd costs little
	maxSamples  = 4096 // in one window, since each may be compared with all the others
)

// A quantity takes turns among its owners, so that each window follows others.
type quantity struct {
	*names.Quantity
	window, taken, skip int
	step                uint64
	changed             int // owners, in that step
}

// A sample is one quantity of one owner, in the steps of a window that changed it.
type sample struct {
	*quantity
	owner         uint64
	before, after [window]curves.Vec
	// settled is the axes that are eased or meant not to be, and unmarked those that are tracked and no more.
	settled, unmarked motion.Mask
	trackedAs         motion.Channels
}

func (s *sample) move(t int) curves.Vec { return s.after[t].Sub(s.before[t]) }

type sampler struct {
	windows, moment int             // how many have begun, and the step of the latest
	lengths         [window]float64 // of its steps, in seconds
	samples         []*sample
	byKey           map[sampleKey]*sample
	followed        map[uint64]bool // owners
	addresses       []axisAt
}

type sampleKey struct {
	value uint64
	*quantity
}

// An axisAt is where one axis of a sample is in this step.
type axisAt struct {
	address uintptr
	*sample
	axis int
}

func (s *sampler) startWindow() {
	*s = sampler{windows: s.windows + 1, byKey: map[sampleKey]*sample{}, followed: map[uint64]bool{}}
}

// sample notes what a step of so many seconds changed, and judges each window as it ends.
func (j *Judge) sample(seconds float64) {
	j.addresses, j.lengths[j.moment] = j.addresses[:0], seconds
	for was, now := range memory.Changes(&j.before, &j.after) {
		owner, quantities := cmp.Or(now.Entity, now.Key), j.quantitiesOf(now.Layout)
		differs := func(n memory.Number) bool { return was.Read[n.Place] != now.Read[n.Place] }
		wanted := func(q *quantity) bool {
			return q.Role != names.RuledOut && slices.ContainsFunc(q.Numbers, differs) && j.admit(q)
		}
		if !j.followed[owner] && !slices.ContainsFunc(quantities, wanted) {
			continue
		}
		j.followed[owner] = true
		for _, q := range quantities {
			if slices.ContainsFunc(q.Numbers, differs) {
				j.note(q, owner, was, now)
			}
		}
	}
	j.matchTracked()
	j.moment++
	if j.moment == window {
		j.judgeWindow()
		j.startWindow()
	}
}

// admit reports whether it is the turn of one more owner of a quantity that has changed.
func (j *Judge) admit(q *quantity) bool {
	if q.window != j.windows {
		q.window, q.taken = j.windows, 0
		q.skip += perQuantity
		if q.skip >= q.changed {
			q.skip = 0
		}
	}
	if q.step != j.step {
		q.step, q.changed = j.step, 0
	}
	q.changed++
	if q.changed <= q.skip || q.taken == perQuantity {
		return false
	}
	q.taken++
	return true
}

func (s *sampler) note(q *quantity, owner uint64, was, now *memory.Value) {
	one := s.byKey[sampleKey{now.Key, q}]
	if one == nil {
		if len(s.samples) == maxSamples {
			return
		}
		one = &sample{quantity: q, owner: owner}
		s.samples = append(s.samples, one)
		s.byKey[sampleKey{now.Key, q}] = one
	}
	var from, to curves.Vec
	for axis, n := range q.Numbers {
		if curves.Finite(now.Read[n.Place] - was.Read[n.Place]) {
			from, to = from.With(axis, was.Read[n.Place]), to.With(axis, now.Read[n.Place])
		}
		if !(one.settled | one.unmarked).Has(axis) && q.Role != names.RuledOut {
			s.addresses = append(s.addresses, axisAt{now.At.Address() + n.Offset, one, axis})
		}
	}
	one.before[s.moment], one.after[s.moment] = from, to
}

// matchTracked finds out which of the numbers that changed the plugin knows. It goes by
// address, since the game may reach a tracked number in several ways.
func (j *Judge) matchTracked() {
	if len(j.addresses) == 0 {
		return
	}
	slices.SortFunc(j.addresses, func(a, b axisAt) int { return cmp.Compare(a.address, b.address) })
	for _, v := range j.after.Values {
		if j.silent(v.Root) {
			j.mark(v.At, v.Type.Size(), 0)
		}
	}
	for _, group := range j.set.Groups {
		for _, v := range group.Values {
			for _, at := range v.At[:v.Style.Width] {
				j.mark(at, 1, 0)
			}
		}
	}
	for _, track := range j.set.Tracks {
		for index, table := range track.Tables {
			if table != nil && track.Observe == nil {
				j.matchTable(track, table, j.set.Rules(index))
			}
		}
	}
}

func (s *sampler) matchTable(track *tracks.Track, table *tracks.Table, rules motion.Rules) {
	settled := table.Style.Eased | table.Style.Custom | track.Shape.Pick(rules.OptedOut|rules.Played)
	if len(table.States) > 0 { // The game chooses for itself what is eased.
		settled = track.Shape.All
	}
	var unmarked [motion.MaxNumbers]motion.Channels
	for _, part := range track.Shape.Parts {
		for k := range (part.Numbers &^ settled).Each {
			unmarked[k] = part.Channel
		}
	}
	for row := range table.Entities() {
		for k, at := range track.Addresses(table.Column.At(row)) {
			s.mark(at, track.Size, unmarked[k])
		}
	}
}

// mark settles the addresses in a stretch of memory, or with a channel says that they lack only a marker for it.
func (s *sampler) mark(at storage.Pointer, size uintptr, unmarked motion.Channels) {
	i, _ := slices.BinarySearchFunc(s.addresses, at.Address(), func(p axisAt, address uintptr) int { return cmp.Compare(p.address, address) })
	for ; i < len(s.addresses) && s.addresses[i].address < at.Address()+size; i++ {
		if p := s.addresses[i]; unmarked == 0 {
			p.settled |= 1 << p.axis
		} else {
			p.unmarked, p.trackedAs = p.unmarked|1<<p.axis, unmarked
		}
	}
}

// rules returns what the markers ask for the entities under a root, and whether ObservePose reads it.
func (j *Judge) rules(root *memory.Root) (rules motion.Rules, observed bool) {
	if root.Component == nil {
		return rules, false
	}
	observes := func(t *tracks.Track) bool { return t.Observe != nil && t.Component == root.Component }
	return j.set.Rules(root.Archetype), slices.ContainsFunc(j.set.Tracks, observes)
}

// silent reports whether all that lies under a root is as the game means it: played, opted out or observed.
func (j *Judge) silent(root *memory.Root) bool {
	rules, observed := j.rules(root)
	marked := rules.Interpolate|rules.Extrapolate|rules.Hermite|rules.Spread != 0
	return rules.Played != 0 || rules.OptedOut == motion.AllChannels || observed && marked
}
