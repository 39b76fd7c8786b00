package playclock

import (
	"slices"
	"time"
)

const (
	// history is how many arrivals the delay is judged on: 20 s at 20 a second.
	history = 400
	// recent is how many arrivals the floor is judged on. It is short, so that
	// drift between the two clocks is never mistaken for jitter.
	recent = 32

	// The delay covers the mean of the waits between these two quantiles, which
	// is steadier than any one of them.
	lowQuantile, highQuantile = 0.955, 0.985
	// margin is added to it for the waits that fall just beyond those seen.
	margin = 2 * time.Millisecond
)

// An arrival describes a frame that brought news. Each field is local time less
// server time, so only differences between them mean anything.
type arrival struct {
	transit time.Duration // the age of the news in the first frame that had it
	wait    time.Duration // the age of the old news in the last frame without it
	floor   time.Duration // the link's floor around that time
}

// A link estimates how far behind the server a playhead must stay.
type link struct {
	arrivals [history]arrival // a ring
	count    int              // how many were ever added, wrapped to stay above history
	scratch  [history]time.Duration

	floor  time.Duration // the transit of a snapshot that nothing held up
	needed time.Duration // the delay above floor that seldom runs dry
	jitter time.Duration // the mean transit above floor
}

// back returns the arrival n before the newest.
func (l *link) back(n int) *arrival { return &l.arrivals[(l.count-1-n)%history] }

// start forgets all but one arrival, and guesses the delay until there is a second.
func (l *link) start(transit, guess time.Duration) {
	l.count = 0
	l.add(transit, transit)
	l.needed = guess
}

func (l *link) add(transit, wait time.Duration) {
	if l.count++; l.count == 2*history {
		l.count = history
	}
	*l.back(0) = arrival{transit: transit, wait: wait}
	l.findFloor()

	// When latency steps up, the floor takes a while to follow. Raising it in
	// hindsight keeps the step from being remembered as jitter.
	l.back(0).floor = l.floor
	for n := range min(l.count, recent) {
		a := l.back(n)
		a.floor = max(a.floor, l.floor)
		if l.count <= recent {
			a.floor = l.floor // the earlier floors were guesses from too few arrivals
		}
	}
	l.findNeeded()
}

func (l *link) findFloor() {
	transits := l.scratch[:min(l.count, recent)]
	for n := range transits {
		transits[n] = l.back(n).transit
	}
	slices.Sort(transits)
	// The second fastest, so that one timestamp from the future moves nothing.
	l.floor = transits[min(1, len(transits)/4)]

	var sum time.Duration
	for _, transit := range transits {
		sum += max(0, transit-l.floor)
	}
	l.jitter = sum / time.Duration(len(transits))
}

func (l *link) findNeeded() {
	waits := l.scratch[:min(l.count, history)]
	for n := range waits {
		waits[n] = l.back(n).wait - l.back(n).floor
	}
	slices.Sort(waits)
	size := float64(len(waits))
	band := waits[int(lowQuantile*size) : int(highQuantile*size)+1]

	var sum time.Duration
	for _, wait := range band {
		sum += wait
	}
	l.needed = sum/time.Duration(len(band)) + margin
}
