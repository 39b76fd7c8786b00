package plain

import (
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file finds the thing that an address names.

// listedAt returns the first thing that the latest listing had at an address, or nil.
// Most steps never ask, so it fills byAddress on demand.
func (t *Things) listedAt(at storage.Pointer) *thing {
	for _, th := range t.things[t.indexed:] {
		if th == nil {
			continue
		}
		for _, number := range th.At[:th.Style.Width] {
			if t.byAddress[number.Address()] == nil {
				t.byAddress[number.Address()] = th
			}
		}
	}
	t.indexed = len(t.things)
	return t.byAddress[at.Address()]
}

// A number is one of a thing's. The zero value is one that is not listed.
type number struct {
	*thing
	axis int
}

// offset returns a move of the number alone.
func (n number) offset(by float64) curves.Vec { return curves.Vec{}.With(n.axis, by) }

// lookUp returns the number at an address, if the latest listing still holds for that place.
func (t *Things) lookUp(at storage.Pointer) (n number, found bool) {
	th := t.listedAt(at)
	if th == nil || th.displaced() {
		return number{}, false
	}
	return number{th, slices.Index(th.At[:], at)}, true
}

// find is lookUp, but lists anew if need be, since a slice may have changed.
func (t *Things) find(at storage.Pointer) (n number, found bool) {
	if !t.open() || at.IsNil() {
		return number{}, false
	}
	if n, found := t.lookUp(at); found {
		return n, true
	}
	t.refresh()
	return t.lookUp(at)
}

// findEased is find, but finds nothing while all memory holds true values.
func (t *Things) findEased(at storage.Pointer) (n number, found bool) {
	if t.simulating() {
		return number{}, false
	}
	return t.find(at)
}

// simulating reports whether a step or a Reconcile is running.
func (t *Things) simulating() bool {
	return t.open() && t.set.List.Simulating()
}
