package inbetween

import (
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// Float is the types of number that can be tracked.
type Float interface{ ~float32 | ~float64 }

// TrackPosition eases a position in one of the game's own components, in place
// and under the same markers and rules as Transform's.
//
// What follows holds for all the Track functions. They may be called at any
// time, and take effect with the next step. The accessor returns the addresses
// of the fields, which may lie behind a pointer. It is called often, and must
// do nothing else. If it returns nil the entity is skipped; so it is, more
// slowly, if it follows a nil pointer. Tracking a field twice is an error.
func TrackPosition[T any, F Float](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y *F)) (*Track[dmath.Vec2], error) {
	return trackNumbers(p, "TrackPosition", component, pair(tracks.Position2, fields), vec2Codec)
}

// TrackRotation eases an angle, by the shorter arc. See [TrackPosition].
func TrackRotation[T any, F Float](p *Plugin, component *donburi.ComponentType[T], unit AngleUnit, field func(*T) *F) (*Track[float64], error) {
	shape := single(tracks.Angle, field)
	var err error
	if shape.Turn, err = unit.turn("the unit of TrackRotation"); err != nil {
		return nil, err
	}
	return trackNumbers(p, "TrackRotation", component, shape, numberCodec)
}

// TrackScale eases a scale. An axis that changes sign flips at once. For one
// number that scales both axes, use [TrackValue]. See [TrackPosition].
func TrackScale[T any, F Float](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y *F)) (*Track[dmath.Vec2], error) {
	return trackNumbers(p, "TrackScale", component, pair(tracks.Scale2, fields), vec2Codec)
}

// TrackValue interpolates a plain number, such as a zoom or an opacity, which
// may cross zero. It is eased when its entity is opted in as a whole: by
// [TransformInterpolation], [TransformExtrapolation] or the matching option.
// See [TrackPosition].
func TrackValue[T any, F Float](p *Plugin, component *donburi.ComponentType[T], field func(*T) *F) (*Track[float64], error) {
	return trackNumbers(p, "TrackValue", component, single(tracks.Value, field), numberCodec)
}

// TrackPosition3D is [TrackPosition] in three dimensions. State components and
// [Pose] are 2D: read and start it through the handle.
func TrackPosition3D[T any, F Float](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y, z *F)) (*Track[Vec3], error) {
	return trackNumbers(p, "TrackPosition3D", component, triple(tracks.Position3, fields), vec3Codec)
}

// TrackScale3D is [TrackScale] in three dimensions.
func TrackScale3D[T any, F Float](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y, z *F)) (*Track[Vec3], error) {
	return trackNumbers(p, "TrackScale3D", component, triple(tracks.Scale3, fields), vec3Codec)
}

// TrackQuaternion eases a 3D rotation along the shorter path, at unit length. w
// is the real part. An outside write to one of the four numbers counts for all,
// and a zero quaternion is left alone. See [TrackPosition].
func TrackQuaternion[T any, F Float](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y, z, w *F)) (*Track[Quat], error) {
	shape := shapeOf[F](tracks.Quaternion, fields != nil, func(c pointer) (_, _, _, _ pointer) {
		x, y, z, w := fields(storage.As[T](c))
		return storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z), storage.PointerTo(w)
	})
	shape.Turn = 2 * math.Pi
	return trackNumbers(p, "TrackQuaternion", component, shape, quatCodec)
}

// TrackBlended interpolates a value of any type, such as a colour, with the
// game's own function. blend is given an alpha strictly between 0 and 1, and
// must not change what start or end point at. The value is opted in as for
// [TrackValue], and an outside write to any of it counts for all.
func TrackBlended[T any, V comparable](p *Plugin, component *donburi.ComponentType[T], field func(*T) *V, blend func(start, end V, alpha float64) V) (*Track[V], error) {
	var t *tracks.Blended[V]
	err := register(p, "TrackBlended", component, field != nil && blend != nil, func() (err error) {
		t, err = tracks.AddBlended(p.tracks(), component, func(c pointer) *V { return field(storage.As[T](c)) }, blend)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Track[V]{t}, nil
}

// ObservePose eases a pose that must never be written, such as a physics
// body's. The plugin calls read around each step, and draw code asks
// [Track.Drawn] for the eased pose. Markers and jumps work as on Transform. An
// entity for which read follows a nil pointer is skipped.
func ObservePose[T any](p *Plugin, component *donburi.ComponentType[T], unit AngleUnit, read func(*T) (position dmath.Vec2, rotation float64)) (*Track[Pose], error) {
	turn, err := unit.turn("the unit of ObservePose")
	if err != nil {
		return nil, err
	}
	var position dmath.Vec2
	var rotation float64
	shape := shapeOf[float64](tracks.Position2, read != nil, func(c pointer) (_, _, _, _ pointer) {
		position, rotation = read(storage.As[T](c))
		return storage.PointerTo(&position.X), storage.PointerTo(&position.Y), storage.PointerTo(&rotation), pointer{}
	})
	shape.Parts, shape.ReadOnly, shape.Turn = append(shape.Parts, tracks.Angle), true, turn
	return trackNumbers(p, "ObservePose", component, shape, unscaledPoseCodec)
}

type pointer = storage.Pointer

func single[T any, F Float](part tracks.Part, field func(*T) *F) tracks.Shape {
	return shapeOf[F](part, field != nil, func(c pointer) (_, _, _, _ pointer) {
		return storage.PointerTo(field(storage.As[T](c))), pointer{}, pointer{}, pointer{}
	})
}

func pair[T any, F Float](part tracks.Part, fields func(*T) (x, y *F)) tracks.Shape {
	return shapeOf[F](part, fields != nil, func(c pointer) (_, _, _, _ pointer) {
		x, y := fields(storage.As[T](c))
		return storage.PointerTo(x), storage.PointerTo(y), pointer{}, pointer{}
	})
}

func triple[T any, F Float](part tracks.Part, fields func(*T) (x, y, z *F)) tracks.Shape {
	return shapeOf[F](part, fields != nil, func(c pointer) (_, _, _, _ pointer) {
		x, y, z := fields(storage.As[T](c))
		return storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z), pointer{}
	})
}

// shapeOf describes numbers of type F. It has no Locate if the game gave no accessor.
func shapeOf[F Float](part tracks.Part, hasAccessor bool, locate tracks.Locator) tracks.Shape {
	shape := tracks.Shape{Parts: []tracks.Part{part}, Narrow: storage.SizeOf[F]() == storage.SizeOf[float32]()}
	if hasAccessor {
		shape.Locate = locate
	}
	return shape
}

func trackNumbers[T, V any](p *Plugin, caller string, component *donburi.ComponentType[T], shape tracks.Shape, c codec[V]) (*Track[V], error) {
	var t *tracks.Numbers
	err := register(p, caller, component, shape.Locate != nil, func() (err error) {
		t, err = p.tracks().AddNumbers(component, shape)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Track[V]{numbersAs[V]{t, c}}, nil
}

// register checks what all registrations have in common, and then calls add.
func register[T any](p *Plugin, caller string, component *donburi.ComponentType[T], hasFunctions bool, add func() error) error {
	var err error
	switch {
	case p == nil:
		err = errors.New("the plugin is nil; check the error from New")
	case component == nil:
		err = errors.New("the component is nil; pass the result of donburi.NewComponentType")
	case !hasFunctions:
		err = errors.New("a function argument is nil")
	default:
		err = add()
	}
	if err != nil {
		return fmt.Errorf("inbetween: %s: %w", caller, err)
	}
	return nil
}
