package motion

import (
	"math"
	"time"
)

// Config is the plugin's options, as far as they bear on motion.
type Config struct {
	// ForAll is the rules for every entity and plain value, to which markers add.
	ForAll Rules

	BlendCorrections bool
	BackdateSpawns   bool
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

// Rules is what options and markers ask for, by channel. [NewStyle] settles their conflicts.
type Rules struct {
	// These choose the endpoints: the last two steps, or the last and a prediction.
	Interpolate, Extrapolate Channels
	// These choose the curve: a cubic, a move over several steps, or a system of the game's.
	Hermite, Spread, Custom Channels
	// Literal angles go by their difference, and not by the shorter arc.
	Literal Channels
	// Played is what a stream may write, and OptedOut what is never eased.
	Played, OptedOut Channels
}

// Add makes the rules ask for all that others do too.
func (r *Rules) Add(others Rules) {
	r.Interpolate |= others.Interpolate
	r.Extrapolate |= others.Extrapolate
	r.Hermite |= others.Hermite
	r.Spread |= others.Spread
	r.Custom |= others.Custom
	r.Literal |= others.Literal
	r.Played |= others.Played
	r.OptedOut |= others.OptedOut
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
	// Custom numbers are drawn by a system of the game's.
	Custom Mask
	// Corrected numbers may carry a fading correction.
	Corrected Mask

	withState        Mask // whole parts that have a state component
	played, optedOut Mask
	curved           Mask    // whole parts whose moves need a Curve
	restless         bool    // there is work in each step, even for a body that stands still
	startMarks       marks   // what a step that finds a body marks first
	scales           Mask    // numbers that must not be eased across zero
	periods          Reading // for the shorter arc; zero where a difference is literal
	ordinary         Reading // a move whose square is up to this is one that no rule changes
}

// NewStyle decides how each number is eased. An opt-out always wins; otherwise
// extrapolation beats interpolation, which beats the game's own endpoints. The
// numbers in withState have a state that the game can write.
func NewStyle(shape *Shape, rules *Rules, withState Mask) Style {
	s := Style{
		Shape:     shape,
		Custom:    shape.Pick(rules.Custom),
		withState: withState,
		played:    shape.Pick(rules.Played),
		optedOut:  shape.Pick(rules.OptedOut),
		scales:    shape.Pick(Scale),
	}
	for j := range shape.Parts {
		part := &shape.Parts[j]
		s.chooseArcs(part, rules)
		if s.chooseEndpoints(part, rules) {
			s.Eased |= part.Numbers &^ s.optedOut
			s.chooseCurve(part, rules)
		}
	}
	s.restless = s.Predicted|s.Hermite|withState != 0 || rules.Spread != 0
	s.startMarks = marks{started: s.Recorded, found: true}
	if shape.Kind != Blended {
		s.Corrected = (s.Eased | s.played) &^ s.optedOut
	}
	return s
}

// chooseArcs decides which of a part's moves go the shorter way round, and which need no thought.
func (s *Style) chooseArcs(part *Part, rules *Rules) {
	const never, always = -1, math.MaxFloat64
	goesRound := part.Period != 0 && part.Meaning != Quaternion && !part.in(rules.Literal)
	for k := range part.Numbers.Each {
		if goesRound {
			s.periods[k] = part.Period
		}
		switch {
		case s.Kind != Float64 || part.Channel == Scale:
			s.ordinary[k] = never
		case goesRound:
			s.ordinary[k] = part.Period * part.Period / 4
		default:
			s.ordinary[k] = always
		}
	}
}

// chooseEndpoints decides where a part's endpoints come from, and reports whether it has any.
func (s *Style) chooseEndpoints(part *Part, rules *Rules) bool {
	switch {
	case part.Numbers&^s.optedOut == 0:
		return false
	case part.in(rules.Extrapolate):
		s.Recorded |= part.Numbers
		s.Predicted |= part.Numbers
	case part.in(rules.Interpolate):
		s.Recorded |= part.Numbers
	case s.withState.Meets(part.Numbers): // the game writes them
	case part.in(rules.Hermite | rules.Spread): // a curve alone would do nothing
		s.Recorded |= part.Numbers
	default:
		return false
	}
	return true
}

// chooseCurve decides what joins a part's endpoints.
func (s *Style) chooseCurve(part *Part, rules *Rules) {
	predicted := s.Predicted.Meets(part.Numbers)
	cubic := part.in(rules.Hermite) && !predicted // a prediction's cubic is its line
	if cubic {
		s.Hermite |= part.Numbers
	}
	if predicted || cubic || rules.Spread != 0 || part.Meaning == Quaternion || part.wraps {
		s.curved |= part.Numbers
	}
}

// Idle reports whether the style asks for nothing at all.
func (s *Style) Idle() bool { return s.Eased|s.Corrected|s.Custom|s.withState == 0 }
