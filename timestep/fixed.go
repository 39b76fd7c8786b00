package timestep

import (
	"fmt"
	"math"
	"time"
)

// DefaultMaxSteps is the most steps that [Fixed] runs in one frame.
const DefaultMaxSteps = 256

// belowOne is the largest float64 under 1. With steps of months, a quotient
// could round up to 1, which means something else in [Plan.Alpha].
const belowOne = 1 - 0x1p-53

// Fixed returns the policy that runs one step for every whole step of time that
// has passed, and keeps the rest for later. It counts in integers, so it never
// drifts. step must be positive.
//
// A frame runs at most [DefaultMaxSteps] steps; see [FixedWithMaxSteps].
func Fixed(step time.Duration) Policy {
	return fixed{step, DefaultMaxSteps}
}

// FixedWithMaxSteps is [Fixed] with at most maxSteps steps in one frame, which
// must be at least 1. Whole steps beyond that are reported in [Plan.Dropped] and
// never run, so a machine that cannot keep up plays slowly and does not fall
// further behind with every frame.
func FixedWithMaxSteps(step time.Duration, maxSteps int) Policy {
	return fixed{step, maxSteps}
}

type fixed struct {
	step     time.Duration
	maxSteps int
}

func (f fixed) String() string {
	if f.maxSteps == DefaultMaxSteps {
		return fmt.Sprintf("Fixed(%v)", f.step)
	}
	return fmt.Sprintf("FixedWithMaxSteps(%v, %d)", f.step, f.maxSteps)
}

func (f fixed) NewStepper(pending time.Duration) (Stepper, error) {
	if f.step <= 0 {
		return nil, fmt.Errorf("timestep: step is %v; it must be greater than 0", f.step)
	}
	if f.maxSteps < 1 {
		return nil, fmt.Errorf("timestep: maxSteps is %d; it must be at least 1", f.maxSteps)
	}
	return &fixedStepper{f, max(pending, 0)}, nil
}

type fixedStepper struct {
	fixed
	pending time.Duration
}

func (s *fixedStepper) Advance(frame time.Duration) Plan {
	// Two durations that are not negative cannot overflow a uint64.
	total, step := uint64(s.pending)+uint64(max(frame, 0)), uint64(s.step)
	due := total / step
	steps := min(due, uint64(s.maxSteps))
	s.pending = time.Duration(total % step)

	return Plan{
		Steps:   int(steps),
		Step:    s.step,
		Alpha:   min(float64(s.pending)/float64(s.step), belowOne),
		Pending: s.pending,
		Dropped: time.Duration(min((due-steps)*step, math.MaxInt64)),
	}
}
