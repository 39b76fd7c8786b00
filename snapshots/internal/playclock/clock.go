// Package playclock decides which moment of the server's time is on show.
//
// Server timestamps may have any epoch, and the epoch may change. The clock maps
// them onto a timeline of its own, which starts near zero and on which a later
// epoch comes after an earlier one. Times are on that timeline unless a name
// says "server". Local time is scaled by the rate of the server's clock, so that the
// two keep pace, unless a name says "real".
package playclock

import (
	"math"
	"time"
)

const (
	// longestFrame keeps absurd frame times from overflowing the timeline.
	longestFrame = 24 * time.Hour
	// suspension is the frame time beyond which the game counts as having been away.
	suspension = time.Second
	// longAgo is how far back the timeline reaches, and how far apart its epochs lie.
	longAgo = time.Hour
	// horizon keeps absurd timestamps from overflowing it.
	horizon = 10 * 365 * 24 * time.Hour
)

// Config is fixed for a clock's life.
type Config struct {
	Interval           time.Duration // the expected time between an entity's snapshots
	MinDelay, MaxDelay time.Duration
	// OnArrival ignores timestamps: a snapshot's time is that of the last frame,
	// and the playhead is MinDelay behind the present.
	OnArrival bool
}

// Fit says how a timestamp relates to those before it.
type Fit int

// The ways in which a timestamp can fit.
const (
	Plausible Fit = iota
	FarAhead
	FarBehind
)

// A Gap is the time between a snapshot and the same entity's previous one.
type Gap struct {
	Length time.Duration // zero if there is none, or if the snapshot is no news
	Usual  time.Duration // that of the entity's earlier gaps; zero if its motion does not tell
	Rested bool          // it is longer because the entity stood still, not from loss
}

// A Clock is told of snapshots with Place, and then Observe or Doubt. Once a frame it is
// advanced. It is not safe for concurrent use.
type Clock struct {
	config Config
	link   link
	meter  rateMeter
	grid   grid
	doubt  doubt

	real, realFrame time.Duration // the sum of the frame times, and the last of them
	now, frame      time.Duration // the same in local time
	step            time.Duration // how far steps look ahead, in local time
	rate            float64       // local time over real time
	epoch, origin   time.Duration // one moment, in server time and on the timeline
	newest          time.Duration
	cadence         time.Duration // the measured time between server ticks
	even            time.Duration // the playhead, but for the rounding of timestamps
	playhead        time.Duration
	slew            float64       // playback speed less one
	paceProven      time.Duration // the real time from which rate is trusted
	age             time.Duration // real time since the link was last unknown

	heard, running bool

	// What came since the last frame.
	news     bool
	advanced bool          // newest has
	frontier time.Duration // newest, as the last frame knew it
	needFrom time.Duration // the earliest time whose playing needed the news
}

// New returns a clock that has heard nothing yet.
func New(config Config) *Clock {
	meter := rateMeter{samples: make([]sample, 0, maxSamples), rate: 1, error: prior}
	return &Clock{config: config, rate: 1, meter: meter, link: link{arrivals: make([]arrival, 0, history)}}
}

// Running reports whether there is a playhead: a frame has followed a snapshot.
func (c *Clock) Running() bool { return c.running }

// Confirmed reports whether the epoch rests on more than one timestamp.
func (c *Clock) Confirmed() bool { return c.cadence > 0 }

// Playhead returns the time on show.
func (c *Clock) Playhead() time.Duration { return c.playhead }

// PlayheadIn returns where the playhead will be after some real time, at its present speed.
func (c *Clock) PlayheadIn(realTime time.Duration) time.Duration {
	return max(c.playhead, c.grid.stamp(c.even+time.Duration(float64(c.local(realTime))*c.Speed())))
}

// Newest returns the latest time observed.
func (c *Clock) Newest() time.Duration { return c.newest }

// Now returns the local time.
func (c *Clock) Now() time.Duration { return c.now }

// Rate returns the measured rate of the server's clock, where 1 is real time.
func (c *Clock) Rate() float64 { return c.meter.rate }

// Speed returns the playhead's speed, where 1 is the server's.
func (c *Clock) Speed() float64 { return 1 + c.slew }

// Jitter returns how much later than the fastest ones recent snapshots came, on average.
func (c *Clock) Jitter() time.Duration { return c.link.jitter }

// Delay returns how far the playhead is behind a snapshot that nothing held up.
func (c *Clock) Delay() time.Duration {
	if c.config.OnArrival {
		return c.config.MinDelay
	}
	return c.now - c.link.floor - c.even
}

// Interval returns the configured interval, or the measured one if that is longer.
func (c *Clock) Interval() time.Duration { return max(c.config.Interval, c.cadence) }

// Slack returns the largest disagreement about time that is not a discontinuity.
func (c *Clock) Slack() time.Duration {
	const least = 300 * time.Millisecond
	return max(least, c.local(least), 4*c.Interval())
}

func (c *Clock) local(realTime time.Duration) time.Duration {
	return time.Duration(float64(realTime) * c.rate)
}

// Server converts a time to the server's, stopping at the limits of a Duration.
func (c *Clock) Server(t time.Duration) time.Duration { return difference(c.epoch, c.origin-t) }

// Timeline converts a server time, stopping at the horizon.
func (c *Clock) Timeline(server time.Duration) time.Duration {
	return c.origin + min(max(difference(server, c.epoch), -horizon), horizon)
}

// difference returns a - b, stopping at the limits of a Duration.
func difference(a, b time.Duration) time.Duration {
	if b < 0 {
		return min(a, math.MaxInt64+b) - b
	}
	return max(a, math.MinInt64+b) - b
}

// Place puts a server time on the timeline. The first one fixes the epoch. One that
// does not fit is put in the past, where it disturbs nothing.
func (c *Clock) Place(server time.Duration) (time.Duration, Fit) {
	if c.config.OnArrival {
		return c.now, Plausible
	}
	if !c.heard {
		c.restart(server)
	}
	t := c.Timeline(server)
	var elapsed, behind time.Duration
	if len(c.link.arrivals) > 0 {
		elapsed = max(0, c.now-c.link.floor-c.newest)
		behind = max(0, c.newest-c.playhead)
	}
	lead, slack := t-c.newest, c.Slack()
	switch {
	case lead > elapsed+slack:
		return c.newest - longAgo, FarAhead
	case lead < -behind-2*slack:
		return max(t, c.newest-longAgo), FarBehind
	}
	return t, Plausible
}

// restart begins a new epoch at the given server time.
func (c *Clock) restart(server time.Duration) {
	if c.heard {
		c.newest = max(c.newest, c.playhead) + longAgo
	}
	c.epoch, c.origin = server, c.newest
	c.frontier, c.needFrom = c.newest, c.newest-c.config.Interval
	c.heard, c.news = true, true
	c.link.arrivals = c.link.arrivals[:0]
	c.grid, c.doubt = grid{newest: c.newest}, doubt{}
}

// Observe notes a plausible snapshot at t.
func (c *Clock) Observe(t time.Duration, gap Gap) {
	if c.config.OnArrival {
		c.newest, c.heard = t, true
		return
	}
	if t < c.newest {
		c.grid.fill(t)
	}
	from := t - c.awaited(gap)
	if tick := t - c.newest; tick > 0 {
		if !gap.Rested && tick <= 2*c.Slack() { // anything else is silence, which no delay should cover
			from = min(from, c.frontier)
			c.cadence += (min(tick, 2*c.Interval()) - c.cadence) / 8
		} else {
			c.frontier = from
		}
		c.newest, c.advanced = t, true
		c.grid.add(t)
		c.doubt = doubt{} // the clock that it doubted is alive
	} else if gap.Length <= 0 {
		return
	}
	if !c.news || from < c.needFrom {
		c.needFrom = from
	}
	c.news = true
}

// awaited returns how much of an entity's gap the delay should cover.
func (c *Clock) awaited(gap Gap) time.Duration {
	switch {
	case gap.Rested:
		return min(gap.Usual, c.config.Interval)
	case gap.Usual == 0 || 8*gap.Usual > 9*c.Interval() || gap.Length > 2*c.Slack():
		return min(gap.Length, c.config.Interval) // it is mentioned too rarely to wait for
	case !c.news:
		// One entity a frame speaks for the link. If each has packets of its own,
		// the unluckiest of many would always be late.
		return gap.Length
	case 2*gap.Usual > 3*c.cadence:
		return gap.Usual // the first may be one that is sent more often
	}
	return 0
}

// A Frame is what one call of Advance did.
type Frame struct {
	Elapsed time.Duration // how much of the frame's time counts
	Verdict Verdict
	Resync  bool // the playhead leapt, so nothing should be smoothed against what was on show before
}

// Advance lets a frame's time pass, and moves the playhead. If steps look ahead of
// the playhead, step is their length in real time, and the delay leaves room for that.
func (c *Clock) Advance(frameTime, step time.Duration) Frame {
	c.step = c.local(step)
	c.realFrame = min(max(frameTime, 0), longestFrame)
	c.frame = c.local(c.realFrame)
	c.real += c.realFrame
	c.now += c.frame
	verdict := c.judgeDoubt()
	return Frame{Elapsed: c.realFrame, Verdict: verdict, Resync: c.steer()}
}
