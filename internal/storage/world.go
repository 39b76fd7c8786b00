// Package storage is the one place that knows how donburi lays out a world,
// and the one place that uses unsafe. It reads columns without queries, locks
// or entries, and never changes a world's structure.
package storage

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// World is a read-only view of a donburi world's structure.
type World struct{ donburi.World }

// Open returns a view of w, or an error if this version of donburi is not laid
// out as the package expects.
func Open(w donburi.World) (World, error) { return World{w}, checkLayout() }

// ArchetypeCount returns how many archetypes exist. It never falls.
func (w World) ArchetypeCount() int { return len(w.Archetypes()) }

// Archetype returns the archetype with the given index.
func (w World) Archetype(index int) Archetype { return Archetype{w.Archetypes()[index], index} }

// Alive is World.Valid, but false where that panics: on an id that this world
// never issued.
func (w World) Alive(e donburi.Entity) (alive bool) {
	defer func() { _ = recover() }()
	return w.Valid(e)
}

// Locate returns the archetype and row of e, if it is alive.
func (w World) Locate(e donburi.Entity) (archetype, row int, alive bool) {
	if !w.Alive(e) {
		return 0, 0, false
	}
	at := (*entryLayout)(unsafe.Pointer(w.Entry(e))).loc
	return at.Archetype, at.Component, true
}

// Column returns the column of c in a, or the zero Column if a lacks c.
func (w World) Column(a Archetype, c donburi.IComponentType) Column {
	if !a.Has(c) {
		return Column{}
	}
	return Column{(*storageLayout)(unsafe.Pointer(w.StorageAccessor().Components.Storage(c))), a.index}
}

// ParentLinks returns the column by which donburi's transform package ties a
// child to its parent. It exists only in archetypes of children.
func (w World) ParentLinks(a Archetype) Column { return w.Column(a, parentLink) }

// An Archetype is the entities that share one set of components.
type Archetype struct {
	data interface {
		Entities() []donburi.Entity
		ComponentTypes() []donburi.IComponentType
	}
	index int
}

// Entities returns the entities by row. Any change to the world's structure
// outdates the slice.
func (a Archetype) Entities() []donburi.Entity { return a.data.Entities() }

// Has reports whether the archetype's entities have component c.
func (a Archetype) Has(c donburi.IComponentType) bool {
	return slices.Contains(a.data.ComponentTypes(), c)
}

// A Column is the addresses of one component type in one archetype.
type Column struct {
	storage   *storageLayout
	archetype int
}

// Exists reports whether the archetype has the component.
func (c Column) Exists() bool { return c.storage != nil }

// Rows returns the addresses by row. Any change to the world's structure
// outdates the slice.
func (c Column) Rows() []Pointer {
	if c.storage == nil || c.archetype >= len(c.storage.storages) {
		return nil
	}
	return c.storage.storages[c.archetype]
}

// At returns the address in one row.
func (c Column) At(row int) Pointer { return c.storage.storages[c.archetype][row] }

// ID returns the small number that donburi reuses for later entities.
func ID(e donburi.Entity) uint32 { return uint32(e.Id()) }

// Same is slices.Equal at the speed of a memory comparison.
func Same[T donburi.Entity | Pointer](a, b []T) bool {
	bytes := func(s []T) string {
		return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*SizeOf[T]())
	}
	return bytes(a) == bytes(b)
}

// Parent returns the parent of an entity, given its Transform and its row of
// [World.ParentLinks], or Null. The parent may be dead.
func Parent(transform, link Pointer) donburi.Entity {
	parent := As[parentLayout](link).Parent
	if !As[transformLayout](transform).hasParent || parent == nil {
		return donburi.Null
	}
	return parent.entity
}
