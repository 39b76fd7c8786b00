package components

import (
	"slices"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// EasingState is the two endpoints that one channel is drawn between. Nothing
// is eased unless both are set. The zero value is unset.
type EasingState[V any] struct {
	// Start is drawn at the beginning of the time between two steps, and End at
	// its close. Both are local values. An angle's End is literal: from 170
	// degrees to -170, the plugin records 190.
	Start, End V
	// HasStart and HasEnd say which of the two are set.
	HasStart, HasEnd bool
}

// Between returns a state with both endpoints set.
func Between[V any](start, end V) EasingState[V] {
	return EasingState[V]{Start: start, End: end, HasStart: true, HasEnd: true}
}

// The state components are optional. Where an entity has one, it is that
// channel's state: the plugin unsets it at the beginning of each step, fills it
// as the entity's markers ask, and honours what the game writes into it. With
// no marker, the entity is eased between whatever the game sets.
//
// Where an entity has none, the plugin keeps the state in its own memory, and
// Get panics, as it does for any missing component. Use [Require] to create an
// entity with them, or Plugin.State to read a state wherever it is kept.
//
// They belong to the entity's first tracked 2D position, angle and scale:
// Transform's, if it has one.
var (
	// TranslationEasingState is in world units.
	TranslationEasingState = donburi.NewComponentType[EasingState[dmath.Vec2]]().SetName("TranslationEasingState")
	// RotationEasingState is in the unit of the angle that it eases.
	RotationEasingState = donburi.NewComponentType[EasingState[float64]]().SetName("RotationEasingState")
	// ScaleEasingState holds scale factors.
	ScaleEasingState = donburi.NewComponentType[EasingState[dmath.Vec2]]().SetName("ScaleEasingState")
)

// Require returns a new list for World.Create: the given components, followed
// by the state components that their interpolation, extrapolation and nonlinear
// markers call for and that the list lacks.
func Require(list ...donburi.IComponentType) []donburi.IComponentType {
	all := slices.Clone(list)
	need := func(state donburi.IComponentType, markers ...donburi.IComponentType) {
		called := slices.ContainsFunc(markers, func(m donburi.IComponentType) bool { return slices.Contains(list, m) })
		if called && !slices.Contains(list, state) {
			all = append(all, state)
		}
	}
	need(TranslationEasingState, TransformInterpolation, TranslationInterpolation,
		TransformExtrapolation, TranslationExtrapolation, NonlinearTranslationEasing)
	need(RotationEasingState, TransformInterpolation, RotationInterpolation,
		TransformExtrapolation, RotationExtrapolation, NonlinearRotationEasing)
	need(ScaleEasingState, TransformInterpolation, ScaleInterpolation)
	return all
}
