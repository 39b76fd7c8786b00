package tracks

import "github.com/inbetween/inbetween/internal/curves"

// This file keeps true values safe between steps: it tells the game's writes
// from the plugin's, and takes the plugin's back.

// atTruth stands for an alpha where true values are on show.
const atTruth = 1

// at returns what a number that is drawn along a line shows at an alpha.
func (c *cell) at(alpha float64) float64 {
	if alpha == atTruth {
		return c.truth
	}
	return curves.Lerp(c.start, c.end, alpha)
}

// shownOf returns what member i has on show.
func (t *Numbers) shownOf(i int) []float64 {
	t.spellOut(i)
	return t.shown[i*t.width:][:t.width]
}

// spellOut stores what a tacit member has on show, which leaves it to the general
// code until the next step. It must precede any change to the member's cells.
func (t *Numbers) spellOut(i int) {
	r := t.rowOf(i)
	if r.stage != tacit {
		return
	}
	r.stage = watched
	for k := range t.width {
		c, shown := &t.cells[k][i], &t.shown[i*t.width+k]
		if *shown = c.truth; r.active.has(k) {
			*shown = t.stored(c.at(t.onShow))
		}
	}
}

// catchUp brings member i, which has been located, up to date with what the
// game has done to it. It returns the numbers whose state the game rewrote.
func (t *Numbers) catchUp(i int) (rewritten mask) {
	rewritten = t.pull(i)
	if t.set.inStep() {
		return rewritten
	}
	r := t.rowOf(i)
	if r.stage != watched {
		t.watch(i, t.all)
		r.stage = watched
	} else if written := t.written(i); written != 0 {
		t.adopt(i, written, rewritten)
	}
	if rewritten != 0 {
		t.activate(i, rewritten)
	}
	return rewritten
}

// watch takes what the component holds for the truth.
func (t *Numbers) watch(i int, numbers mask) {
	r, cells, shown := t.rowOf(i), t.cellsOf(i), t.shownOf(i)
	for k := range numbers.each {
		v := t.load(t.address(i, r, k))
		cells.of(k).truth, shown[k] = v, v
	}
}

// written returns the numbers that the game has written outside a step.
func (t *Numbers) written(i int) (written mask) {
	r, shown := t.rowOf(i), t.shownOf(i)
	for k := range shown {
		v := t.load(t.address(i, r, k))
		switch {
		case same(v, shown[k]):
		case t.set.lending && r.lent.has(k):
			shown[k] = v // the game's own curve, not a teleport
		default:
			written |= bit(k)
		}
	}
	return written
}

// adopt makes outside writes the truth, and stops easing them unless the game
// rewrote their state as well.
func (t *Numbers) adopt(i int, written, rewritten mask) {
	if t.isQuaternion() {
		written = t.all // its numbers mean nothing apart
	}
	if t.rowOf(i).active&written != 0 {
		t.set.OutsideWrites++
	}
	t.watch(i, written)
	t.halt(i, written&^rewritten)
	t.push(i)
}

// putBack writes true values over eased ones. The member must have caught up.
func (t *Numbers) putBack(i int, numbers mask) {
	r, cells, shown := t.rowOf(i), t.cellsOf(i), t.shownOf(i)
	for k := range numbers.each {
		if !same(shown[k], cells.of(k).truth) {
			shown[k] = t.store(t.address(i, r, k), cells.of(k).truth)
		}
	}
}

// halt ends the easing of some numbers until the next step. A part that it
// leaves with nothing moving becomes unset. The member must have caught up.
func (t *Numbers) halt(i int, numbers mask) {
	t.putBack(i, numbers)
	t.forgetMotion(i, numbers)
	r, cells := t.rowOf(i), t.cellsOf(i)
	for k := range numbers.each {
		cells.of(k).start, cells.of(k).end = cells.of(k).truth, cells.of(k).truth
	}
	r.active &^= numbers
	for j := range t.parts {
		if part := t.parts[j].numbers; part&numbers != 0 && part&r.active == 0 {
			r.unset(part)
		}
	}
}

func (r *row) unset(parts mask) {
	r.hasStart &^= parts
	r.hasEnd &^= parts
}

func (t *Numbers) settle() {
	t.show(t.seatBusy(), atTruth, func(block []int32) { t.settleBlock(block) })
}

func (t *Numbers) restore() {
	t.show(t.seatBusy(), atTruth, func(block []int32) {
		t.settleBlock(block)
		for _, i := range block {
			r := &t.members[i].state
			r.hasStart, r.hasEnd, r.active, r.lent, r.stage = 0, 0, 0, 0, unread
		}
		t.pushBlock(block)
	})
}

// settleBlock reports whether the general code had to settle any member.
func (t *Numbers) settleBlock(block []int32) (inFull bool) {
	for _, n := range t.showTacit(block, atTruth) {
		if i, r := int(n), t.rowOf(int(n)); t.readable(i) {
			t.catchUp(i)
			t.putBack(i, r.active|r.lent)
			inFull = true
		}
	}
	return inFull
}

func (t *Numbers) abandon() {
	t.sync()
	t.outdated = true // the panic may have come half way through the listing
	for i := range t.members {
		t.forget(i)
		t.push(i)
	}
}
