package snapshots

import (
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

var errRange = fmt.Errorf("%w: the value is out of the range of its field's type", ErrInvalid)

// A Channel plays one more field of the entities of a [Stream], on its playhead.
// Make one with [Bind] or [Discrete]; the zero value is not usable. Like a pose, the
// field is written in every frame and step, for entities that have
// components.SnapshotInterpolation. Its methods may be called from any goroutine.
type Channel[V any] struct {
	stream *Stream
	kind   buffer.Kind[V]
	fits   func(V) bool // nil if every value does

	lane *lane[V]
	pose *poseField // in place of lane, if V is an observed pose
}

// Push hands over an entity's value at a server time. It is [Stream.Push] for this
// field, with the same errors and counts. A value that is NaN, infinite or out of the
// range of the field's type is [ErrInvalid].
func (c *Channel[V]) Push(e donburi.Entity, serverTime time.Duration, value V) error {
	return c.push(e, serverTime, value, false)
}

// PushJump is Push for a value that has no path from the one before, as in a respawn.
// The field keeps its old value until that time, and is never drawn in between.
func (c *Channel[V]) PushJump(e donburi.Entity, serverTime time.Duration, value V) error {
	return c.push(e, serverTime, value, true)
}

// Newest returns an entity's latest value and its time, played yet or not. It
// reports false if the entity has none, or was found dead by a frame.
func (c *Channel[V]) Newest(e donburi.Entity) (value V, serverTime time.Duration, ok bool) {
	c.stream.mu.Lock()
	defer c.stream.mu.Unlock()
	slot, known := c.stream.slots[e]
	if !known {
		return value, 0, false
	}
	if pose, observed := any(&value).(*inbetween.Pose); observed && c.pose != nil {
		s, found := c.pose.newest(slot)
		if found {
			*pose = s.pose()
		}
		return value, s.time, found
	}
	entry := c.lane.entry(slot)
	if entry == nil || entry.Len() == 0 {
		return value, 0, false
	}
	k, _ := entry.Newest()
	return k.Value, entry.stamp, true
}

func (c *Channel[V]) push(e donburi.Entity, serverTime time.Duration, value V, jump bool) error {
	s := c.stream
	if pose, observed := any(&value).(*inbetween.Pose); observed && c.pose != nil {
		snapshot := At(serverTime).WithPosition(pose.Position).WithRotation(pose.Rotation)
		snapshot.jump = jump
		return s.push(c.pose, e, &snapshot)
	}
	v, invalid := checked(&c.kind, value, jump)
	if invalid == nil && c.fits != nil && !c.fits(v.value) {
		invalid = errRange
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	a := arrival{entity: e, stamp: serverTime}
	if err := s.admit(&a, false, invalid); err != nil {
		return err
	}
	c.lane.put(&a, v)
	s.account(&a)
	return nil
}

// A boundField is one lane, and the way to write it.
type boundField[V any] struct {
	*lane[V]
	// place reports whether the entity has the field.
	place func(e donburi.Entity, v V, glide bool) bool
}

func (b *boundField[V]) play(slot int, f *frame) {
	if e := b.entry(slot); e != nil {
		b.lane.play(e, f)
	}
}

func (b *boundField[V]) write(slot int, f *frame) {
	if e := b.entry(slot); e != nil && e.showing {
		e.written(b.place(f.remote.entity, e.shown, e.glide), f)
	}
}

// addChannel adds a lane to a stream that is locked.
func addChannel[V any](s *Stream, kind buffer.Kind[V], t traits, place func(donburi.Entity, V, bool) bool) *Channel[V] {
	t.bound = true
	l := addLane(s, kind, t)
	s.fields = append(s.fields, &boundField[V]{l, place})
	return &Channel[V]{stream: s, kind: kind, lane: l}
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

// markBound notes that a field is played, unless it is already.
func (s *Stream) markBound(c *tracks.Field) error {
	if slices.ContainsFunc(s.boundMemory, func(other *tracks.Field) bool { return c == other || s.plugin.Tracks().Overlap(c, other) }) {
		return fmt.Errorf("that field of %s is bound already; keep the channel, and push every entity to it", c.Component.Name())
	}
	s.boundMemory = append(s.boundMemory, c)
	return nil
}
