package tracks

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/storage"
)

// ErrClosed is the answer to a registration after Close.
var ErrClosed = errors.New("the plugin is closed")

// A claim is the memory that one track writes in each component of one type.
type claim struct {
	component donburi.IComponentType
	locate    Locator
	size      uintptr // of each field
}

// claim records c, unless it overlaps itself or an earlier one. Accessors are
// opaque, so it tries them on a sample and on one live component.
func (s *Set) claim(c claim) error {
	for _, component := range []storage.Pointer{storage.Sample(c.component.Typ()), s.anyComponent(c.component)} {
		fields := c.try(component)
		if fields != c.try(component) {
			return fmt.Errorf("the accessor for %s returns the address of a copy; return the address of the field itself", c.component.Name())
		}
		for k, field := range fields {
			var before Fields
			copy(before[:], fields[:k])
			twice := overlaps(field, c.size, before, c.size)
			for _, other := range s.claims {
				twice = twice || other.component == c.component && overlaps(field, c.size, other.try(component), other.size)
			}
			if twice {
				return fmt.Errorf("a field of %s is tracked twice; track each field once (Transform's are tracked from the start)", c.component.Name())
			}
		}
	}
	s.claims = append(s.claims, c)
	return nil
}

// try runs the accessor. One that panics on a made-up component tells nothing.
func (c claim) try(component storage.Pointer) (fields Fields) {
	defer func() { _ = recover() }()
	if !component.IsNil() {
		fields[0], fields[1], fields[2], fields[3] = c.locate(component)
	}
	return fields
}

func overlaps(field storage.Pointer, size uintptr, others Fields, otherSize uintptr) bool {
	for _, other := range others {
		if !field.IsNil() && !other.IsNil() && (field.Offset(other) < otherSize || other.Offset(field) < size) {
			return true
		}
	}
	return false
}

func (s *Set) anyComponent(c donburi.IComponentType) storage.Pointer {
	for a := range s.world.ArchetypeCount() {
		if rows := s.world.Column(s.world.Archetype(a), c).Rows(); len(rows) > 0 {
			return rows[0]
		}
	}
	return storage.Pointer{}
}

// skipNil is deferred around the game's accessors. It ends a panic that came of
// following a nil pointer, so that such an entity is skipped, and no other.
// returned spares the usual case the cost of recover.
func skipNil(returned *bool) {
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
}
