// Package ebitenloop runs an inbetween plugin under Ebitengine.
//
// Most games let Ebitengine keep time. Update is the fixed step, Draw sees eased
// values, and the game's TPS and input stay as they are:
//
//	ebiten.RunGame(ebitenloop.Wrap(game, p))
//
// By task:
//
//   - One world, or a few that last: [Wrap].
//   - A world per scene: [Loop].
//   - Logic in the plugin's schedules, with any policy, pause and slow motion:
//     [Drive], and [Input] for the steps.
//   - Drawing an entity at its Transform: [GeoM].
//   - Finding out why something is not smooth: [DrawOverlay].
//
// This is the only package of the module that reads the wall clock. It passes
// every frame's time through a timestep.FrameClock.
package ebitenloop
