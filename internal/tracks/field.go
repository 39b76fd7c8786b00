package tracks

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Field is the memory that is written in each component of one type.
type Field struct {
	Component donburi.IComponentType
	Locate    Locator
	// Size is how many bytes each field takes.
	Size uintptr
}

// A Locator returns the addresses of a component's numbers, or none if it has none.
// It calls the game's accessor, which may follow a nil pointer.
type Locator func(component storage.Pointer) (_, _, _, _, _ storage.Pointer)

// check looks for the mistakes that can be seen before a field is used. What it
// misses is still safe: a field that is tracked twice is eased once, and the
// address of a copy is counted.
func (s *Set) check(f *Field) error {
	name := f.Component.Name()
	for _, component := range s.samples(f.Component) {
		first, again := f.Addresses(component), f.Addresses(component)
		if first != again {
			return fmt.Errorf("the accessor for %s returns the address of a copy; return the address of the field itself", name)
		}
	}
	tracked := slices.ContainsFunc(s.Tracks, func(t *Track) bool { return s.Overlap(f, &t.Field) })
	if tracked || s.Overlap(f, f) {
		return fmt.Errorf("a field of %s is tracked twice; track each field once (Transform's are tracked from the start)", name)
	}
	return nil
}

// Overlap reports whether two fields, or two numbers of one, share memory in every
// component that they can be tried on.
func (s *Set) Overlap(a, b *Field) (overlap bool) {
	if a.Component != b.Component || a.Locate == nil || b.Locate == nil {
		return false
	}
	for _, component := range s.samples(a.Component) {
		ours, theirs := a.Addresses(component), b.Addresses(component)
		if ours[0].IsNil() || theirs[0].IsNil() {
			continue
		}
		overlap = false
		for i, p := range ours {
			for j, q := range theirs {
				sameNumber := a == b && i == j
				overlap = overlap || !sameNumber && shareBytes(p, a.Size, q, b.Size)
			}
		}
		if !overlap {
			return false
		}
	}
	return overlap
}

func shareBytes(p storage.Pointer, pSize uintptr, q storage.Pointer, qSize uintptr) bool {
	if p.IsNil() || q.IsNil() {
		return false
	}
	return p.Address()-q.Address() < qSize || q.Address()-p.Address() < pSize
}

// samples returns what accessors, which are opaque, are tried on: a new component, and a live one if there is any.
func (s *Set) samples(c donburi.IComponentType) []storage.Pointer {
	samples := []storage.Pointer{storage.Sample(c)}
	for index := range storage.ArchetypeCount(s.World) {
		column := storage.ColumnOf(s.World, index, c)
		if column.Exists() && len(storage.ArchetypeAt(s.World, index).Entities()) > 0 {
			return append(samples, column.At(0))
		}
	}
	return samples
}

// Addresses returns where a component has the numbers. An accessor that panics, as on a made-up component, gives none.
func (f *Field) Addresses(component storage.Pointer) (fields motion.Fields) {
	defer func() { _ = recover() }()
	fields[0], fields[1], fields[2], fields[3], fields[4] = f.Locate(component)
	return fields
}

// SkipNil is deferred around the game's accessors. It ends a panic that came of
// following a nil pointer, so that such an entity is skipped and counted, and no other.
// returned spares the usual case the cost of recover.
func (s *Set) SkipNil(returned *bool) {
	if *returned {
		return
	}
	v := recover()
	if v == nil {
		return
	}
	err, fromRuntime := v.(runtime.Error)
	if !fromRuntime || !strings.Contains(err.Error(), "nil pointer dereference") {
		panic(v)
	}
	s.List.NilPointers++
}
