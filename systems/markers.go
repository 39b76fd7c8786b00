package systems

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
)

const positionAndAngle = motion.Translation | motion.Rotation

// markers gives each marker its effect. The rules of an archetype's markers and of the
// options are added up once, and motion.NewStyle settles their conflicts. The systems
// then go by that style, and never look for a marker in an entity.
var markers = map[donburi.IComponentType]motion.Rules{
	// recordStarts and recordEnds give these channels the last two steps as their endpoints.
	components.TransformInterpolation:   {Interpolate: motion.AllChannels},
	components.TranslationInterpolation: {Interpolate: motion.Translation},
	components.RotationInterpolation:    {Interpolate: motion.Rotation},
	components.ScaleInterpolation:       {Interpolate: motion.Scale},

	// recordEnds moves those endpoints on by a step.
	components.TransformExtrapolation:   {Extrapolate: positionAndAngle, Interpolate: motion.Values},
	components.TranslationExtrapolation: {Extrapolate: motion.Translation},
	components.RotationExtrapolation:    {Extrapolate: motion.Rotation},

	// recordEnds joins the endpoints by a cubic, or draws the move over several steps.
	components.TransformHermiteEasing:   {Hermite: positionAndAngle},
	components.TranslationHermiteEasing: {Hermite: motion.Translation},
	components.RotationHermiteEasing:    {Hermite: motion.Rotation},
	components.EaseOver:                 {Spread: motion.AllChannels},

	// beginCustomCurves leaves these channels for the game's own systems to draw.
	components.NonlinearTranslationEasing: {Custom: motion.Translation},
	components.NonlinearRotationEasing:    {Custom: motion.Rotation},

	// recordEnds does not look for the shorter arc.
	components.LiteralRotation: {Literal: motion.Rotation},

	// A stream of package snapshots writes the entity, in a system of its own.
	components.SnapshotInterpolation: {Played: motion.AllChannels},

	// recordEnds gives these numbers no line that moves, whatever else asks for one.
	components.NoTransformEasing:    {OptedOut: motion.AllChannels},
	components.NoTranslationEasing:  {OptedOut: motion.Translation},
	components.NoTranslationXEasing: {OptedOut: motion.TranslationX},
	components.NoTranslationYEasing: {OptedOut: motion.TranslationY},
	components.NoTranslationZEasing: {OptedOut: motion.TranslationZ},
	components.NoRotationEasing:     {OptedOut: motion.Rotation},
	components.NoScaleEasing:        {OptedOut: motion.Scale},
	components.NoScaleXEasing:       {OptedOut: motion.ScaleX},
	components.NoScaleYEasing:       {OptedOut: motion.ScaleY},
	components.NoScaleZEasing:       {OptedOut: motion.ScaleZ},
}
