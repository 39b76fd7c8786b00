package inbetween

import (
	"fmt"
	"math"
	"time"

	"github.com/inbetween/inbetween/internal/tracks"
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

	// BlendCorrections spreads the error of a wrong prediction over the next
	// step. By default the entity jumps to its true position.
	BlendCorrections bool

	// SnapDistance is the longest move, in world units per step, that is still
	// eased. After a longer one the entity is drawn as if [Plugin.Snap] had been
	// called. Zero turns the limit off.
	SnapDistance float64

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
	switch u {
	case Degrees:
		return 360, nil
	case Radians:
		return 2 * math.Pi, nil
	default:
		return 0, fmt.Errorf("inbetween: %s is %d; it must be Degrees or Radians", name, u)
	}
}

const (
	defaultStep         = time.Second / 60
	defaultMaxFrameTime = 250 * time.Millisecond
)

func (o Options) withDefaults() Options {
	if o.Policy == nil {
		o.Policy = timestep.Fixed(defaultStep)
	}
	if o.MaxFrameTime == 0 {
		o.MaxFrameTime = defaultMaxFrameTime
	}
	return o
}

func (o Options) trackConfig() (tracks.Config, error) {
	if math.IsNaN(o.SnapDistance) || math.IsInf(o.SnapDistance, 0) || o.SnapDistance < 0 {
		return tracks.Config{}, fmt.Errorf("inbetween: SnapDistance is %v; it must be finite and positive, or 0 for no limit", o.SnapDistance)
	}
	turn, err := o.RotationUnit.turn("RotationUnit")
	when := func(on bool, channels tracks.Channels) tracks.Channels {
		if on {
			return channels
		}
		return 0
	}
	return tracks.Config{
		Interpolate: when(o.InterpolateAll, tracks.AllChannels) |
			when(o.InterpolateAllTranslation, tracks.Translation) |
			when(o.InterpolateAllRotation, tracks.Rotation) |
			when(o.InterpolateAllScale, tracks.Scale) |
			when(o.ExtrapolateAll, tracks.Values),
		Extrapolate: when(o.ExtrapolateAll || o.ExtrapolateAllTranslation, tracks.Translation) |
			when(o.ExtrapolateAll || o.ExtrapolateAllRotation, tracks.Rotation),
		BlendCorrections: o.BlendCorrections,
		SnapDistance:     o.SnapDistance,
		Turn:             turn,
	}, err
}
