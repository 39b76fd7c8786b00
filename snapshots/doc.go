// Package snapshots draws entities that a server moves: smoothly, a little in the
// past, although their snapshots come late, unevenly and with gaps. It carries no
// transport, and runs on real time whatever the plugin's speed.
//
// Give the entity components.SnapshotInterpolation, make a [Stream] with [New], and
// hand each [Snapshot] to [Stream.Push] as it arrives. Every frame the stream
// writes the entity's Transform, or its tracked position, rotation and scale. Fixed
// steps see the same values as the player, and any other write to a number that
// the stream plays is overwritten. Channels that were never sent are left alone,
// and a number with an opt-out marker steps from one snapshot to the next.
//
//   - To play any other tracked field, such as health, an aim or a 3D body, use [Bind].
//   - For a field that is never blended, such as an animation's name, use [Discrete].
//   - To time spawns, despawns, shots and sounds, use [Stream.Schedule], and with a
//     change of parent also [Stream.Cut].
//   - If the server sends only changes, call [Stream.Unchanged].
//   - For a respawn, use [Stream.Jump], [Snapshot.AsJump] or [Options.SnapDistance].
//   - To judge a shot on the server, or for a kill-cam, use a [History].
//   - To reconcile the local player, use [Stream.Newest].
//   - For a camera or a rider that follows a played entity, set [Options.AlignSteps].
//   - To bound or pin the delay, see [Options.Delay].
//   - For a server with no timestamps, set [Options.Simple].
//   - To watch the link, use [Stream.Stats].
package snapshots
