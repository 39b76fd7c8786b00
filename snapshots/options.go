package snapshots

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

const (
	defaultInterval = 50 * time.Millisecond
	// longestOption bounds every duration in Options.
	longestOption = time.Minute
)

// Options configure a [Stream]. The zero value suits a server that sends
// timestamped snapshots from 10 to 60 times a second. No duration may be
// negative or above a minute. Durations are on the server's clock.
type Options struct {
	// Interval is the time between two snapshots of one entity. The default is
	// 50 ms. The stream measures the server's real rate, so this needs setting
	// only in Simple mode, below 5 snapshots a second, or if entities differ in
	// rate: the playhead then waits for those sent at least this often, and
	// rarer ones are extrapolated.
	Interval time.Duration

	// Simple is for servers that send no timestamps. Snapshots are stamped on
	// arrival and played linearly at a fixed Delay, so the link's jitter shows.
	Simple bool

	// Delay pins how far the playhead stays behind a snapshot that met no
	// jitter. By default it adapts; in Simple mode the default is Interval.
	Delay time.Duration
	// MinDelay and MaxDelay bound the adaptive delay, and cannot be combined with
	// Delay or Simple. MaxDelay is by default the longest of one second, four
	// Intervals and MinDelay.
	MinDelay, MaxDelay time.Duration

	// AlignSteps is for a game whose steps follow played entities, as a camera or a
	// rider does. By default a step sees them as the last frame drew them, and what
	// follows them shakes. With AlignSteps it sees them as they will be drawn when the
	// picture reaches the step's end, and [Stream.Playhead] gives that time.
	//
	// The adaptive delay grows by one step and one frame. A pinned Delay, or that of
	// Simple mode, must leave room for them. Scheduled functions still run with the picture.
	AlignSteps bool

	// Linear joins snapshots by straight lines instead of Hermite curves.
	Linear bool

	// MaxExtrapolation is how long motion carries on past an entity's newest
	// snapshot. The default is four intervals and at least 200 ms; in Simple
	// mode it is one Interval.
	MaxExtrapolation time.Duration
	// NoExtrapolation holds the newest snapshot instead. It cannot be combined
	// with MaxExtrapolation.
	NoExtrapolation bool

	// SnapDistance is the longest move, in world units from one received
	// snapshot to the next, that is still played as motion. A longer one is a
	// jump, unless snapshots were lost and the entity's speed explains it. Zero
	// turns the limit off; the plugin's own SnapDistance, which is per step,
	// does not apply.
	SnapDistance float64
}

func (o Options) validate() error {
	for _, field := range []struct {
		name  string
		value time.Duration
	}{
		{"Interval", o.Interval}, {"Delay", o.Delay}, {"MinDelay", o.MinDelay},
		{"MaxDelay", o.MaxDelay}, {"MaxExtrapolation", o.MaxExtrapolation},
	} {
		if field.value < 0 || field.value > longestOption {
			return fmt.Errorf("snapshots: Options.%s is %v; it must be from 0 to %v", field.name, field.value, longestOption)
		}
	}
	switch {
	case o.SnapDistance < 0 || !curves.Finite(o.SnapDistance):
		return fmt.Errorf("snapshots: Options.SnapDistance is %v; it must be finite and at least 0", o.SnapDistance)
	case o.MaxDelay != 0 && o.MaxDelay < o.MinDelay:
		return fmt.Errorf("snapshots: Options.MaxDelay is %v; it must be at least MinDelay, %v", o.MaxDelay, o.MinDelay)
	case (o.Simple || o.Delay != 0) && (o.MinDelay != 0 || o.MaxDelay != 0):
		return errors.New("snapshots: Options.MinDelay and MaxDelay must be 0 when Delay or Simple fixes the delay")
	case o.NoExtrapolation && o.MaxExtrapolation != 0:
		return errors.New("snapshots: Options.MaxExtrapolation must be 0 when NoExtrapolation is set")
	}
	return nil
}

// withDefaults fills in all but MaxExtrapolation, which follows the measured interval.
func (o Options) withDefaults() Options {
	o.Interval = cmp.Or(o.Interval, defaultInterval)
	if o.Simple {
		o.Linear, o.Delay = true, cmp.Or(o.Delay, o.Interval)
	}
	o.MinDelay = cmp.Or(o.Delay, o.MinDelay)
	o.MaxDelay = cmp.Or(o.Delay, o.MaxDelay, max(time.Second, 4*o.Interval, o.MinDelay))
	return o
}

// reach returns the longest extrapolation at the given snapshot interval.
func (o *Options) reach(interval time.Duration) time.Duration {
	switch {
	case o.NoExtrapolation:
		return 0
	case o.MaxExtrapolation != 0:
		return o.MaxExtrapolation
	case o.Simple:
		return interval
	}
	return buffer.DefaultReach(interval)
}

// style returns what the options mean for every channel's curve.
func (o *Options) style(unchanged *buffer.Times) buffer.Style {
	return buffer.Style{Linear: o.Linear, OnArrival: o.Simple, Interval: o.Interval, Reach: o.MaxExtrapolation, Unchanged: unchanged}
}
