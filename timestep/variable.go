package timestep

import "time"

// Variable returns the policy that runs one step a frame, as long as the frame.
// A frame of no time runs no step. Nothing is left to ease, and results depend
// on the frame rate.
func Variable() Policy {
	return variable{}
}

type variable struct{}

func (variable) String() string { return "Variable()" }

func (v variable) NewStepper(time.Duration) (Stepper, error) { return v, nil }

func (variable) Advance(frame time.Duration) Plan { return oneStep(frame) }

// oneStep is the plan that brings the simulation up to date in a single step.
func oneStep(step time.Duration) Plan {
	if step <= 0 {
		return Plan{Alpha: 1}
	}
	return Plan{Steps: 1, Step: step, Alpha: 1}
}
