package systems

import (
	"slices"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// reconcile lets the game rewrite true values, and turns what it changed into
// offsets that fade. It costs about what a step does.
func reconcile(set *tracks.Set, rewrite func()) {
	list := set.List
	if set.World == nil || list.Reconciling {
		rewrite()
		return
	}
	set.Discover()
	custom := list.InCustomCurves()
	keepCustomCurves(set)
	showing := list.Showing
	checkAddresses(set)
	list.SaveAdjustments()
	restore(list)
	readStates(set)

	func() {
		defer endReconcile(set)
		list.Reconciling = true
		saveTrueValues(set)
		rewrite()
		if set.World != nil {
			set.Discover()
			checkAddresses(set)
			correct(set)
		}
	}()

	if showing && set.World != nil {
		draw(list)
		list.RepeatAdjustments()
		if custom {
			beginCustomCurves(set)
		}
	}
}

func saveTrueValues(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.Active {
			for body := range table.Bodies {
				body.Save()
			}
		}
	}
	for _, group := range set.Groups {
		group.Saved = slices.Grow(group.Saved[:0], len(group.Bodies))[:len(group.Bodies)]
		for i, body := range group.Bodies {
			body.Saved = &group.Saved[i]
			body.Read()
			body.Save(body.Saved)
		}
	}
}

// correct compares everything with what was saved of it, or of the entity that it succeeds.
func correct(set *tracks.Set) {
	var outcome motion.Outcome
	apply := func(body *tracks.Body) {
		if jumped := body.Correct(&outcome); jumped && body.Table.First.Has(0) {
			set.Jumped = append(set.Jumped, body.Entity)
		}
		body.Done()
	}
	for i := range set.Successors {
		if body := set.Successors[i].Inherit(); body != nil {
			apply(body)
		}
	}
	for _, track := range set.Tracks {
		for _, table := range track.Active {
			for body := range table.Bodies {
				// Under another parent the same numbers mean something else, and are left to the usual rules.
				if saved := body.Recall(); saved != nil && body.Changed() && set.Family.Same(saved.Parent, set.Parent(table, body.Entity)) {
					apply(body)
				}
			}
		}
	}
	for _, group := range set.Groups {
		for _, body := range group.Bodies {
			if body.Read(); body.Saved != nil && body.Changed() {
				body.Renew(set.List)
				body.Correct(&outcome)
			}
		}
	}
	set.List.Count(&outcome)
	// What could not be corrected is a write like any other.
	set.List.AdoptQuaternions()
	restore(set.List)
	writeStates(set) // over the old ones that a rollback may have put back
}

// endReconcile also runs after a panic, and then leaves true values on show.
func endReconcile(set *tracks.Set) {
	set.List.Reconciling = false
	clear(set.Successors)
	set.Successors = set.Successors[:0]
	for _, track := range set.Tracks {
		track.ClearSaved()
	}
	for _, group := range set.Groups {
		for _, body := range group.Bodies {
			body.Saved = nil
		}
	}
	set.SnapJumped()
}
