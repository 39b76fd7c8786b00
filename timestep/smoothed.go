package timestep

import (
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// maxFrames is the longest history or payback.
	maxFrames = 1024
	// maxSmoothedFrame keeps a sum of maxFrames frames far from overflow.
	maxSmoothedFrame = 24 * time.Hour
)

// Smoothed returns the policy that runs one step a frame, evened out over recent
// frames. It sorts the last history frame times, leaves out the outliers lowest
// and the outliers highest, and averages the rest. The step is
//
//	average + (frame - average) * inertia
//
// so inertia is the weight of the newest frame: 0 is smoothest, and 1 is
// [Variable]. Until there are more than 2*outliers frames, the frame time passes
// through. Smoothed(11, 2, 0.1) is a usual choice.
//
// history is from 1 to 1024, outliers from 0 to less than half of history, and
// inertia from 0 to 1. A frame of no time runs no step and is not remembered; one
// of more than a day counts as a day.
//
// Most of a hitch is never simulated, and is not counted in [Plan.Dropped], so
// game time falls behind real time. [SmoothedWithDebtPayback] keeps the two together.
func Smoothed(history, outliers int, inertia float64) Policy {
	return smoothed{history, outliers, inertia}
}

type smoothed struct {
	history, outliers int
	inertia           float64
}

func (s smoothed) String() string {
	return fmt.Sprintf("Smoothed(%d, %d, %v)", s.history, s.outliers, s.inertia)
}

func (s smoothed) NewStepper(time.Duration) (Stepper, error) {
	if err := checkFrames("history", s.history); err != nil {
		return nil, err
	}
	if most := (s.history - 1) / 2; s.outliers < 0 || s.outliers > most {
		return nil, fmt.Errorf("timestep: outliers is %d; with a history of %d it must be from 0 to %d", s.outliers, s.history, most)
	}
	if math.IsNaN(s.inertia) || s.inertia < 0 || s.inertia > 1 {
		return nil, fmt.Errorf("timestep: inertia is %v; it must be from 0 to 1", s.inertia)
	}
	return &smoothedStepper{smoothed: s, recent: newRing(s.history), sorted: make([]time.Duration, 0, s.history)}, nil
}

func checkFrames(name string, frames int) error {
	if frames < 1 || frames > maxFrames {
		return fmt.Errorf("timestep: %s is %d; it must be from 1 to %d frames", name, frames, maxFrames)
	}
	return nil
}

type smoothedStepper struct {
	smoothed
	recent ring
	sorted []time.Duration // the frames in recent, shortest first
}

func (s *smoothedStepper) Advance(frame time.Duration) Plan {
	if frame <= 0 {
		return oneStep(0)
	}
	counted := min(frame, maxSmoothedFrame)
	s.remember(counted)
	plan := oneStep(s.smooth(counted))
	plan.Dropped = frame - counted
	return plan
}

func (s *smoothedStepper) remember(frame time.Duration) {
	if oldest := s.recent.push(frame); oldest > 0 {
		i, _ := slices.BinarySearch(s.sorted, oldest)
		s.sorted = slices.Delete(s.sorted, i, i+1)
	}
	i, _ := slices.BinarySearch(s.sorted, frame)
	s.sorted = slices.Insert(s.sorted, i, frame)
}

func (s *smoothedStepper) smooth(frame time.Duration) time.Duration {
	if len(s.sorted) <= 2*s.outliers {
		return frame
	}
	kept := s.sorted[s.outliers : len(s.sorted)-s.outliers]
	var sum time.Duration
	for _, d := range kept {
		sum += d
	}
	average := sum / time.Duration(len(kept))
	return average + time.Duration(math.Round(float64(frame-average)*s.inertia))
}
