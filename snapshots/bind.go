package snapshots

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

// Bind plays a tracked field from the server's values. Call it on the game's goroutine.
//
// Each kind of track keeps its own rule. Positions, angles, scales, quaternions and
// observed poses are curved and extrapolated as a [Snapshot] is. Values, wrapped values
// and blended values move straight from one push to the next, are never extrapolated,
// and so stay between their neighbours. An integer field holds the rounded value. An
// observed body is never written: [inbetween.Track.Drawn] gives the played pose. The
// track's accessor and blend function must not call the stream.
//
// It is an error if the track is nil, is another plugin's, or is bound to the stream already.
func Bind[V any](s *Stream, tracked *inbetween.Track[V]) (*Channel[V], error) {
	return bind(s, "Bind", func() (*Channel[V], error) {
		t := (*host.Handle[V])(tracked)
		if t == nil || t.Plugin() == nil {
			return nil, errors.New("the track is nil; check the error from the Track function")
		}
		if t.Plugin() != s.plugin {
			return nil, errors.New("the track belongs to another plugin than the stream")
		}
		field := &t.Track().Field
		if err := s.checkUnbound(field); err != nil {
			return nil, err
		}
		if blended := t.Blended(); blended != nil {
			return addChannel(s, buffer.Blended(blended.Mix), traits{field: field, channels: motion.Values}, nil, t.Place), nil
		}
		if observed, ok := any(t).(*host.Handle[inbetween.Pose]); ok {
			return any(addObserved(s, observed)).(*Channel[V]), nil
		}
		return bindNumbers(s, t), nil
	})
}

func bindNumbers[V any](s *Stream, t *host.Handle[V]) *Channel[V] {
	shape, encode := t.Track().Shape, t.Codec().Encode
	part := shape.Parts[0]
	means := traits{field: &t.Track().Field, channels: part.Channel}
	if part.Width == 2 {
		means.channels &= poseChannels[position].axes | poseChannels[scale].axes
	}
	if part.Meaning == motion.Angle {
		means.angle, means.turn = true, part.Period
	}
	if part.Channel == motion.Translation {
		means.follows = t.Track().FollowsShiftAll
	}
	kind, place := kinds[part.Meaning], t.Place
	if part.Meaning == motion.Value && part.Period != 0 {
		kind = buffer.Wrapped(part.Period)
		place = func(e donburi.Entity, v V, glide bool) bool {
			if shape.Kind.Round(encode(v)[0]) >= part.Period {
				v = *new(V)
			}
			return t.Place(e, v, glide)
		}
	}

	fits := func(v V) bool {
		for _, number := range encode(v) {
			if !shape.Kind.Fits(number) {
				return false
			}
		}
		return true
	}
	return addChannel(s, kind.(buffer.Kind[V]), means, fits, place)
}

// kinds holds, for each meaning, a buffer.Kind of the type that a Track of it has.
var kinds = map[motion.Meaning]any{
	motion.Position2: buffer.Position, motion.Position3: buffer.Position3D,
	motion.Scale2: buffer.Scale, motion.Scale3: buffer.Scale3D,
	motion.Angle: buffer.Angle, motion.Quaternion: buffer.Quaternion,
	motion.Value: buffer.Value,
}

// Discrete plays a field of any type that is never blended, such as the name of an
// animation or a team. The field takes each pushed value in the first frame whose
// playhead is at or past its time. Call Discrete on the game's goroutine.
//
// The accessor returns the address of the field, as for [inbetween.TrackPosition], and
// must not call the stream. A value is copied as by assignment, so do not change what
// a pushed slice or pointer leads to.
//
// It is an error if an argument is nil, or if the field is bound to the stream already.
func Discrete[T, V any](s *Stream, component *donburi.ComponentType[T], field func(*T) *V) (*Channel[V], error) {
	return bind(s, "Discrete", func() (*Channel[V], error) {
		if component == nil || field == nil {
			return nil, errors.New("the component or the function is nil")
		}
		locate := func(c storage.Pointer) (at, _, _, _, _ storage.Pointer) {
			at = storage.PointerTo(field(storage.As[T](c)))
			return
		}
		memory := &tracks.Field{Component: component, Locate: locate, Size: storage.SizeOf[V]()}
		if err := s.checkUnbound(memory); err != nil {
			return nil, err
		}
		world, set := s.plugin.World(), s.plugin.Tracks()
		return addChannel(s, buffer.Discrete[V](), traits{field: memory}, nil, func(e donburi.Entity, v V, _ bool) (found bool) {
			defer set.SkipNil(&found)
			entry := world.Entry(e)
			if !entry.HasComponent(component) {
				return false
			}
			at := field(component.Get(entry))
			if at != nil {
				*at = v
			}
			return at != nil
		}), nil
	})
}

// bind checks what Bind and Discrete have in common, and then calls add with the stream locked.
func bind[V any](s *Stream, caller string, add func() (*Channel[V], error)) (*Channel[V], error) {
	if s == nil {
		return nil, fmt.Errorf("snapshots: %s: the stream is nil; check the error from New", caller)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	c, err := add()
	if err != nil {
		return nil, fmt.Errorf("snapshots: %s: %w", caller, err)
	}
	return c, nil
}

func (s *Stream) checkUnbound(field *tracks.Field) error {
	for _, l := range s.lanes {
		if s.sameField(field, l.meaning().field) {
			return fmt.Errorf("that field of %s is bound already; keep the channel, and push every entity to it", field.Component.Name())
		}
	}
	return nil
}

// sameField reports whether two fields share memory. Nil stands for each entity's own pose.
func (s *Stream) sameField(a, b *tracks.Field) bool {
	return a == b || a != nil && b != nil && s.plugin.Tracks().Overlap(a, b)
}
