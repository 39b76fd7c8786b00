package main

import (
	"fmt"
	"slices"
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

// isHitch reports whether frame i took much longer than is usual for the frames before it.
func (p *plot) isHitch(i int) bool {
	var before [5]time.Duration
	if i < len(before) {
		return false
	}
	for k := range before {
		before[k] = p.samples[i-1-k].frame
	}
	slices.Sort(before[:])
	usual := before[len(before)/2]
	return usual > 0 && p.samples[i].frame > usual+hitch/2
}

// lag says how game time stands to real time. Smoothing may take it ahead, after a frame that was short.
func (p *plot) lag() string {
	ms := p.behind.Milliseconds()
	if ms < 0 {
		return fmt.Sprintf("game time is %d ms ahead", -ms)
	}
	return fmt.Sprintf("game time is %d ms behind", ms)
}
