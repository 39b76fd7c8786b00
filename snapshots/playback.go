package snapshots

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

// A field is a place in an entity that lanes are played into.
type field interface {
	// play works out what the slot's lanes show in this frame, and counts what cannot be shown.
	play(slot int, f *frame)
	// write puts that into the entity.
	write(slot int, f *frame)
}

// A frame is what the lanes are told while an entity is played.
type frame struct {
	buffer.Now
	remote *remote
	entity tracks.Pose  // where the remote is in the world, and what its markers ask
	cuts   buffer.Times // the remote's, on the clock's timeline

	dropped      *Drops
	extrapolated bool // some entity was
}

// visit turns the frame to a slot, and reports whether its entity is alive.
func (s *Stream) visit(slot int) (alive bool) {
	f := &s.frame
	f.remote = &s.remotes[slot]
	f.entity, alive = s.plugin.Tracks().PoseOf(f.remote.entity)
	return alive
}

func (f *frame) marked() bool { return f.entity.Played != 0 }

// playFrame moves the playhead, runs what it has reached, and writes every entity.
func (s *Stream) playFrame(w donburi.World, t schedules.Time) {
	if t.Preview {
		s.showAgain(w, t)
		return
	}
	elapsed := s.advance(t.Real)
	s.runDue(w)
	s.playAll(elapsed)
}

// advance moves the playhead, and returns how much of the frame's time counts.
func (s *Stream) advance(frameTime time.Duration) (elapsed time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return 0
	}
	elapsed = s.clock.Tick(frameTime)
	s.reviewSuspects()
	if s.clock.Steer() {
		s.stats.Resyncs++
		s.resynced, elapsed = true, 0
	}
	s.playing = s.clock.Running()
	if s.playing {
		s.playhead = s.clock.Server(s.clock.Playhead())
		s.events.reach(s.playhead)
	}
	return elapsed
}

func (s *Stream) playAll(elapsed time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stats.Scheduled = s.events.waiting()
	if !s.playing {
		return
	}
	clock, f := s.clock, &s.frame
	f.Now = buffer.Now{Playhead: clock.Playhead(), Newest: clock.Newest(), Interval: clock.Interval()}
	f.Reach = s.options.reach(f.Interval)
	f.dropped, f.extrapolated = &s.stats.Dropped, false

	s.stats.Unmarked = 0
	for slot := 0; slot < len(s.remotes); {
		if s.visit(slot) {
			s.play(slot, f)
			slot++
		} else {
			s.removeSlot(slot)
		}
	}
	s.resynced = false

	s.stats.Delay, s.stats.Jitter, s.stats.Speed = clock.Delay(), clock.Jitter(), clock.Speed()
	s.stats.Rate, s.stats.ClockError = clock.Rate(), clockError(clock.Rate())
	s.stats.Buffered, s.stats.Entities = f.Newest-f.Playhead, len(s.remotes)
	if f.extrapolated {
		s.stats.Extrapolated += elapsed
	}
}

func (s *Stream) play(slot int, f *frame) {
	r := f.remote
	r.fresh = 0
	if s.resynced {
		s.eachPlayer(slot, func(p player, _ *traits) { p.Redraw() })
	}
	if !f.marked() || r.owner != streamOwns {
		s.handOver(slot, f)
	}
	f.cuts = f.cuts[:0]
	if r.breaks != nil {
		s.passCuts(slot, f)
	}
	for _, field := range s.fields {
		field.play(slot, f)
		if f.marked() {
			field.write(slot, &s.frame)
		}
	}
	if !f.marked() {
		s.stats.Unmarked++
	}
}

// showAgain undoes what the last step, or the game since, wrote to played fields.
func (s *Stream) showAgain(donburi.World, schedules.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for slot := range s.remotes {
		if s.remotes[slot].owner == streamOwns && s.visit(slot) && s.frame.marked() {
			for _, field := range s.fields {
				field.write(slot, &s.frame)
			}
		}
	}
}
