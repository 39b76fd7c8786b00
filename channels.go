package inbetween

import "github.com/inbetween/inbetween/internal/motion"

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
