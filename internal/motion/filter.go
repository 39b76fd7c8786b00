package motion

// Most things stand still in most steps, and most starts are a mere copy. This file is
// the filter before RecordStart and RecordEnd, which spares those the making of a body.

// A Pass is what a walk over many things is for.
type Pass uint8

// A StartPass calls RecordStart, and an EndPass RecordEnd. Any other must see every body.
const (
	OtherPass Pass = iota
	StartPass
	EndPass
)

// A Filter does a pass's work for the things of one style that need no body. Its methods take
// a record and what its numbers are now, and report whether they have done so. Keep them
// small enough to be inlined: a still entity costs little else.
type Filter struct {
	pass     Pass
	step     uint32
	style    *Style
	recorded Mask // the style's
}

// Filter returns the filter for a pass over things of one style.
func (l *List) Filter(pass Pass, s *Style) Filter {
	if s.restless {
		pass = OtherPass
	}
	return Filter{pass, l.step, s, s.Recorded}
}

// Started records a start, unless something may have been declared in this step.
func (f Filter) Started(r *Record, now *Words) bool {
	if f.pass != StartPass || r.step == f.step {
		return false
	}
	copyWords(&r.start, now)
	r.step, r.marks = f.step, f.style.startMarks
	return true
}

// Ended records an end, if the thing has stood still.
func (f Filter) Ended(r *Record, now *Words) bool {
	if f.pass == EndPass && r.step == f.step && !r.curving && sameWords(&r.start, now) {
		r.ended = f.recorded
		return true
	}
	return false
}
