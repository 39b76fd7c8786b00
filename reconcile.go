package inbetween

import "github.com/yohamta/donburi"

// Reconcile calls rewrite, in which a networked game takes the server's state and
// replays its own inputs. rewrite sees true values, and may change whatever it
// likes. The simulation has the result at once. Whatever it changed in an eased
// number is drawn as an offset that fades, so the picture carries on from where it
// was; see [Options.CorrectionTime] and [Options.CorrectionLimit].
//
// It may be called inside a step or between frames. A correction is not motion: it
// feeds no estimate of velocity, and does not count against SnapDistance. [Plugin.Snap]
// in rewrite makes an entity's correction a jump. StartFrom, Nudge and writes to state
// components do nothing there. A blended value cannot carry an offset, and takes its
// new value as it would without Reconcile. If rewrite panics, the world is left
// holding true values.
//
// A call costs about one and a half times the plugin's part of a step, and allocates nothing
// when nothing differs.
func (p *Plugin) Reconcile(rewrite func()) {
	if rewrite == nil {
		panic("inbetween: Reconcile needs a function, not nil")
	}
	p.host().Reconciler().Reconcile(rewrite)
}

// Replay runs the game's systems in the five fixed schedules again, for as many of
// the latest steps as given. It is for use inside [Plugin.Reconcile], once the world
// has been rewound; elsewhere it panics. Time, [Stats.Steps] and the policy do not
// move on. Inside a step, the latest steps are those before the one in progress.
//
// The systems get the latest step's length, the Elapsed that each step had, and
// Time.Replay set. One that plays a sound, or itself calls Reconcile, should then
// return early. Less than one step does nothing.
func (p *Plugin) Replay(steps int) { p.host().Replay(steps) }

// TakeOver lets successor carry on from where old is drawn, and glide to its own true
// values as after a correction: for a predicted bullet that the server's replaces.
// Set successor's values first, and remove old afterwards. It acts on each tracked field
// that both have, and in which old is eased. A Transform
// under another parent than old's is drawn where it is. A nudge, or the game's own
// curve, applies to successor from the next frame.
//
// Inside [Plugin.Reconcile], as when a rollback creates its entities anew, the order
// does not matter, and old may have been removed already. Outside it, each call costs
// as much as one Reconcile.
func (p *Plugin) TakeOver(successor, old donburi.Entity) {
	p.host().Reconciler().TakeOver(successor, old)
}
