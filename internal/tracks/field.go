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

// locate is Locate, but finds nothing where that follows a nil pointer.
func (t *Track) locate(component storage.Pointer) (at motion.Fields) {
	returned := false
	defer t.set.SkipNil(&returned)
	at[0], at[1], at[2], at[3], at[4] = t.Locate(component)
	returned = true
	return at
}

// check looks for the mistakes that can be seen before a field is used. What it
// misses is still safe: a field that is tracked twice is eased once, and the
// address of a copy is counted.
func (s *Set) check(c *Field) error {
	for _, component := range s.samples(c.Component) {
		if fields := c.try(component); fields != c.try(component) {
			return fmt.Errorf("the accessor for %s returns the address of a copy; return the address of the field itself", c.Component.Name())
		}
	}
	if s.Overlap(c, c) || slices.ContainsFunc(s.Tracks, func(t *Track) bool { return s.Overlap(c, &t.Field) }) {
		return fmt.Errorf("a field of %s is tracked twice; track each field once (Transform's are tracked from the start)", c.Component.Name())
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
		ours, theirs, here := a.try(component), b.try(component), false
		for i, p := range ours {
			for j, q := range theirs {
				shared := p.Address()-q.Address() < b.Size || q.Address()-p.Address() < a.Size
				here = here || shared && !p.IsNil() && !q.IsNil() && (a != b || i != j)
			}
		}
		if !here && !ours[0].IsNil() && !theirs[0].IsNil() {
			return false
		}
		overlap = overlap || here
	}
	return overlap
}

// samples returns what accessors, which are opaque, are tried on: a new component, and a live one if there is any.
func (s *Set) samples(c donburi.IComponentType) []storage.Pointer {
	samples := []storage.Pointer{storage.Sample(c)}
	for index := range storage.ArchetypeCount(s.World) {
		if column := storage.ColumnOf(s.World, index, c); column.Exists() && len(storage.ArchetypeAt(s.World, index).Entities()) > 0 {
			return append(samples, column.At(0))
		}
	}
	return samples
}

// try runs the accessor. One that panics on a made-up component tells nothing.
func (c *Field) try(component storage.Pointer) (fields motion.Fields) {
	defer func() { _ = recover() }()
	fields[0], fields[1], fields[2], fields[3], fields[4] = c.Locate(component)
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
	if err, ok := v.(runtime.Error); !ok || !strings.Contains(err.Error(), "nil pointer dereference") {
		panic(v)
	}
	s.List.NilPointers++
}
