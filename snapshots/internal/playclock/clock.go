// Package playclock decides which moment of the server's time is on show.
//
// Server timestamps may have any epoch, and the epoch may change. The clock maps
// them onto a timeline of its own, which starts near zero and on which a later
// epoch comes after an earlier one. Times are on that timeline unless a name
// says "server".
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
	// persistence is how long arrivals must stay far too late before they are believed.
	persistence = 500 * time.Millisecond
	// doubt is how far behind the playhead is far too late, while a link is new.
	doubt = 50 * time.Millisecond

	// maxSlew is the largest change of playback speed, as a fraction.
	maxSlew = 0.1
	// calmGain is the change of speed per second of error, once the link is known.
	calmGain = 0.25
	// alarm is the error at which the gain has doubled.
	alarm = 40 * time.Millisecond
	// learning is how long a new link is followed eagerly, with eagerGain at first.
	learning  = 3 * time.Second
	eagerGain = 8.0
	// inertia is the time constant with which the speed changes.
	inertia = 100 * time.Millisecond
	// An error below steady that lasts is drift between the two clocks. It is
	// learnt at driftGain, which damps it critically, up to maxDrift.
	steady    = 10 * time.Millisecond
	driftGain = calmGain * calmGain / 4
	maxDrift  = 0.005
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

// A Clock is told of snapshots with Place and Observe. Once a frame it is given
// Tick and then Steer. It is not safe for concurrent use.
type Clock struct {
	config Config
	link   link

	now, frame time.Duration // local time, and how much of it the last frame took
	epoch      time.Duration // server time less timeline time
	newest     time.Duration
	cadence    time.Duration // the measured time between server ticks
	playhead   time.Duration
	slew       float64       // playback speed less one
	drift      float64       // the part of slew that is wanted even without an error
	age        time.Duration // local time since the link was last unknown

	heard, running bool

	// What came since the last frame.
	news     bool
	frontier time.Duration // newest, as the last frame knew it
	needFrom time.Duration // the earliest time whose playing needed the news

	overdue      int // arrivals in a row that were far too late
	overdueSince time.Duration
}

// New returns a clock that has heard nothing yet.
func New(config Config) *Clock { return &Clock{config: config} }

// Running reports whether there is a playhead: a frame has followed a snapshot.
func (c *Clock) Running() bool { return c.running }

// Confirmed reports whether the epoch rests on more than one timestamp.
func (c *Clock) Confirmed() bool { return c.cadence > 0 }

// Playhead returns the time on show.
func (c *Clock) Playhead() time.Duration { return c.playhead }

// Newest returns the latest time observed.
func (c *Clock) Newest() time.Duration { return c.newest }

// Now returns the sum of the frame times.
func (c *Clock) Now() time.Duration { return c.now }

// Speed returns the playhead's speed, where 1 is real time.
func (c *Clock) Speed() float64 { return 1 + c.slew }

// Jitter returns how much later than the fastest ones recent snapshots came, on average.
func (c *Clock) Jitter() time.Duration { return c.link.jitter }

// Delay returns how far the playhead is behind a snapshot that nothing held up.
func (c *Clock) Delay() time.Duration {
	if c.config.OnArrival {
		return c.config.MinDelay
	}
	return c.now - c.link.floor - c.playhead
}

// Interval returns the configured interval, or the measured one if that is longer.
func (c *Clock) Interval() time.Duration { return max(c.config.Interval, c.cadence) }

// Slack returns the largest disagreement about time that is not a discontinuity.
func (c *Clock) Slack() time.Duration { return max(300*time.Millisecond, 4*c.Interval()) }

// Server converts a time to the server's, stopping at the limits of a Duration.
func (c *Clock) Server(t time.Duration) time.Duration {
	switch sum := c.epoch + t; {
	case t > 0 && sum < c.epoch:
		return math.MaxInt64
	case t < 0 && sum > c.epoch:
		return math.MinInt64
	default:
		return sum
	}
}

// Place puts a server time on the timeline. The first one fixes the epoch.
func (c *Clock) Place(server time.Duration) (time.Duration, Fit) {
	if c.config.OnArrival {
		return c.now, Plausible
	}
	if !c.heard {
		c.Restart(server)
	}
	// If this wraps, the two are centuries apart either way.
	lead := server - c.epoch - c.newest

	var elapsed, behind time.Duration
	if c.link.count > 0 {
		elapsed = max(0, c.now-c.link.floor-c.newest)
		behind = max(0, c.newest-c.playhead)
	}
	switch {
	case lead > elapsed+c.Slack():
		return 0, FarAhead
	case lead < -behind-2*c.Slack():
		return c.newest + max(lead, -longAgo), FarBehind
	}
	return c.newest + lead, Plausible
}

// Restart begins a new epoch at the given server time.
func (c *Clock) Restart(server time.Duration) {
	if c.heard {
		c.newest = max(c.newest, c.playhead) + longAgo
	}
	c.epoch = server - c.newest
	c.frontier, c.needFrom = c.newest, c.newest-c.config.Interval
	c.heard, c.news = true, true
	c.link.count = 0
}

// Observe notes a plausible snapshot at t.
func (c *Clock) Observe(t time.Duration, gap Gap) {
	if c.config.OnArrival {
		c.newest, c.heard = t, true
		return
	}
	from := t - c.awaited(gap)
	if tick := t - c.newest; tick > 0 {
		if !gap.Rested && tick <= 2*c.Slack() { // anything else is silence, which no delay should cover
			from = min(from, c.frontier)
			c.cadence += (min(tick, 2*c.Interval()) - c.cadence) / 8
		} else {
			c.frontier = from
		}
		c.newest = t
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

// Tick lets a frame's time pass, and returns how much of it counts.
func (c *Clock) Tick(frame time.Duration) time.Duration {
	c.frame = min(max(frame, 0), longestFrame)
	c.now += c.frame
	return c.frame
}

// Steer moves the playhead for the frame. It reports a resync: a leap, either
// way, after which nothing should be smoothed against what was on show before.
func (c *Clock) Steer() (resync bool) {
	if !c.heard {
		return false
	}
	wasRunning := c.running
	c.running = true
	if c.config.OnArrival {
		c.playhead = c.now - c.config.MinDelay
		return wasRunning && c.frame > suspension
	}

	newLink := c.news && c.record()
	delay := min(max(c.link.needed, c.config.MinDelay), c.config.MaxDelay)
	target := c.now - c.link.floor - delay
	miss := target - (c.playhead + c.frame)
	if newLink || c.frame > suspension || miss.Abs() > c.Slack() {
		c.playhead, c.slew = target, 0
		return wasRunning
	}
	c.chase(miss)
	return false
}

// record tells the link of the news, and reports whether it had to start afresh.
func (c *Clock) record() (newLink bool) {
	transit, wait := c.now-c.newest, c.now-c.frame-c.needFrom
	c.news, c.frontier = false, c.newest

	limit := c.link.floor + c.link.needed + c.Slack()
	// A server that restarts at once looks like a small rise in latency, and there
	// is no settled playback yet that would be worth seconds of catching up.
	misjudged := c.age < learning && c.playhead-c.newest > doubt
	if transit <= limit && !misjudged {
		c.overdue = 0
	} else if c.overdue++; c.overdue == 1 {
		c.overdueSince = c.now
	}
	switch {
	case c.link.count == 0,
		c.overdue >= 3 && c.now-c.overdueSince >= persistence, // no mere backlog
		transit < c.link.floor-2*c.Slack():                    // time passed that no frame told of
		c.link.start(transit, c.Interval())
		c.age, c.overdue, c.drift = 0, 0, 0
		return true
	case transit > limit: // overdue: every other arrival must count, or the floor could be stranded
	case wait > limit: // the end of an outage, which no delay should cover
		c.link.add(transit, transit)
	default:
		c.link.add(transit, wait)
	}
	return false
}

// chase closes in on the target by playing a little faster or slower.
func (c *Clock) chase(miss time.Duration) {
	c.age = min(c.age+c.frame, learning)
	unknown := 1 - float64(c.age)/float64(learning)
	urgency := float64(miss) / float64(alarm)
	gain := calmGain*(1+urgency*urgency) + eagerGain*unknown*unknown

	if c.age == learning && miss.Abs() < steady {
		c.drift = min(max(c.drift+driftGain*miss.Seconds()*c.frame.Seconds(), -maxDrift), maxDrift)
	}

	wanted := min(max(c.drift+gain*miss.Seconds(), -maxSlew), maxSlew)
	c.slew += (wanted - c.slew) * float64(c.frame) / float64(c.frame+inertia)
	c.playhead += c.frame + time.Duration(c.slew*float64(c.frame))
}
