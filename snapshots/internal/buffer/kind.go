package buffer

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
)

// A Kind says what lies between two values of type V. Every curve is worked out
// on the moves between knots, so this is all that differs from channel to channel.
type Kind[V any] struct {
	// Move returns what leads from a to b, and is nil if nothing lies between them.
	Move func(a, b V) curves.Vec
	// Along returns the value that is d from a, on the way to b.
	Along func(a, b V, d curves.Vec) V
	// Check returns a value as a knot holds it, and false if it cannot be played.
	Check func(V) (V, bool)
	// Spatial values are curved and extrapolated. Others keep to straight lines between knots.
	Spatial bool
	// KeepSign makes a change of sign a jump, and lets no curve cross zero.
	KeepSign bool
}

// The kinds that need no parameter. The period of an angle is in its [Rules].
var (
	Position   = Kind[dmath.Vec2]{Move: move2, Along: along2, Check: check2, Spatial: true}
	Scale      = Kind[dmath.Vec2]{Move: move2, Along: along2, Check: check2, Spatial: true, KeepSign: true}
	Position3D = Kind[inbetween.Vec3]{Move: move3, Along: along3, Check: check3, Spatial: true}
	Scale3D    = Kind[inbetween.Vec3]{Move: move3, Along: along3, Check: check3, Spatial: true, KeepSign: true}
	Angle      = Kind[float64]{Move: move1, Along: along1, Check: check1, Spatial: true}
	Value      = Kind[float64]{Move: move1, Along: along1, Check: check1}
	Quaternion = Kind[inbetween.Quat]{Move: turnBetween, Along: turned, Check: unit, Spatial: true}
)

// Wrapped is the kind of a value from 0 up to period, which takes the shorter way.
func Wrapped(period float64) Kind[float64] {
	return Kind[float64]{
		Move: func(a, b float64) curves.Vec { return curves.Vec{X: curves.ShorterArc(0, b-a, period)} },
		Along: func(a, _ float64, d curves.Vec) float64 {
			return curves.Wrap(a+d.X, period)
		},
		Check: check1,
	}
}

// Blended is the kind of a value that only blend understands. V must be comparable.
func Blended[V any](blend func(start, end V, alpha float64) V) Kind[V] {
	return Kind[V]{
		Move: func(a, b V) curves.Vec {
			if any(a) == any(b) {
				return curves.Vec{}
			}
			return curves.Vec{X: 1}
		},
		Along: func(a, b V, d curves.Vec) V {
			if d.X <= 0 {
				return a
			}
			return blend(a, b, min(d.X, math.Nextafter(1, 0)))
		},
		Check: func(v V) (V, bool) {
			twin := v // unequal if it holds a NaN
			return v, any(v) == any(twin) && finiteIfFloat(v)
		},
	}
}

// Discrete is the kind of a value that changes at its knots, and never between them.
func Discrete[V any]() Kind[V] {
	return Kind[V]{Check: func(v V) (V, bool) { return v, finiteIfFloat(v) }}
}

func finiteIfFloat[V any](v V) bool {
	switch number := any(v).(type) {
	case float64:
		return curves.Finite(number)
	case float32:
		return curves.Finite(float64(number))
	}
	return true
}

func check1(v float64) (float64, bool) { return v, curves.Finite(v) }

func check2(v dmath.Vec2) (dmath.Vec2, bool) { return v, curves.Finite(v.X) && curves.Finite(v.Y) }

func check3(v inbetween.Vec3) (inbetween.Vec3, bool) {
	return v, curves.Finite(v.X) && curves.Finite(v.Y) && curves.Finite(v.Z)
}

// Vec returns v as a move from zero.
func (k *Kind[V]) Vec(v V) curves.Vec {
	var zero V
	return k.Move(zero, v)
}

func move1(a, b float64) curves.Vec { return curves.Vec{X: b - a} }

func move2(a, b dmath.Vec2) curves.Vec { return curves.Vec{X: b.X - a.X, Y: b.Y - a.Y} }

func move3(a, b inbetween.Vec3) curves.Vec { return curves.Vec(b).Sub(curves.Vec(a)) }

func along1(a, _ float64, d curves.Vec) float64 { return a + d.X }

func along2(a, _ dmath.Vec2, d curves.Vec) dmath.Vec2 { return dmath.Vec2{X: a.X + d.X, Y: a.Y + d.Y} }

func along3(a, _ inbetween.Vec3, d curves.Vec) inbetween.Vec3 {
	return inbetween.Vec3(curves.Vec(a).Add(d))
}

func turnBetween(a, b inbetween.Quat) curves.Vec { return quat(a).To(quat(b)) }

func turned(a, _ inbetween.Quat, d curves.Vec) inbetween.Quat { return public(quat(a).Rotate(d)) }

func unit(q inbetween.Quat) (inbetween.Quat, bool) {
	u, ok := quat(q).Unit()
	return public(u), ok
}

func quat(q inbetween.Quat) curves.Quat { return curves.Quat{q.X, q.Y, q.Z, q.W} }

func public(q curves.Quat) inbetween.Quat { return inbetween.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]} }

// Shift adds an offset to a position.
func (k *Kind[V]) Shift(v *V, by curves.Vec) { *v = k.Along(*v, *v, by) }
