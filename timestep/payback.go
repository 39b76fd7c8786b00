package timestep

import (
	"fmt"
	"time"
)

// SmoothedWithDebtPayback is [Smoothed], except that the time which smoothing
// takes from a frame, or adds to it, is paid back in equal parts over the next
// payback frames. Once frames are steady, game time equals real time.
//
// Paying back never cuts a step to less than half of its frame or of its smoothed
// length, whichever is shorter; what cannot be paid waits for the next frame.
// Time still owed to the game is reported in [Plan.Pending].
//
// payback is from 1 to 1024. SmoothedWithDebtPayback(11, 2, 0.1, 6) is a usual choice.
func SmoothedWithDebtPayback(history, outliers int, inertia float64, payback int) Policy {
	return debtPayback{smoothed{history, outliers, inertia}, payback}
}

type debtPayback struct {
	smoothed smoothed
	payback  int
}

func (p debtPayback) String() string {
	s := p.smoothed
	return fmt.Sprintf("SmoothedWithDebtPayback(%d, %d, %v, %d)", s.history, s.outliers, s.inertia, p.payback)
}

func (p debtPayback) NewStepper(pending time.Duration) (Stepper, error) {
	smoother, err := p.smoothed.NewStepper(0)
	if err != nil {
		return nil, err
	}
	if err := checkFrames("payback", p.payback); err != nil {
		return nil, err
	}
	s := &paybackStepper{smoother: smoother, instalments: newRing(p.payback)}
	s.borrow(min(max(pending, 0), maxSmoothedFrame))
	return s, nil
}

type paybackStepper struct {
	smoother Stepper

	instalments ring          // what each recent frame's debt costs per frame
	due         time.Duration // their sum
	arrears     time.Duration // due as well, but only once
	debt        time.Duration // real time less game time
}

func (s *paybackStepper) Advance(frame time.Duration) Plan {
	plan := s.smoother.Advance(frame)
	if plan.Steps > 0 {
		frame -= plan.Dropped
		smooth := plan.Step
		plan.Step += s.pay((min(frame, smooth)+1)/2 - smooth)
		s.borrow(frame - smooth)
	}
	plan.Pending = max(s.debt, 0)
	return plan
}

// pay returns this frame's payment, which is no less than least.
func (s *paybackStepper) pay(least time.Duration) time.Duration {
	owed := s.due + s.arrears
	paid := max(owed, least)
	s.arrears = owed - paid
	s.debt -= paid
	return paid
}

// borrow spreads amount over the coming frames, to the nanosecond.
func (s *paybackStepper) borrow(amount time.Duration) {
	frames := time.Duration(len(s.instalments.values))
	s.due += amount/frames - s.instalments.push(amount/frames)
	s.arrears += amount % frames
	s.debt += amount
}
