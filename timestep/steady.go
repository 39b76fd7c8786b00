package timestep

import (
	"errors"
	"fmt"
	"time"
)

// Steady returns policy with a [FrameClock] before it, for loops that measure
// their own frames. Package ebitenloop has one already.
func Steady(policy Policy) Policy {
	return steady{policy}
}

type steady struct{ policy Policy }

func (s steady) String() string { return fmt.Sprintf("Steady(%v)", s.policy) }

func (s steady) NewStepper(pending time.Duration) (Stepper, error) {
	if s.policy == nil {
		return nil, errors.New("timestep: policy is nil; Steady needs one to stand before, such as Variable()")
	}
	next, err := s.policy.NewStepper(pending)
	if err != nil {
		return nil, err
	}
	return &steadyStepper{next: next}, nil
}

type steadyStepper struct {
	clock FrameClock
	next  Stepper
}

func (s *steadyStepper) Advance(frame time.Duration) Plan {
	return s.next.Advance(s.clock.Advance(frame))
}
