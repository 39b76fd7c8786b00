package track

import (
	"math"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

// Rules say how knots are joined. They may change from one frame to the next.
type Rules struct {
	Linear bool // straight lines between knots, not Hermite curves
	// Stamped says that times are of arrival, and so too rough to correct by or
	// to measure a speed over a short gap.
	Stamped bool

	Interval time.Duration // how long a move that starts from rest takes
	Reach    time.Duration // the longest extrapolation
	Patience time.Duration // a longer gap between knots is rest or an outage

	Turn         float64 // if not zero, X is an angle with this period
	JumpDistance float64 // if not zero, a longer move between knots is a jump
	KeepSign     bool    // a change of sign is a jump, and no curve crosses zero
}

// shortest returns the least difference that is equivalent to d.
func (r *Rules) shortest(d dmath.Vec2) dmath.Vec2 {
	if r.Turn != 0 && math.Abs(d.X) > r.Turn/2 {
		d.X = math.Remainder(d.X, r.Turn)
	}
	return d
}

// move returns the displacement from a to b. Sent angular velocities tell how
// many whole turns the angles hide.
func (r *Rules) move(a, b *Knot) dmath.Vec2 {
	d := b.Value.Sub(a.Value)
	if r.Turn == 0 || !a.HasVelocity || !b.HasVelocity || r.silent(a, b) {
		return r.shortest(d)
	}
	expected := a.Velocity.Add(b.Velocity).MulScalar(seconds(b.Time-a.Time) / 2)
	return expected.Add(r.shortest(d.Sub(expected)))
}

// jumps reports whether there is no path from a to b.
func (r *Rules) jumps(a, b *Knot) bool {
	return b.Jump ||
		r.JumpDistance > 0 && length(b.Value.Sub(a.Value)) > r.JumpDistance ||
		r.KeepSign && (a.Value.X*b.Value.X < 0 || a.Value.Y*b.Value.Y < 0)
}

// silent reports whether a and b are too far apart in time for ordinary loss.
func (r *Rules) silent(a, b *Knot) bool { return b.Time-a.Time > r.Patience }
