package memory

import (
	"iter"
	"slices"

	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/plain"
)

// A Reading is the numbers at one moment. The zero value is empty.
type Reading struct {
	Values    []Value
	numbers   []float64
	byAddress map[storage.Pointer]*Value // once that is asked for
}

// A Value is one component, element or target of a pointer.
type Value struct {
	*Layout
	At storage.Pointer
	// Key stands for the value in every reading, and Entity for the one that it was reached from, or is zero.
	Key, Entity uint64
	// Read is its numbers, by Number.Place.
	Read  []float64
	depth int
}

// Changes yields each value whose numbers differ between two readings, as it was and as it is.
func Changes(before, after *Reading) iter.Seq2[*Value, *Value] {
	byKey := map[uint64]*Value{} // filled only if the readings differ in order
	earlier := func(i int, key uint64) *Value {
		if i < len(before.Values) && before.Values[i].Key == key {
			return &before.Values[i]
		}
		if len(byKey) == 0 {
			for j := range before.Values {
				byKey[before.Values[j].Key] = &before.Values[j]
			}
		}
		return byKey[key]
	}
	return func(yield func(was, now *Value) bool) {
		for i := range after.Values {
			now := &after.Values[i]
			was := earlier(i, now.Key)
			if was != nil && was.Layout == now.Layout && !slices.Equal(was.Read, now.Read) && !yield(was, now) {
				return
			}
		}
	}
}

// Find returns the value that has a number at an address, or nil. Of several it takes the one that was read first.
func (r *Reading) Find(at storage.Pointer) *Value {
	if r.byAddress == nil {
		r.byAddress = make(map[storage.Pointer]*Value, len(r.numbers))
		for i, v := range slices.Backward(r.Values) {
			for _, n := range v.Numbers {
				r.byAddress[v.At.Add(n.Offset)] = &r.Values[i]
			}
		}
	}
	return r.byAddress[at]
}

// IsTagged reports whether the value has a plain.Tag that is in use.
func (v *Value) IsTagged() bool {
	return v.Tag.Path != nil && *storage.As[plain.Tag](v.At.Add(v.Tag.Offset)) != plain.Tag{}
}
