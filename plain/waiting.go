package plain

import (
	"slices"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file spares a step one listing for each jump. While memory holds true values, a
// jump changes only how the step is drawn, so it can wait for the listing that ends the step.

const (
	// maxListings is how many listings the Snaps of one step may cause, and as many its Shifts.
	maxListings = 2
	// maxWaiting is how many jumps may wait. One more causes a listing.
	maxWaiting = 1 << 16
)

type jumpKind uint8

const (
	snap jumpKind = iota
	shift
	jumpKinds
)

// A jump is one call of Snap or Shift.
type jump struct {
	kind jumpKind
	at   storage.Pointer
	by   float64

	// The rest is for one that waits.
	before uint64 // has the bytes of the number before the shift
	// Where the last listing had a tag beside the address, that tells whose number it is.
	key  key
	axis int
	// original is the key's old place, if the element was there too: it had been either copied, or moved and not erased.
	original *Tag
}

// waiting is the jumps that the next listing has to finish.
type waiting struct {
	jumps    []jump
	listings [jumpKinds]int // caused since the plugin's own
}

// postpone returns the jump as it waits, or nil if it is to be made at once.
func (t *Things) postpone(j jump) *jump {
	if !t.simulating() || j.at.IsNil() {
		return nil
	}
	if _, found := t.lookUp(j.at); found {
		return nil
	}
	if t.listings[j.kind] < maxListings || len(t.jumps) == maxWaiting {
		t.listings[j.kind]++
		return nil
	}
	place := t.listedAt(j.at)
	if place != nil {
		j.key, j.axis = place.key, slices.Index(place.At[:], j.at)
		j.key.id = place.tag.id
		owner := t.byKey[j.key]
		if owner != nil && !owner.displaced() {
			j.original = owner.tag
		}
	}
	t.jumps = append(t.jumps, j)
	return &t.jumps[len(t.jumps)-1]
}

// finishJumps follows a listing. It drops the jumps that a panic has left over.
func (t *Things) finishJumps() {
	if t.simulating() {
		for i := range t.jumps {
			t.finish(&t.jumps[i])
		}
	}
	clear(t.jumps)
	t.jumps = t.jumps[:0]
}

func (t *Things) finish(j *jump) {
	n, found := t.numberOf(j)
	switch {
	case !found:
	case j.kind == snap:
		t.snap(n.thing)
	default:
		t.group.Edit(&n.Value, func(row *tracks.Row) {
			row.At[n.axis] = storage.PointerTo(&j.before) // a stand-in, since the number itself has been shifted already
			row.Shift(n.offset(j.by), &motion.Visited{})
		})
	}
}

// numberOf returns the number that a waiting jump was meant for.
func (t *Things) numberOf(j *jump) (n number, found bool) {
	if j.key == (key{}) {
		return t.lookUp(j.at)
	}
	owner := t.byKey[j.key]
	if owner != nil && owner.tag != j.original {
		return number{owner, j.axis}, true
	}
	// It was for a new element or a copy, and not for an old one that has come to its place since.
	n, found = t.lookUp(j.at)
	return n, found && t.group.Look(&n.Value).New()
}
