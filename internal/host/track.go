package host

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// A Codec converts between a V and a track's numbers. It is pure.
type Codec[V any] struct {
	Encode func(V) motion.Reading
	Decode func(motion.Reading) V
}

// Blended is what a track of values that only the game can blend has in place of a codec.
type Blended[V any] interface {
	Mix(start, end V, alpha float64) V
	Values(b *motion.Body) (truth, start, end V)
	StartFrom(b *motion.Body, start V)
	Place(b *motion.Body, v V)
}

// A Track is what inbetween.Track is made of, and converts from it.
type Track[V any] struct {
	plugin  *Plugin
	track   *tracks.Track
	codec   *Codec[V]
	blended Blended[V]
}

// NewTrack returns the handle of a track of numbers.
func NewTrack[V any](p *Plugin, t *tracks.Track, codec *Codec[V]) *Track[V] {
	return &Track[V]{plugin: p, track: t, codec: codec}
}

// NewBlendedTrack returns the handle of a track of blended values.
func NewBlendedTrack[V any](p *Plugin, t *tracks.Track, blended Blended[V]) *Track[V] {
	return &Track[V]{plugin: p, track: t, blended: blended}
}

// Plugin returns the plugin that the track belongs to, or nil for the zero Track.
func (t *Track[V]) Plugin() *Plugin { return t.plugin }

// Track returns the track itself. Its Shape says what its numbers mean.
func (t *Track[V]) Track() *tracks.Track { return t.track }

// Codec returns nil for a blended value.
func (t *Track[V]) Codec() *Codec[V] { return t.codec }

// Blended returns nil for numbers.
func (t *Track[V]) Blended() Blended[V] { return t.blended }

// Edit calls change with e's body, and reports whether it has one.
func (t *Track[V]) Edit(e donburi.Entity, change func(*motion.Body)) (found bool) {
	if at, alive := t.plugin.tracks.Find(e); alive {
		t.track.EditKept(at, func(b *tracks.Body) {
			change(&b.Body)
			found = true
		})
	}
	return found
}

// Place writes a stream's value, as [motion.Body.Place] does, and reports whether e has the field.
func (t *Track[V]) Place(e donburi.Entity, v V, glide bool) bool {
	return t.Edit(e, func(b *motion.Body) {
		if t.blended != nil {
			t.blended.Place(b, v)
			return
		}
		values := t.codec.Encode(v)
		b.Place(&values, b.All, glide)
	})
}
