package snapshots

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// A field is a place in an entity that Bind or Discrete plays lanes into.
type field interface {
	// show works out the lanes' values, and writes them if the entity is marked.
	show(f frame) (extrapolated bool)
}

// A pass is the reason for going over the entities.
type pass uint8

const (
	draw   pass = iota // a frame plays on to the playhead
	peek               // a step looks ahead, and leaves the players where they are
	repeat             // the last values are written again
)

// A frame is what the fields are told while one entity is played.
type frame struct {
	buffer.Now
	pass   pass
	slot   int
	remote *remote
	entity tracks.Pose // where the remote is in the world, and what its markers ask
}

func (f *frame) marked() bool { return f.entity.Played != 0 }

func (s *Stream) newFrame(p pass, playhead time.Duration) frame {
	interval := s.clock.Interval()
	now := buffer.Now{Playhead: playhead, Newest: s.clock.Newest(), Interval: interval, Reach: s.options.reach(interval)}
	return frame{Now: now, pass: p}
}

// visit turns a frame to a slot, and reports whether its entity is alive.
func (s *Stream) visit(f *frame, slot int) (alive bool) {
	f.slot, f.remote = slot, &s.remotes[slot]
	f.entity, alive = s.plugin.Tracks().PoseOf(f.remote.entity)
	return alive
}

// playFrame moves the playhead, runs what it has reached, and writes every entity.
func (s *Stream) playFrame(w donburi.World, t schedules.Time) {
	if t.Preview {
		s.showAgain(w, t)
		return
	}
	elapsed := s.advance(t)
	s.runDue(w)
	s.playAll(elapsed)
}

// advance moves the playhead, and returns how much of the frame's time counts.
func (s *Stream) advance(t schedules.Time) (elapsed time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return 0
	}
	s.steps.open = false // a panic may have cut the step short
	s.steps.ahead = time.Duration((1 - t.Alpha) * float64(s.steps.length))
	tick := s.clock.Advance(t.Real, s.steps.length)
	if tick.Verdict != playclock.Undecided {
		s.endQuarantine(tick.Verdict)
	}
	s.playing = s.clock.Running()
	if s.playing {
		s.playhead = s.clock.Server(s.clock.Playhead())
		s.events.reach(s.playhead)
	}
	if !tick.Resync {
		return tick.Elapsed
	}
	s.stats.Resyncs++
	for slot := range s.remotes {
		for p := range s.players(slot) {
			p.Redraw()
		}
	}
	return 0
}

func (s *Stream) playAll(elapsed time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stats.Scheduled = s.events.waiting()
	if !s.playing {
		return
	}
	clock := s.clock
	f := s.newFrame(draw, clock.Playhead())
	extrapolated := false
	s.stats.Unmarked = 0
	for slot := 0; slot < len(s.remotes); {
		if s.visit(&f, slot) {
			extrapolated = s.play(&f) || extrapolated
			slot++
		} else {
			s.removeSlot(slot)
		}
	}

	s.stats.Delay, s.stats.Jitter, s.stats.Speed = clock.Delay(), clock.Jitter(), clock.Speed()
	s.stats.Rate, s.stats.ClockError = clock.Rate(), clockError(clock.Rate())
	s.stats.Buffered, s.stats.Entities = f.Newest-f.Playhead, len(s.remotes)
	if extrapolated {
		s.stats.Extrapolated += elapsed
	}
}

// play plays one entity, and reports whether it is drawn extrapolated.
func (s *Stream) play(f *frame) (extrapolated bool) {
	r := f.remote
	if !f.marked() || r.owner != streamOwns {
		s.handOver(f)
	}
	for _, other := range s.group.streams {
		if other != s && r.fresh > 0 {
			s.takeFrom(other, f)
		}
	}
	r.fresh = 0
	if r.breaks != nil {
		s.passBreaks(f)
	}
	if !f.marked() {
		s.stats.Unmarked++
	}
	return s.show(f) && f.marked()
}

func (s *Stream) show(f *frame) (extrapolated bool) {
	extrapolated = s.pose.play(f)
	for _, field := range s.fields {
		extrapolated = field.show(*f) || extrapolated // a pointer would move the frame to the heap
	}
	return extrapolated
}

// showAgain undoes what the last step, or the game since, wrote to played fields.
func (s *Stream) showAgain(donburi.World, schedules.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.showAll(frame{pass: repeat})
}

// showAll writes the entities that the last frame wrote.
func (s *Stream) showAll(f frame) {
	playhead := f.Playhead
	for slot := range s.remotes {
		if s.remotes[slot].owner != streamOwns || !s.visit(&f, slot) || !f.marked() {
			continue
		}
		f.Playhead = playhead
		if b := f.remote.breaks; b != nil && f.pass == peek {
			b.place(s.clock)
			if len(b.timelineCuts) > 0 { // the change of parent waits for the picture
				f.Playhead = min(playhead, b.timelineCuts[0]-1)
			}
		}
		s.show(&f)
	}
}
