package snapshots

import (
	"math"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

// The channels of a 2D pose.
const (
	translation2D = motion.TranslationX | motion.TranslationY
	scale2D       = motion.ScaleX | motion.ScaleY
)

// A poseField is three lanes that are pushed and written together.
type poseField struct {
	position, scale *lane[dmath.Vec2]
	rotation        *lane[float64]
	// observed is the track that was bound, or nil for each entity's own pose.
	observed *host.Handle[inbetween.Pose]
}

func (s *Stream) addPose(follows func(donburi.Entity) bool) *poseField {
	p := &poseField{
		position: addLane(s, buffer.Position, traits{channels: translation2D, follows: follows}),
		rotation: addLane(s, buffer.Angle, traits{channels: motion.Rotation, angle: true}),
		scale:    addLane(s, buffer.Scale, traits{channels: scale2D}),
	}
	s.fields = append(s.fields, p)
	return p
}

func (p *poseField) put(a *arrival, s *Snapshot) {
	if s.readings[position].hasValue {
		p.position.put(a, s.vector(position))
	}
	if s.readings[rotation].hasValue {
		p.rotation.put(a, s.angle())
	}
	if s.readings[scale].hasValue {
		p.scale.put(a, s.vector(scale))
	}
}

func (p *poseField) forget(slot int, before time.Duration) {
	for _, l := range [...]anyLane{p.position, p.rotation, p.scale} {
		if e, _ := l.player(slot); e != nil {
			e.forget(before)
		}
	}
}

func (p *poseField) newest(slot int) (s Snapshot, found bool) {
	latest, same := time.Duration(math.MinInt64), func(v dmath.Vec2) dmath.Vec2 { return v }
	newestOf(p.position.entry(slot), &s, position, &latest, same)
	newestOf(p.rotation.entry(slot), &s, rotation, &latest, func(v float64) dmath.Vec2 { return dmath.Vec2{X: v} })
	newestOf(p.scale.entry(slot), &s, scale, &latest, same)
	return s, !s.empty()
}

// newestOf adds an entry's newest knot to a snapshot, and dates it by that unless a later is known.
func newestOf[V any](e *entry[V], s *Snapshot, channel int, latest *time.Duration, vector func(V) dmath.Vec2) {
	if e == nil || e.Len() == 0 {
		return
	}
	k, velocity := e.Newest()
	s.readings[channel] = reading{vector(k.Value), vector(velocity), true, k.HasVelocity}
	if k.Time > *latest {
		*latest, s.time, s.jump = k.Time, e.stamp, e.jump
	}
}

func (p *poseField) play(slot int, f *frame) {
	var unplayable Drops // a snapshot counts once, however many of its channels are
	if e := p.position.entry(slot); e != nil {
		if e.fresh != 0 && p.observed == nil {
			checkStorable(e, &p.position.rules.Kind, f.entity.Has&translation2D, f.entity.Kinds[0], &unplayable)
		}
		p.position.play(e, f)
	}
	if e := p.rotation.entry(slot); e != nil {
		if e.fresh != 0 && p.observed == nil {
			checkStorable(e, &p.rotation.rules.Kind, f.entity.Has&motion.Rotation, f.entity.Kinds[curves.PoseAngle], &unplayable)
		}
		p.rotation.play(e, f)
	}
	if e := p.scale.entry(slot); e != nil {
		if e.fresh != 0 {
			checkStorable(e, &p.scale.rules.Kind, f.entity.Has&scale2D, f.entity.Kinds[curves.PoseScale], &unplayable)
		}
		p.scale.play(e, f)
	}
	f.dropped.NoField += unplayable.NoField
	f.dropped.Invalid += unplayable.Invalid
}

// checkStorable checks an entry's new knots against the entity's field, which Push cannot see.
func checkStorable[V any](e *entry[V], kind *buffer.Kind[V], has motion.Channels, stored motion.Kind, unplayable *Drops) {
	if has == 0 {
		unplayable.NoField = max(unplayable.NoField, uint64(e.fresh))
	} else if stored != motion.Float64 {
		unplayable.Invalid = max(unplayable.Invalid, uint64(e.Reject(func(v V) bool {
			numbers := kind.Vec(v)
			return stored.Fits(numbers.X) && stored.Fits(numbers.Y)
		})))
	}
	e.fresh = 0
}

func (p *poseField) write(slot int, f *frame) {
	var values curves.Pose
	var shown, gliding motion.Channels
	note := func(d *display, channels motion.Channels) {
		shown |= channels
		if d.glide {
			gliding |= channels
			d.glide = false
		}
	}
	position := p.position.entry(slot)
	if position != nil && position.showing {
		values[0], values[1] = position.shown.X, position.shown.Y
		note(&position.display, translation2D)
	}
	if e := p.rotation.entry(slot); e != nil && e.showing {
		values[curves.PoseAngle] = e.shown
		note(&e.display, motion.Rotation)
	}
	if e := p.scale.entry(slot); e != nil && e.showing {
		values[curves.PoseScale], values[curves.PoseScale+1] = e.shown.X, e.shown.Y
		note(&e.display, scale2D)
	}

	switch {
	case shown == 0:
	case p.observed != nil:
		pose := inbetween.Pose{Position: position.shown, Rotation: values[curves.PoseAngle]}
		position.written(p.observed.Place(f.remote.entity, pose, gliding != 0), f)
	default:
		if gliding != 0 {
			f.entity.Place(&values, gliding, true)
		}
		f.entity.Place(&values, shown&^gliding, false)
	}
}
