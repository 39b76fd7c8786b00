package playclock

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	// history is how many arrivals the delay is judged on: 20 s at 20 a second.
	history = 400
	// recent is how many arrivals the floor is judged on. It is short, so that
	// a slow change of latency is not mistaken for jitter.
	recent = 32

	// The delay covers the mean of the waits between these two quantiles, which
	// is steadier than any one of them.
	lowQuantile, highQuantile = 0.955, 0.985
	// margin is added to it for the waits that fall just beyond those seen.
	margin = 2 * time.Millisecond

	// Arrivals in a row are no mere jitter if there are at least three, and their number
	// times the least lateness is this many times the jitter.
	unlikely = 20
	// A disturbance is over when, had it gone on, this many more long waits would have come.
	convincing = 5
)

// An arrival describes a frame that brought news. All but at are local time less
// server time, so only differences between them mean anything.
type arrival struct {
	at      time.Duration // local time
	transit time.Duration // the age of the news in the first frame that had it
	wait    time.Duration // the age of the old news in the last frame without it
	floor   time.Duration // the link's floor around that time
}

// A link estimates how far behind the server a playhead must stay.
type link struct {
	arrivals []arrival // newest first; empty while the link is unknown
	level    int       // how many came since latency last stepped up
	late     int       // how many in a row were late; they are not judged until that ends
	scratch  [history]time.Duration

	floor  time.Duration // the transit of a snapshot that nothing held up
	needed time.Duration // the delay above floor that seldom runs dry
	jitter time.Duration // the mean transit above floor
}

// pushFront puts e at the front of a list, and keeps at most limit elements.
func pushFront[E any](list []E, e E, limit int) []E {
	return slices.Insert(list[:min(len(list), limit-1)], 0, e)
}

// start forgets all but one arrival, and guesses the delay until there is a second.
func (l *link) start(a arrival, guess time.Duration) {
	l.arrivals, l.level, l.late = l.arrivals[:0], 0, 0
	a.wait = a.transit
	l.push(a)
	l.judge()
	l.needed = guess
}

// add takes in an arrival, which a frame may have kept waiting.
func (l *link) add(a arrival, frame time.Duration) {
	l.push(a)
	if a.transit-l.floor > l.jitter+frame+margin && l.late < history/2 {
		l.late++
		return
	}
	l.judge()
}

func (l *link) push(a arrival) {
	l.level = min(l.level+1, history)
	a.floor = l.floor
	l.arrivals = pushFront(l.arrivals, a, history)
}

// rise returns the most that the late arrivals show latency to have stepped up by,
// for at least the given time, and how many of them show it.
func (l *link) rise(lasting, frame time.Duration) (by time.Duration, arrivals int) {
	if l.late < 3 {
		return 0, 0
	}
	by, jitter := time.Duration(math.MaxInt64), max(l.jitter, l.lateness(history))
	for n := 1; n <= l.late; n++ {
		a := l.arrivals[n-1]
		by = min(by, a.transit-l.floor)
		if n >= 3 && l.arrivals[0].at-a.at >= lasting && by-frame > unlikely*jitter/time.Duration(n) {
			return by, n
		}
	}
	return 0, 0
}

// stepUp believes that the last arrivals met a longer latency, and not jitter.
func (l *link) stepUp(by time.Duration, arrivals int) {
	l.floor, l.level = l.floor+by, arrivals
	for n := range l.late {
		l.arrivals[n].floor = l.floor
	}
	l.judge()
}

// forgetDisturbance takes the long waits out of the history if they came close together, and the
// link has since been calm for too long for that to be chance. It reports whether the delay fell much.
func (l *link) forgetDisturbance(calm, frame time.Duration) bool {
	shortest, usual := time.Duration(math.MaxInt64), time.Duration(0)
	var unrest time.Duration // how much more the calm waits vary than frames explain
	var long, newest, oldest int
	for n, a := range l.arrivals {
		wait := a.wait - a.floor
		if l.arrivals[0].at-a.at <= calm {
			shortest, usual = min(shortest, wait), max(usual, wait)
			unrest = max(0, usual-shortest-frame)
		} else if wait > usual+frame+margin+4*unrest {
			long++
			newest, oldest = cmp.Or(newest, n), n
		}
	}
	if long*newest < convincing*(oldest-newest+1) {
		return false
	}
	for n := newest; n <= oldest; n++ {
		a := &l.arrivals[n]
		a.wait = min(a.wait, a.floor+usual)
	}
	before := l.needed
	l.findNeeded()
	return before-l.needed > frame+unrest
}

func (l *link) judge() {
	l.late = 0
	transits := l.scratch[:min(l.level, recent)]
	for n := range transits {
		transits[n] = l.arrivals[n].transit
	}
	slices.Sort(transits)
	// The second fastest, so that one timestamp from the future moves nothing.
	l.floor = transits[min(1, len(transits)/4)]

	if l.level <= recent { // the earlier floors were guesses from too few arrivals
		for n := range l.level {
			l.arrivals[n].floor = l.floor
		}
	}
	l.jitter = l.lateness(recent)
	l.findNeeded()
}

// lateness returns the mean transit above the floor, of some arrivals before the late ones.
func (l *link) lateness(arrivals int) time.Duration {
	judged := l.arrivals[l.late:min(l.late+arrivals, len(l.arrivals))]
	var sum time.Duration
	for _, a := range judged {
		sum += max(0, a.transit-a.floor)
	}
	return sum / time.Duration(len(judged))
}

func (l *link) findNeeded() {
	waits := l.scratch[:len(l.arrivals)]
	for n := range waits {
		waits[n] = l.arrivals[n].wait - l.arrivals[n].floor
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
