package snapshots

import (
	"errors"
	"time"

	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// Stats describe a stream. Pushed, Resyncs, Dropped and Extrapolated are totals
// since [New]; the rest are as of the last frame.
type Stats struct {
	// Delay is how far the playhead is behind a snapshot that met no jitter. The
	// link's base latency comes on top, and cannot be known from one side.
	Delay time.Duration
	// Jitter is how much later than the fastest ones recent snapshots were seen,
	// on average. It includes the wait for a frame, and is zero in Simple mode.
	Jitter time.Duration
	// Buffered is the depth of the buffer: the newest snapshot's time less the
	// playhead's. It is negative when the stream has run dry.
	Buffered time.Duration
	// Rate is how fast the server's clock runs, where 1 is real time. The
	// playhead follows any steady rate from 0.25 to 4.
	Rate float64
	// ClockError is nil while Rate is in that range. Otherwise it names the likely
	// cause, such as timestamps in the wrong unit.
	ClockError error
	// Speed is the playhead's, from 0.9 to 1.1, where 1 is Rate.
	Speed float64
	// Extrapolated is the total time of the frames in which some entity was
	// drawn beyond its newest snapshot.
	Extrapolated time.Duration

	// Entities is how many entities have snapshots. Unmarked is how many of them
	// are not being written, for lack of components.SnapshotInterpolation.
	Entities, Unmarked int
	// Scheduled is how many functions wait for the playhead.
	Scheduled int

	// Pushed counts pushes to the stream and its channels, dropped ones included.
	Pushed uint64
	// Resyncs counts leaps of the playhead: after a suspension, a large change
	// of latency, or a restart of the server's clock.
	Resyncs uint64
	// Dropped counts the snapshots that were not played as they came.
	Dropped Drops
}

// Drops count snapshots by the reason they were not played.
//
// Late and Wild ones that turn out to begin a new server clock are played after
// all, and so is a Wild one that is all there is of its entity. They stay counted.
type Drops struct {
	// Duplicate ones repeat a time.
	Duplicate uint64
	// Overtaken ones, in Simple mode only, were replaced by another that arrived
	// before the next frame.
	Overtaken uint64
	// Late ones are older than what the entity has already played.
	Late uint64
	// Wild ones are dated further ahead than the server can have got.
	Wild uint64
	// Invalid ones were refused with [ErrInvalid], or were found by the next frame
	// to be out of the range of the entity's field, as 1e39 is for a float32.
	Invalid uint64
	// NoField ones held something that their entity has no field for, such as a
	// 2D position for an entity that has only a 3D one.
	NoField uint64
	// Dead ones were for an entity that was gone by the next frame.
	Dead uint64
	// Overflow ones were pushed out by newer ones, as happens while no frames
	// run, or were refused with [ErrFull].
	Overflow uint64
}

// Stats returns the stream's statistics. It may be called from any goroutine.
func (s *Stream) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stats
}

var (
	errSlowClock = errors.New("snapshots: the server's clock runs at under a quarter of real time; " +
		"its timestamps are probably in the wrong unit, such as ticks or milliseconds passed as a time.Duration's nanoseconds")
	errFastClock = errors.New("snapshots: the server's clock runs at over four times real time; " +
		"its timestamps are probably in the wrong unit, such as microseconds multiplied by time.Millisecond")
)

func clockError(rate float64) error {
	switch {
	case rate < playclock.SlowestRate:
		return errSlowClock
	case rate > playclock.FastestRate:
		return errFastClock
	}
	return nil
}
