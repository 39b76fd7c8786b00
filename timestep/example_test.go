package timestep_test

import (
	"fmt"
	"log"
	"time"

	"github.com/inbetween/inbetween/timestep"
)

// A policy works in any loop, with no ECS.
func Example() {
	stepper, err := timestep.Fixed(100 * time.Millisecond).NewStepper(0)
	if err != nil {
		log.Fatal(err)
	}

	var previous, x float64
	for range 5 {
		plan := stepper.Advance(60 * time.Millisecond)
		for range plan.Steps {
			previous = x
			x += 100 * plan.Step.Seconds()
		}
		fmt.Printf("draw at %.0f\n", previous+(x-previous)*plan.Alpha)
	}
	// Output:
	// draw at 0
	// draw at 2
	// draw at 8
	// draw at 14
	// draw at 20
}

func ExampleSmoothedWithDebtPayback() {
	const ms = time.Millisecond
	stepper, err := timestep.SmoothedWithDebtPayback(5, 1, 0.1, 3).NewStepper(0)
	if err != nil {
		log.Fatal(err)
	}

	for _, frame := range []time.Duration{10 * ms, 10 * ms, 10 * ms, 10 * ms, 60 * ms, 10 * ms, 10 * ms, 10 * ms, 10 * ms} {
		fmt.Print(stepper.Advance(frame).Step, " ")
	}
	// Output: 10ms 10ms 10ms 10ms 15ms 25ms 25ms 25ms 10ms
}

func ExampleFrameClock() {
	const ms = time.Millisecond
	var clock timestep.FrameClock

	// A browser reports a 60 Hz display in whole milliseconds.
	for range 100 {
		for _, frame := range []time.Duration{17 * ms, 17 * ms, 16 * ms} {
			clock.Advance(frame)
		}
	}
	for _, frame := range []time.Duration{17 * ms, 17 * ms, 16 * ms, 34 * ms} {
		fmt.Print(clock.Advance(frame).Round(100*time.Microsecond), " ")
	}
	// Output: 16.7ms 16.7ms 16.7ms 33.3ms
}

// lockstep runs one step of the same length in every frame, however long the frame took.
type lockstep time.Duration

func (l lockstep) NewStepper(time.Duration) (timestep.Stepper, error) {
	if l <= 0 {
		return nil, fmt.Errorf("lockstep is %v; it must be positive", time.Duration(l))
	}
	return l, nil
}

func (l lockstep) Advance(time.Duration) timestep.Plan {
	return timestep.Plan{Steps: 1, Step: time.Duration(l), Alpha: 1}
}

// A policy of one's own, here for recording a video.
func ExamplePolicy() {
	var policy timestep.Policy = lockstep(40 * time.Millisecond)

	stepper, err := policy.NewStepper(0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stepper.Advance(3 * time.Second).Step)
	// Output: 40ms
}
