package snapshots

import "time"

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
	// Speed is the playhead's, from 0.9 to 1.1, where 1 is real time.
	Speed float64
	// Extrapolated is the total time of the frames in which some entity was
	// drawn beyond its newest snapshot.
	Extrapolated time.Duration

	// Entities is how many entities have snapshots. Unmarked is how many of them
	// are not being written, for lack of components.SnapshotInterpolation.
	Entities, Unmarked int

	// Pushed counts calls of Push, dropped snapshots included.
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
// all, and stay counted.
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
	// Invalid ones were refused with [ErrInvalid].
	Invalid uint64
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
