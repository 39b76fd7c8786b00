package inbetween

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/tracks"
)

// A Track is the handle that [TrackPosition] and its kin return for one field,
// whose values are of type V; the zero value is not usable. Most games can
// discard it: the plugin eases the field either way. Its methods may be called
// at any time. They report false, or do nothing, for an entity that is dead or
// lacks the field.
type Track[V any] struct{ field trackedField[V] }

type trackedField[V any] interface {
	True(e donburi.Entity) (V, bool)
	Drawn(e donburi.Entity) (V, bool)
	Endpoints(e donburi.Entity) (start, end V, set bool)
	StartFrom(e donburi.Entity, start V)
	Snap(e donburi.Entity)
}

// True returns e's value as the simulation has it, also between steps.
func (t *Track[V]) True(e donburi.Entity) (V, bool) { return t.field.True(e) }

// Drawn returns e's value as it is to be drawn now; inside a step, the true one.
func (t *Track[V]) Drawn(e donburi.Entity) (V, bool) { return t.field.Drawn(e) }

// Endpoints returns what e's value is eased between. Unless both are set, as
// they are not inside a step, it returns the true value twice, and false.
func (t *Track[V]) Endpoints(e donburi.Entity) (start, end V, set bool) { return t.field.Endpoints(e) }

// StartFrom is [Plugin.StartFrom] for this field.
func (t *Track[V]) StartFrom(e donburi.Entity, start V) { t.field.StartFrom(e, start) }

// Snap is [Plugin.Snap] for this field alone.
func (t *Track[V]) Snap(e donburi.Entity) { t.field.Snap(e) }

// Vec3 is a position, scale or velocity in three dimensions.
type Vec3 = components.Vec3

// Quat is a rotation in three dimensions, as a quaternion whose real part is W.
type Quat struct{ X, Y, Z, W float64 }

// A codec converts between a V and a track's numbers.
type codec[V any] struct {
	encode func(V) tracks.Reading
	decode func(tracks.Reading) V
}

func (c codec[V]) decodeIf(r tracks.Reading, found bool) (v V, _ bool) {
	if found {
		v = c.decode(r)
	}
	return v, found
}

var (
	numberCodec = codec[float64]{
		func(v float64) tracks.Reading { return tracks.Reading{v} },
		func(r tracks.Reading) float64 { return r[0] },
	}
	vec2Codec = codec[dmath.Vec2]{
		func(v dmath.Vec2) tracks.Reading { return tracks.Reading{v.X, v.Y} },
		func(r tracks.Reading) dmath.Vec2 { return dmath.Vec2{X: r[0], Y: r[1]} },
	}
	vec3Codec = codec[Vec3]{
		func(v Vec3) tracks.Reading { return tracks.Reading{v.X, v.Y, v.Z} },
		func(r tracks.Reading) Vec3 { return Vec3{X: r[0], Y: r[1], Z: r[2]} },
	}
	quatCodec = codec[Quat]{
		func(q Quat) tracks.Reading { return tracks.Reading{q.X, q.Y, q.Z, q.W} },
		func(r tracks.Reading) Quat { return Quat{r[0], r[1], r[2], r[3]} },
	}
	poseCodec = codec[Pose]{
		func(p Pose) tracks.Reading {
			return tracks.Reading{p.Position.X, p.Position.Y, p.Rotation, p.Scale.X, p.Scale.Y}
		},
		func(r tracks.Reading) Pose {
			return Pose{Position: dmath.Vec2{X: r[0], Y: r[1]}, Rotation: r[2], Scale: dmath.Vec2{X: r[3], Y: r[4]}}
		},
	}
	unscaledPoseCodec = codec[Pose]{
		poseCodec.encode,
		func(r tracks.Reading) Pose { return poseCodec.decode(tracks.Reading{r[0], r[1], r[2], 1, 1}) },
	}
)

// numbersAs presents a numeric track as values of type V.
type numbersAs[V any] struct {
	*tracks.Numbers
	codec[V]
}

func (n numbersAs[V]) True(e donburi.Entity) (V, bool)  { return n.decodeIf(n.Numbers.True(e)) }
func (n numbersAs[V]) Drawn(e donburi.Entity) (V, bool) { return n.decodeIf(n.Numbers.Drawn(e)) }

func (n numbersAs[V]) Endpoints(e donburi.Entity) (start, end V, set bool) {
	from, to, set := n.Numbers.Endpoints(e)
	return n.decode(from), n.decode(to), set
}

func (n numbersAs[V]) StartFrom(e donburi.Entity, start V) { n.Numbers.StartFrom(e, n.encode(start)) }
