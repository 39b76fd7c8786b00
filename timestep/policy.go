package timestep

import "time"

// A Policy describes how frame time becomes steps. It holds no running state,
// so one value can serve many worlds, on any goroutines.
type Policy interface {
	// NewStepper returns fresh running state, or an error that names the
	// parameter that is out of range.
	//
	// pending is the [Plan.Pending] of the policy being replaced, and zero
	// otherwise. A policy that accumulates time starts from it; others ignore it.
	NewStepper(pending time.Duration) (Stepper, error)
}

// A Stepper is the running state of a [Policy]. It is not safe for concurrent use.
type Stepper interface {
	// Advance accounts for one frame. A negative frame time counts as zero.
	Advance(frame time.Duration) Plan
}

// A Plan says what to simulate in one frame.
type Plan struct {
	// Steps is how many steps to run: zero or more.
	Steps int
	// Step is the length of each of them. It is positive whenever Steps is.
	Step time.Duration
	// Alpha is how far the frame lies between the last step and the next, from 0
	// up to but not including 1. Exactly 1 says that the simulation is up to date
	// and nothing is left to ease: true values are drawn.
	Alpha float64
	// Pending is time that has passed and waits for a later step.
	Pending time.Duration
	// Dropped is time that this frame gave up on and no step will simulate.
	Dropped time.Duration
}
