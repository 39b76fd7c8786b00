package inbetween

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// A TimeUnit is what a velocity is measured per: [PerStep], [PerSecond], or any
// positive duration converted to a TimeUnit.
type TimeUnit time.Duration

// The usual units of time.
const (
	// PerStep suits a game that adds the velocity to the position in each Update.
	PerStep TimeUnit = -1
	// PerSecond suits a game that multiplies the velocity by the step's length.
	PerSecond = TimeUnit(time.Second)
)

// UseVelocity names one of the game's components as the source of linear
// velocity for extrapolation, Hermite easing and [Options.BackdateSpawns]. It is
// only read, around each step, and belongs to the entity's first tracked 2D
// position.
//
// A named source beats components.Velocity, and those named after it. An entity
// with no source, or for which read follows a nil pointer, has its velocity
// estimated: extrapolation repeats its last move, and Hermite easing needs three steps.
// Where a velocity contradicts the move, as at a wall, the plugin believes the move.
// UseVelocity may be called at any time.
func UseVelocity[T any](p *Plugin, component *donburi.ComponentType[T], per TimeUnit, read func(*T) dmath.Vec2) error {
	return useSource(p, "UseVelocity", component, motion.Position2, per, read, vec2Codec)
}

// UseAngularVelocity is [UseVelocity] for the entity's first tracked angle, in that angle's unit.
func UseAngularVelocity[T any](p *Plugin, component *donburi.ComponentType[T], per TimeUnit, read func(*T) float64) error {
	return useSource(p, "UseAngularVelocity", component, motion.Angle, per, read, numberCodec)
}

// UseVelocity3D is [UseVelocity] for the entity's first tracked 3D position.
func UseVelocity3D[T any](p *Plugin, component *donburi.ComponentType[T], per TimeUnit, read func(*T) Vec3) error {
	return useSource(p, "UseVelocity3D", component, motion.Position3, per, read, vec3Codec)
}

// UseAngularVelocity3D is [UseVelocity] for the entity's first tracked
// quaternion: the axis of rotation in world space, times the rate in radians.
func UseAngularVelocity3D[T any](p *Plugin, component *donburi.ComponentType[T], per TimeUnit, read func(*T) Vec3) error {
	return useSource(p, "UseAngularVelocity3D", component, motion.Quaternion, per, read, vec3Codec)
}

func useSource[T, V any](p *Plugin, caller string, component *donburi.ComponentType[T], meaning motion.Meaning, per TimeUnit, read func(*T) V, c *host.Codec[V]) error {
	return register(p, caller, component, read != nil, func() error {
		if per <= 0 && per != PerStep {
			return fmt.Errorf("per is %v; it must be PerStep, PerSecond or a positive duration", time.Duration(per))
		}
		return p.tracks().AddSource(tracks.Source{
			Component: component, Meaning: meaning, Per: time.Duration(max(per, 0)),
			Read: func(at storage.Pointer) (_ curves.Vec, known bool) {
				defer p.tracks().SkipNil(&known)
				r := c.Encode(read(storage.As[T](at)))
				return curves.Vec{X: r[0], Y: r[1], Z: r[2]}, true
			},
		})
	})
}
