package ebitenloop

import "time"

const (
	// alignedPhase is where a frame stands when Ebitengine owes no time. It runs
	// the nearest tick, so the next is half a tick away.
	alignedPhase = 0.5

	// overdueTicks is longer than Ebitengine ever waits while ticks are running.
	overdueTicks = 2
)

// A tickPhase works out how far between two ticks a frame lies, which Ebitengine
// does not tell.
//
// Ticks run at the start of a frame, up to a whole tick early or late, so the time
// since the last one is no guide. Instead, the phase is carried from frame to
// frame: time adds to it, and each tick takes one away. Holding it between 0 and 1
// then slides it into line with the ticks as they really come.
type tickPhase struct {
	// offset is the phase less alignedPhase, so that the zero value is aligned.
	offset float64
	// waited is the time since the last frame with a tick, in ticks.
	waited  float64
	stopped bool
}

// advance accounts for a frame that ran so many ticks at the given rate. It
// returns the blend fraction, or false if there is nothing to blend.
func (p *tickPhase) advance(frame time.Duration, tps, ticks int) (alpha float64, ok bool) {
	passed := frame.Seconds() * float64(tps)
	p.waited += passed
	if ticks > 0 {
		p.waited, p.stopped = 0, false
	}
	p.stopped = p.stopped || tps <= 0 || p.waited > overdueTicks

	phase := alignedPhase + p.offset + passed - float64(ticks)
	switch {
	case p.stopped:
		phase = 1
	case ticks > 0 && phase > 1+alignedPhase:
		// Ebitengine gave up on catching up after a hitch, and owes nothing now.
		phase = alignedPhase
	}
	alpha = min(max(phase, 0), 1)
	p.offset = alpha - alignedPhase
	return alpha, !p.stopped
}
