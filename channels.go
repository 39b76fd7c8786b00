package inbetween

import "github.com/inbetween/inbetween/internal/tracks"

// Channels is a set of an entity's numbers. Combine them with |.
type Channels uint32

// The channels and their axes. Translation is the channel of positions, named as in Bevy.
const (
	TranslationX = Channels(tracks.TranslationX)
	TranslationY = Channels(tracks.TranslationY)
	TranslationZ = Channels(tracks.TranslationZ)
	Rotation     = Channels(tracks.Rotation) // angles and quaternions
	ScaleX       = Channels(tracks.ScaleX)
	ScaleY       = Channels(tracks.ScaleY)
	ScaleZ       = Channels(tracks.ScaleZ)
	Values       = Channels(tracks.Values) // what TrackValue and TrackBlended track

	Translation = TranslationX | TranslationY | TranslationZ
	Scale       = ScaleX | ScaleY | ScaleZ
	AllChannels = ^Channels(0)
)

func (c Channels) internal() tracks.Channels {
	return tracks.Channels(c & Channels(tracks.AllChannels))
}
