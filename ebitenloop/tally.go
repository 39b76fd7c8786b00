package ebitenloop

import (
	"slices"
	"sync"
	"time"
)

// A pixelCount is what the X-ray found round one step.
type pixelCount struct{ jumping, smooth int }

// A tally adds up the recent counts: about a hundred at most, given shortestRest.
// It is safe for concurrent use.
type tally struct {
	mutex  sync.Mutex
	recent []datedCount
}

type datedCount struct {
	pixelCount
	expires time.Time
}

func (t *tally) add(count pixelCount, expires time.Time) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.recent = append(t.recent, datedCount{count, expires})
}

func (t *tally) expire(now time.Time) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.recent = slices.DeleteFunc(t.recent, func(c datedCount) bool { return now.After(c.expires) })
}

func (t *tally) reset() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.recent = nil
}

// share returns the jumping pixels over all that changed, or false if none did.
func (t *tally) share() (share float64, ok bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var jumping, changed float64
	for _, c := range t.recent {
		jumping += float64(c.jumping)
		changed += float64(c.jumping + c.smooth)
	}
	return jumping / max(changed, 1), changed > 0
}
