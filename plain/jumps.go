package plain

import (
	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// These functions take the address of a listed number, as it is now, and may be
// called at any time. A number that is not listed counts as one that is not eased.

// True returns a number as the simulation has it, also between steps. Nil reads as zero.
func True[N inbetween.Number](t *Things, v *N) N {
	if v == nil {
		return 0
	}
	if n, found := t.findEased(storage.PointerTo(v)); found {
		return motion.TrueAs[N](&t.group.Look(&n.Value).Body, n.axis)
	}
	return *v
}

// Drawn returns a number as it is to be drawn now. An integer field holds the
// nearest integer, and Drawn gives the unrounded value. Nil reads as zero.
func Drawn[N inbetween.Number](t *Things, v *N) float64 {
	if v == nil {
		return 0
	}
	if n, found := t.findEased(storage.PointerTo(v)); found {
		return t.group.Look(&n.Value).Drawn()[n.axis]
	}
	return float64(*v)
}

// Snap draws a thing at its true value, with no easing until the next step: for a
// respawn or a cut. For a position or a scale, either of its numbers names the whole.
// Call it before or after the write, inside or outside a step.
func Snap[N inbetween.Number](t *Things, v *N) {
	at := storage.PointerTo(v)
	if t.postpone(jump{kind: snap, at: at}) != nil {
		return
	}
	if n, found := t.find(at); found {
		t.snap(n.thing)
	}
}

func (t *Things) snap(th *thing) {
	t.set.List.Snaps++
	t.group.Edit(&th.Value, snapWhole)
}

func snapWhole(row *tracks.Row) { row.Snap(row.All) }

// SnapAll is [Snap] for everything that is listed: for a restart of the level.
func (t *Things) SnapAll() {
	if !t.open() {
		return
	}
	t.refresh()
	t.set.List.Snaps++
	for _, v := range t.group.Values {
		t.group.Edit(v, snapWhole)
	}
}

// Shift adds to one number and keeps its motion: for screen wrap and portals. It
// moves the number itself, so call it in place of the write, inside or outside a step.
func Shift[N inbetween.Number](t *Things, v *N, by float64) {
	if v == nil {
		return
	}
	at := storage.PointerTo(v)
	waits := t.postpone(jump{kind: shift, at: at, by: by})
	if waits != nil {
		*storage.As[N](storage.PointerTo(&waits.before)) = *v
		motion.Add(v, by)
		return
	}
	n, found := t.find(at)
	if !found {
		motion.Add(v, by)
		return
	}
	t.group.Edit(&n.Value, func(row *tracks.Row) { row.Shift(n.offset(by), &motion.Visited{}) })
}

// Nudge moves the picture of one listed number, as [inbetween.Plugin.Nudge] does an
// entity's: until the next frame or step, and never in the simulation.
func Nudge[N inbetween.Number](t *Things, v *N, by float64) {
	if n, found := t.findEased(storage.PointerTo(v)); found {
		t.group.Edit(&n.Value, func(row *tracks.Row) { row.Nudge(n.offset(by), &motion.Visited{}) })
	}
}
