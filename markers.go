package inbetween

import (
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
)

// The everyday markers of package [components], offered here too because many
// games have a package of that name themselves.
var (
	// TransformInterpolation draws an entity between its last two steps.
	TransformInterpolation = components.TransformInterpolation
	// TransformExtrapolation draws an entity between its last step and a prediction of the next.
	TransformExtrapolation = components.TransformExtrapolation
	// TransformHermiteEasing curves an interpolated entity's path to match its velocity.
	TransformHermiteEasing = components.TransformHermiteEasing
	// SnapshotInterpolation lets a stream of network snapshots play an entity.
	SnapshotInterpolation = components.SnapshotInterpolation
	// NoTransformEasing draws an entity at its true values, whatever else asks for easing.
	NoTransformEasing = components.NoTransformEasing
	// NoRotationEasing does so for its rotation alone.
	NoRotationEasing = components.NoRotationEasing
	// NoScaleEasing does so for its scale alone.
	NoScaleEasing = components.NoScaleEasing
	// EaseOver holds how many steps each move is drawn over, for what moves only now and then.
	EaseOver = components.EaseOver
)

// Channels is a set of an entity's numbers. Combine them with |.
type Channels uint32

// The channels and their axes. Translation is the channel of positions, named as in Bevy.
const (
	TranslationX = Channels(motion.TranslationX)
	TranslationY = Channels(motion.TranslationY)
	TranslationZ = Channels(motion.TranslationZ)
	Rotation     = Channels(motion.Rotation) // angles and quaternions
	ScaleX       = Channels(motion.ScaleX)
	ScaleY       = Channels(motion.ScaleY)
	ScaleZ       = Channels(motion.ScaleZ)
	Values       = Channels(motion.Values) // what TrackValue, TrackWrapped and TrackBlended track

	Translation = TranslationX | TranslationY | TranslationZ
	Scale       = ScaleX | ScaleY | ScaleZ
	AllChannels = ^Channels(0)
)

func (c Channels) internal() motion.Channels {
	return motion.Channels(c & Channels(motion.AllChannels))
}
