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
	"github.com/inbetween/inbetween/internal/tracks"
)

// A poseField is three lanes that are pushed and written together.
type poseField struct {
	lanes [channelCount]*lane[dmath.Vec2]
	// observed is the track that was bound, or nil for each entity's own pose.
	observed *host.Handle[inbetween.Pose]
}

// addPose adds the lanes of a pose. The field is nil for each entity's own.
func (s *Stream) addPose(field *tracks.Field, follows func(donburi.Entity) bool) *poseField {
	p := new(poseField)
	for channel, c := range poseChannels {
		t := traits{field: field, channels: c.axes, angle: channel == rotation}
		if channel == position {
			t.follows = follows
		}
		p.lanes[channel] = addLane(s, c.kind, t)
	}
	return p
}

func (p *poseField) put(a *arrival, s *Snapshot) {
	for channel, l := range p.lanes {
		if s.readings[channel].hasValue {
			l.put(a, s.sample(channel))
		}
	}
}

// newest gathers the newest knot of each lane, and dates the snapshot by the latest of them.
func (p *poseField) newest(slot int) (s Snapshot, found bool) {
	latest := time.Duration(math.MinInt64)
	for channel, l := range p.lanes {
		e := l.entry(slot)
		if e == nil || e.Len() == 0 {
			continue
		}
		k, velocity := e.Newest()
		s.readings[channel] = reading{k.Value, velocity, true, k.HasVelocity}
		if k.Time > latest {
			latest = k.Time
			s.time, s.jump = e.stamp, e.jump
		}
	}
	return s, !s.empty()
}

func (p *poseField) show(f frame) (extrapolated bool) { return p.play(&f) }

func (p *poseField) play(f *frame) (extrapolated bool) {
	var dropped unstorable
	var values curves.Pose
	var shown, gliding motion.Channels
	for channel, l := range &p.lanes {
		e := l.entry(f.slot)
		if e == nil {
			continue
		}
		if f.pass != repeat {
			if e.fresh != 0 && p.observed == nil {
				dropped.check(e, channel, &f.entity)
			}
			extrapolated = l.play(e, f) || extrapolated
		}
		if !e.showing || !f.marked() {
			continue
		}
		first := poseChannels[channel].first
		values[first], values[first+1] = e.shown.X, e.shown.Y // an angle's Y falls on the scale, which comes after it
		shown |= l.channels
		if e.glide {
			gliding |= l.channels
			e.glide = false
		}
	}

	if dropped != (unstorable{}) {
		total := &p.lanes[position].stream.stats.Dropped
		total.NoField += dropped.noField
		total.Invalid += dropped.invalid
	}
	switch {
	case shown == 0:
	case p.observed != nil:
		pose := inbetween.Pose{Position: dmath.Vec2{X: values[0], Y: values[1]}, Rotation: values[curves.PoseAngle]}
		p.lanes[position].written(f.slot, p.observed.Place(f.remote.entity, pose, gliding != 0))
	default:
		if gliding != 0 {
			f.entity.Place(&values, gliding, true)
		}
		f.entity.Place(&values, shown&^gliding, false)
	}
	return extrapolated
}

// unstorable counts the snapshots that an entity cannot hold: once each, however many of their channels.
type unstorable struct{ noField, invalid uint64 }

// check compares an entry's new knots with the entity's field, which Push cannot see.
func (u *unstorable) check(e *entry[dmath.Vec2], channel int, entity *tracks.Pose) {
	c := &poseChannels[channel]
	kind := entity.Kinds[c.first]
	if entity.Has&c.axes == 0 {
		u.noField = max(u.noField, uint64(e.fresh))
	} else if kind != motion.Float64 {
		rejected := e.Reject(func(v dmath.Vec2) bool { return kind.Fits(v.X) && kind.Fits(v.Y) })
		u.invalid = max(u.invalid, uint64(rejected))
	}
	e.fresh = 0
}
