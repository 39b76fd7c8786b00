package schedules

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/inbetween/inbetween/timestep"
)

const maxSpeed = 1000

// pace turns frame times into plans.
type pace struct {
	policy       timestep.Policy
	stepper      timestep.Stepper
	planner      timestep.Policy // of the frame that Advance is running
	maxFrameTime time.Duration
	speed        float64
	paused       bool

	remainder float64 // nanoseconds that scaling has rounded away
	pending   time.Duration
	alpha     float64
	step      time.Duration // the latest that was planned
	replaced  bool          // and another policy planned it
}

// SetPolicy replaces the policy from the next frame on. After an error the old one stays.
func (l *Loop) SetPolicy(policy timestep.Policy) error {
	if policy == nil {
		return errors.New("inbetween: Policy is nil; use one such as timestep.Fixed(time.Second / 60)")
	}
	// The frame in progress was planned whole before its first system ran, so
	// the swap cannot reach it.
	stepper, err := policy.NewStepper(l.pending)
	if err != nil {
		return fmt.Errorf("inbetween: Policy: %w", err)
	}
	if stepper == nil {
		return errors.New("inbetween: Policy returned a nil Stepper")
	}
	l.policy, l.stepper, l.replaced = policy, stepper, true
	return nil
}

// Policy returns the policy that planned the frame in progress, or else the one last set.
func (l *Loop) Policy() timestep.Policy {
	if l.planner != nil {
		return l.planner
	}
	return l.policy
}

// SetSpeed scales the time that Advance is given, by a factor from 0 to 1000.
func (l *Loop) SetSpeed(speed float64) error {
	if math.IsNaN(speed) || speed < 0 || speed > maxSpeed {
		return fmt.Errorf("inbetween: speed is %v; it must be from 0 to %d", speed, maxSpeed)
	}
	l.speed = speed
	return nil
}

// Speed returns the factor last set, which starts as 1.
func (l *Loop) Speed() float64 { return l.speed }

// Pause stops Advance from running steps, and makes Ease show true values.
func (l *Loop) Pause() { l.paused = true }

// Resume undoes Pause.
func (l *Loop) Resume() { l.paused = false }

// Paused reports whether the loop is paused.
func (l *Loop) Paused() bool { return l.paused }

func (p *pace) capped(frameTime time.Duration) time.Duration {
	return min(max(frameTime, 0), p.maxFrameTime)
}

func (p *pace) scaled(d time.Duration) time.Duration {
	if p.speed == 1 {
		return d
	}
	exact := float64(d)*p.speed + p.remainder
	if exact >= math.MaxInt64 {
		return math.MaxInt64
	}
	whole := max(math.Round(exact), 0)
	p.remainder = exact - whole
	return time.Duration(whole)
}

// plan decides one frame, which counts for delta. The plan's Dropped includes what the cap cut off.
func (p *pace) plan(frameTime time.Duration) (plan timestep.Plan, delta time.Duration) {
	if p.paused || p.speed == 0 {
		return timestep.Plan{Alpha: p.alpha}, 0
	}
	delta = p.scaled(p.capped(frameTime))
	plan = p.stepper.Advance(delta)
	plan.Dropped = add(max(plan.Dropped, 0), max(frameTime, 0)-p.capped(frameTime))
	if plan.Steps > 0 {
		p.step, p.replaced = plan.Step, false
	} else if p.replaced && p.step > 0 && plan.Alpha < 1 {
		// The endpoints are still those of the old policy's last step, so the
		// fraction is of that step, and must not fall.
		plan.Alpha = max(p.alpha, min(float64(plan.Pending)/float64(p.step), math.Nextafter(1, 0)))
	}
	p.alpha, p.pending = plan.Alpha, plan.Pending
	return plan, delta
}

// add sums two durations that are not negative, and stops at the largest.
func add(a, b time.Duration) time.Duration { return a + min(b, math.MaxInt64-a) }
