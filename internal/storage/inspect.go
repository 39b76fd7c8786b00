package storage

import (
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/yohamta/donburi"
)

// This file lets the finder and the X-ray read memory whose type is known only at run time.

// Add returns the address so many bytes further on, which must lie in the same object.
func (p Pointer) Add(bytes uintptr) Pointer { return Pointer{unsafe.Add(p.p, bytes)} }

// Value returns what lies at p, as a value of type t that can be read even if it is an unexported field.
func (p Pointer) Value(t reflect.Type) reflect.Value { return reflect.NewAt(t, p.p).Elem() }

// Target returns where a pointer leads, or where a slice's elements start.
func Target(v reflect.Value) Pointer { return Pointer{v.UnsafePointer()} }

// Readable returns those of the archetype's components whose memory has the type that
// their Typ gives. No other may be read by reflection.
//
// donburi's features/events keeps each event type's subscribers and queue in an entity,
// under a component whose Typ is the event's. The game may use that type for a true
// component too, so such an entity is known by the package's private component beside it.
func (a Archetype) Readable() []donburi.IComponentType {
	components := pointerLike(anArchetype, a.p).ComponentTypes()
	if slices.ContainsFunc(components, marksEventBus) {
		return nil
	}
	return components
}

// eventsPackage is not imported, since that would register a component type in every game.
const eventsPackage = "github.com/yohamta/donburi/features/events"

func marksEventBus(c donburi.IComponentType) bool {
	initial, _ := utf8.DecodeRuneInString(c.Typ().Name())
	return c.Typ().PkgPath() == eventsPackage && !unicode.IsUpper(initial)
}
