package motion

import (
	"math"
	"time"
)

// Config is the plugin's options, as far as they bear on motion.
type Config struct {
	// Interpolate and Extrapolate opt everything in.
	Interpolate, Extrapolate Channels
	BlendCorrections         bool
	BackdateSpawns           bool
	// Turn is a whole turn in the unit of Transform's rotation.
	Turn float64
	// These are the longest moves in a step that are eased, or zero for no limit.
	SnapDistance, SnapAngle, SnapScale float64

	// CorrectionTime is how long a correction takes to fade to 5%.
	CorrectionTime time.Duration
	// CorrectionLimit is the longest correction that fades, or zero for no limit.
	CorrectionLimit float64
}

// Limit gives a shape's parts the limits that the options ask for, and returns the shape.
func (c *Config) Limit(s *Shape) *Shape {
	for j, part := range s.Parts {
		switch part.Channel {
		case Translation:
			s.SetLimit(j, c.SnapDistance)
		case Rotation:
			s.SetLimit(j, c.SnapAngle*(part.Period/c.Turn))
		case Scale:
			s.SetLimit(j, c.SnapScale)
		}
	}
	return s
}

// Rules is what options and markers ask for, by channel.
type Rules struct {
	Interpolate, Extrapolate Channels
	Hermite, Spread          Channels
	Custom, Literal          Channels
	// Played is what a stream may write, and OptedOut what is never eased.
	Played, OptedOut Channels
}

// A Style is what rules mean for the numbers of one shape.
type Style struct {
	*Shape
	// Eased numbers may be drawn between endpoints.
	Eased Mask
	// Recorded is the whole parts whose endpoints the plugin fills in. Of those,
	// Predicted ones are extrapolated, and the rest interpolated.
	Recorded, Predicted Mask
	// Hermite is the whole parts that follow a cubic.
	Hermite Mask
	// Custom numbers are drawn by the game's own curve.
	Custom Mask
	// Corrected numbers may carry a fading correction.
	Corrected Mask

	withState, played, optedOut Mask
	curved                      Mask    // parts that need a Curve in every step
	scales                      Mask    // numbers that must not be eased across zero
	periods                     Reading // for the shorter arc; zero where a difference is literal
	ordinary                    Reading // a move whose square is up to this is one that no rule changes
}

// NewStyle decides how each number is eased. An opt-out always wins; otherwise
// extrapolation beats interpolation, which beats the game's own endpoints. The
// numbers in withState have a state that the game can write.
func NewStyle(shape *Shape, rules *Rules, withState Mask) Style {
	s := Style{
		Shape: shape, Custom: shape.Pick(rules.Custom), withState: withState,
		played: shape.Pick(rules.Played), optedOut: shape.Pick(rules.OptedOut), scales: shape.Pick(Scale),
	}
	for j := range shape.Parts {
		part := &shape.Parts[j]
		for k := range part.Numbers.Each {
			s.ordinary[k] = math.MaxFloat64
			if part.Period != 0 && part.Meaning != Quaternion && rules.Literal&part.Channel == 0 {
				s.periods[k], s.ordinary[k] = part.Period, part.Period*part.Period/4
			}
			if shape.Kind != Float64 || part.Channel == Scale {
				s.ordinary[k] = -1
			}
		}
		switch asks := func(channels Channels) bool { return channels&part.Channel != 0 }; {
		case part.Numbers&^s.optedOut == 0:
			continue
		case asks(rules.Extrapolate):
			s.Predicted |= part.Numbers
			s.Recorded |= part.Numbers
		case asks(rules.Interpolate):
			s.Recorded |= part.Numbers
		case part.Numbers&withState != 0:
		case asks(rules.Hermite | rules.Spread): // a curve alone would do nothing
			s.Recorded |= part.Numbers
		default:
			continue
		}
		s.Eased |= part.Numbers &^ s.optedOut
		if rules.Hermite&part.Channel != 0 {
			s.Hermite |= part.Numbers &^ s.Predicted // a prediction's cubic is its line
		}
		if rules.Spread != 0 || part.Meaning == Quaternion || part.wraps {
			s.curved |= part.Numbers
		}
	}
	s.curved |= s.Hermite | s.Predicted
	if shape.Kind != Blended {
		s.Corrected = s.Eased | s.played&^s.optedOut
	}
	return s
}

// Idle reports whether the style asks for nothing at all.
func (s *Style) Idle() bool { return s.Eased|s.Corrected|s.Custom|s.withState == 0 }
