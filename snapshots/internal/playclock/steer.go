package playclock

import (
	"math"
	"time"
)

const (
	// A rise in latency is believed once it has lasted for notice. One of up to
	// longestCatchUp is made up for by playing slower, in under two seconds. A
	// longer one must last for persistence, and is a resync.
	notice, persistence = 200 * time.Millisecond, 500 * time.Millisecond
	longestCatchUp      = 160 * time.Millisecond

	// calm is how long a link must be quiet for a disturbance to be over.
	calm = 1200 * time.Millisecond

	// SlowestRate is that of the slowest server clock that is followed, with room for an error in measuring it.
	SlowestRate = 0.25 / 1.05
	// FastestRate is the same for the fastest.
	FastestRate = 4 * 1.05
	// newPace is the change of rate, as a fraction, after which the link must be learnt anew.
	newPace = 0.005
	// proving is how long a new rate may still turn out to be latency that fell.
	proving = 10 * time.Second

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
)

// steer moves the playhead, and reports whether it leapt.
func (c *Clock) steer() (resync bool) {
	if !c.heard {
		return false
	}
	wasRunning := c.running
	c.running = true
	if c.config.OnArrival {
		c.even = c.now - c.config.MinDelay
		c.playhead = c.even
		return wasRunning && c.realFrame > suspension
	}

	paceChanged := c.measureRate()
	leap := c.news && c.record(paceChanged)
	delay := min(max(c.link.needed, c.config.MinDelay), c.config.MaxDelay)
	target := c.now - c.link.floor - delay
	miss := target - (c.even + c.frame)
	tooFar := miss.Abs() > c.Slack() || paceChanged && miss.Abs() > c.local(longestCatchUp)
	if leap || tooFar || c.realFrame > suspension {
		c.even, c.playhead, c.slew = target, target, 0
		return wasRunning
	}
	c.chase(miss)
	c.playhead = max(c.playhead, c.grid.stamp(c.even))
	return false
}

// measureRate reports whether the server's clock has taken up a new pace.
func (c *Clock) measureRate() (changed bool) {
	seen := sample{local: c.real, frame: c.realFrame, server: c.doubt.last}
	doubted := c.doubt.grown // a timestamp that does not fit may still show how fast its clock runs
	c.doubt.grown = false
	if c.news && (c.advanced || len(c.link.arrivals) == 0) {
		seen.server = c.Server(c.newest)
	} else if !doubted {
		return false
	}
	c.advanced = false
	refuted, old := c.meter.add(seen), c.rate
	c.rate = min(max(c.meter.rate, SlowestRate), FastestRate)
	changed = refuted && math.Abs(c.rate/old-1) > newPace
	if changed {
		c.paceProven = c.real + proving
	}
	return changed
}

// record tells the link of the news, and reports whether the playhead must leap.
func (c *Clock) record(paceChanged bool) (leap bool) {
	a := arrival{at: c.now, transit: c.now - c.newest, wait: c.now - c.frame - c.needFrom}
	if c.step > 0 {
		a.wait += c.frame + c.step // this frame's steps may have run before the news came
	}
	c.news, c.frontier = false, c.newest
	if a.wait > c.link.floor+c.link.needed+c.Slack() {
		a.wait = c.link.floor // the end of an outage, which no delay should cover
	}

	// A transit far below the floor means that time passed that no frame told of.
	known := c.link.arrivals
	leap = len(known) == 0 || a.transit < c.link.floor-2*c.Slack()
	// If the very next frame has fresher news than the first, the first had queued.
	backlog := len(known) == 1 && known[0].at == c.now-c.frame && a.transit < c.link.floor-margin
	if !leap && !backlog && !paceChanged {
		c.link.add(a, c.frame)
		calmed := c.link.forgetDisturbance(c.local(calm), c.frame)
		rise, arrivals := c.link.rise(c.local(notice), c.frame)
		risen := arrivals > 0 && rise <= c.local(longestCatchUp)
		if risen {
			c.link.stepUp(rise, arrivals)
		}
		if calmed || risen {
			c.age = 0
		}
		_, arrivals = c.link.rise(c.local(persistence), c.frame)
		if arrivals == 0 {
			return false
		}
		leap = true
	}
	c.link.start(a, c.Interval())
	c.age = 0
	return leap
}

// chase closes in on the target by playing a little faster or slower.
func (c *Clock) chase(miss time.Duration) {
	seconds := miss.Seconds() / c.rate
	unknown := 1 - float64(c.age)/float64(learning)
	urgency := seconds / alarm.Seconds()
	wanted := seconds * (calmGain*(1+urgency*urgency) + eagerGain*unknown*unknown)
	c.age = min(c.age+c.realFrame, learning)
	if math.Abs(wanted) >= maxSlew {
		c.age = 0 // what is left of a large error is closed eagerly too
	}
	wanted = min(max(wanted, -maxSlew), maxSlew)
	c.slew += (wanted - c.slew) * float64(c.realFrame) / float64(c.realFrame+inertia)
	c.slew = min(c.slew, c.headroom())
	c.even += c.frame + time.Duration(c.slew*float64(c.frame))
}

// headroom returns the most that the playhead may hurry. Falling latency passes for a clock that is
// a little fast, so such a rate counts against the limit until it is proven.
func (c *Clock) headroom() float64 {
	if c.real >= c.paceProven {
		return maxSlew
	}
	return min(math.Abs((1+maxSlew)/c.rate-1), maxSlew)
}
