package timestep_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/timestep"
)

func steps(s timestep.Stepper, frames ...time.Duration) []time.Duration {
	var lengths []time.Duration
	for _, frame := range frames {
		lengths = append(lengths, simulated(s.Advance(frame)))
	}
	return lengths
}

func repeat(frame time.Duration, n int) []time.Duration {
	return slices.Repeat([]time.Duration{frame}, n)
}

func sum(times []time.Duration) (total time.Duration) {
	for _, d := range times {
		total += d
	}
	return total
}

func TestSmoothedTrimsAHitch(t *testing.T) {
	s := start(t, timestep.Smoothed(11, 2, 0.1))
	steps(s, 10*ms, 11*ms, 12*ms, 13*ms, 14*ms, 15*ms, 16*ms, 17*ms, 18*ms, 19*ms)

	assert.Equal(t, timestep.Plan{Steps: 1, Step: 23500 * time.Microsecond, Alpha: 1}, s.Advance(100*ms))
}

func TestSmoothedPassesFramesThroughUntilItCanTrim(t *testing.T) {
	got := steps(start(t, timestep.Smoothed(11, 2, 0)), 10*ms, 50*ms, 20*ms, 40*ms, 90*ms)

	assert.Equal(t, []time.Duration{10 * ms, 50 * ms, 20 * ms, 40 * ms, 40 * ms}, got)
}

func TestSmoothedForgetsOldFrames(t *testing.T) {
	got := steps(start(t, timestep.Smoothed(2, 0, 0)), 90*ms, 10*ms, 10*ms, 30*ms)

	assert.Equal(t, []time.Duration{90 * ms, 50 * ms, 10 * ms, 20 * ms}, got)
}

func TestFullInertiaIsVariable(t *testing.T) {
	frames := roughFrames()

	assert.Equal(t, frames, steps(start(t, timestep.Smoothed(11, 2, 1)), frames...))
	assert.Equal(t, frames, steps(start(t, timestep.Variable()), frames...))
}

func TestPaybackSpreadsAHitchOverTheNextFrames(t *testing.T) {
	s := start(t, timestep.SmoothedWithDebtPayback(11, 2, 0.1, 3))
	steps(s, repeat(10*ms, 11)...)

	assert.Equal(t, timestep.Plan{Steps: 1, Step: 20 * ms, Alpha: 1, Pending: 90 * ms}, s.Advance(110*ms))
	assert.Equal(t, []time.Duration{40 * ms, 40 * ms, 40 * ms, 10 * ms}, steps(s, repeat(10*ms, 4)...))
}

func TestPaybackStepsStayPositiveWhenTheFrameRateRecovers(t *testing.T) {
	frames := slices.Concat(repeat(time.Second/5, 30), repeat(time.Second/60, 120))

	got := steps(start(t, timestep.SmoothedWithDebtPayback(11, 2, 0.1, 6)), frames...)

	assert.GreaterOrEqual(t, slices.Min(got), time.Second/120)
	assert.Equal(t, sum(frames), sum(got))
	assert.Equal(t, time.Second/60, got[len(got)-1])
}

func TestPaybackKeepsUpWithDroppedFrames(t *testing.T) {
	frames := newDisplay(1, uniform1ms).run(time.Minute, vsync(60, 0.02))

	assert.InDelta(t, 0, play(start(t, timestep.SmoothedWithDebtPayback(11, 2, 0.1, 6)), frames).drift, 1000.0/60)
	assert.Less(t, play(start(t, timestep.Smoothed(11, 2, 0.1)), frames).drift, -500.0, "without payback")
}

func TestPaybackTakesOverPendingTime(t *testing.T) {
	s, err := timestep.SmoothedWithDebtPayback(11, 2, 0.1, 2).NewStepper(8 * ms)
	require.NoError(t, err)

	assert.Equal(t, []time.Duration{14 * ms, 14 * ms, 10 * ms}, steps(s, repeat(10*ms, 3)...))
}
