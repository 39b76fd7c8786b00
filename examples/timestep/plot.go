package main

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/schedules"
)

// A sample is what one frame took, and what its steps simulated.
type sample struct{ frame, simulated time.Duration }

// A plot remembers the latest frames, oldest first.
type plot struct {
	samples [156]sample
	current sample
	behind  time.Duration // game time that frames offered and no step has simulated
}

func (p *plot) addStep(_ donburi.World, t schedules.Time) { p.current.simulated += t.Delta }

func (p *plot) endFrame(_ donburi.World, t schedules.Time) {
	if t.Delta == 0 {
		return // Paused: keep the plot still, to be read.
	}
	p.current.frame = t.Real
	p.behind += t.Delta - p.current.simulated
	copy(p.samples[:], p.samples[1:])
	p.samples[len(p.samples)-1], p.current = p.current, sample{}
}
