package schedules

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/timestep"
)

// A Loop runs the schedules of one world. It is for the plugin's use only.
//
// It is given time and reads no clock. Its methods behave as the plugin's methods of
// the same names, which document them in full. It is not safe for concurrent use.
//
// If a system panics, the step or frame in progress is abandoned, and the loop
// can be used again.
type Loop struct {
	world     donburi.World
	schedules [labelCount][]*ranked
	pace

	frame, step Time
	running     bool // a system is on the stack
	stepping    bool // and it is in a fixed schedule
	inStep      bool // between BeginStep and EndStep
	replaying   bool
	resting     bool
	progress    Progress
}

type ranked struct {
	rank    int
	run     System
	removed atomic.Bool
}

// Progress is what a [Loop] has done so far. It is for the plugin's use only.
// A game finds the same figures in the plugin's Stats.
type Progress struct {
	// Frames and Steps count those that were run to their end.
	Frames, Steps uint64
	// Step is the length of the latest step.
	Step time.Duration
	// Alpha is the blend fraction of the latest frame, from 0 to 1.
	Alpha float64
	// Dropped is the time that Advance did not simulate, because a frame was
	// longer than the cap or asked the policy for too many steps.
	Dropped time.Duration
}

// NewLoop returns a loop with no systems. A frame counts for at most
// maxFrameTime, which must be positive. It is for the plugin's use only.
func NewLoop(world donburi.World, policy timestep.Policy, maxFrameTime time.Duration) (*Loop, error) {
	if world == nil {
		return nil, errors.New("inbetween: the world is nil; pass the result of donburi.NewWorld")
	}
	if maxFrameTime <= 0 {
		return nil, fmt.Errorf("inbetween: MaxFrameTime is %v; it must be positive", maxFrameTime)
	}
	l := &Loop{world: world, pace: pace{speed: 1, maxFrameTime: maxFrameTime}}
	if err := l.SetPolicy(policy); err != nil {
		return nil, err
	}
	return l, nil
}

// AddSystem adds a system, from the next time that its schedule begins.
func (l *Loop) AddSystem(at Place, system System) { l.Attach(at, system) }

// Attach is AddSystem for a system that may leave again. It does not start
// after remove is called, which may be from any goroutine.
func (l *Loop) Attach(at Place, system System) (remove func()) {
	if at == nil || at.slot().label >= labelCount {
		panic(fmt.Sprintf("schedules: AddSystem at unknown place %v; use one such as schedules.FixedUpdate", at))
	}
	if system == nil {
		panic("schedules: AddSystem needs a system, not nil")
	}
	if l.world == nil {
		return func() {}
	}
	s := at.slot()
	added := &ranked{rank: s.rank, run: system}
	list := l.pruned(s.label)
	i := len(list)
	for i > 0 && list[i-1].rank > s.rank {
		i--
	}
	l.schedules[s.label] = slices.Insert(list, i, added)
	return func() { added.removed.Store(true) }
}

// pruned returns a schedule without its removed systems. It is a copy, because the schedule may be running.
func (l *Loop) pruned(label Label) []*ranked {
	return slices.DeleteFunc(slices.Clone(l.schedules[label]), func(r *ranked) bool { return r.removed.Load() })
}

// Advance runs one frame with the steps that the policy asks for.
func (l *Loop) Advance(frameTime time.Duration) { l.AdvanceWith(frameTime, l.runStep) }

func (l *Loop) runStep(length time.Duration) {
	l.BeginStep(length)
	l.EndStep()
}

// AdvanceWith is Advance with step called to run each step, so that a tool can act round it.
func (l *Loop) AdvanceWith(frameTime time.Duration, step func(length time.Duration)) {
	if !l.may("Advance", false) {
		return
	}
	plan, delta := l.plan(frameTime)
	l.planner = l.policy
	l.progress.Dropped = add(l.progress.Dropped, plan.Dropped)
	due := plan.Steps
	defer func() {
		l.planner = nil
		for ; due > 0 && l.world != nil; due-- { // a system has panicked
			l.progress.Dropped = add(l.progress.Dropped, max(plan.Step, 0))
		}
	}()
	l.beginFrame(frameTime, delta)
	for due > 0 {
		due--
		step(plan.Step)
	}
	l.endFrame(plan.Alpha, plan.Alpha >= 1)
}

// BeginFrame runs PreFixed.
func (l *Loop) BeginFrame(frameTime time.Duration) {
	if l.may("BeginFrame", false) {
		l.beginFrame(frameTime, l.capped(frameTime))
	}
}

// BeginStep runs FixedFirst, FixedPreUpdate and FixedUpdate.
func (l *Loop) BeginStep(step time.Duration) {
	if !l.may("BeginStep", false) {
		return
	}
	step = max(step, 0)
	l.step = Time{Delta: step, Elapsed: add(l.step.Elapsed, step), Real: l.frame.Real}
	l.run(FixedFirst, FixedUpdate, l.step)
	l.inStep = true
}

// EndStep runs FixedPostUpdate and FixedLast.
func (l *Loop) EndStep() {
	if !l.may("EndStep", true) {
		return
	}
	l.inStep = false
	l.run(FixedPostUpdate, FixedLast, l.step)
	l.progress.Steps++
	l.progress.Step = l.step.Delta
}

// Ease runs PostFixed and PerFrame at a blend fraction from 0 to 1.
func (l *Loop) Ease(alpha float64) {
	if l.may("Ease", false) {
		l.endFrame(alpha, l.paused)
	}
}

// Rest runs PostFixed and PerFrame for a frame that shows true values.
func (l *Loop) Rest() {
	if l.may("Rest", false) {
		l.endFrame(1, true)
	}
}

// Preview runs PostFixed and PerFrame for an extra frame with no time in it, which
// leaves the frame in progress and the loop's progress as they are.
func (l *Loop) Preview(alpha float64) {
	if l.may("Preview", false) {
		l.show(Time{Elapsed: l.frame.Elapsed, Preview: true}, alpha, l.paused)
	}
}

// Replay runs the five fixed schedules again for the latest steps that have
// ended, with [Time.Replay] set. Time and progress do not move on.
func (l *Loop) Replay(steps int) {
	if l.replaying {
		panic("inbetween: Replay called from a system that is being replayed; return early there if Time.Replay is set")
	}
	l.replaying = true
	defer func() { l.replaying = false }()
	t := Time{Delta: l.step.Delta, Real: l.frame.Real, Replay: true}
	ended := l.step.Elapsed
	if l.stepping || l.inStep {
		ended -= t.Delta
	}
	for back := steps - 1; back >= 0 && l.world != nil; back-- {
		t.Elapsed = max(ended-time.Duration(back)*t.Delta, 0)
		l.run(FixedFirst, FixedLast, t)
	}
}

// Resting tells a system in PostFixed or PerFrame whether its frame shows true values.
func (l *Loop) Resting() bool { return l.resting }

// Advancing tells a system whether Advance is running its frame.
func (l *Loop) Advancing() bool { return l.planner != nil }

// Replaying reports whether Replay is running. A system has [Time.Replay].
func (l *Loop) Replaying() bool { return l.replaying && l.world != nil }

// Progress returns what the loop has done so far.
func (l *Loop) Progress() Progress { return l.progress }

// Close lets go of the world and the systems. No system runs afterwards.
func (l *Loop) Close() {
	l.world = nil
	clear(l.schedules[:])
}

func (l *Loop) beginFrame(frameTime, delta time.Duration) {
	l.frame = Time{Delta: delta, Elapsed: add(l.frame.Elapsed, delta), Real: max(frameTime, 0)}
	l.run(PreFixed, PreFixed, l.frame)
}

func (l *Loop) endFrame(alpha float64, rest bool) {
	t := l.frame
	l.frame = Time{Elapsed: t.Elapsed} // a frame's time is spent once
	l.show(t, alpha, rest)
	l.progress.Frames++
}

func (l *Loop) show(t Time, alpha float64, rest bool) {
	t.Alpha = 1
	if !rest && alpha < 1 { // NaN counts as 1
		t.Alpha = max(alpha, 0)
	}
	l.resting = rest
	if !t.Preview {
		l.progress.Alpha = t.Alpha
	}
	l.run(PostFixed, PerFrame, t)
}

func (l *Loop) run(first, last Label, t Time) {
	running, stepping := l.running, l.stepping // a replay runs inside a system
	l.running, l.stepping = true, first >= FixedFirst && last <= FixedLast
	defer func() { l.running, l.stepping = running, stepping }()
	for label := first; label <= last; label++ {
		for _, system := range l.schedules[label] {
			if l.world == nil {
				return
			}
			if system.removed.Load() {
				l.schedules[label] = l.pruned(label)
			} else {
				system.run(l.world, t)
			}
		}
	}
}

// may reports whether the loop is open, and panics if method is called out of turn.
func (l *Loop) may(method string, inStep bool) bool {
	switch {
	case l.world == nil:
		return false
	case l.running:
		panic("inbetween: " + method + " called from inside a system; call it from the game's main loop")
	case inStep && !l.inStep:
		panic("inbetween: " + method + " called with no step open; call BeginStep first")
	case !inStep && l.inStep:
		panic("inbetween: " + method + " called inside a step; call EndStep first, or if ebitenloop runs the game, leave the calls to it")
	}
	return true
}
