package storage

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// This file lets package diagnose read memory whose type is known only at run time.

// Add returns the address so many bytes further on, which must lie in the same object.
func (p Pointer) Add(bytes uintptr) Pointer { return Pointer{unsafe.Add(p.p, bytes)} }

// Value returns what lies at p, as a value of type t that can be read even if it is an unexported field.
func (p Pointer) Value(t reflect.Type) reflect.Value { return reflect.NewAt(t, p.p).Elem() }

// Target returns where a pointer leads, or where a slice's elements start.
func Target(v reflect.Value) Pointer { return Pointer{v.UnsafePointer()} }

// Components returns the component types of the archetype's entities.
func (a Archetype) Components() []donburi.IComponentType {
	return pointerLike(anArchetype, a.p).ComponentTypes()
}
