package snapshots

import (
	"errors"
	"sync"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// A Stream plays what one server sends, on one clock, so that its entities, their
// fields and its events stay in step with each other. A plugin may have several
// streams. An entity may move between them: each of its fields is played by the one
// that it was last pushed to, and a pose glides across as a correction does.
//
// The plugin's Shift and ShiftAll also move the positions that are buffered for what it plays.
//
// Its methods may be called from any goroutine, and from inside systems and queries.
type Stream struct {
	options Options
	pose    *poseField // what a Snapshot is played into

	mu     sync.Mutex
	closed bool
	stats  Stats
	session
}

// A session is all that a stream lets go of when it is closed.
type session struct {
	plugin *host.Plugin // used on the game's goroutine alone
	group  *group
	leave  []func() // these take the stream out of the plugin

	clock     *playclock.Clock
	suspects  quarantine
	unchanged buffer.Times
	events    events
	playhead  time.Duration // in server time, as of the last frame
	playing   bool
	steps     stepClock

	remotes  []remote // in a repeatable order, which a map would not give
	slots    map[donburi.Entity]int
	lastSlot int     // of the last push
	fields   []field // those of Bind and Discrete
	lanes    []anyLane
}

// New adds a stream to a plugin. Call it on the game's goroutine. From then on,
// each of the plugin's frames plays the stream by [schedules.Time.Real], so a
// loop driven by hand must call BeginFrame.
func New(p *inbetween.Plugin, options Options) (*Stream, error) {
	if p == nil || p.World() == nil {
		return nil, errors.New("snapshots: New needs a plugin that is not nil or closed")
	}
	if err := options.validate(); err != nil {
		return nil, err
	}
	options = options.withDefaults()
	s := &Stream{options: options, stats: Stats{Rate: 1, Speed: 1}}
	s.plugin, s.slots = (*host.Plugin)(p), map[donburi.Entity]int{}
	s.group = joinGroup(s.plugin, s)
	s.clock = playclock.New(playclock.Config{
		Interval: options.Interval, MinDelay: options.MinDelay, MaxDelay: options.MaxDelay, OnArrival: options.Simple,
	})
	s.pose = s.addPose(nil, func(e donburi.Entity) bool {
		pose, _ := s.plugin.Tracks().PoseOf(e)
		return pose.FollowsShiftAll()
	})
	s.leave = []func(){
		s.plugin.AddSystem(schedules.Before(schedules.Ease), s.playFrame),
		s.plugin.AddSystem(schedules.After(schedules.Reset), s.beginStep),
		s.plugin.AddSystem(schedules.After(schedules.UpdateEnd), s.endStep),
		s.plugin.Listen(host.Listener{Shifted: s.shift, ShiftedAll: s.shiftAll, Closed: s.Close}),
	}
	return s, nil
}

// Playhead returns the server time that is on show, which is also what the next
// fixed step sees. Send it with a shot, for the server to look up in its [History].
// It goes back only in a resync.
//
// With [Options.AlignSteps], from the start of a step to its end it is instead the time
// that the step sees, which is a little ahead of the picture. So read it for a shot
// in the step that aims the shot.
//
// It reports false until a frame has followed the first snapshot. In Simple mode
// the time is on the stream's own clock, like that of [Stream.Newest].
func (s *Stream) Playhead() (serverTime time.Duration, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.steps.open {
		return s.steps.serverTime, true
	}
	return s.playhead, s.playing
}

// Newest returns an entity's latest snapshot, played yet or not. Channels that it
// left out are filled in from earlier ones. It reports false if the entity has
// none, or was found dead by a frame.
func (s *Stream) Newest(e donburi.Entity) (Snapshot, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slot, known := s.slots[e]; known {
		return s.pose.newest(slot)
	}
	return Snapshot{}, false
}

// Close stops playback, frees the buffers and takes the stream out of its plugin.
// Entities stay where they were last drawn, scheduled functions never run, and a
// push returns [ErrClosed]. Closing the plugin closes its streams. Closing twice
// does nothing.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, leave := range s.leave {
		leave()
	}
	for _, l := range s.lanes {
		l.free()
	}
	s.closed, s.session = true, session{}
	s.stats.Entities, s.stats.Unmarked, s.stats.Scheduled = 0, 0, 0
}
