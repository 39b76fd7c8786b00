package playclock

import (
	"math"
	"slices"
	"time"
)

const (
	// A rate is judged on up to maxSamples arrivals, at least spacing apart, and on no fewer than minSamples.
	maxSamples, minSamples = 400, 12
	spacing                = 35 * time.Millisecond
	// parts is how many stretches of a window must each have an arrival near its line.
	parts = 8
	// proof is by how many times its own error a line must differ from the rate to refute it.
	// A single step in latency, of any size, stays below 3.
	proof = 4
	// prior is how far from real time a server's clock is expected to be.
	prior = 0.002
)

// A sample is a frame that brought a later timestamp.
type sample struct{ local, frame, server time.Duration }

// A point is a sample in seconds since the newest.
type point struct{ local, server float64 }

// A rateMeter measures how fast the server's clock runs.
//
// The arrivals that nothing held up lie on a line, and its slope is the rate. Lines
// are fitted to windows of several lengths. A line is as good as the worst of its
// parts, so a step in latency, which leaves some part far from it, proves nothing.
type rateMeter struct {
	samples []sample // newest first

	rate  float64 // server seconds in a local second
	error float64 // of the line that gave it

	points, hull [maxSamples]point // scratch
}

// add takes in a sample, and reports whether that refuted the rate.
func (s *rateMeter) add(newest sample) (refuted bool) {
	if len(s.samples) > 0 && newest.local-s.samples[0].local < spacing {
		return false
	}
	s.samples = pushFront(s.samples, newest, maxSamples)

	var frames time.Duration
	scatter := s.scatter()
	for size, n := minSamples, 0; n < len(s.samples) && len(s.samples) >= minSamples; size *= 2 {
		for ; n < min(size, len(s.samples)); n++ {
			old := s.samples[n]
			s.points[n] = point{(old.local - newest.local).Seconds(), (old.server - newest.server).Seconds()}
			frames += old.frame
		}
		slope, gap, meanGap := s.fit(s.points[:n])
		// Latency that changes in stages also has a slope, but leaves the points further from it than jitter can.
		staircase := meanGap > slope*max(3.5*scatter, 0.75*frames.Seconds()/float64(n))
		if !(slope > 0) || staircase {
			continue
		}
		// A few arrivals can line up by chance; and each is seen up to a frame late,
		// which can pass for a slope.
		noise := (2*parts*scatter + 0.5*frames.Seconds()) / float64(n)
		err := max(gap, slope*noise) / -s.points[n-1].local
		if err > slope/(2*proof) {
			continue // too vague to act on
		}
		if math.Abs(slope-s.rate) > proof*err {
			s.rate, s.error = slope, err
			s.samples = s.samples[:n]
			return true
		}
		if err < s.error {
			s.rate, s.error = slope, err
		}
	}
	return false
}

// scatter returns how many seconds a recent arrival typically is from the line
// through its neighbours: a measure of jitter that needs no rate.
func (s *rateMeter) scatter() float64 {
	var buffer [4 * minSamples]float64
	misses := buffer[:0]
	for n := 1; n < min(len(s.samples)-1, len(buffer)); n++ {
		before, middle, after := s.samples[n+1], s.samples[n], s.samples[n-1]
		if span := after.server - before.server; span != 0 {
			share := float64(middle.server-before.server) / float64(span)
			misses = append(misses, math.Abs((middle.local-before.local).Seconds()-share*(after.local-before.local).Seconds()))
		}
	}
	if len(misses) == 0 {
		return 0
	}
	slices.Sort(misses)
	return misses[len(misses)/2]
}

// fit returns the slope of the line that no point is above and that is nearest to
// them halfway, how far below it the worst part stays, and how far the points are on average.
// The newest point is first.
func (s *rateMeter) fit(points []point) (slope, gap, meanGap float64) {
	slopeOf := func(a, b point) float64 { return (a.server - b.server) / (a.local - b.local) }
	hull := s.hull[:0]
	for _, p := range points {
		for n := len(hull); n >= 2 && slopeOf(hull[n-1], p) <= slopeOf(hull[n-2], hull[n-1]); n-- {
			hull = hull[:n-1]
		}
		hull = append(hull, p)
	}
	for halfway := points[len(points)-1].local / 2; hull[1].local > halfway; {
		hull = hull[1:]
	}
	slope = slopeOf(hull[0], hull[1])

	for part := range parts {
		nearest := math.Inf(1)
		for _, p := range points[part*len(points)/parts : (part+1)*len(points)/parts] {
			below := hull[0].server + slope*(p.local-hull[0].local) - p.server
			nearest = min(nearest, below)
			meanGap += below / float64(len(points))
		}
		gap = max(gap, nearest)
	}
	return slope, gap, meanGap
}
