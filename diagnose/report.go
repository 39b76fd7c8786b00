package diagnose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file gathers the evidence by field, and ranks what is enough for a finding.

// A subject is a field that a finding can be about.
type subject struct {
	// field is its path from the root, and title how a sentence names it.
	field, title string
	// aliases is what Ignore knows it by.
	aliases  []string
	role     role
	camera   bool
	plain    bool // package plain lists it
	anchored bool // it is known to have a Tag, or to be in no slice
	// q is nil if no reading has it. leaves is those of q's that are meant.
	q      *quantity
	leaves []string
	width  int
}

// A tally is the evidence on one field.
type tally struct {
	*subject
	weight int

	// Of what is not eased.
	course
	against  int
	velocity bool
	unmarked bool

	leap  leap
	wait  int
	waits int // how many it is the mean of
	axis  int
	hops  int
	limit limit
}

type tallyKey struct {
	kind      Kind
	component donburi.IComponentType // since two may have one type
	field     string
	unmarked  bool
}

type report struct {
	tallies  map[tallyKey]*tally
	subjects map[subjectKey]*subject
	limited  map[*trail]bool
	full     bool
}

type subjectKey struct {
	q     *quantity
	table *tracks.Table
	role  role
	axes  motion.Mask
}

func newReport() *report {
	return &report{tallies: map[tallyKey]*tally{}, subjects: map[subjectKey]*subject{}, limited: map[*trail]bool{}}
}

func (r *report) tally(key tallyKey, s *subject) *tally {
	key.field = s.title
	if s.q != nil {
		key.component, key.field = s.q.component, s.aliases[0]
	}
	if r.tallies[key] == nil {
		r.tallies[key] = &tally{subject: s, unmarked: key.unmarked}
	}
	return r.tallies[key]
}

// subject names some axes of a quantity.
func (r *report) subject(q *quantity, axes motion.Mask, role role) *subject {
	key := subjectKey{q: q, role: role, axes: axes}
	if r.subjects[key] == nil {
		r.subjects[key] = describe(q, axes, role)
	}
	return r.subjects[key]
}

// subjectOf names part j of an eased body, by its address in a reading.
func (r *report) subjectOf(h *body, j int, names *reading) *subject {
	part := &h.shape.Parts[j]
	key := subjectKey{table: h.table, role: roleOf(part.Channel)}
	if s := r.subjects[key]; s != nil && h.table != nil {
		return s
	}
	var s subject
	if q, axis, tagged := names.find(h.at[part.First]); q != nil {
		s = *r.subject(q, (1<<part.Width-1)<<axis, key.role)
		s.anchored = tagged || q.element == 0
	} else {
		s = describeUnread(h.track, key.role)
	}
	s.plain, s.width = h.track == nil, part.Width
	r.subjects[key] = &s
	return &s
}

func (r *report) unease(one *sample) *tally {
	role, axes := one.role, motion.Mask(1<<len(one.axes)-1)&^one.claimed
	if one.unmarked != 0 {
		role, axes = roleOf(one.trackedAs), one.unmarked
	}
	return r.tally(tallyKey{kind: NotEased, unmarked: one.unmarked != 0}, r.subject(one.quantity, axes, role))
}

// note counts a window in which a sample moved as if it were drawn.
func (t *tally) note(c *course) {
	period := cmp.Or(t.period, c.period)
	if t.weight == 0 {
		t.course = *c
	}
	t.period, t.weight = period, t.weight+c.moving*max(c.cadence/2, 1)
}

func (r *report) streak(s *subject, l leap) {
	t := r.tally(tallyKey{kind: Streak}, s)
	t.weight++
	moreTelling := t.leap.first && !l.first
	if t.weight == 1 || moreTelling {
		t.subject, t.leap = s, l
	}
}

// skip takes the mean wait from the longest row of waits, since a single one may be a step off.
func (r *report) skip(s *subject, g *gait, length float64) {
	t := r.tally(tallyKey{kind: SkipsSteps}, s)
	t.weight++
	if g.regular > t.waits {
		t.waits, t.wait, t.speed = g.regular, (g.span+g.regular/2)/g.regular, length
	}
}

func (r *report) outsideWrite(s *subject, axis int) {
	t := r.tally(tallyKey{kind: WrittenOutside}, s)
	t.weight, t.axis = t.weight+1, axis
}

func (r *report) hop(s *subject, swapped bool) {
	if s.anchored {
		return
	}
	t := r.tally(tallyKey{kind: Swapped}, s)
	t.hops++
	if swapped {
		t.weight++
	}
}

type limit uint8

const (
	tooMany limit = iota
	tooLong
	tooDeep
)

func (r *report) limit(at *trail, l limit) {
	if r.limited[at] || l == tooMany && r.full { // which all that comes after shares
		return
	}
	r.limited[at], r.full = true, r.full || l == tooMany
	field := at.title() + at.path
	t := r.tally(tallyKey{kind: LimitReached}, &subject{field: field, title: field, aliases: []string{field}})
	t.weight, t.limit = 1, l
}

// leastWeight is how many steps of motion make a finding.
const leastWeight = 10

// stands reports whether the evidence is enough, and no other finding explains it.
func (r *report) stands(key tallyKey) bool {
	t := r.tallies[key]
	if t == nil || t.weight == 0 {
		return false
	}
	switch key.kind {
	case NotEased:
		return !t.velocity && t.weight >= leastWeight && t.weight > t.against
	case Streak:
		return !r.inSwappedSlice(t) && (!t.leap.first || !r.stands(tallyKey{kind: SkipsSteps, component: key.component, field: key.field}))
	case WrittenOutside, SkipsSteps:
		return !r.inSwappedSlice(t)
	case Swapped: // In a crowd, a few will land on another by chance.
		return 3*t.weight >= t.hops
	default:
		return true
	}
}

func (r *report) inSwappedSlice(t *tally) bool {
	for key, other := range r.tallies {
		if key.kind == Swapped && t.plain && other.slice() == t.slice() && r.stands(key) {
			return true
		}
	}
	return false
}

// slice returns the path of the element that holds the subject, if that is known.
func (s *subject) slice() string {
	if s.q == nil {
		return ""
	}
	return s.q.title() + s.q.path[:s.q.element]
}

func (s *subject) answersTo(name string) bool {
	return slices.ContainsFunc(s.aliases, func(alias string) bool {
		rest, found := strings.CutPrefix(alias, name)
		return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
}

// findings returns what stands, a camera first, and then by kind and by how often it was seen.
func (r *report) findings(ignored []string) []Finding {
	var keys []tallyKey
	for key, t := range r.tallies {
		if r.stands(key) && !slices.ContainsFunc(ignored, t.answersTo) {
			keys = append(keys, key)
		}
	}
	weight := func(key tallyKey) int {
		if r.tallies[key].camera {
			return math.MaxInt
		}
		return r.tallies[key].weight
	}
	slices.SortFunc(keys, func(a, b tallyKey) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(weight(b), weight(a)), cmp.Compare(r.tallies[a].title, r.tallies[b].title))
	})

	var findings []Finding
	told := map[string]bool{} // one Tag cures all the fields of an element
	for _, key := range keys {
		t := r.tallies[key]
		if key.kind == Swapped {
			if told[t.slice()] {
				continue
			}
			told[t.slice()] = true
		}
		findings = append(findings, t.finding(key.kind))
	}
	return findings
}
