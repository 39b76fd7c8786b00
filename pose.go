package inbetween

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
)

// A Pose is an entity's first tracked 2D position, angle and scale: those of
// its Transform, if it has one. The values are local. A part that the entity
// lacks reads as zero, or for Scale as one.
type Pose struct {
	Position dmath.Vec2
	// Rotation is in the unit that the game stores; see [Plugin.FullTurn].
	Rotation float64
	Scale    dmath.Vec2
}

// Vec3 is a position, scale or velocity in three dimensions.
type Vec3 = components.Vec3

// Quat is a rotation in three dimensions, as a quaternion whose real part is W.
type Quat struct{ X, Y, Z, W float64 }

// State is the endpoints that each part of a [Pose] is eased between.
type State struct {
	Translation components.EasingState[dmath.Vec2]
	Rotation    components.EasingState[float64]
	Scale       components.EasingState[dmath.Vec2]
}

// TruePose returns e's pose as the simulation has it, also between steps. It
// reports false if e is dead or has no part of a pose.
func (p *Plugin) TruePose(e donburi.Entity) (Pose, bool) {
	return p.readPose(e, (*motion.Body).True)
}

// DrawnPose returns e's pose as it is to be drawn now; inside a step, the true
// one. It reports false if e is dead or has no part of a pose.
func (p *Plugin) DrawnPose(e donburi.Entity) (Pose, bool) {
	return p.readPose(e, (*motion.Body).Drawn)
}

func (p *Plugin) readPose(e donburi.Entity, read func(*motion.Body) motion.Reading) (Pose, bool) {
	pose, _ := p.tracks().PoseOf(e)
	if values, found := pose.Read(read); found {
		return poseCodec.Decode(values), true
	}
	return Pose{}, false
}

// SetPose makes the chosen channels of pose e's true values, and snaps them. It
// lets a back end place an entity without knowing which component holds its
// pose. It leaves out what comes from [ObservePose], and is not counted in [Stats].
func (p *Plugin) SetPose(e donburi.Entity, pose Pose, channels Channels) {
	stored, _ := p.tracks().PoseOf(e)
	values := poseCodec.Encode(pose)
	stored.Set(&values, channels.internal())
}

// State returns a copy of e's easing state, whether that is kept in state
// components or by the plugin. It reports false if no part of e's pose is opted in.
func (p *Plugin) State(e donburi.Entity) (State, bool) {
	pose, _ := p.tracks().PoseOf(e)
	s, eased := pose.States()
	rotation := components.EasingState[float64]{Start: s[1].Start.X, End: s[1].End.X, HasStart: s[1].HasStart, HasEnd: s[1].HasEnd}
	return State{Translation: s[0], Rotation: rotation, Scale: s[2]}, eased
}

// OptedOut returns the channels that e's opt-out markers cover.
func (p *Plugin) OptedOut(e donburi.Entity) Channels {
	pose, _ := p.tracks().PoseOf(e)
	return Channels(pose.OptedOut)
}

// FullTurn returns a whole turn in the unit of the rotation in e's pose: 360 or
// 2π. For an entity with no rotation it follows [Options.RotationUnit].
func (p *Plugin) FullTurn(e donburi.Entity) float64 {
	pose, _ := p.tracks().PoseOf(e)
	return pose.Turn
}

// Alive reports whether e is a live entity of the plugin's world. Unlike
// World.Valid, it does not panic on an id that the world never issued.
func (p *Plugin) Alive(e donburi.Entity) bool { return p.tracks().Alive(e) }
