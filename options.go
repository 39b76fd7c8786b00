package inbetween

import (
	"cmp"
	"fmt"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/timestep"
)

// Options configures a [Plugin]. The zero value works: it eases the entities
// that have a marker.
type Options struct {
	// Policy turns the time given to [Plugin.Advance] into steps. It is not
	// consulted when Ebitengine keeps time. Nil means 60 steps a second.
	Policy timestep.Policy

	// MaxFrameTime is the most that one frame counts for, before speed is
	// applied, so that a hitch leaves no backlog. Zero means 250 ms.
	MaxFrameTime time.Duration

	// InterpolateAll acts as a [TransformInterpolation] marker on every entity.
	// Still entities then cost a little in each step, and nothing in other frames.
	InterpolateAll bool
	// These do the same for one channel each.
	InterpolateAllTranslation, InterpolateAllRotation, InterpolateAllScale bool

	// ExtrapolateAll acts as a [TransformExtrapolation] marker on every entity,
	// and like that marker beats interpolation.
	ExtrapolateAll bool
	// These do the same for one channel each.
	ExtrapolateAllTranslation, ExtrapolateAllRotation bool

	// BlendCorrections is about extrapolation, and has nothing to do with [Plugin.Reconcile]. It spreads
	// the error of a wrong prediction over the next step. By default the entity jumps to its true position.
	BlendCorrections bool

	// SnapDistance is the longest move, in world units per step, that is still
	// eased. After a longer one the entity is drawn as if [Plugin.Snap] had been
	// called; a position other than its first jumps alone. Zero turns the limit off.
	SnapDistance float64
	// SnapAngle is the largest turn in a step, in RotationUnit, that is still eased.
	// A larger one is drawn at once, while the position goes on easing. It holds for
	// every angle and quaternion, whatever its own unit. Zero turns the limit off.
	SnapAngle float64
	// SnapScale is the same for a change of scale. For other values see [Track.SnapBeyond].
	SnapScale float64

	// BackdateSpawns starts an entity that is created in a step, and whose velocity
	// is known, one step's travel back, so that a bullet does not stand still for its
	// first step. The velocity comes from components.Velocity or [UseVelocity].
	BackdateSpawns bool

	// CorrectionTime is the game time in which what [Plugin.Reconcile] changed fades
	// to 5%. After four times as long nothing is left. Zero means 200 ms.
	CorrectionTime time.Duration
	// CorrectionLimit is the longest correction of a position, in world units, that
	// fades. After a longer one the entity is snapped. Zero turns the limit off.
	CorrectionLimit float64

	// RotationUnit is what the game stores in Transform's LocalRotation. The
	// default is [Degrees], which donburi's own functions assume.
	RotationUnit AngleUnit
}

// An AngleUnit is what an angle is measured in.
type AngleUnit uint8

// The units of angle.
const (
	Degrees AngleUnit = iota // 360 to a turn
	Radians                  // 2π to a turn
)

func (u AngleUnit) turn(name string) (float64, error) {
	if turn := curves.Turn(u); turn != 0 {
		return turn, nil
	}
	return 0, fmt.Errorf("inbetween: %s is %d; it must be Degrees or Radians", name, u)
}

const (
	defaultStep           = time.Second / 60
	defaultMaxFrameTime   = 250 * time.Millisecond
	defaultCorrectionTime = 200 * time.Millisecond
)

func (o Options) withDefaults() Options {
	if o.Policy == nil {
		o.Policy = timestep.Fixed(defaultStep)
	}
	if o.MaxFrameTime == 0 {
		o.MaxFrameTime = defaultMaxFrameTime
	}
	if o.CorrectionTime == 0 {
		o.CorrectionTime = defaultCorrectionTime
	}
	return o
}

func checkLimit(name string, limit float64) error {
	if !curves.Finite(limit) || limit < 0 {
		return fmt.Errorf("inbetween: %s is %v; it must be finite and positive, or 0 for no limit", name, limit)
	}
	return nil
}

func (o Options) config() (motion.Config, error) {
	turn, err := o.RotationUnit.turn("RotationUnit")
	if o.CorrectionTime < 0 {
		err = fmt.Errorf("inbetween: CorrectionTime is %v; it must be positive, or 0 for %v", o.CorrectionTime, defaultCorrectionTime)
	}
	err = cmp.Or(
		checkLimit("SnapDistance", o.SnapDistance), checkLimit("SnapAngle", o.SnapAngle), checkLimit("SnapScale", o.SnapScale),
		checkLimit("CorrectionLimit", o.CorrectionLimit), err,
	)
	return motion.Config{
		ForAll:           o.rules(),
		BlendCorrections: o.BlendCorrections,
		BackdateSpawns:   o.BackdateSpawns,
		SnapDistance:     o.SnapDistance,
		SnapAngle:        o.SnapAngle,
		SnapScale:        o.SnapScale,
		CorrectionTime:   o.CorrectionTime,
		CorrectionLimit:  o.CorrectionLimit,
		Turn:             turn,
	}, err
}

// rules returns what the options ask for every entity, as a marker would.
func (o Options) rules() motion.Rules {
	when := func(on bool, channels motion.Channels) motion.Channels {
		if on {
			return channels
		}
		return 0
	}
	return motion.Rules{
		Interpolate: when(o.InterpolateAll, motion.AllChannels) |
			when(o.InterpolateAllTranslation, motion.Translation) |
			when(o.InterpolateAllRotation, motion.Rotation) |
			when(o.InterpolateAllScale, motion.Scale) |
			when(o.ExtrapolateAll, motion.Values),
		Extrapolate: when(o.ExtrapolateAll || o.ExtrapolateAllTranslation, motion.Translation) |
			when(o.ExtrapolateAll || o.ExtrapolateAllRotation, motion.Rotation),
	}
}
