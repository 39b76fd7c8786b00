package timestep

import "time"

// A ring holds the latest few durations. It starts full of zeros.
type ring struct {
	values []time.Duration
	oldest int
}

func newRing(size int) ring {
	return ring{values: make([]time.Duration, size)}
}

// push adds d, and returns the value that it displaces.
func (r *ring) push(d time.Duration) time.Duration {
	displaced := r.values[r.oldest]
	r.values[r.oldest] = d
	r.oldest = (r.oldest + 1) % len(r.values)
	return displaced
}
