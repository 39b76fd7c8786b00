package timestep_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/timestep"
)

// policies returns one of each kind, by the name it prints.
func policies() map[string]timestep.Policy {
	return map[string]timestep.Policy{
		"Variable()":                             timestep.Variable(),
		"Fixed(10ms)":                            timestep.Fixed(10 * ms),
		"Fixed(1ns)":                             timestep.Fixed(1),
		"FixedWithMaxSteps(4ms, 3)":              timestep.FixedWithMaxSteps(4*ms, 3),
		"Smoothed(11, 2, 0.1)":                   timestep.Smoothed(11, 2, 0.1),
		"Smoothed(1, 0, 0)":                      timestep.Smoothed(1, 0, 0),
		"SmoothedWithDebtPayback(11, 2, 0.1, 6)": timestep.SmoothedWithDebtPayback(11, 2, 0.1, 6),
		"Steady(Variable())":                     timestep.Steady(timestep.Variable()),
		"Steady(Fixed(10ms))":                    timestep.Steady(timestep.Fixed(10 * ms)),
	}
}

func start(tb testing.TB, p timestep.Policy) timestep.Stepper {
	tb.Helper()
	s, err := p.NewStepper(0)
	require.NoError(tb, err)
	return s
}

func simulated(p timestep.Plan) time.Duration { return time.Duration(p.Steps) * p.Step }

// requireSound checks what the documentation of Plan promises.
func requireSound(tb testing.TB, frame time.Duration, p timestep.Plan) {
	tb.Helper()
	sound := p.Steps >= 0 && (p.Steps == 0 || p.Step > 0) &&
		p.Alpha >= 0 && p.Alpha <= 1 && p.Pending >= 0 && p.Dropped >= 0
	stalled := frame > 0 && p.Alpha == 1 && p.Steps == 0
	if !sound || stalled {
		tb.Fatalf("a frame of %v gave %+v", frame, p)
	}
}

func roughFrames() []time.Duration {
	d := newDisplay(1, uniform1ms)
	var times []time.Duration
	for _, f := range slices.Concat(
		d.run(2*time.Second, vsync(60, 0.05)),
		d.run(2*time.Second, irregular(0, 300*ms)),
		d.run(time.Second, vsync(240, 0)),
	) {
		times = append(times, f.measured)
	}
	return times
}

func eachPolicy(t *testing.T, check func(*testing.T, timestep.Policy)) {
	t.Helper()
	for name, p := range policies() {
		t.Run(name, func(t *testing.T) { check(t, p) })
	}
}

func TestEveryPolicyPlansSoundly(t *testing.T) {
	extremes := []time.Duration{math.MaxInt64, math.MaxInt64, 1, 1, 0, math.MinInt64, math.MaxInt64, -1, 1}
	eachPolicy(t, func(t *testing.T, p timestep.Policy) {
		for _, pending := range []time.Duration{math.MinInt64, 0, 7 * ms, math.MaxInt64} {
			s, err := p.NewStepper(pending)
			require.NoError(t, err)
			for _, frame := range slices.Concat(extremes, roughFrames(), extremes, roughFrames()) {
				requireSound(t, frame, s.Advance(frame))
			}
		}
	})
}

func TestEveryPolicyRunsNoStepInNoTime(t *testing.T) {
	eachPolicy(t, func(t *testing.T, p timestep.Policy) {
		zero, negative := start(t, p), start(t, p)
		for _, frame := range roughFrames() {
			require.Equal(t, zero.Advance(frame), negative.Advance(frame))
			plan := zero.Advance(0)
			require.Zero(t, plan.Steps)
			require.Equal(t, plan, negative.Advance(-time.Second))
		}
	})
}

func TestEveryPolicyServesManyWorlds(t *testing.T) {
	eachPolicy(t, func(t *testing.T, p timestep.Policy) {
		var alone []timestep.Plan
		s := start(t, p)
		for _, frame := range roughFrames() {
			alone = append(alone, s.Advance(frame))
		}

		s, other := start(t, p), start(t, p)
		for i, frame := range roughFrames() {
			other.Advance(3*frame + ms)
			require.Equal(t, alone[i], s.Advance(frame))
		}
	})
}

func TestEveryPolicyAccountsForSteadyFrames(t *testing.T) {
	eachPolicy(t, func(t *testing.T, p timestep.Policy) {
		s := start(t, p)
		var spent time.Duration
		for now := 17 * ms; now < 17*time.Second; now += 17 * ms {
			plan := s.Advance(17 * ms)
			spent += simulated(plan) + plan.Dropped
			require.Equal(t, now, spent+plan.Pending)
		}
	})
}

func TestNoPolicyAllocatesInAFrame(t *testing.T) {
	frames := roughFrames()
	eachPolicy(t, func(t *testing.T, p timestep.Policy) {
		fresh := []timestep.Stepper{start(t, p), start(t, p)} // AllocsPerRun warms up on one.
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for _, frame := range frames {
				fresh[0].Advance(frame)
			}
			fresh = fresh[1:]
		}))
	})
}

func TestEveryPolicyIsAComparableValueWithAName(t *testing.T) {
	for name, p := range policies() {
		assert.Equal(t, name, fmt.Sprint(p))
		for otherName, other := range policies() {
			assert.Equal(t, name == otherName, p == other, "%v == %v", p, other)
		}
	}
}

func TestImpossibleParametersAreNamed(t *testing.T) {
	for want, p := range map[string]timestep.Policy{
		"step is 0s; it must be greater than 0":                      timestep.Fixed(0),
		"step is -1ms":                                               timestep.Steady(timestep.Fixed(-ms)),
		"maxSteps is 0; it must be at least 1":                       timestep.FixedWithMaxSteps(ms, 0),
		"history is 0; it must be from 1 to 1024":                    timestep.Smoothed(0, 0, 0),
		"history is 1025":                                            timestep.SmoothedWithDebtPayback(1025, 0, 0, 1),
		"outliers is 5; with a history of 10 it must be from 0 to 4": timestep.Smoothed(10, 5, 0),
		"outliers is -1":                                             timestep.Smoothed(10, -1, 0),
		fmt.Sprint("outliers is ", math.MaxInt):                      timestep.Smoothed(10, math.MaxInt, 0),
		"inertia is NaN; it must be from 0 to 1":                     timestep.Smoothed(11, 2, math.NaN()),
		"inertia is 1.5":                                             timestep.Smoothed(11, 2, 1.5),
		"inertia is -Inf":                                            timestep.Smoothed(11, 2, math.Inf(-1)),
		"payback is 0; it must be from 1 to 1024":                    timestep.SmoothedWithDebtPayback(11, 2, 0.1, 0),
		"payback is 1025":                                            timestep.SmoothedWithDebtPayback(11, 2, 0.1, 1025),
		"policy is nil":                                              timestep.Steady(nil),
	} {
		s, err := p.NewStepper(0)
		require.ErrorContains(t, err, "timestep: "+want)
		assert.Nil(t, s)
	}
}

func BenchmarkAdvance(b *testing.B) {
	frames := newDisplay(1, uniform1ms).run(time.Minute, vsync(60, 0.02))
	for _, p := range usualPolicies {
		b.Run(fmt.Sprint(p), func(b *testing.B) {
			s := start(b, p)
			for i := 0; b.Loop(); i++ {
				s.Advance(frames[i%len(frames)].measured)
			}
		})
	}
}
