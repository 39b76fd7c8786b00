package inbetween

import (
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// These adapt the game's accessors, by how many fields they return. An entity has
// all of its fields or none, and a nil accessor gives a nil locator.

type pointer = storage.Pointer

func single[T, N any](fields func(*T) *N) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (a, b, c, d, _ pointer) {
		v := fields(storage.As[T](component))
		if v != nil {
			a = storage.PointerTo(v)
		}
		return a, b, c, d, pointer{}
	}
}

func pair[T, N any](fields func(*T) (x, y *N)) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (a, b, c, d, _ pointer) {
		x, y := fields(storage.As[T](component))
		if x != nil && y != nil {
			a, b = storage.PointerTo(x), storage.PointerTo(y)
		}
		return a, b, c, d, pointer{}
	}
}

func triple[T, N any](fields func(*T) (x, y, z *N)) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (a, b, c, d, _ pointer) {
		x, y, z := fields(storage.As[T](component))
		if x != nil && y != nil && z != nil {
			a, b, c = storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z)
		}
		return a, b, c, d, pointer{}
	}
}

func quadruple[T, N any](fields func(*T) (x, y, z, w *N)) tracks.Locator {
	if fields == nil {
		return nil
	}
	return func(component pointer) (a, b, c, d, _ pointer) {
		x, y, z, w := fields(storage.As[T](component))
		if x != nil && y != nil && z != nil && w != nil {
			a, b, c, d = storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z), storage.PointerTo(w)
		}
		return a, b, c, d, pointer{}
	}
}
