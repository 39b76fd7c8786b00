package snapshots

import (
	"errors"
	"sync"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// A Stream plays the snapshots of one server, on one clock, so that its entities
// stay in step with each other. A plugin may have several streams; give each
// entity to one of them.
//
// Its methods may be called from any goroutine, and from inside systems and queries.
type Stream struct {
	plugin  *inbetween.Plugin // used by the systems alone, on the game's goroutine
	options Options

	mu       sync.Mutex
	clock    *playclock.Clock
	remotes  []*remote // in a repeatable order, which a map would not give
	byEntity map[donburi.Entity]*remote
	suspects quarantine
	stats    Stats
	playhead time.Duration // in server time, as of the last frame
	playing  bool
	closed   bool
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
	s := &Stream{
		plugin:  p,
		options: options,
		clock: playclock.New(playclock.Config{
			Interval: options.Interval, MinDelay: options.MinDelay, MaxDelay: options.MaxDelay, OnArrival: options.Simple,
		}),
		byEntity: map[donburi.Entity]*remote{},
		stats:    Stats{Speed: 1},
	}
	p.AddSystem(schedules.Before(schedules.Ease), s.playFrame)
	p.AddSystem(schedules.After(schedules.Reset), s.showToStep)
	return s, nil
}

// Playhead returns the server time that is on show, which is also what the next
// fixed step sees. Send it with a shot for lag compensation, and compare it with
// the time of a spawn or despawn. It goes back only in a resync.
//
// It reports false until a frame has followed the first snapshot. In Simple mode
// the time is on the stream's own clock, like that of [Stream.Newest].
func (s *Stream) Playhead() (serverTime time.Duration, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.playhead, s.playing
}

// Newest returns an entity's latest snapshot, played yet or not. Channels that it
// left out are filled in from earlier ones. It reports false if the entity has
// none, or was found dead by a frame.
func (s *Stream) Newest(e donburi.Entity) (Snapshot, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.byEntity[e]; r != nil {
		return r.newest, true
	}
	return Snapshot{}, false
}

// Close stops playback and frees the buffers. Entities stay where they were last
// drawn, and Push returns [ErrClosed]. Closing twice does nothing.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed, s.playing, s.playhead = true, false, 0
	s.clock, s.remotes, s.byEntity, s.suspects = nil, nil, nil, quarantine{}
	s.stats.Entities, s.stats.Unmarked = 0, 0
}
