// Package ebitenloop smooths a game under Ebitengine: through an inbetween plugin, or from Draw.
//
// Most games let Ebitengine keep time. Update is the fixed step, Draw sees eased
// values, and the game's TPS and input stay as they are:
//
//	var loop = ebitenloop.Loop{Options: inbetween.Options{InterpolateAll: true}}
//
//	loop.StepWorld(world)           // at the top of each scene's Update
//	ebiten.RunGame(loop.Wrap(game)) // in main
//
// By task:
//
//   - A game with no donburi world, or anything else that Draw reads: [Loop.Smooth].
//   - Reaching a world's plugin, to teleport say: [Loop.For].
//   - Tracking components of your own: [Loop.Setup].
//   - A world that is guarded by a mutex: [Loop.Locker].
//   - A game that moves by ecs.Time: [UpdateECS].
//   - A plugin that the game makes itself: [Wrap], or [Loop.Step].
//   - Logic in the plugin's schedules, with any policy, pause and slow motion:
//     [Drive], and [Input] for the steps.
//   - Drawing an entity at its Transform: [GeoM].
//   - Finding out why something is not smooth: [Loop.XRay] and [Loop.DrawOverlay].
//
// This is the only package of the module that reads the wall clock. It passes
// every frame's time through a timestep.FrameClock.
package ebitenloop
