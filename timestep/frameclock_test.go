package timestep_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/timestep"
)

var steadied = timestep.Steady(timestep.Variable())

var timers = map[string]timer{"exact": exact, "uniform": uniform1ms, "gaussian": gaussian300us, "whole ms": wholeMs}

func eachTimer(t *testing.T, seeds uint64, check func(*testing.T, *display)) {
	t.Helper()
	for name, timer := range timers {
		t.Run(name, func(t *testing.T) {
			for seed := range seeds {
				check(t, newDisplay(seed, timer))
			}
		})
	}
}

// The first frames count too, and so does every dropped one: a clock that was
// late to follow it would be off by a whole interval.
func TestTheClockIsSteadyFollowsDropsAndDoesNotDrift(t *testing.T) {
	eachTimer(t, 50, func(t *testing.T, d *display) {
		for _, dropRate := range []float64{0, 0.02} {
			got := play(start(t, steadied), d.run(time.Minute, vsync(60, dropRate)))
			require.Less(t, got.rms, 0.05)
			require.Less(t, got.worst, 2.1)
			require.InDelta(t, 0, got.drift, 2.1)
		}
	})
}

func TestTheClockSettlesWithinASecondAtAnyRate(t *testing.T) {
	eachTimer(t, 5, func(t *testing.T, d *display) {
		for _, hz := range []float64{30, 59.94, 60, 75, 90, 120, 143.9, 144, 165, 240} {
			s := start(t, steadied)
			play(s, d.run(time.Second, vsync(hz, 0.02)))
			require.Less(t, play(s, d.run(20*time.Second, vsync(hz, 0.02))).rms, 0.035, "%v Hz", hz)
		}
	})
}

func TestTheClockAdaptsToANewRefreshRateWithinASecond(t *testing.T) {
	rates := []float64{59.94, 60, 62, 75, 120, 144, 165, 240}
	eachTimer(t, 2, func(t *testing.T, d *display) {
		for _, from := range rates {
			for _, to := range rates {
				s := start(t, steadied)
				play(s, d.run(3*time.Second, vsync(from, 0)))
				play(s, d.run(time.Second, vsync(to, 0)))
				require.Less(t, play(s, d.run(time.Second, vsync(to, 0))).rms, 0.05, "%v to %v Hz", from, to)
			}
		}
	})
}

func TestTheClockFollowsAHitchOfAnyLengthAtOnce(t *testing.T) {
	eachTimer(t, 3, func(t *testing.T, d *display) {
		for _, hitch := range []time.Duration{25 * ms, 50 * ms, 91 * ms, 5 * time.Second, time.Hour} {
			s := start(t, steadied)
			play(s, d.run(2*time.Second, vsync(60, 0)))

			require.Less(t, play(s, d.run(1, irregular(hitch, hitch))).worst, 1.2, hitch)
			require.Less(t, play(s, d.run(2*time.Second, vsync(60, 0))).rms, 0.15, "after %v", hitch)
		}
	})
}

func TestTheClockRidesOutOneLateTimestamp(t *testing.T) {
	d, s := newDisplay(1, gaussian300us), start(t, steadied)
	play(s, d.run(2*time.Second, vsync(60, 0)))

	frames := d.run(time.Second, vsync(60, 0))
	frames[0].measured += 6 * ms
	frames[1].measured -= 6 * ms

	assert.Less(t, play(s, frames).worst, 0.1)
}

func TestTheClockFindsTheBeatInHeavyNoise(t *testing.T) {
	for seed := range uint64(10) {
		d := newDisplay(seed, func(rng *rand.Rand, now float64) float64 { return now + (2*rng.Float64()-1)*3e6 })
		s := start(t, steadied)
		play(s, d.run(3*time.Second, vsync(60, 0)))

		assert.Less(t, play(s, d.run(20*time.Second, vsync(60, 0.02))).rms, 0.1)
	}
}

func TestTheClockDoesNoHarmWithoutVsync(t *testing.T) {
	eachTimer(t, 5, func(t *testing.T, d *display) {
		for _, span := range [][2]time.Duration{{ms / 2, 2 * ms}, {2 * ms, 10 * ms}, {4 * ms, 5 * ms}, {14 * ms, 19 * ms}, {16 * ms, 17 * ms}, {5 * ms, 60 * ms}} {
			s, pace := start(t, steadied), irregular(span[0], span[1])
			play(s, d.run(time.Second, pace))
			frames := d.run(20*time.Second, pace)

			raw := play(start(t, timestep.Variable()), frames)
			require.LessOrEqual(t, play(s, frames).rms, raw.rms+0.02, span)
		}
	})
}

func TestTheClockNoticesVsyncGoingOffAndOn(t *testing.T) {
	d, s := newDisplay(1, gaussian300us), start(t, steadied)
	play(s, d.run(5*time.Second, vsync(60, 0)))
	play(s, d.run(time.Second, irregular(3*ms, 12*ms)))

	for _, f := range d.run(5*time.Second, irregular(3*ms, 12*ms)) {
		require.Equal(t, f.measured, s.Advance(f.measured).Step)
	}

	play(s, d.run(time.Second, vsync(60, 0)))
	assert.Less(t, play(s, d.run(5*time.Second, vsync(60, 0))).rms, 0.05)
}

func TestTheClockCopesWithAGameThatMissesEveryFewFrames(t *testing.T) {
	frames := newDisplay(1, gaussian300us).run(time.Minute, vsync(60, 0.25))

	assert.Less(t, play(start(t, steadied), frames).rms, 0.05)
}

func TestTheClockLeavesExactFramesAlone(t *testing.T) {
	for _, frame := range []time.Duration{1, 25 * ms, time.Second / 144, time.Hour} {
		assert.Equal(t, repeat(frame, 500), steps(start(t, steadied), repeat(frame, 500)...))
	}
}

var usualPolicies = []timestep.Policy{
	timestep.Variable(),
	timestep.Fixed(time.Second / 60),
	timestep.Smoothed(11, 2, 0.1),
	timestep.SmoothedWithDebtPayback(11, 2, 0.1, 6),
	steadied,
	timestep.Steady(timestep.Fixed(time.Second / 60)),
}

// meanScore plays a minute on each of ten seeds.
func meanScore(t *testing.T, p timestep.Policy, stamp timer, pace pacing) (mean score) {
	t.Helper()
	const seeds = 10
	for seed := range uint64(seeds) {
		sc := play(start(t, p), newDisplay(seed, stamp).run(time.Minute, pace))
		mean.rms += sc.rms / seeds
		mean.drift += sc.drift / seeds
	}
	return mean
}

// With -v, this prints the tables of docs/time-steps.md.
func TestReport(t *testing.T) {
	out := t.Output()
	_, _ = fmt.Fprintln(out, "| Policy | RMS error | RMS error with drops | Drift with drops |")
	best := meanScore(t, steadied, uniform1ms, vsync(60, 0.02))
	for _, p := range usualPolicies {
		calm, drops := meanScore(t, p, uniform1ms, vsync(60, 0)), meanScore(t, p, uniform1ms, vsync(60, 0.02))
		_, _ = fmt.Fprintf(out, "| `%v` | %.3f ms | %.3f ms | %.1f ms |\n", p, calm.rms, drops.rms, drops.drift)
		assert.GreaterOrEqual(t, drops.rms, best.rms-1e-9, p)
	}

	_, _ = fmt.Fprintln(out, "\n| Frames | Timestamps | Raw | FrameClock |")
	for _, row := range []struct {
		name  string
		pace  pacing
		stamp timer
	}{
		{"59.94 Hz | Gaussian, σ = 0.3 ms", vsync(59.94, 0), gaussian300us},
		{"240 Hz | Gaussian, σ = 0.3 ms", vsync(240, 0), gaussian300us},
		{"60 Hz | late by an exponential 0.3 ms", vsync(60, 0), lateWakeUps},
		{"60 Hz | whole milliseconds", vsync(60, 0), wholeMs},
		{"144 Hz | whole milliseconds", vsync(144, 0), wholeMs},
		{"no vsync, 2 to 10 ms | Gaussian, σ = 0.3 ms", irregular(2*ms, 10*ms), gaussian300us},
	} {
		raw, steady := meanScore(t, timestep.Variable(), row.stamp, row.pace), meanScore(t, steadied, row.stamp, row.pace)
		_, _ = fmt.Fprintf(out, "| %s | %.3f ms | %.3f ms |\n", row.name, raw.rms, steady.rms)
		assert.Less(t, steady.rms, 1.01*raw.rms, row.name)
	}
}
