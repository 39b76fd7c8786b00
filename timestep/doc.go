// Package timestep decides how the time of a frame becomes simulation steps.
//
// A [Policy] is a description, which a game hands to its inbetween plugin:
//
//   - [Fixed]: steps of one length, and a fraction to ease by. Results do not
//     depend on the frame rate.
//   - [Variable]: one step a frame, as long as the frame.
//   - [Smoothed]: one step a frame, evened out over recent frames.
//   - [SmoothedWithDebtPayback]: the same, and game time keeps up with real time.
//
// A [FrameClock] takes the noise out of measured frame times, and [Steady] puts
// one before any policy.
//
// The constructors accept anything; [Policy.NewStepper] reports a parameter that
// is out of range. The policies here can be compared with ==, and print as the
// call that made them. Their steppers do not allocate.
//
// The package needs no ECS and reads no clock: any loop can pass its frame times
// to a [Stepper] and run the [Plan] that comes back. To write a policy of your
// own, implement Policy and Stepper.
package timestep
