package timestep_test

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/inbetween/inbetween/timestep"
)

const ms = time.Millisecond

// A frame has the length that the player saw, and the one that the program measured.
type frame struct{ shown, measured time.Duration }

// A pacing gives the true length of each frame, in nanoseconds.
type pacing func(*rand.Rand) float64

func vsync(hz, dropRate float64) pacing {
	return func(rng *rand.Rand) float64 {
		if rng.Float64() < dropRate {
			return 2e9 / hz
		}
		return 1e9 / hz
	}
}

func irregular(shortest, longest time.Duration) pacing {
	return func(rng *rand.Rand) float64 {
		return float64(shortest) + rng.Float64()*float64(longest-shortest)
	}
}

// A timer turns the true time into a timestamp, both in nanoseconds.
type timer func(rng *rand.Rand, now float64) float64

func exact(_ *rand.Rand, now float64) float64           { return now }
func uniform1ms(rng *rand.Rand, now float64) float64    { return now + (2*rng.Float64()-1)*1e6 }
func gaussian300us(rng *rand.Rand, now float64) float64 { return now + rng.NormFloat64()*3e5 }
func lateWakeUps(rng *rand.Rand, now float64) float64   { return now + rng.ExpFloat64()*3e5 }
func wholeMs(_ *rand.Rand, now float64) float64         { return math.Floor(now/1e6) * 1e6 }

// A display makes frames.
type display struct {
	rng        *rand.Rand
	timer      timer
	now, stamp float64
}

func newDisplay(seed uint64, t timer) *display {
	d := &display{rng: rand.New(rand.NewPCG(seed, 1)), timer: t}
	d.now = d.rng.Float64() * 1e9
	d.stamp = t(d.rng, d.now)
	return d
}

func (d *display) run(length time.Duration, pace pacing) []frame {
	var frames []frame
	for end := d.now + float64(length); d.now < end; {
		now := d.now + pace(d.rng)
		stamp := max(d.timer(d.rng, now), d.stamp)
		frames = append(frames, frame{
			shown:    time.Duration(now) - time.Duration(d.now),
			measured: time.Duration(stamp) - time.Duration(d.stamp),
		})
		d.now, d.stamp = now, stamp
	}
	return frames
}

// A score compares the time simulated in each frame with the time shown, in milliseconds.
type score struct{ rms, worst, drift float64 }

func play(s timestep.Stepper, frames []frame) score {
	var sc score
	var pending time.Duration
	for _, f := range frames {
		plan := s.Advance(f.measured)
		moved := time.Duration(plan.Steps) * plan.Step
		if plan.Alpha < 1 { // Easing shows the pending time too.
			moved += plan.Pending - pending
			pending = plan.Pending
		}
		miss := float64(moved-f.shown) / float64(ms)
		sc.rms += miss * miss
		sc.worst = max(sc.worst, math.Abs(miss))
		sc.drift += miss
	}
	sc.rms = math.Sqrt(sc.rms / float64(len(frames)))
	return sc
}
