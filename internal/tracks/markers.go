package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

type markers map[donburi.IComponentType]motion.Channels

var (
	interpolationMarkers = markers{
		components.TransformInterpolation:   motion.AllChannels,
		components.TranslationInterpolation: motion.Translation,
		components.RotationInterpolation:    motion.Rotation,
		components.ScaleInterpolation:       motion.Scale,
		components.TransformExtrapolation:   motion.Values,
	}
	extrapolationMarkers = markers{
		components.TransformExtrapolation:   motion.Translation | motion.Rotation,
		components.TranslationExtrapolation: motion.Translation,
		components.RotationExtrapolation:    motion.Rotation,
	}
	hermiteMarkers = markers{
		components.TransformHermiteEasing:   motion.Translation | motion.Rotation,
		components.TranslationHermiteEasing: motion.Translation,
		components.RotationHermiteEasing:    motion.Rotation,
	}
	customMarkers = markers{
		components.NonlinearTranslationEasing: motion.Translation,
		components.NonlinearRotationEasing:    motion.Rotation,
	}
	literalMarkers = markers{components.LiteralRotation: motion.Rotation}
	spreadMarkers  = markers{components.EaseOver: motion.AllChannels}
	playedMarkers  = markers{components.SnapshotInterpolation: motion.AllChannels}
	optOutMarkers  = markers{
		components.NoTransformEasing:    motion.AllChannels,
		components.NoTranslationEasing:  motion.Translation,
		components.NoTranslationXEasing: motion.TranslationX,
		components.NoTranslationYEasing: motion.TranslationY,
		components.NoTranslationZEasing: motion.TranslationZ,
		components.NoRotationEasing:     motion.Rotation,
		components.NoScaleEasing:        motion.Scale,
		components.NoScaleXEasing:       motion.ScaleX,
		components.NoScaleYEasing:       motion.ScaleY,
		components.NoScaleZEasing:       motion.ScaleZ,
	}
	stateComponents = map[motion.Meaning]donburi.IComponentType{
		motion.Position2: components.TranslationEasingState,
		motion.Angle:     components.RotationEasingState,
		motion.Scale2:    components.ScaleEasingState,
	}
)

func (m markers) on(a storage.Archetype) (channels motion.Channels) {
	for marker, covers := range m {
		if a.Has(marker) {
			channels |= covers
		}
	}
	return channels
}

func (s *Set) rulesOf(a storage.Archetype) motion.Rules {
	return motion.Rules{
		Interpolate: s.List.Interpolate | interpolationMarkers.on(a),
		Extrapolate: s.List.Extrapolate | extrapolationMarkers.on(a),
		Hermite:     hermiteMarkers.on(a),
		Spread:      spreadMarkers.on(a),
		Custom:      customMarkers.on(a),
		Literal:     literalMarkers.on(a),
		Played:      playedMarkers.on(a),
		OptedOut:    optOutMarkers.on(a),
	}
}
