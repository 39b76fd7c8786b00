package plain

import (
	"math"
	"slices"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file gives each element an id of its own, and so tells a copy from its original.

// A Tag identifies an element of a slice, whose address changes when the slice
// grows, is sorted or is removed from. Make it an unexported field of the element,
// so that encoders skip it, and leave it alone. One function lists each Tag.
//
// The zero Tag is a new element, so set it to zero to reuse an element for something
// new. A copy counts as new once it is listed together with its original. Until then
// it can be taken for the original, so zero the Tag of a copy that the list leaves out.
//
// Listing writes to the Tag, so == and reflect.DeepEqual tell apart two elements
// that are otherwise equal. A Tag does not survive saving: an element that is loaded,
// or that a rollback makes anew, is drawn where it is, with no easing and no glide.
type Tag struct{ id uint64 }

// tags is what it takes to hand out ids.
type tags struct {
	lastID uint64
	// By id, for the listing in progress. originals is filled only if there may be a copy.
	seen      map[uint64]struct{}
	originals map[uint64]original
}

// An original says which of the tags that have one id is the original.
type original struct {
	was      *Tag // in the last listing, or nil
	now      *Tag // the nearest to that so far, or nil
	distance uintptr
}

// retag gives a fresh id to each new element among the entries, and to each copy.
func (t *Things) retag() {
	for i := range t.entries {
		t.lastID = max(t.lastID, t.entries[i].id) // which may come from an earlier scene's list
	}
	mayHaveCopies := t.anyIDRecurs()
	if mayHaveCopies {
		t.findOriginals()
	}
	for i := range t.entries {
		e := &t.entries[i]
		isOriginal := e.id != 0 && (!mayHaveCopies || t.originals[e.id].now == e.tag)
		if e.tag == nil || isOriginal {
			continue
		}
		if e.tag.id == e.id { // or else an earlier entry has the same tag
			t.lastID++
			e.tag.id = t.lastID
		}
		if e.id != 0 && !t.set.List.InStep() {
			t.settleCopy(e)
		}
	}
	clear(t.originals)
}

// anyIDRecurs reports whether the listing in progress comes back to an id that it has left.
func (t *Things) anyIDRecurs() bool {
	hasID := func(e entry) bool { return e.id != 0 }
	if !slices.ContainsFunc(t.entries, hasID) {
		return false
	}
	clear(t.seen)
	var previous *Tag
	elements := 0
	for _, entries := range [][]entry{t.last[:t.unchanged], t.entries} {
		for _, e := range entries {
			if hasID(e) && e.tag != previous {
				t.seen[e.id], previous = struct{}{}, e.tag
				elements++
			}
		}
	}
	return len(t.seen) < elements
}

// findOriginals fills originals for the ids that the entries have.
func (t *Things) findOriginals() {
	t.recallPlaces()
	for i := range t.entries {
		e := &t.entries[i]
		if e.id == 0 {
			continue
		}
		c := t.originals[e.id]
		distance := t.distance(c.was, e)
		if c.now == nil || distance < c.distance {
			t.originals[e.id] = original{c.was, e.tag, distance}
		}
	}
}

// recallPlaces notes where each id was in the last listing.
func (t *Things) recallPlaces() {
	for i := range t.last {
		e := &t.last[i]
		if e.tag == nil || t.originals[e.id].was != nil {
			continue
		}
		c := original{was: e.tag}
		if i < t.unchanged {
			c.now = e.tag
		}
		t.originals[e.id] = c
	}
}

// distance returns how far an element has come, in bytes, if it is the one that was
// at from. An original stays, or moves within its slice, so it is nearer than a copy
// elsewhere. All memory that is new to the list counts as equally far.
func (t *Things) distance(from *Tag, to *entry) uintptr {
	if from == to.tag {
		return 0
	}
	if from == nil || t.listedAt(to.at[0]) == nil {
		return math.MaxUint
	}
	a, b := storage.PointerTo(from).Address(), storage.PointerTo(to.tag).Address()
	return max(a, b) - min(a, b)
}

// settleCopy gives true values to a copy that was made of eased ones.
func (t *Things) settleCopy(e *entry) {
	k := e.key()
	k.id = e.id
	source := t.byKey[k]
	if source == nil {
		return
	}
	for n, from := range source.At[:source.Style.Width] {
		t.moves = append(t.moves, motion.Move{From: from, To: e.at[n], Kind: e.kind, Copy: true})
	}
}
