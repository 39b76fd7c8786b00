// Package tracks is the machinery of easing. A track is one tracked field of
// one component type, with the state of every entity that has it eased.
//
// [Numbers] is the track for all numeric fields, Transform included: a [Shape]
// says what its numbers mean, and the same passes serve every shape. [Blended]
// is the track for values that only the game knows how to blend. Both keep
// their entities in a roster, which follows donburi's archetypes and works out
// once per archetype what its markers ask for. A [Set] is all tracks of one
// world; package systems calls its passes.
//
// Each number has a cell, with its two endpoints and its true value. The track
// also knows what it last left in the component: a component that holds
// anything else was written by the game.
//
// Each pass of [Numbers] runs an inner loop (loops.go) over blocks of members,
// and hands whichever of them need more to the general code: truth.go for
// outside writes, record.go for endpoints, trail.go for velocity, ease.go for
// curves. The general code alone is complete; the loops only make it fast.
package tracks
