package diagnose

import (
	"cmp"
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file compares the readings round each step, and follows a few of each
// quantity that changes for a window of steps. judge.go says what they are.

const (
	window      = 24   // steps
	perQuantity = 8    // owners that are followed in one window
	maxSamples  = 4096 // in one window
)

// sampling is how a quantity takes its turn, so that each window follows other owners.
type sampling struct {
	window      int
	taken, skip int
	step        int
	changed     int // in that step
}

// A sample is one quantity of one owner, in the steps of a window that changed it.
type sample struct {
	*quantity
	owner         uint64
	entity        bool
	before, after [window]curves.Vec
	// claimed is the axes that are eased or meant not to be, and unmarked those that are tracked and no more.
	claimed, unmarked motion.Mask
	trackedAs         motion.Channels
}

func (s *sample) move(t int) curves.Vec { return s.after[t].Sub(s.before[t]) }

// A sampler finds what moves and is not eased.
type sampler struct {
	before, after reading
	byKey         map[uint64]*run // the runs of before, where the readings differ in order

	steps   int
	lengths [window]float64 // of the steps, in seconds
	samples []*sample       // those past its length are spare
	index   map[sampleKey]*sample
	owners  map[uint64]bool
	spots   []spot
}

type sampleKey struct {
	element uint64
	*quantity
}

// A spot is where one axis of a sample is in this step.
type spot struct {
	address uintptr
	sample  *sample
	axis    int
}

func newSampler() *sampler {
	return &sampler{byKey: map[uint64]*run{}, index: map[sampleKey]*sample{}, owners: map[uint64]bool{}}
}

// endStep notes what a step of so many seconds changed, and after each window reports on it.
func (s *sampler) endStep(set *tracks.Set, seconds float64, report *report) {
	clear(s.byKey)
	s.spots, s.lengths[s.steps%window] = s.spots[:0], seconds
	for i := range s.after.runs {
		if now := &s.after.runs[i]; len(now.numbers) > 0 {
			if was := s.earlier(i); was != nil {
				s.compare(was, now)
			}
		}
	}
	s.claim(set)
	s.steps++
	if s.steps%window == 0 {
		s.judge(report)
		s.samples = s.samples[:0]
		clear(s.index)
		clear(s.owners)
	}
}

// earlier returns what run i of the reading after the step was before it, or nil.
func (s *sampler) earlier(i int) *run {
	now := &s.after.runs[i]
	var was *run
	if i < len(s.before.runs) && s.before.runs[i].key == now.key {
		was = &s.before.runs[i]
	} else {
		if len(s.byKey) == 0 {
			for j := range s.before.runs {
				s.byKey[s.before.runs[j].key] = &s.before.runs[j]
			}
		}
		was = s.byKey[now.key]
	}
	if was == nil || was.layout != now.layout {
		return nil
	}
	return was
}

func (s *sampler) compare(was, now *run) {
	width := len(now.numbers)
	for i := range int(min(was.count, now.count)) {
		before, after := s.before.values[int(was.first)+i*width:][:width], s.after.values[int(now.first)+i*width:][:width]
		if slices.Equal(before, after) {
			continue
		}
		element := mix(now.key, uint64(i))
		owner := cmp.Or(now.owner, element)
		followed := s.owners[owner]
		for _, q := range now.quantities {
			if !followed && q.role != ruledOut && q.differs(before, after) && s.admit(q) {
				followed, s.owners[owner] = true, true
			}
		}
		for j := 0; followed && j < len(now.quantities); j++ {
			if q := now.quantities[j]; q.differs(before, after) {
				s.note(sampleKey{element, q}, owner, now, now.at.Add(uintptr(i)*now.size), before, after)
			}
		}
	}
}

func (q *quantity) differs(before, after []float64) bool {
	for _, k := range q.axes {
		if before[k] != after[k] {
			return true
		}
	}
	return false
}

// admit reports whether it is the turn of one more owner of a quantity that has changed.
func (s *sampler) admit(q *quantity) bool {
	if current := s.steps/window + 1; q.window != current {
		q.skip += perQuantity
		if q.skip >= q.changed {
			q.skip = 0
		}
		q.window, q.taken = current, 0
	}
	if q.step != s.steps {
		q.step, q.changed = s.steps, 0
	}
	q.changed++
	if q.changed <= q.skip || q.taken == perQuantity {
		return false
	}
	q.taken++
	return true
}

func (s *sampler) note(key sampleKey, owner uint64, in *run, at storage.Pointer, before, after []float64) {
	one := s.index[key]
	if n := len(s.samples); one == nil {
		if n == maxSamples {
			return
		}
		s.samples = slices.Grow(s.samples, 1)[:n+1]
		if s.samples[n] == nil {
			s.samples[n] = new(sample)
		}
		one = s.samples[n]
		*one = sample{quantity: key.quantity, owner: owner, entity: in.owner != 0}
		s.index[key] = one
	}
	var from, to curves.Vec
	for axis, k := range key.axes {
		if move := after[k] - before[k]; curves.Finite(move) {
			from, to = from.With(axis, before[k]), to.With(axis, after[k])
		}
		if !one.claimed.Has(axis) && !one.unmarked.Has(axis) && one.role != ruledOut {
			s.spots = append(s.spots, spot{at.Address() + in.numbers[k].offset, one, axis})
		}
	}
	one.before[s.steps%window], one.after[s.steps%window] = from, to
}

// claim finds out which of the numbers that changed the plugin knows. It goes by
// address, since the game may reach a tracked number in several ways.
func (s *sampler) claim(set *tracks.Set) {
	if len(s.spots) == 0 {
		return
	}
	slices.SortFunc(s.spots, func(a, b spot) int { return cmp.Compare(a.address, b.address) })
	for i := range s.after.runs {
		if n := &s.after.runs[i]; n.silent {
			s.mark(n.at, n.size*uintptr(n.count), 0)
		}
	}
	for _, group := range set.Groups {
		for _, v := range group.Values {
			for _, at := range v.At[:v.Style.Width] {
				s.mark(at, 1, 0)
			}
		}
	}
	for _, track := range set.Tracks {
		for index, table := range track.Tables {
			if table != nil && track.Observe == nil && len(table.Entities()) > 0 {
				s.claimTable(track, table, set.Rules(index))
			}
		}
	}
}

func (s *sampler) claimTable(track *tracks.Track, table *tracks.Table, rules motion.Rules) {
	var unmarked [motion.MaxNumbers]motion.Channels
	settled := table.Style.Eased | table.Style.Custom | track.Shape.Pick(rules.OptedOut|rules.Played)
	if len(table.States) > 0 { // The game chooses for itself what is eased.
		settled = track.Shape.All
	}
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

// mark claims the spots in a stretch of memory, or with a channel says that they lack only a marker for it.
func (s *sampler) mark(at storage.Pointer, size uintptr, unmarked motion.Channels) {
	from := at.Address()
	if from+size <= s.spots[0].address || from > s.spots[len(s.spots)-1].address {
		return
	}
	i, _ := slices.BinarySearchFunc(s.spots, from, func(p spot, address uintptr) int { return cmp.Compare(p.address, address) })
	for ; i < len(s.spots) && s.spots[i].address < from+size; i++ {
		if p := s.spots[i]; unmarked == 0 {
			p.sample.claimed |= 1 << p.axis
		} else {
			p.sample.unmarked, p.sample.trackedAs = p.sample.unmarked|1<<p.axis, unmarked
		}
	}
}
