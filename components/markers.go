package components

import "github.com/yohamta/donburi"

// Interpolation draws an entity between its last two steps: it never
// overshoots, and is one step late.
var (
	// TransformInterpolation interpolates translation, rotation, scale and tracked values.
	TransformInterpolation = donburi.NewTag("TransformInterpolation")
	// TranslationInterpolation interpolates translation alone.
	TranslationInterpolation = donburi.NewTag("TranslationInterpolation")
	// RotationInterpolation interpolates rotation alone.
	RotationInterpolation = donburi.NewTag("RotationInterpolation")
	// ScaleInterpolation interpolates scale alone.
	ScaleInterpolation = donburi.NewTag("ScaleInterpolation")
)

// Extrapolation draws an entity between its last step and a prediction of the
// next: never late, and wrong for a step whenever its velocity changes. The
// prediction uses [Velocity] or a source that the game names, and failing that
// the entity's last move.
var (
	// TransformExtrapolation extrapolates translation and rotation, and
	// interpolates tracked values. For scale, add [ScaleInterpolation].
	TransformExtrapolation = donburi.NewTag("TransformExtrapolation")
	// TranslationExtrapolation extrapolates translation alone.
	TranslationExtrapolation = donburi.NewTag("TranslationExtrapolation")
	// RotationExtrapolation extrapolates rotation alone.
	RotationExtrapolation = donburi.NewTag("RotationExtrapolation")
)

// SnapshotInterpolation lets a stream of package snapshots play the entity.
var SnapshotInterpolation = donburi.NewTag("SnapshotInterpolation")

// Hermite easing bends the path between the endpoints to match the velocities
// at both. It chooses the curve only. A channel that has no endpoints from
// another marker, an option or a state component is interpolated.
var (
	// TransformHermiteEasing curves translation and rotation.
	TransformHermiteEasing = donburi.NewTag("TransformHermiteEasing")
	// TranslationHermiteEasing curves translation alone.
	TranslationHermiteEasing = donburi.NewTag("TranslationHermiteEasing")
	// RotationHermiteEasing curves rotation alone. With an angular velocity it
	// also recovers whole turns that a wrapped angle hides.
	RotationHermiteEasing = donburi.NewTag("RotationHermiteEasing")
)

// The nonlinear markers turn a channel's built-in curve off. A system of the
// game's in the Ease set then finds the true value in the component and writes
// the one to draw, which the plugin takes back before the next step.
var (
	// NonlinearTranslationEasing leaves the translation curve to the game.
	NonlinearTranslationEasing = donburi.NewTag("NonlinearTranslationEasing")
	// NonlinearRotationEasing leaves the rotation curve to the game.
	NonlinearRotationEasing = donburi.NewTag("NonlinearRotationEasing")
)

// LiteralRotation eases an angle by the plain difference between two steps and
// not by the shorter arc, for wheels that make more than half a turn a step.
// The game must not wrap such an angle. Quaternions ignore the marker.
var LiteralRotation = donburi.NewTag("LiteralRotation")

// An opt-out draws numbers at their true value, whatever other markers and
// options say.
var (
	// NoTransformEasing opts the whole entity out, tracked values included.
	NoTransformEasing = donburi.NewTag("NoTransformEasing")
	// NoTranslationEasing opts translation out.
	NoTranslationEasing = donburi.NewTag("NoTranslationEasing")
	// NoTranslationXEasing opts the x of translation out.
	NoTranslationXEasing = donburi.NewTag("NoTranslationXEasing")
	// NoTranslationYEasing opts the y of translation out.
	NoTranslationYEasing = donburi.NewTag("NoTranslationYEasing")
	// NoTranslationZEasing opts the z of a 3D translation out.
	NoTranslationZEasing = donburi.NewTag("NoTranslationZEasing")
	// NoRotationEasing opts rotation out.
	NoRotationEasing = donburi.NewTag("NoRotationEasing")
	// NoScaleEasing opts scale out.
	NoScaleEasing = donburi.NewTag("NoScaleEasing")
	// NoScaleXEasing opts the x of scale out.
	NoScaleXEasing = donburi.NewTag("NoScaleXEasing")
	// NoScaleYEasing opts the y of scale out.
	NoScaleYEasing = donburi.NewTag("NoScaleYEasing")
	// NoScaleZEasing opts the z of a 3D scale out.
	NoScaleZEasing = donburi.NewTag("NoScaleZEasing")
)
