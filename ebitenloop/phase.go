package ebitenloop

import (
	"math"
	"time"
)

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
	started, stopped bool

	phase  float64
	waited float64 // ticks' worth of time since the last frame with a tick
	lead   headStart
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

	phase := p.phase + passed - float64(ticks)
	switch {
	case !p.started:
		phase, p.started, p.lead = 1, true, headStart{left: 1 - alignedPhase}
	case p.stopped:
		phase, p.lead = 1, headStart{}
	case ticks > 0 && phase > 1+alignedPhase:
		// Ebitengine gave up on catching up after a hitch, and owes nothing now.
		phase, p.lead = alignedPhase, headStart{}
	default:
		phase -= p.lead.giveBack(passed, phase-1)
	}
	p.phase = min(max(phase, 0), 1)
	return p.phase, !p.stopped
}

// A headStart lets the phase begin at 1, ahead of alignedPhase.
//
// That is the best place on the usual display, whose rate is a small multiple of the
// TPS or a shade under, like 59.94 Hz. It adds the least delay, and leaves room for
// the extra tick that must come some time, however much Ebitengine owed when
// counting began. On any other display the lead is given back as soon as that shows.
// All values are in ticks.
type headStart struct {
	left    float64
	elapsed float64
	gained  float64 // by the frames, on the nearest whole ratio of frames and ticks
}

// giveBack returns how much of the lead to give up in a frame whose phase is over
// 1 by overflow, if that is positive.
func (h *headStart) giveBack(passed, overflow float64) float64 {
	const (
		shade = 0.005
		// Ebitengine holds a pattern of up to so many frames a tick. Past that, noise
		// can move a tick either way, and the middle is the best place.
		longestPattern = 4
	)

	if h.left == 0 || passed == 0 {
		return 0
	}
	h.elapsed += passed
	if passed >= 1 {
		h.gained += passed - math.Round(passed)
	} else {
		h.gained += passed - 1/min(math.Round(1/passed), longestPattern)
	}
	misfit := max(-h.gained, h.gained-shade*h.elapsed)

	excess := min(h.left-(1-alignedPhase-misfit), passed/2) // Motion never turns back.
	back := min(max(excess, overflow, 0), h.left)
	h.left -= back
	return back
}
