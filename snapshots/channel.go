package snapshots

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

var errRange = fmt.Errorf("%w: the value is out of the range of its field's type", ErrInvalid)

// A Channel plays one more field of the entities of a [Stream], on its playhead.
// Make one with [Bind] or [Discrete]; the zero value is not usable. Like a pose, the
// field is written in every frame and step, for entities that have
// components.SnapshotInterpolation. Its methods may be called from any goroutine.
type Channel[V any] struct {
	stream *Stream
	push   func(e donburi.Entity, serverTime time.Duration, value V, jump bool) error
	newest func(slot int) (V, time.Duration, bool) // the stream is locked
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
	if slot, known := c.stream.slots[e]; known {
		return c.newest(slot)
	}
	return value, 0, false
}

// A boundField is one lane, and the ways to check and to write its values.
type boundField[V any] struct {
	*lane[V]
	fits  func(V) bool                                 // nil if every value does
	place func(e donburi.Entity, v V, glide bool) bool // it reports whether the entity has the field
}

func (b *boundField[V]) push(e donburi.Entity, serverTime time.Duration, value V, jump bool) error {
	v, invalid := checked(&b.rules.Kind, value, jump)
	if invalid == nil && b.fits != nil && !b.fits(v.value) {
		invalid = errRange
	}
	s := b.stream
	s.mu.Lock()
	defer s.mu.Unlock()
	a := arrival{entity: e, stamp: serverTime}
	if err := s.admit(&a, false, invalid); err != nil {
		return err
	}
	b.put(&a, v)
	s.account(&a)
	return nil
}

func (b *boundField[V]) newest(slot int) (value V, serverTime time.Duration, ok bool) {
	e := b.entry(slot)
	if e == nil || e.Len() == 0 {
		return value, 0, false
	}
	k, _ := e.Newest()
	return k.Value, e.stamp, true
}

func (b *boundField[V]) show(f frame) (extrapolated bool) {
	e := b.entry(f.slot)
	if e == nil {
		return false
	}
	extrapolated = f.pass != repeat && b.play(e, &f)
	if e.showing && f.marked() {
		b.written(f.slot, b.place(f.remote.entity, e.shown, e.glide))
	}
	return extrapolated
}

// addChannel adds a lane to a stream that is locked.
func addChannel[V any](s *Stream, kind buffer.Kind[V], t traits, fits func(V) bool, place func(donburi.Entity, V, bool) bool) *Channel[V] {
	b := &boundField[V]{lane: addLane(s, kind, t), fits: fits, place: place}
	s.fields = append(s.fields, b)
	return &Channel[V]{stream: s, push: b.push, newest: b.newest}
}

// addObserved is addChannel for an observed pose, which is played as a [Snapshot] is.
func addObserved(s *Stream, t *host.Handle[inbetween.Pose]) *Channel[inbetween.Pose] {
	p := s.addPose(&t.Track().Field, t.Track().FollowsShiftAll)
	p.observed, p.lanes[rotation].turn = t, t.Track().Shape.Parts[1].Period
	s.fields = append(s.fields, p)
	push := func(e donburi.Entity, serverTime time.Duration, pose inbetween.Pose, jump bool) error {
		snapshot := At(serverTime).WithPosition(pose.Position).WithRotation(pose.Rotation)
		snapshot.jump = jump
		return s.push(p, e, &snapshot)
	}
	newest := func(slot int) (pose inbetween.Pose, _ time.Duration, _ bool) {
		snapshot, found := p.newest(slot)
		if found {
			pose = snapshot.pose()
		}
		return pose, snapshot.time, found
	}
	return &Channel[inbetween.Pose]{stream: s, push: push, newest: newest}
}
