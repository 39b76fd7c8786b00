package diagnose

import (
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file finds elements of a slice that package plain knows only by their
// addresses. When the slice is sorted or removed from, a place breaks off its own
// motion and takes up that of another, which breaks off too or is gone.

const hopsChecked = 16 // in one step, since each is compared with all the others

// A hop is a plain thing that has broken off its motion.
type hop struct {
	*body
	from, to curves.Vec
	pace     curves.Vec // its move in the step before
	gone     bool
	place    int // in the listing
}

func first(r *motion.Reading) curves.Vec { return curves.Vec{X: r[0], Y: r[1], Z: r[2]} }

func (a *auditor) findSwapsInStep() {
	if len(a.set.Groups) == 0 {
		return
	}
	a.hops = a.hops[:0]
	for i, h := range a.present {
		if h.group == nil {
			continue
		}
		g := &h.parts[0].gait
		switch {
		case h.ended != a.step:
			a.hops = append(a.hops, hop{body: h, from: first(&h.start), pace: g.last, gone: true, place: i})
		case g.last != curves.Vec{} && !alike(g.before, g.last):
			a.hops = append(a.hops, hop{body: h, from: first(&h.start), to: first(&h.start).Add(g.last), pace: g.before, place: i})
		}
	}
	a.matchHops(func(h, donor *hop, rest curves.Vec) bool {
		if rest == (curves.Vec{}) { // A snake's segments also land on each other, but never stand.
			return h.pace == rest && donor.pace == rest
		}
		if h.pace == (curves.Vec{}) { // It has only set off.
			return false
		}
		// A donor that is new has no pace yet, and nor has any place where elements shift in every step.
		const nearby = 12
		return donor.gone || donor.pace == (curves.Vec{}) ||
			rest.Sub(donor.pace).Length() <= donor.pace.Length()/4 || donor.place > h.place && donor.place <= h.place+nearby
	})
}

func (a *auditor) findSwapsBetweenSteps() {
	if len(a.set.Groups) == 0 {
		return
	}
	a.hops = a.hops[:0]
	for _, h := range a.earlier {
		if gone := h.began != a.step; h.group != nil && h.ended == a.step-1 && (gone || h.start != h.end && !h.excused) {
			a.hops = append(a.hops, hop{body: h, from: first(&h.end), to: first(&h.start), pace: h.parts[0].last, gone: gone})
		}
	}
	// What was moved held an eased value, which is up to one move from the true one.
	a.matchHops(func(_, donor *hop, rest curves.Vec) bool { return rest.Length() <= 1.001*donor.pace.Length() })
}

// matchHops looks for the donors of some hops. fits is given what is left of a hop, if it started from the donor.
func (a *auditor) matchHops(fits func(h, donor *hop, rest curves.Vec) bool) {
	for i := 0; i < len(a.hops); i += len(a.hops)/hopsChecked + 1 {
		h := &a.hops[i]
		own, swapped := h.to.Sub(h.from), false
		if h.gone {
			continue
		}
		// A hop that is short for its pace may be a bounce. It must fit closely, and is no evidence against.
		long, closeness := own.Length() >= 2*h.pace.Length(), 10.0
		if long {
			closeness = 3
		}
		for j := 0; j < len(a.hops) && !swapped; j++ {
			donor := &a.hops[j]
			rest := h.to.Sub(donor.from)
			swapped = closeness*closeness*dot(rest, rest) < dot(own, own) && donor.shape == h.shape && donor.group == h.group && fits(h, donor, rest)
		}
		if swapped || long && h.pace != (curves.Vec{}) {
			a.report.hop(a.subject(h.body, 0), swapped)
		}
	}
}
