package timestep

import "math"

// intervalDrift is the variance that each frame adds to a beat's interval. It
// sets the memory of the fit: once settled, a timestamp moves it by 2.5% of its error.
const intervalDrift = 1e-7

// A beat is a straight line fitted to frame timestamps by a Kalman filter: the
// refresh interval, and where the latest refresh fell. It starts as a least
// squares fit, so it settles as fast as the noise allows.
type beat struct {
	interval float64 // nanoseconds between refreshes
	late     float64 // nanoseconds from the latest refresh to its timestamp

	// The uncertainty of the fit, in units of one timestamp's variance.
	phaseVar, covariance, intervalVar float64
}

// newBeat returns the line through the two ends of one frame.
func newBeat(frame float64) beat {
	return beat{interval: frame, phaseVar: 1, covariance: 1, intervalVar: 2}
}

// after returns the fit after a frame that took n intervals, and the error of
// that frame's timestamp, scaled to leave out the uncertainty of the fit.
func (b beat) after(frame, n float64) (beat, float64) {
	phaseVar := b.phaseVar + 2*n*b.covariance + n*n*b.intervalVar
	covariance := b.covariance + n*b.intervalVar
	spread := phaseVar + 1
	miss := b.late + frame - n*b.interval

	return beat{
		interval:    b.interval + miss*covariance/spread,
		late:        miss / spread,
		phaseVar:    phaseVar / spread,
		covariance:  covariance / spread,
		intervalVar: b.intervalVar - covariance*covariance/spread + intervalDrift,
	}, miss / math.Sqrt(spread)
}

// realign keeps the interval, and puts a refresh at the latest timestamp.
func (b *beat) realign() {
	b.late, b.phaseVar, b.covariance = 0, 1, 0
}
