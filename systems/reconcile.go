package systems

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// A Reconciler runs corrections. It decides what each row is compared with afterwards, and
// package motion turns the difference into an offset that fades. It is for the plugin's use only.
type Reconciler struct {
	scene
	// These are empty between corrections.
	owners    []owner // by checkpoint
	takeOvers []takeOver
}

// An owner is the entity that a checkpoint was saved from, and its parent then. Under
// another parent the same numbers mean something else, and are left to the usual rules.
type owner struct{ entity, parent donburi.Entity }

// A takeOver is an entity that is to carry on from another's picture, in one track.
type takeOver struct {
	track     *tracks.Track
	successor donburi.Entity
	old       owner
	picture   *motion.Picture
}

// NewReconciler returns the Reconciler of a set. It is for the plugin's use only.
func NewReconciler(set *tracks.Set) *Reconciler { return &Reconciler{scene: scene{Set: set}} }

// Reconcile lets the game rewrite true values, and turns what it changed into
// offsets that fade.
func (r *Reconciler) Reconcile(rewrite func()) {
	list := r.List
	if r.World == nil || list.Correcting() {
		rewrite()
		return
	}
	r.Discover()
	inCustomCurves, showing := list.InCustomCurves(), list.Showing

	// Take the picture down.
	endCustomCurves(r.scene)
	followAddresses(r.scene)
	list.SaveAdjustments()
	restoreTrueValues(r.scene)
	readStates(r.scene)

	r.correct(rewrite)

	// Put it up again.
	if showing && r.World != nil {
		draw(list)
		list.RepeatAdjustments()
		if inCustomCurves {
			beginCustomCurves(r.scene)
		}
	}
}

func (r *Reconciler) correct(rewrite func()) {
	r.List.BeginCorrection()
	defer r.end()
	r.save()
	rewrite()
	if r.World == nil {
		return
	}
	r.Discover()
	followAddresses(r.scene)

	var outcome motion.Outcome
	for _, t := range r.takeOvers {
		r.finishTakeOver(t, &outcome)
	}
	r.correctChanged(&outcome)
	r.List.Count(&outcome)

	// What could not be corrected is a write like any other.
	restoreTrueValues(r.scene)
	writeStates(r.scene) // over the old ones that a rollback may have put back
}

// end also runs after a panic, and then leaves true values on show.
func (r *Reconciler) end() {
	r.List.EndCorrection()
	clear(r.takeOvers)
	r.owners, r.takeOvers = r.owners[:0], r.takeOvers[:0]
	r.SnapJumped()
}

// save gives every row a checkpoint.
func (r *Reconciler) save() {
	for table := range r.Active {
		for row := range table.Rows {
			row.Save()
			r.owners = append(r.owners, owner{row.Entity, table.Parent(row.Entity)})
		}
	}
}

// correctChanged compares every row with its checkpoint.
func (r *Reconciler) correctChanged(outcome *motion.Outcome) {
	for table := range r.Active {
		for row := range table.Rows {
			if !row.Changed() {
				continue
			}
			n, _ := r.List.CheckpointOf(row.Record)
			if r.SameParent(r.owners[n].parent, table.Parent(row.Entity)) {
				correctRow(row, outcome)
			}
		}
	}
}

func correctRow(row *tracks.Row, outcome *motion.Outcome) {
	if jumped := row.Correct(outcome); jumped {
		row.NoteJump()
	}
}

// TakeOver lets successor carry on from the picture that old had before the correction
// in progress, or else before one of its own. old may have been removed in that correction.
func (r *Reconciler) TakeOver(successor, old donburi.Entity) {
	if !r.List.Correcting() {
		if r.Alive(successor) && r.Alive(old) {
			r.Reconcile(func() { r.TakeOver(successor, old) })
		}
		return
	}
	r.NoteSuccessor(successor, old)
	for _, track := range r.Tracks {
		if n, saved := r.checkpointOf(track, old); saved {
			r.takeOvers = append(r.takeOvers, takeOver{track, successor, r.owners[n], r.List.Picture(n)})
		}
	}
}

// checkpointOf returns the checkpoint that an entity, which may be dead, was given in a track.
func (r *Reconciler) checkpointOf(track *tracks.Track, e donburi.Entity) (n int, saved bool) {
	record := track.RecordByID(e)
	if record == nil {
		return 0, false
	}
	n, found := r.List.CheckpointOf(record)
	return n, found && n < len(r.owners) && r.owners[n].entity == e
}

func (r *Reconciler) finishTakeOver(t takeOver, outcome *motion.Outcome) {
	at, alive := r.Find(t.successor)
	if !alive {
		return
	}
	t.track.EditKept(at, func(row *tracks.Row) {
		if !r.SameParent(t.old.parent, row.Table.Parent(t.successor)) {
			return
		}
		row.SetStartParent(t.old.parent)
		if row.TakeOver(t.picture) {
			correctRow(row, outcome)
		}
	})
}
