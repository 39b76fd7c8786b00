package snapshots

import (
	"math"
	"time"
)

const (
	// maxSpan is how far a history's times may be from its first, so that their differences fit a Duration.
	maxSpan = 100 * 365 * 24 * time.Hour
	// trusted is how many times in a row make a history believe that the server's clock has leapt.
	trusted = 16
)

// A window is the stretch of time that a history keeps. It follows the times that
// it is given, but a few wild ones do not move it. Times are since epoch.
type window struct {
	keep     time.Duration
	hasEpoch bool
	epoch    time.Duration // the first server time

	horizon              time.Duration // earlier times are forgotten
	present              time.Duration // the latest time that is believed
	oldest, newest, last time.Duration // of all times; last is the one that came last

	support int // how many times have agreed with present, up to trusted
	doubts  int // how many rising times in a row have not
}

// since converts a server time, and reports whether it is within maxSpan.
func (w *window) since(serverTime time.Duration) (time.Duration, bool) {
	return serverTime - w.epoch, math.Abs(float64(serverTime)-float64(w.epoch)) < float64(maxSpan)
}

// settled reports whether enough times have agreed for anything to be thrown away.
func (w *window) settled() bool { return w.support == trusted }

// advance lets time pass. It reports whether the times beyond present and keep have proved wild.
func (w *window) advance(at time.Duration) (wild bool) {
	if w.support == 0 {
		w.oldest, w.newest, w.last, w.present = at, at, at, at
		w.support = 1
	}
	previous := w.last
	if at == previous {
		return false
	}
	w.oldest, w.newest, w.last = min(w.oldest, at), max(w.newest, at), at

	behind := at < w.present
	if (at - w.present).Abs() <= w.keep {
		w.support = min(w.support+1, trusted)
		if behind {
			return false
		}
	} else {
		if behind && w.settled() {
			return false // it is only old
		}
		if behind {
			w.horizon = -maxSpan // the first times may be the wild ones
		}
		if !w.outvotes(at > previous) {
			return false
		}
	}
	w.present, w.doubts = at, 0
	w.horizon = max(w.horizon, min(at, previous)-w.keep)
	wild = w.settled() && w.newest > at+w.keep
	if wild {
		w.newest = at
	}
	return wild
}

// outvotes counts a time that is far from present, and reports whether such times now have more support.
func (w *window) outvotes(rising bool) bool {
	if !rising {
		w.doubts = 0
	}
	w.doubts++
	return w.doubts >= min(w.support+1, trusted)
}
