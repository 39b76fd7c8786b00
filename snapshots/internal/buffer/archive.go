package buffer

import (
	"slices"
	"time"
)

// An Archive is a [Buffer] that may grow long, and as quickly at its old end as at its new.
type Archive[V any] struct {
	Buffer[V]
	knotArray     array[Knot[V]]
	velocityArray array[V]
}

// Add adds a knot, unless there is one of the same time.
func (a *Archive[V]) Add(k Knot[V], velocity V) {
	i, found := a.find(k.Time)
	if found {
		return
	}
	if k.HasVelocity && a.velocities == nil {
		velocities := make([]V, len(a.knots))
		a.velocities, a.velocityArray = &velocities, velocities
	}
	if a.velocities != nil {
		*a.velocities = a.velocityArray.insert(*a.velocities, i, velocity)
	}
	a.knots = a.knotArray.insert(a.knots, i, k)
}

// A TimeArchive is to [Times] what an [Archive] is to a Buffer.
type TimeArchive struct {
	Times
	array array[time.Duration]
}

// Add puts t in the set.
func (a *TimeArchive) Add(t time.Duration) {
	if i, found := slices.BinarySearch(a.Times, t); !found {
		a.Times = a.array.insert(a.Times, i, t)
	}
}

// An array is the memory of a list, with the room before its first element, which a
// slice cannot reach. The list may be shortened in place, but must grow only by insert.
type array[E any] []E

// insert is slices.Insert, but moves whichever side of i is the shorter.
func (a *array[E]) insert(list []E, i int, e E) []E {
	before, after := len(*a)-cap(list), cap(list)-len(list)
	growth := max(2, len(list)/2)

	if i >= len(list)-i {
		if after == 0 {
			list = a.reallocate(list, min(before, growth), growth)
		}
		return slices.Insert(list, i, e)
	}
	if before == 0 {
		before = growth
		list = a.reallocate(list, before, min(after, growth))
	}
	list = (*a)[before-1 : before+len(list)]
	copy(list, list[1:i+1])
	list[i] = e
	return list
}

// reallocate moves the list to new memory, with room for so many elements before and after it.
func (a *array[E]) reallocate(list []E, before, after int) []E {
	*a = make([]E, before+len(list)+after)
	return append((*a)[before:before], list...)
}
