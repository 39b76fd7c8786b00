package inbetween

import (
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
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

// These convert between the types that games see and a track's numbers.
var (
	numberCodec = &host.Codec[float64]{
		Encode: func(v float64) motion.Reading { return motion.Reading{v} },
		Decode: func(r motion.Reading) float64 { return r[0] },
	}
	vec2Codec = &host.Codec[dmath.Vec2]{
		Encode: func(v dmath.Vec2) motion.Reading { return motion.Reading{v.X, v.Y} },
		Decode: func(r motion.Reading) dmath.Vec2 { return dmath.Vec2{X: r[0], Y: r[1]} },
	}
	vec3Codec = &host.Codec[Vec3]{
		Encode: func(v Vec3) motion.Reading { return motion.Reading{v.X, v.Y, v.Z} },
		Decode: func(r motion.Reading) Vec3 { return Vec3{X: r[0], Y: r[1], Z: r[2]} },
	}
	quatCodec = &host.Codec[Quat]{
		Encode: func(q Quat) motion.Reading { return motion.Reading{q.X, q.Y, q.Z, q.W} },
		Decode: func(r motion.Reading) Quat { return Quat{r[0], r[1], r[2], r[3]} },
	}
	poseCodec = &host.Codec[Pose]{
		Encode: func(p Pose) motion.Reading {
			return motion.Reading{p.Position.X, p.Position.Y, p.Rotation, p.Scale.X, p.Scale.Y}
		},
		Decode: func(r motion.Reading) Pose {
			return Pose{Position: dmath.Vec2{X: r[0], Y: r[1]}, Rotation: r[2], Scale: dmath.Vec2{X: r[3], Y: r[4]}}
		},
	}
	unscaledPoseCodec = &host.Codec[Pose]{
		Encode: poseCodec.Encode,
		Decode: func(r motion.Reading) Pose { return poseCodec.Decode(motion.Reading{r[0], r[1], r[2], 1, 1}) },
	}
)
