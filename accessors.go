package inbetween

import (
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// These adapt the game's accessors, by how many fields they return. An entity has
// all of its fields or none, and a nil accessor gives a nil locator. They are not
// inlined, because the compiler does not inline within a closure that it has copied.

type pointer = storage.Pointer

//go:noinline
func single[T, N any](fields func(*T) *N) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (_, _, _, _, _ pointer) {
		v := fields(storage.As[T](component))
		if v == nil {
			return
		}
		return storage.PointerTo(v), pointer{}, pointer{}, pointer{}, pointer{}
	}
}

//go:noinline
func pair[T, N any](fields func(*T) (x, y *N)) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (_, _, _, _, _ pointer) {
		x, y := fields(storage.As[T](component))
		if x == nil || y == nil {
			return
		}
		return storage.PointerTo(x), storage.PointerTo(y), pointer{}, pointer{}, pointer{}
	}
}

//go:noinline
func triple[T, N any](fields func(*T) (x, y, z *N)) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (_, _, _, _, _ pointer) {
		x, y, z := fields(storage.As[T](component))
		if x == nil || y == nil || z == nil {
			return
		}
		return storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z), pointer{}, pointer{}
	}
}

//go:noinline
func quadruple[T, N any](fields func(*T) (x, y, z, w *N)) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (_, _, _, _, _ pointer) {
		x, y, z, w := fields(storage.As[T](component))
		if x == nil || y == nil || z == nil || w == nil {
			return
		}
		return storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z), storage.PointerTo(w), pointer{}
	}
}
