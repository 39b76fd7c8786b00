// Package storage reads a donburi world by archetype and row, without queries,
// locks or entries, and is the one place that uses unsafe. It calls only what
// donburi exports, and never changes a world's structure.
package storage

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// donburi exports the methods of its archetypes and columns, but from a package
// that others cannot import. These zero values stand for the types that cannot
// be named, so that the calls are direct and still checked by the compiler.
var (
	anArchetype   = resultOf((*donburi.Entry).Archetype)
	aColumn       = resultOf(donburi.StorageAccessor{}.Components.Storage)
	anIndex, aRow = paramsOf(aColumn.Component)
)

func resultOf[P, R any](func(P) R) (r R)                      { return r }
func paramsOf[A, B any](func(A, B) unsafe.Pointer) (a A, b B) { return a, b }
func pointerLike[T any](_ *T, p unsafe.Pointer) *T            { return (*T)(p) }
func numberLike[T ~int](_ T, n int) T                         { return T(n) }

// Alive is World.Valid, but false where that panics: on an id that w never issued.
func Alive(w donburi.World, e donburi.Entity) (alive bool) {
	defer func() { _ = recover() }()
	return w.Valid(e)
}

// ID returns the small number that donburi reuses for later entities.
func ID(e donburi.Entity) uint32 { return uint32(e.Id()) }

// TransformFields returns the addresses of a Transform's five numbers.
func TransformFields(component Pointer) (x, y, angle, scaleX, scaleY Pointer) {
	d := (*transform.TransformData)(component.p)
	return Pointer{unsafe.Pointer(&d.LocalPosition.X)}, Pointer{unsafe.Pointer(&d.LocalPosition.Y)}, Pointer{unsafe.Pointer(&d.LocalRotation)},
		Pointer{unsafe.Pointer(&d.LocalScale.X)}, Pointer{unsafe.Pointer(&d.LocalScale.Y)}
}

// ReadTransform fills words with the bits of those numbers.
func ReadTransform(component Pointer, words *[5]uint64) {
	d := (*transform.TransformData)(component.p)
	words[0], words[1] = math.Float64bits(d.LocalPosition.X), math.Float64bits(d.LocalPosition.Y)
	words[2] = math.Float64bits(d.LocalRotation)
	words[3], words[4] = math.Float64bits(d.LocalScale.X), math.Float64bits(d.LocalScale.Y)
}

// An Archetype is the entities that share one set of components.
type Archetype struct{ p unsafe.Pointer }

// ArchetypeCount returns how many archetypes w has. It never falls.
func ArchetypeCount(w donburi.World) int { return len(w.Archetypes()) }

// ArchetypeAt returns the archetype with the given index.
func ArchetypeAt(w donburi.World, index int) Archetype {
	return Archetype{unsafe.Pointer(w.Archetypes()[index])}
}

// ArchetypeOf returns the archetype of a live entry.
func ArchetypeOf(entry *donburi.Entry) Archetype { return Archetype{unsafe.Pointer(entry.Archetype())} }

// Entities returns the entities by row. Any change to the world's structure
// outdates the slice.
func (a Archetype) Entities() []donburi.Entity { return pointerLike(anArchetype, a.p).Entities() }

// Has reports whether the archetype's entities have component c.
func (a Archetype) Has(c donburi.IComponentType) bool {
	return slices.Contains(pointerLike(anArchetype, a.p).ComponentTypes(), c)
}

// InHierarchy reports whether the archetype's entities may have parents: whether
// they have a component of donburi's transform package besides Transform.
func (a Archetype) InHierarchy() bool {
	return slices.ContainsFunc(pointerLike(anArchetype, a.p).ComponentTypes(), func(c donburi.IComponentType) bool {
		return c.Typ() != transform.Transform.Typ() && c.Typ().PkgPath() == reflect.TypeFor[transform.TransformData]().PkgPath()
	})
}

// A Column is the addresses of one component type in one archetype. The zero
// Column stands for a component that the archetype lacks.
type Column struct {
	p         unsafe.Pointer
	archetype int
	component donburi.IComponentType
}

// ColumnOf returns the column of c in the archetype with the given index.
func ColumnOf(w donburi.World, index int, c donburi.IComponentType) Column {
	if !ArchetypeAt(w, index).Has(c) {
		return Column{}
	}
	return Column{unsafe.Pointer(w.StorageAccessor().Components.Storage(c)), index, c}
}

// Exists reports whether the archetype has the component.
func (c *Column) Exists() bool { return c.p != nil }

// At returns the address in one row.
func (c *Column) At(row int) Pointer {
	return Pointer{pointerLike(aColumn, c.p).Component(numberLike(anIndex, c.archetype), numberLike(aRow, row))}
}

// Find is At, or with a negative row the address for an entry, which does not tell its row.
func (c *Column) Find(row int, entry *donburi.Entry) Pointer {
	if row < 0 {
		return Pointer{entry.Component(c.component)}
	}
	return c.At(row)
}
