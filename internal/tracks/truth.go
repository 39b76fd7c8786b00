package tracks

// This file keeps true values safe between steps: it tells the game's writes
// from the plugin's, and takes the plugin's back.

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
	r, cells := t.rowOf(i), t.cellsOf(i)
	for k := range numbers.each {
		v := t.load(t.address(i, r, k))
		cells[k].truth, cells[k].shown = v, v
	}
}

// written returns the numbers that the game has written outside a step.
func (t *Numbers) written(i int) (written mask) {
	r, cells := t.rowOf(i), t.cellsOf(i)
	for k := range cells {
		v := t.load(t.address(i, r, k))
		switch {
		case same(v, cells[k].shown):
		case t.set.lending && r.lent.has(k):
			cells[k].shown = v // the game's own curve, not a teleport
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
	r, cells := t.rowOf(i), t.cellsOf(i)
	for k := range numbers.each {
		if c := &cells[k]; !same(c.shown, c.truth) {
			c.shown = t.store(t.address(i, r, k), c.truth)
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
		cells[k].start, cells[k].end = cells[k].truth, cells[k].truth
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
	for block := range t.busyBlocks {
		t.settleBlock(block)
	}
}

func (t *Numbers) restore() {
	for block := range t.busyBlocks {
		t.settleBlock(block)
		for _, i := range block {
			r := &t.members[i].state
			r.hasStart, r.hasEnd, r.active, r.lent, r.stage = 0, 0, 0, 0, unread
		}
		t.pushBlock(block)
	}
}

func (t *Numbers) settleBlock(block []int32) {
	// The inner loop writes, and takes each number by itself.
	rest := block
	if !t.shape.ReadOnly && !t.isQuaternion() {
		rest = t.settleLoop(block)
		t.scatter(block)
	}
	for _, n := range rest {
		if i, r := int(n), t.rowOf(int(n)); !r.base.IsNil() && t.reach(i) {
			t.catchUp(i)
			t.putBack(i, r.active|r.lent)
		}
	}
}

func (t *Numbers) abandon() {
	t.sync()
	t.outdated = true // the panic may have come half way through the listing
	for i := range t.members {
		t.forget(i)
		t.push(i)
	}
}
