package judge

import (
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// This file finds elements of a slice that package plain knows only by their
// addresses. When the slice is sorted or removed from, a place breaks off its own
// motion and takes up that of another, which breaks off too or is gone.

const (
	hopsChecked = 16   // in one step, since each is compared with all the others
	longFit     = 3    // times nearer to its donor than to where it was, a hop must land
	shortFit    = 10   // the same for one that is short for its pace, and so may be a bounce
	paceChange  = 0.25 // of its pace, which gravity or steering may add in a step
	nearby      = 12   // places, by which the removals of one step may shift an element
)

// A hop is a plain thing that has broken off its motion.
type hop struct {
	*body
	from, to curves.Vec
	pace     curves.Vec // its move in the step before
	gone     bool
	place    int // in the listing
}

func first(r *motion.Reading) curves.Vec { return curves.Vec{X: r[0], Y: r[1], Z: r[2]} }

func (j *Judge) findSwapsInStep() {
	var hops []hop
	for i, h := range j.present {
		g, from := &h.parts[0].gait, first(&h.start)
		switch {
		case !h.isPlain():
		case h.ended != j.step:
			hops = append(hops, hop{body: h, from: from, pace: g.last, gone: true, place: i})
		case g.last != curves.Vec{} && !alike(g.before, g.last):
			hops = append(hops, hop{body: h, from: from, to: from.Add(g.last), pace: g.before, place: i})
		}
	}
	j.matchHops(hops, func(h, donor hop, rest curves.Vec) bool {
		var still curves.Vec
		if rest == still { // A snake's segments also land on each other, but never stand.
			return h.pace == still && donor.pace == still
		}
		// A donor that is new has no pace yet, and nor has any place where elements shift in every step.
		keepsPace := donor.gone || donor.pace == still || rest.Sub(donor.pace).Length() <= paceChange*donor.pace.Length()
		shifted := donor.place > h.place && donor.place <= h.place+nearby
		return h.pace != still && (keepsPace || shifted)
	})
}

func (j *Judge) findSwapsBetweenSteps() {
	var hops []hop
	for _, h := range j.earlier {
		gone, written := h.began != j.step, h.start != h.end && !h.excused
		if h.isPlain() && h.ended == j.step-1 && (gone || written) {
			hops = append(hops, hop{body: h, from: first(&h.end), to: first(&h.start), pace: h.parts[0].last, gone: gone})
		}
	}
	// What was moved held an eased value, which is up to one move from the true one.
	j.matchHops(hops, func(_, donor hop, rest curves.Vec) bool { return rest.Length() <= (1+exact)*donor.pace.Length() })
}

// matchHops looks for the donors of some hops. fits is given what is left of a hop, if it started from the donor.
func (j *Judge) matchHops(hops []hop, fits func(h, donor hop, rest curves.Vec) bool) {
	for i := 0; i < len(hops); i += len(hops)/hopsChecked + 1 {
		h := hops[i]
		if h.gone || j.subject(h.body, 0).anchored {
			continue
		}
		length := h.to.Sub(h.from).Length()
		long, reach := length >= 2*h.pace.Length(), length/shortFit
		if long {
			reach = length / longFit
		}
		swapped := slices.ContainsFunc(hops, func(donor hop) bool {
			rest := h.to.Sub(donor.from)
			return rest.Length() < reach && donor.Shape == h.Shape && donor.table == h.table && fits(h, donor, rest)
		})
		m := j.evidence(Swapped, j.subject(h.body, 0))
		if swapped {
			m.weight++
		} else if long && h.pace != (curves.Vec{}) {
			m.against++
		}
	}
}
