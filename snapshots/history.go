package snapshots

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

const (
	defaultKeep, longestKeep = 10 * time.Second, 24 * time.Hour
	// maxRecords is how many values a history keeps of one field of one entity, and how many calls of Unchanged.
	maxRecords = 1 << 20
)

// ErrNotKept is returned for a time of which a [History] has no record: too old,
// still to come, or outside the life of the entity.
var ErrNotKept = errors.New("snapshots: the history has no record of that entity at that time")

var errSpan = fmt.Errorf("%w: its time is over a century from the history's first", ErrInvalid)

// HistoryOptions configure a [History]. The zero value matches a stream and a plugin with default options.
type HistoryOptions struct {
	// Keep is how far back from the newest record the history reaches. The default
	// is 10 s, and the most is 24 hours.
	Keep time.Duration
	// Playback is the options of the client's stream, so that the curve is the
	// client's. Simple is an error, since it has no timestamps.
	Playback Options
	// RotationUnit is the unit of the rotations in snapshots.
	RotationUnit inbetween.AngleUnit
	// LiteralRotation is for entities that have components.LiteralRotation on the
	// client: angles do not take the shorter arc.
	LiteralRotation bool
}

// A History remembers what a server sent, and tells where an entity was at any
// time, on the curve that a [Stream] draws. A server judges a shot by it, at the
// playhead that came with the shot. A client plays a kill-cam or a replay from it,
// and since reading changes nothing, that may seek, pause or run slowly.
//
// It needs no plugin and no world: K is whatever names an entity. For fields other
// than the pose, see [KeepValue] and its kin. It may be used from any goroutine.
//
// A time more than Keep ahead of the rest is held in doubt. It is dropped if the old
// clock goes on, and believed once 16 such times have come in a row. When the server's
// clock restarts, make a new history. Shift and ShiftAll do not move one.
type History[K comparable] struct {
	options HistoryOptions

	mu        sync.Mutex
	lifetimes map[K]*lifetime
	unchanged buffer.TimeArchive
	all       []anySeries[K]
	pose      [channelCount]*Series[K, dmath.Vec2]

	window
	horizonAtSweep time.Duration
}

// A lifetime is what a history knows of an entity, apart from its values.
type lifetime struct {
	newest time.Duration
	cuts   buffer.TimeArchive // it was gone from each of these until its next record
	jumps  buffer.TimeArchive
}

// anySeries is what a history does to all its series, whatever their types.
type anySeries[K comparable] interface {
	trim(key K, life *lifetime, gone bool)
	dropAfter(key K, t time.Duration) (newest time.Duration)
}

// NewHistory returns an empty history, or an error that names the option at fault.
func NewHistory[K comparable](options HistoryOptions) (*History[K], error) {
	if err := options.Playback.validate(); err != nil {
		return nil, err
	}
	switch {
	case options.Keep < 0 || options.Keep > longestKeep:
		return nil, fmt.Errorf("snapshots: HistoryOptions.Keep is %v; it must be from 0 to %v", options.Keep, longestKeep)
	case options.Playback.Simple:
		return nil, errors.New("snapshots: HistoryOptions.Playback must not be Simple; a history needs timestamps")
	}
	options.Keep, options.Playback = cmp.Or(options.Keep, defaultKeep), options.Playback.withDefaults()
	h := &History[K]{options: options, lifetimes: map[K]*lifetime{}, horizonAtSweep: -maxSpan}
	h.window = window{keep: options.Keep, horizon: -maxSpan}
	var errs [channelCount]error
	h.pose[position], errs[position] = KeepPosition(h)
	h.pose[rotation], errs[rotation] = keepAngle(h, poseChannels[rotation].kind, options.RotationUnit)
	h.pose[scale], errs[scale] = keep(h, buffer.Rules[dmath.Vec2]{Kind: buffer.Scale}, false)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return h, nil
}

// Record keeps a snapshot of an entity. Records may come in any order, and one that
// repeats a time is ignored, as a stream ignores it. The errors are [ErrInvalid] and
// [ErrFull], and leave the history as it was.
//
// Oldest first and newest first are equally quick. A record in the middle takes time
// in proportion to its distance from the nearer end, so sort a long, shuffled log first.
func (h *History[K]) Record(key K, snapshot Snapshot) error {
	if err := snapshot.validate(); err != nil || snapshot.empty() {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	full := slices.ContainsFunc(h.pose[:], func(s *Series[K, dmath.Vec2]) bool { return s.full(key) })
	at, err := h.admit(key, snapshot.time, full)
	if err != nil {
		return err
	}
	for channel, series := range h.pose {
		if snapshot.readings[channel].hasValue {
			series.add(key, at, snapshot.sample(channel))
		}
	}
	return nil
}

// At returns an entity's pose at a server time. It is what a stream drew at that
// playhead, if the last five snapshots reached the stream in time and it had not been
// extrapolating in the 50 ms before. Different processors agree to rounding. A part that had
// no record by then reads as zero, or for Scale as one.
//
// It never extrapolates. The error is [ErrNotKept] for a time outside [History.Span],
// before the entity's first record, or after its last unless Unchanged covers it.
func (h *History[K]) At(key K, serverTime time.Duration) (inbetween.Pose, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var s Snapshot
	for channel, series := range h.pose {
		r := &s.readings[channel]
		r.value, r.hasValue = series.at(key, serverTime)
	}
	if s.empty() {
		return inbetween.Pose{}, ErrNotKept
	}
	return s.pose(), nil
}

// Unchanged is [Stream.Unchanged] for a history: whatever was not recorded for this
// time has not changed. Once it is in use an entity lasts until [History.Remove].
// The errors are [ErrInvalid] and [ErrFull].
func (h *History[K]) Unchanged(serverTime time.Duration) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	at, err := h.place(serverTime)
	if err != nil {
		return err
	}
	h.pass(at)
	if len(h.unchanged.Times) >= maxRecords {
		return ErrFull
	}
	h.unchanged.Add(at)
	return nil
}

// Jump is [Stream.Jump] for a history. If the entity's next record is a whole interval
// or more after the jump, the jump is at that record. The errors are [ErrInvalid] and [ErrFull].
func (h *History[K]) Jump(key K, serverTime time.Duration) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	at, err := h.place(serverTime)
	if err != nil {
		return err
	}
	life := h.lifetime(key)
	if life == nil {
		return ErrFull
	}
	life.jumps.Times = halved(life.jumps.Times, maxRecords)
	life.jumps.Add(at)
	return nil
}

// Remove says that an entity is gone after a server time. Its past stays until that
// is too old, and a later record of the same key begins a new life, with no path from the old.
func (h *History[K]) Remove(key K, serverTime time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	at, ok := h.since(serverTime)
	if life := h.lifetimes[key]; ok && life != nil {
		life.cuts.Times = halved(life.cuts.Times, maxRecords)
		life.cuts.Add(at + 1)
	}
}

// Span returns the earliest and the latest server time that are kept. It reports
// false until something is recorded.
func (h *History[K]) Span() (from, to time.Duration, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.epoch + max(h.oldest, h.horizon), h.epoch + h.newest, h.support > 0
}

// place is since for a time that may be the first.
func (h *History[K]) place(serverTime time.Duration) (time.Duration, error) {
	at, ok := h.since(serverTime)
	firstWasWild := !ok && !h.settled() && serverTime.Abs() < h.epoch.Abs()
	if !h.hasEpoch || firstWasWild {
		h.dropAfter(-maxSpan)
		clear(h.lifetimes)
		h.window = window{keep: h.keep, horizon: -maxSpan, hasEpoch: true, epoch: serverTime}
		return 0, nil
	}
	if !ok {
		return 0, errSpan
	}
	return at, nil
}

// admit notes a record of an entity and returns its time, or else the reason to refuse it.
func (h *History[K]) admit(key K, serverTime time.Duration, full bool) (time.Duration, error) {
	at, err := h.place(serverTime)
	if err != nil {
		return 0, err
	}
	h.pass(at) // also for a record that is refused, so that room is made
	life := h.lifetime(key)
	if full || life == nil {
		return 0, ErrFull
	}
	life.newest = max(life.newest, at)
	return at, nil
}

// lifetime returns a key's lifetime, which it makes if need be, or nil if there is no room.
func (h *History[K]) lifetime(key K) *lifetime {
	life := h.lifetimes[key]
	if life == nil && len(h.lifetimes) < maxEntities {
		life = &lifetime{newest: -maxSpan}
		h.lifetimes[key] = life
	}
	return life
}

// pass lets time pass, and frees what has expired or proved wild.
func (h *History[K]) pass(at time.Duration) {
	if h.advance(at) {
		h.dropAfter(at + h.keep)
	}
	if h.settled() && h.horizon-h.horizonAtSweep > h.keep/4 {
		h.sweep()
	}
}

// dropAfter takes back the records, and the calls of Unchanged, that are later than a time.
func (h *History[K]) dropAfter(t time.Duration) {
	h.unchanged.Times = slices.DeleteFunc(h.unchanged.Times, func(at time.Duration) bool { return at > t })
	for key, life := range h.lifetimes {
		life.newest = -maxSpan
		for _, series := range h.all {
			life.newest = max(life.newest, series.dropAfter(key, t))
		}
	}
}

// sweep frees what lies behind the horizon.
func (h *History[K]) sweep() {
	h.horizonAtSweep = h.horizon
	for key, life := range h.lifetimes {
		removed := life.cuts.Between(life.newest, h.horizon+1) != life.newest
		gone := removed || life.newest < h.horizon && !h.unchanged.Reaches(h.horizon)
		for _, series := range h.all {
			series.trim(key, life, gone)
		}
		life.cuts.Times = slices.DeleteFunc(life.cuts.Times, func(cut time.Duration) bool { return cut <= h.horizon })
		life.jumps.Trim(h.horizon)
		if gone {
			delete(h.lifetimes, key)
		}
	}
	h.unchanged.Trim(h.horizon - longestOption) // the knots behind the horizon still shape the curve
}
