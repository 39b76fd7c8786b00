// Package inbetween makes movement that is simulated in fixed steps look smooth
// at any frame rate, for donburi worlds drawn by Ebitengine or anything else.
//
// A game that steps 60 times a second on a 144 Hz display shows each position
// for two frames or for three, and so stutters. The plugin writes a value from
// between two steps into the game's own components before each frame is drawn,
// and puts the true one back, bit for bit, before the next step. Draw code needs
// no change, and the simulation cannot tell the difference.
//
//	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
//	...
//	err = ebiten.RunGame(ebitenloop.Wrap(game, p))
//
// # By task
//
//   - Choose what is eased: [TransformInterpolation], [NoTransformEasing],
//     [Options], and all the markers in package components.
//   - Ease the game's own components: [TrackPosition], [TrackRotation],
//     [TrackScale], [TrackValue], [TrackWrapped], [TrackBlended]; in 3D,
//     [TrackPosition3D], [TrackScale3D], [TrackQuaternion]; for physics bodies,
//     [ObservePose].
//   - Ease a game with no donburi world, from Draw: ebitenloop.Loop.Smooth.
//   - Ease a field outside the world, such as a camera: package plain.
//   - Ease what moves only every few steps: components.EaseOver.
//   - Teleport, wrap and spawn: [Plugin.Snap], [Plugin.Shift], [Plugin.ShiftAll],
//     [Plugin.StartFrom], [Options.SnapDistance], [Options.BackdateSpawns].
//   - Shake, bob or round the picture: [Plugin.Nudge].
//   - Remove the lag, or follow curves: [TransformExtrapolation],
//     [TransformHermiteEasing], [UseVelocity].
//   - Read true values between steps: [Plugin.TruePose], [Plugin.Settle].
//   - Let the plugin keep time: [Plugin.AddSystem], [Plugin.Advance],
//     [Plugin.Pause], [Plugin.SetSpeed], [Plugin.SetPolicy], package timestep.
//   - Keep time yourself: [Plugin.BeginFrame], [Plugin.BeginStep],
//     [Plugin.EndStep], [Plugin.Ease].
//   - Draw remote entities: package snapshots.
//   - Smooth what a server corrects: [Plugin.Reconcile], [Plugin.Replay],
//     [Plugin.TakeOver].
//   - Write a back end: [Plugin.State], [Plugin.SetPose], [Plugin.OptedOut].
//   - Find out why something is not smooth: package diagnose, the X-ray in
//     package ebitenloop, [Plugin.Stats].
//
// # Writes outside a step
//
// A number that the game writes between steps, in Draw for instance, becomes
// the true value and stops easing until the next step. So a write computed from
// an eased value, such as x += 1, lets that value into the simulation: use
// [Plugin.Nudge] or [Plugin.Shift], or call [Plugin.Settle] first.
//
// # Errors and panics
//
// Bad configuration is an error that names the field and its range. Calls out of
// turn are bugs, and panic with a message that says what to do. Dead entities
// are ignored, and NaN and infinity pass through untouched.
package inbetween
