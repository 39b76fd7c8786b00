package inbetween

import (
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// Float is the floating-point types.
type Float interface{ ~float32 | ~float64 }

// Number is the types that can be tracked. An integer field holds the nearest
// integer to the eased value. Fixed point is an integer too: distances, shifts and
// what a [Track] returns are then in its raw units.
type Number interface {
	Float | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// TrackPosition eases a position in one of the game's own components, in place
// and under the same markers and rules as Transform's.
//
// What follows holds for all the Track functions. They may be called at any
// time, and take effect with the next step. The accessor returns the addresses
// of the fields, which may lie behind a pointer. It is called often, and must
// do nothing else. If it returns nil the entity is skipped; so it is, more
// slowly, if it follows a nil pointer, which [Stats.NilPointers] counts. Tracking a field twice is an error.
func TrackPosition[T any, N Number](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y *N)) (*Track[dmath.Vec2], error) {
	return trackNumbers[N](p, "TrackPosition", component, motion.Position2, 0, pair(fields), vec2Codec)
}

// TrackRotation eases an angle, by the shorter arc. See [TrackPosition].
//
// The angle on show can lie outside the range that the game keeps it in: from 350
// degrees to 10 it passes 365. Wrap it before using it as an index, or track it with
// [TrackWrapped]. An integer that cannot hold the angle shows it a whole turn away.
func TrackRotation[T any, N Number](p *Plugin, component *donburi.ComponentType[T], unit AngleUnit, field func(*T) *N) (*Track[float64], error) {
	turn, err := unit.turn("the unit of TrackRotation")
	if err != nil {
		return nil, err
	}
	return trackNumbers[N](p, "TrackRotation", component, motion.Angle, turn, single(field), numberCodec)
}

// TrackScale eases a scale. An axis that changes sign flips at once. For one
// number that scales both axes, use [TrackValue]. See [TrackPosition].
func TrackScale[T any, N Number](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y *N)) (*Track[dmath.Vec2], error) {
	return trackNumbers[N](p, "TrackScale", component, motion.Scale2, 0, pair(fields), vec2Codec)
}

// TrackValue interpolates a plain number, such as a zoom or an opacity, which
// may cross zero. It is eased when its entity is opted in as a whole: by
// [TransformInterpolation], [TransformExtrapolation] or the matching option.
// See [TrackPosition].
func TrackValue[T any, N Number](p *Plugin, component *donburi.ComponentType[T], field func(*T) *N) (*Track[float64], error) {
	return trackNumbers[N](p, "TrackValue", component, motion.Value, 0, single(field), numberCodec)
}

// TrackWrapped is [TrackValue] for a number that starts again at period, such as a
// scroll offset. It goes the shorter way round, and is drawn from zero up to the
// period; or, if the game keeps it negative, down to minus the period. A period that
// is not positive and finite is an error.
func TrackWrapped[T any, N Number](p *Plugin, component *donburi.ComponentType[T], period float64, field func(*T) *N) (*Track[float64], error) {
	if !curves.Finite(period) || period <= 0 {
		return nil, fmt.Errorf("inbetween: TrackWrapped: the period is %v; it must be positive and finite", period)
	}
	return trackNumbers[N](p, "TrackWrapped", component, motion.Value, period, single(field), numberCodec)
}

// TrackPosition3D is [TrackPosition] in three dimensions. State components and
// [Pose] are 2D: read and start it through the handle.
func TrackPosition3D[T any, N Number](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y, z *N)) (*Track[Vec3], error) {
	return trackNumbers[N](p, "TrackPosition3D", component, motion.Position3, 0, triple(fields), vec3Codec)
}

// TrackScale3D is [TrackScale] in three dimensions.
func TrackScale3D[T any, N Number](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y, z *N)) (*Track[Vec3], error) {
	return trackNumbers[N](p, "TrackScale3D", component, motion.Scale3, 0, triple(fields), vec3Codec)
}

// TrackQuaternion eases a 3D rotation along the shorter path, at unit length. w
// is the real part. An outside write to one of the four numbers counts for all,
// and a zero quaternion is left alone. See [TrackPosition].
func TrackQuaternion[T any, F Float](p *Plugin, component *donburi.ComponentType[T], fields func(*T) (x, y, z, w *F)) (*Track[Quat], error) {
	return trackNumbers[F](p, "TrackQuaternion", component, motion.Quaternion, 2*math.Pi, quadruple(fields), quatCodec)
}

// TrackBlended interpolates a value of any type, such as a colour, with the
// game's own function. blend is given an alpha strictly between 0 and 1, and
// must not change what start or end point at. The value is opted in as for
// [TrackValue], and an outside write to any of it counts for all.
func TrackBlended[T any, V comparable](p *Plugin, component *donburi.ComponentType[T], field func(*T) *V, blend func(start, end V, alpha float64) V) (*Track[V], error) {
	t := &tracks.Track{
		Field: tracks.Field{Component: component, Locate: single(field), Size: storage.SizeOf[V]()},
		Shape: motion.Blend[V](blend).Shape(),
	}
	if err := register(p, "TrackBlended", component, field != nil && blend != nil, func() error { return p.tracks().Add(t) }); err != nil {
		return nil, err
	}
	return (*Track[V])(host.NewBlendedHandle[V](p.host(), t, motion.Blend[V](blend))), nil
}

// ObservePose eases a pose that must never be written, such as a physics body's.
// The plugin calls read around each step and frame, and draw code asks
// [Track.Drawn] for the eased pose. Markers and jumps work as on Transform. An
// entity for which read follows a nil pointer is skipped.
func ObservePose[T any](p *Plugin, component *donburi.ComponentType[T], unit AngleUnit, read func(*T) (position dmath.Vec2, rotation float64)) (*Track[Pose], error) {
	turn, err := unit.turn("the unit of ObservePose")
	if err != nil {
		return nil, err
	}
	t := &tracks.Track{
		Field: tracks.Field{Component: component},
		Shape: motion.NewShape(motion.Float64, motion.Position2, motion.Angle).WithPeriod(turn),
		Observe: func(c storage.Pointer) (_ motion.Reading, found bool) {
			defer p.tracks().SkipNil(&found)
			position, rotation := read(storage.As[T](c))
			return motion.Reading{position.X, position.Y, rotation}, true
		},
	}
	return add(p, "ObservePose", component, read != nil, t, unscaledPoseCodec)
}

func trackNumbers[N Number, T, V any](
	p *Plugin, caller string, component *donburi.ComponentType[T], meaning motion.Meaning, period float64, locate tracks.Locator, c *host.Codec[V],
) (*Track[V], error) {
	t := &tracks.Track{
		Field: tracks.Field{Component: component, Locate: locate, Size: storage.SizeOf[N]()},
		Shape: motion.NewShape(motion.KindOf[N](), meaning).WithPeriod(period),
	}
	return add(p, caller, component, locate != nil, t, c)
}

func add[T, V any](p *Plugin, caller string, component *donburi.ComponentType[T], hasFunctions bool, t *tracks.Track, c *host.Codec[V]) (*Track[V], error) {
	if err := register(p, caller, component, hasFunctions, func() error { return p.tracks().Add(t) }); err != nil {
		return nil, err
	}
	return (*Track[V])(host.NewHandle(p.host(), t, c)), nil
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
