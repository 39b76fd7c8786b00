package components

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// VelocityData is how fast an entity's local position and angle change.
type VelocityData struct {
	// Linear is in world units per second.
	Linear dmath.Vec2
	// Angular is per second, in the unit of the entity's angle: degrees, unless
	// the game said radians.
	Angular float64
}

// Velocity is the ready-made source of velocity for extrapolation and Hermite
// easing. The game keeps it up to date; the plugin only reads it, and moves
// nothing by it. It belongs to the entity's first tracked 2D position and angle.
var Velocity = donburi.NewComponentType[VelocityData]().SetName("Velocity")

// Vec3 is a position, scale or velocity in three dimensions.
type Vec3 struct{ X, Y, Z float64 }

// Velocity3DData is how fast an entity's 3D position and quaternion change.
type Velocity3DData struct {
	// Linear is in world units per second.
	Linear Vec3
	// Angular is the axis of rotation in world space, times radians per second.
	Angular Vec3
}

// Velocity3D is [Velocity] for the entity's first tracked 3D position and quaternion.
var Velocity3D = donburi.NewComponentType[Velocity3DData]().SetName("Velocity3D")
