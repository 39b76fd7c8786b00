package tracks

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/storage"
)

// rules is what options and markers ask for, by channel.
type rules struct {
	interpolate, extrapolate Channels
	hermite, custom, literal Channels
	optedOut                 Channels
}

type markers map[donburi.IComponentType]Channels

var (
	interpolationMarkers = markers{
		components.TransformInterpolation:   AllChannels,
		components.TranslationInterpolation: Translation,
		components.RotationInterpolation:    Rotation,
		components.ScaleInterpolation:       Scale,
		components.TransformExtrapolation:   Values,
	}
	extrapolationMarkers = markers{
		components.TransformExtrapolation:   Translation | Rotation,
		components.TranslationExtrapolation: Translation,
		components.RotationExtrapolation:    Rotation,
	}
	hermiteMarkers = markers{
		components.TransformHermiteEasing:   Translation | Rotation,
		components.TranslationHermiteEasing: Translation,
		components.RotationHermiteEasing:    Rotation,
	}
	customMarkers = markers{
		components.NonlinearTranslationEasing: Translation,
		components.NonlinearRotationEasing:    Rotation,
	}
	literalMarkers = markers{components.LiteralRotation: Rotation}
	optOutMarkers  = markers{
		components.NoTransformEasing:    AllChannels,
		components.NoTranslationEasing:  Translation,
		components.NoTranslationXEasing: TranslationX,
		components.NoTranslationYEasing: TranslationY,
		components.NoTranslationZEasing: TranslationZ,
		components.NoRotationEasing:     Rotation,
		components.NoScaleEasing:        Scale,
		components.NoScaleXEasing:       ScaleX,
		components.NoScaleYEasing:       ScaleY,
		components.NoScaleZEasing:       ScaleZ,
	}
	stateComponents = map[Part]donburi.IComponentType{
		Position2: components.TranslationEasingState,
		Angle:     components.RotationEasingState,
		Scale2:    components.ScaleEasingState,
	}
)

func (m markers) on(a storage.Archetype) (channels Channels) {
	for marker, covers := range m {
		if a.Has(marker) {
			channels |= covers
		}
	}
	return channels
}

// rulesOf returns the rules of the archetype with the given index.
func (s *Set) rulesOf(archetype int) *rules {
	for len(s.rules) <= archetype {
		a := s.world.Archetype(len(s.rules))
		s.rules = append(s.rules, rules{
			interpolate: s.config.Interpolate | interpolationMarkers.on(a),
			extrapolate: s.config.Extrapolate | extrapolationMarkers.on(a),
			hermite:     hermiteMarkers.on(a),
			custom:      customMarkers.on(a),
			literal:     literalMarkers.on(a),
			optedOut:    optOutMarkers.on(a),
		})
	}
	return &s.rules[archetype]
}

// OptedOut returns the channels that e's markers opt out.
func (s *Set) OptedOut(e donburi.Entity) Channels {
	if at, alive := s.find(e); alive {
		return s.rulesOf(at.archetype).optedOut
	}
	return 0
}
