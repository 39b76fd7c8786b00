package playclock

import "time"

// probation is how long timestamps must agree with each other, and none with the
// old clock, before the server's clock is believed to have changed.
const probation = 250 * time.Millisecond

// A Verdict says what the timestamps that did not fit have turned out to be.
type Verdict int

// After any verdict but the first, such timestamps should be placed again.
const (
	Undecided        Verdict = iota
	OnTime                   // they only seemed early, because a frame was long
	RestartedLater           // the server has a new clock, ahead of the old one
	RestartedEarlier         // the old clock will never get any further
)

// A doubt is a run of timestamps that agree with each other but not with the clock.
// One such is a fault; a lasting run is a server that has restarted.
type doubt struct {
	open         bool
	grown        bool          // since the last frame
	first, last  time.Duration // server times
	since, until time.Duration // local times of first and last
}

// Doubt notes a server time that did not fit, and reports whether it begins a new run.
func (c *Clock) Doubt(server time.Duration) (begins bool) {
	d := &c.doubt
	lead := difference(server, d.last)
	begins = !d.open || lead < -2*c.Slack() || lead > c.now-d.until+c.Slack()
	if begins {
		*d = doubt{open: true, first: server, since: c.now}
	}
	if begins || lead > 0 {
		d.last, d.until = server, c.now
	}
	d.grown = true
	return begins
}

// Doubting reports whether a run is open. A verdict closes it, and so does news on the old clock.
func (c *Clock) Doubting() bool { return c.doubt.open }

// judgeDoubt acts on the run, if that has shown what it is.
func (c *Clock) judgeDoubt() Verdict {
	d := c.doubt
	if !d.grown {
		return Undecided
	}
	at, fit := c.Place(d.last)
	if fit == Plausible && at > c.newest {
		c.Observe(at, Gap{})
		return OnTime
	}
	ticking := d.last != d.first && d.until != d.since
	if !ticking || c.Confirmed() && d.until-d.since < probation {
		return Undecided
	}
	c.restart(d.last)
	if fit == FarAhead {
		return RestartedLater
	}
	return RestartedEarlier
}
