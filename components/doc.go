// Package components holds the donburi components that say how an entity is
// eased. They are data only; the plugin in the root package gives them effect.
//
// Markers choose three things, each by itself and per channel (translation,
// rotation, scale):
//
//   - The endpoints: [TransformInterpolation], [TransformExtrapolation],
//     [SnapshotInterpolation], or with no marker whatever the game writes into
//     a state component such as [TranslationEasingState].
//   - The curve between them: linear by default, [TransformHermiteEasing], or
//     the game's own with [NonlinearTranslationEasing]. [EaseOver] stretches it
//     over several steps.
//   - What is left out: [NoTransformEasing] and its kin.
//
// An opt-out always wins. Otherwise snapshots beat extrapolation, which beats
// interpolation. Markers act on donburi's Transform and on every component that
// the game tracks. They may be added and removed at any time: easing stops with
// the next frame, and starts with the next step.
package components
