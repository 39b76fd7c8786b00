package judge

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/diagnose/internal/names"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file gathers the evidence by field, and ranks what is enough for a finding.

// A Kind is a sort of mistake.
type Kind uint8

// The kinds, in the order of their rank. Package diagnose describes them.
const (
	NotEased Kind = iota + 1
	WrittenOutside
	Swapped
	SkipsSteps
	Streak
	LimitReached
	Copies
)

const (
	leastWeight = 10 // steps of motion make a finding: less may be a single start or stop
	hopsPerSwap = 3  // at most, since in a crowd a few land on another by chance
)

// A Subject is the numbers that a mistake is about.
type Subject struct {
	// Quantity is nil if they are eased but lie in no reading. Axes is those of its numbers that are meant.
	Quantity *names.Quantity
	Axes     []memory.Number
	Role     names.Role
	// Track is the one that eases them, if any, and Plain says that package plain does.
	Track *tracks.Track
	Plain bool
	// Tracked says that they are not eased, but lack only a marker.
	Tracked bool

	anchored bool // it is known to have a Tag, or to be in no slice
}

// A Mistake is the evidence of one kind on one field.
type Mistake struct {
	Kind Kind
	Subject
	Pace
	Leap   Leap // of a Streak
	Axis   int  // that was last written outside a step
	Marked bool // the entity of what is not eased has a marker

	weight, against int    // how often it was seen, and how often the opposite
	velocity        bool   // it was seen to be one
	waits           int    // how many the cadence is the mean of
	name            string // which breaks a tie in the ranking
}

// A Pace is how something moves.
type Pace struct {
	Speed   float64 // the length of a usual move
	Cadence int     // the steps from one move to the next, if that is regular and more than one
	Period  float64 // where it wraps, if that is known
}

type key struct {
	kind      Kind
	component donburi.IComponentType // since two may have one type
	field     string
	role      names.Role
	tracked   bool
}

func (s *Subject) key(kind Kind) key {
	k := key{kind: kind, role: s.Role, tracked: s.Tracked}
	if s.Track != nil {
		k.component = s.Track.Component
	}
	if s.Quantity != nil {
		k.component, k.field = s.Quantity.Component, s.Axes[0].Text
	}
	if kind == Swapped { // One Tag cures all the fields of an element.
		k.role = 0
		if s.Quantity != nil {
			k.field = s.Quantity.Layout.Text
		}
	}
	return k
}

// evidence returns the mistake to add to. Until that has any weight it is about the
// latest subject, so that it names an owner that is at fault.
func (j *Judge) evidence(kind Kind, s Subject) *Mistake {
	m := j.mistakes[s.key(kind)]
	if m == nil {
		m = &Mistake{Kind: kind, name: fmt.Sprint(s.Axes)}
		j.mistakes[s.key(kind)] = m
	}
	if m.weight == 0 {
		m.Subject = s
	}
	return m
}

// stands reports whether the evidence is enough, and no other mistake explains it.
func (j *Judge) stands(m *Mistake) bool {
	switch {
	case m == nil, m.weight == 0:
		return false
	case m.Kind == NotEased:
		return !m.velocity && m.weight >= leastWeight && m.weight > m.against
	case m.Kind == Swapped:
		return hopsPerSwap*m.weight >= m.weight+m.against
	case m.Kind != Copies && m.Plain && j.stands(j.mistakes[m.key(Swapped)]):
		return false
	}
	return !m.Leap.first || !j.stands(j.mistakes[m.key(SkipsSteps)])
}

// Mistakes returns those that stand: by kind, then a camera first, then by how often each was seen, then a scroll.
func (j *Judge) Mistakes() []*Mistake {
	all := slices.DeleteFunc(slices.Collect(maps.Values(j.mistakes)), func(m *Mistake) bool { return !j.stands(m) })
	weight := func(m *Mistake) int {
		if m.Quantity != nil && m.Quantity.Camera {
			return math.MaxInt
		}
		return m.weight
	}
	slices.SortFunc(all, func(a, b *Mistake) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(weight(b), weight(a)), cmp.Compare(b.Role, a.Role), cmp.Compare(a.name, b.name))
	})
	return all
}

var roles = map[motion.Channels]names.Role{
	motion.Translation: names.Position, motion.Rotation: names.Angle, motion.Scale: names.Scale, motion.Values: names.Other,
}
