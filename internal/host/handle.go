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

// A Handle is what inbetween.Track is made of, and converts from it.
type Handle[V any] struct {
	plugin  *Plugin
	track   *tracks.Track
	codec   *Codec[V]
	blended Blended[V]
}

// NewHandle returns the handle of a track of numbers.
func NewHandle[V any](p *Plugin, t *tracks.Track, codec *Codec[V]) *Handle[V] {
	return &Handle[V]{plugin: p, track: t, codec: codec}
}

// NewBlendedHandle returns the handle of a track of blended values.
func NewBlendedHandle[V any](p *Plugin, t *tracks.Track, blended Blended[V]) *Handle[V] {
	return &Handle[V]{plugin: p, track: t, blended: blended}
}

// Plugin returns the plugin that the track belongs to, or nil for the zero Handle.
func (t *Handle[V]) Plugin() *Plugin { return t.plugin }

// Track returns the track itself. Its Shape says what its numbers mean.
func (t *Handle[V]) Track() *tracks.Track { return t.track }

// Codec returns nil for a blended value.
func (t *Handle[V]) Codec() *Codec[V] { return t.codec }

// Blended returns nil for numbers.
func (t *Handle[V]) Blended() Blended[V] { return t.blended }

// Edit calls change with e's body, and reports whether it has one.
func (t *Handle[V]) Edit(e donburi.Entity, change func(*motion.Body)) (found bool) {
	if at, alive := t.plugin.tracks.Find(e); alive {
		t.track.EditKept(at, func(row *tracks.Row) {
			change(&row.Body)
			found = true
		})
	}
	return found
}

// Place writes a stream's value, as [motion.Body.Place] does, and reports whether e has the field.
func (t *Handle[V]) Place(e donburi.Entity, v V, glide bool) bool {
	return t.Edit(e, func(b *motion.Body) {
		if t.blended != nil {
			t.blended.Place(b, v)
			return
		}
		values := t.codec.Encode(v)
		b.Place(&values, b.All, glide)
	})
}
