package inbetween

import "github.com/inbetween/inbetween/components"

// The everyday markers of package [components], offered here too because many
// games have a package of that name themselves.
var (
	// TransformInterpolation draws an entity between its last two steps.
	TransformInterpolation = components.TransformInterpolation
	// TransformExtrapolation draws an entity between its last step and a prediction of the next.
	TransformExtrapolation = components.TransformExtrapolation
	// TransformHermiteEasing curves an interpolated entity's path to match its velocity.
	TransformHermiteEasing = components.TransformHermiteEasing
	// SnapshotInterpolation lets a stream of network snapshots play an entity.
	SnapshotInterpolation = components.SnapshotInterpolation
	// NoTransformEasing draws an entity at its true values, whatever else asks for easing.
	NoTransformEasing = components.NoTransformEasing
)
