package snapshots

import (
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots/internal/track"
)

// grace is how long an entity waits at the end of its extrapolation before it is
// taken to have stopped at its newest snapshot.
const grace = 300 * time.Millisecond

// axes names the plugin's numbers that each track's X and Y are played into.
var axes = [channelCount]struct{ x, y inbetween.Channels }{
	position: {inbetween.TranslationX, inbetween.TranslationY},
	rotation: {x: inbetween.Rotation},
	scale:    {inbetween.ScaleX, inbetween.ScaleY},
}

// A frame is what all entities of one frame share.
type frame struct {
	playhead, newest time.Duration
	resync           bool
	rules            [channelCount]track.Rules
	extrapolated     bool // some entity was
}

// playFrame moves the playhead and writes every entity's pose.
func (s *Stream) playFrame(w donburi.World, t schedules.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	elapsed := s.clock.Tick(t.Real)
	s.reviewSuspects()
	f := frame{resync: s.clock.Steer()}
	if !s.clock.Running() {
		return
	}
	f.playhead, f.newest, f.rules = s.clock.Playhead(), s.clock.Newest(), s.rules()
	s.playhead, s.playing = s.clock.Server(f.playhead), true

	s.stats.Unmarked = 0
	var kind kind
	for i := 0; i < len(s.remotes); {
		r := s.remotes[i]
		if !kind.of(r.entity, s.plugin, w) {
			s.bury(i)
			continue
		}
		r.sinceFrame = 0
		f.rules[rotation].Turn = kind.turn
		extrapolated := r.play(&f, kind.stepped)
		if kind.marked {
			s.plugin.SetPose(r.entity, r.pose, r.playing)
			f.extrapolated = f.extrapolated || extrapolated
		} else {
			s.stats.Unmarked++
		}
		i++
	}
	s.noteFrame(&f, elapsed)
}

// showToStep undoes what the last step, or the game since, wrote to played numbers.
func (s *Stream) showToStep(w donburi.World, _ schedules.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var kind kind
	for _, r := range s.remotes {
		if r.playing != 0 && kind.of(r.entity, s.plugin, w) && kind.marked {
			s.plugin.SetPose(r.entity, r.pose, r.playing)
		}
	}
}

// play works out an entity's pose, and reports whether it is extrapolated.
func (r *remote) play(f *frame, stepped inbetween.Channels) (extrapolated bool) {
	var values [channelCount]dmath.Vec2
	for channel, t := range r.tracks {
		if t == nil {
			continue
		}
		if f.resync {
			t.Resync()
		}
		// An entity's first snapshot is shown at once, for want of anything better.
		if !t.Played() && t.Start() > max(f.playhead, r.firstAt) {
			continue
		}
		sample := t.Play(f.playhead, f.newest, &f.rules[channel])
		axis := axes[channel]
		if stepped&axis.x != 0 {
			sample.Value.X = sample.Stepped.X
		}
		if stepped&axis.y != 0 {
			sample.Value.Y = sample.Stepped.Y
		}
		values[channel] = sample.Value
		r.playing |= axis.x | axis.y
		extrapolated = extrapolated || sample.Extrapolated && (axis.x|axis.y)&^stepped != 0
	}
	r.pose = inbetween.Pose{Position: values[position], Rotation: values[rotation].X, Scale: values[scale]}
	return extrapolated
}

func (s *Stream) rules() [channelCount]track.Rules {
	interval := s.clock.Interval()
	reach := s.options.reach(interval)
	common := track.Rules{
		Linear:   s.options.Linear,
		Stamped:  s.options.Simple,
		Interval: interval,
		Reach:    reach,
		Patience: max(reach, 4*interval, 200*time.Millisecond) + grace,
	}
	rules := [channelCount]track.Rules{common, common, common}
	rules[position].JumpDistance = s.options.SnapDistance
	rules[scale].KeepSign = true
	return rules
}

// bury frees the i-th remote, and puts the last in its place.
func (s *Stream) bury(i int) {
	s.stats.Dropped.Dead += s.remotes[i].sinceFrame
	delete(s.byEntity, s.remotes[i].entity)
	last := len(s.remotes) - 1
	s.remotes[i], s.remotes[last] = s.remotes[last], nil
	s.remotes = s.remotes[:last]
}

func (s *Stream) noteFrame(f *frame, elapsed time.Duration) {
	s.stats.Delay, s.stats.Jitter, s.stats.Speed = s.clock.Delay(), s.clock.Jitter(), s.clock.Speed()
	s.stats.Buffered, s.stats.Entities = f.newest-f.playhead, len(s.remotes)
	if f.resync {
		s.stats.Resyncs++
	} else if f.extrapolated {
		s.stats.Extrapolated += elapsed
	}
}
