package snapshots

import (
	"errors"
	"fmt"
	"time"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

// The channels that a snapshot can hold.
const (
	position = iota
	rotation
	scale
	channelCount
)

// poseChannels describes each of them.
var poseChannels = [channelCount]struct {
	name, velocityName string
	kind               buffer.Kind[dmath.Vec2]
	axes               motion.Channels
	first              int // its place in a curves.Pose
}{
	position: {"Position", "Velocity", buffer.Position, motion.TranslationX | motion.TranslationY, 0},
	rotation: {"Rotation", "AngularVelocity", buffer.Position, motion.Rotation, curves.PoseAngle},
	scale:    {"Scale", "", buffer.Scale, motion.ScaleX | motion.ScaleY, curves.PoseScale},
}

// A reading is what a snapshot says of one channel. A rotation uses X alone.
type reading struct {
	value, velocity       dmath.Vec2
	hasValue, hasVelocity bool
}

// A Snapshot is what the server said of one entity at one time. It is a plain,
// comparable value: start with [At], and each With method returns a copy that
// holds one thing more. Values are local, in the entity's own units.
//
// A snapshot that holds nothing is a heartbeat: it tells the stream that the
// server's clock has moved on, and nothing about any entity. To say that entities
// left unmentioned stand still, call [Stream.Unchanged].
type Snapshot struct {
	time     time.Duration
	readings [channelCount]reading
	jump     bool
}

// At returns an empty snapshot at a time on the server's clock, whose epoch may
// be anything. In [Options.Simple] mode the time is ignored, so start from the
// zero Snapshot.
func At(serverTime time.Duration) Snapshot { return Snapshot{time: serverTime} }

// WithPosition adds a position.
func (s Snapshot) WithPosition(v dmath.Vec2) Snapshot { return s.with(position, v) }

// WithRotation adds an angle, in the unit of the entity's rotation: degrees
// unless the plugin was told otherwise.
func (s Snapshot) WithRotation(angle float64) Snapshot { return s.with(rotation, dmath.Vec2{X: angle}) }

// WithScale adds a scale.
func (s Snapshot) WithScale(v dmath.Vec2) Snapshot { return s.with(scale, v) }

// WithVelocity adds the position's change per second, which is otherwise
// estimated. The snapshot must also hold a position.
func (s Snapshot) WithVelocity(v dmath.Vec2) Snapshot { return s.withVelocity(position, v) }

// WithAngularVelocity adds the angle's change per second, which is otherwise
// estimated. With it, more than half a turn between snapshots plays correctly.
// The snapshot must also hold a rotation.
func (s Snapshot) WithAngularVelocity(perSecond float64) Snapshot {
	return s.withVelocity(rotation, dmath.Vec2{X: perSecond})
}

// AsJump marks a respawn or teleport: the channels that the snapshot holds keep
// their old values until its time, and are never drawn in between.
func (s Snapshot) AsJump() Snapshot {
	s.jump = true
	return s
}

// Time returns the time given to [At].
func (s Snapshot) Time() time.Duration { return s.time }

// Position returns the position, and whether there is one.
func (s Snapshot) Position() (dmath.Vec2, bool) {
	return s.readings[position].value, s.readings[position].hasValue
}

// Rotation returns the angle, and whether there is one.
func (s Snapshot) Rotation() (float64, bool) {
	return s.readings[rotation].value.X, s.readings[rotation].hasValue
}

// Scale returns the scale, and whether there is one.
func (s Snapshot) Scale() (dmath.Vec2, bool) {
	return s.readings[scale].value, s.readings[scale].hasValue
}

// Velocity returns the position's change per second, and whether it was given.
func (s Snapshot) Velocity() (dmath.Vec2, bool) {
	return s.readings[position].velocity, s.readings[position].hasVelocity
}

// AngularVelocity returns the angle's change per second, and whether it was given.
func (s Snapshot) AngularVelocity() (float64, bool) {
	return s.readings[rotation].velocity.X, s.readings[rotation].hasVelocity
}

// IsJump reports whether the snapshot was marked by [Snapshot.AsJump].
func (s Snapshot) IsJump() bool { return s.jump }

func (s Snapshot) with(channel int, value dmath.Vec2) Snapshot {
	s.readings[channel].value, s.readings[channel].hasValue = value, true
	return s
}

func (s Snapshot) withVelocity(channel int, velocity dmath.Vec2) Snapshot {
	s.readings[channel].velocity, s.readings[channel].hasVelocity = velocity, true
	return s
}

func (s *Snapshot) empty() bool {
	return !s.readings[position].hasValue && !s.readings[rotation].hasValue && !s.readings[scale].hasValue
}

// pose reads a part that the snapshot lacks as an [inbetween.Pose] does.
func (s *Snapshot) pose() inbetween.Pose {
	pose := inbetween.Pose{Position: s.readings[position].value, Rotation: s.readings[rotation].value.X, Scale: dmath.Vec2{X: 1, Y: 1}}
	if s.readings[scale].hasValue {
		pose.Scale = s.readings[scale].value
	}
	return pose
}

// A sample is one channel of a push.
type sample[V any] struct {
	value, velocity   V
	hasVelocity, jump bool
}

func (s *sample[V]) knot(at time.Duration) buffer.Knot[V] {
	return buffer.Knot[V]{Time: at, Value: s.value, Jump: s.jump, HasVelocity: s.hasVelocity}
}

func (s *Snapshot) sample(channel int) sample[dmath.Vec2] {
	r := &s.readings[channel]
	return sample[dmath.Vec2]{r.value, r.velocity, r.hasVelocity, s.jump}
}

// ErrInvalid is wrapped by the error for a snapshot or a value that cannot be played.
var ErrInvalid = errors.New("snapshots: invalid snapshot")

func (s *Snapshot) validate() error {
	for channel := range s.readings {
		r, c := &s.readings[channel], &poseChannels[channel]
		switch {
		case !finite(r.value):
			return fmt.Errorf("%w: %s must be finite, not NaN or infinite", ErrInvalid, c.name)
		case !finite(r.velocity):
			return fmt.Errorf("%w: %s must be finite, not NaN or infinite", ErrInvalid, c.velocityName)
		case r.hasVelocity && !r.hasValue:
			return fmt.Errorf("%w: %s needs a %s beside it", ErrInvalid, c.velocityName, c.name)
		}
	}
	return nil
}

func finite(v dmath.Vec2) bool {
	return curves.Finite(v.X) && curves.Finite(v.Y)
}

var errValue = fmt.Errorf("%w: a value must be finite, not NaN or infinite, and a quaternion must not be zero", ErrInvalid)

// checked returns a value as a sample of its kind, or the reason that it is none.
func checked[V any](kind *buffer.Kind[V], value V, jump bool) (sample[V], error) {
	value, ok := kind.Check(value)
	if !ok {
		return sample[V]{}, errValue
	}
	return sample[V]{value: value, jump: jump}, nil
}
