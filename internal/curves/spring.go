package curves

import "math"

// A Spring is an offset that returns to zero as a critically damped spring does:
// as fast as it can without overshooting. Its value is a function of time alone,
// so it does not depend on how often it is read. The zero Spring is at rest.
type Spring struct {
	offset, rate Vec     // at since; the rate is per settling time
	since        float64 // in settling times
}

const (
	// stiffness leaves 5% of an offset after one settling time.
	stiffness = 4.744
	// After this many settling times a ten-millionth is left, and the spring stops.
	lifetime = 4
)

// At returns the offset at a time, which is measured in settling times.
func (s *Spring) At(now float64) Vec {
	if s.Resting(now) {
		return Vec{}
	}
	t := max(now-s.since, 0)
	return s.offset.Add(s.drive().Scale(t)).Scale(math.Exp(-stiffness * t))
}

func (s *Spring) drive() Vec { return s.rate.Add(s.offset.Scale(stiffness)) }

// Resting reports whether the offset is zero from now on.
func (s *Spring) Resting(now float64) bool {
	return s.offset == Vec{} && s.rate == Vec{} || now-s.since >= lifetime
}

// Add moves the offset at once, and leaves the rate at which it is changing.
func (s *Spring) Add(by Vec, now float64) {
	var rate Vec
	if t := max(now-s.since, 0); !s.Resting(now) {
		rate = s.rate.Sub(s.drive().Scale(stiffness * t)).Scale(math.Exp(-stiffness * t))
	}
	*s = Spring{s.At(now).Add(by), rate, now}
	if !Finite(s.offset.Dot(s.offset)) {
		*s = Spring{} // its arithmetic would overflow
	}
}

// Stop brings one axis to rest.
func (s *Spring) Stop(axis int) { s.offset, s.rate = s.offset.With(axis, 0), s.rate.With(axis, 0) }
