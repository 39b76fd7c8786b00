package tracks

import "github.com/inbetween/inbetween/internal/curves"

func (t *Numbers) recordStarts(restore bool) {
	t.sync()
	if t.family != nil {
		t.family.beginStep()
	}
	if restore && t.hasChildren { // whose ancestors must all be true first
		t.restore()
		restore = false
	}
	t.show(t.everyone(), atTruth, func(block []int32) {
		if !restore {
			t.pullBlock(block)
		} else if t.settleBlock(block) {
			t.gather(block)
		}
		t.recordStartsLoop(block, restore)
		t.pushBlock(block)
		if t.hasCurves {
			t.recordStartVelocities(block)
		}
		if t.hasChildren {
			t.recordParents(block)
		}
	})
}

func (t *Numbers) recordEnds() {
	t.sync()
	t.busy, t.outdated = t.busy[:0], false
	t.show(t.everyone(), atTruth, func(block []int32) {
		t.pullBlock(block)
		if t.hasChildren {
			t.compareParents(block)
		}
		for n := t.recordEndsLoop(block); n < len(block); n += 1 + t.recordEndsLoop(block[n+1:]) {
			t.recordEndInFull(int(block[n]))
		}
		t.pushBlock(block)
	})
	if t.family != nil {
		t.connectReparented()
	}
}

// recordEndInFull serves any member, where the inner loop serves ordinary moves.
func (t *Numbers) recordEndInFull(i int) {
	r, cells := t.rowOf(i), t.cellsOf(i)
	if r.listed = false; t.planOf(i).eager {
		t.list(i, r)
	}
	if !t.readable(i) {
		return
	}
	t.watch(i, t.all)
	for k := range (t.all &^ r.hasEnd).each {
		cells.of(k).end = cells.of(k).truth
	}
	if r.stage == reparented {
		t.deferReparented(i)
		return
	}
	t.connect(i, t.all)
	r.stage = tacit
}

// connect completes the endpoints of some of member i's parts. Each cell holds
// the truth, and has it for its end unless the game gave another. The caller
// pushes the state.
func (t *Numbers) connect(i int, parts mask) {
	r, p := t.rowOf(i), t.planOf(i)
	t.holdJump(i)
	for j := range t.parts {
		if t.parts[j].numbers&parts == 0 || p.parts[j].ends == noEnds {
			continue
		}
		var live mask
		if p.parts[j].ends == ownEnds {
			live = t.parts[j].numbers & p.eased &^ r.held
		} else {
			live = t.chooseEnds(i, j)
		}
		if p.parts[j].trailed {
			t.follow(i, j, live)
		}
	}
	r.hasEnd |= p.recorded & parts
	t.activate(i, parts)
	if r.held != 0 {
		t.halt(i, r.held)
		r.held = 0
	}
}

// chooseEnds applies the rules against streaks to part j, and returns the
// numbers that made a move worth easing.
func (t *Numbers) chooseEnds(i, j int) (live mask) {
	r, p, part, cells := t.rowOf(i), t.planOf(i), &t.parts[j], t.cellsOf(i)
	live = part.numbers & r.hasStart & p.eased &^ r.held
	for k := range live.each {
		c := cells.of(k)
		switch {
		case r.hasEnd.has(k):
		case !curves.Finite(c.end - c.start), part.Channel == Scale && curves.Flips(c.start, c.end):
			live &^= bit(k)
		case part.Part == Angle && !p.literal:
			c.end = curves.ShorterArc(c.start, c.end, t.shape.Turn)
		}
	}
	if part.Part == Quaternion && (live != part.numbers || !validRotations(cells)) {
		live = 0
	}
	for k := range (part.numbers &^ live &^ r.hasEnd).each {
		cells.of(k).start = cells.of(k).truth
	}
	return live
}

// holdJump snaps a position that moved further than the snap distance, and with
// an entity's first position the whole entity.
func (t *Numbers) holdJump(i int) {
	limit, part := t.set.config.SnapDistance, &t.parts[0]
	if limit == 0 || part.Channel != Translation {
		return
	}
	r, p, cells := t.rowOf(i), t.planOf(i), t.cellsOf(i)
	var move curves.Vec
	for k := range (part.numbers & p.recorded & p.eased & r.hasStart &^ r.held).each {
		if d := cells.of(k).truth - cells.of(k).start; curves.Finite(d) {
			move = move.With(k, d)
		}
	}
	if move.Length() <= limit {
		return
	}
	r.held = t.all
	if p.parts[0].first && t.set.inStep() {
		t.set.jumped = append(t.set.jumped, t.members[i].entity)
	} else {
		t.set.Snaps++
	}
}

// activate works out which numbers of some parts are in motion, from their
// endpoints as they stand. The member must have caught up.
func (t *Numbers) activate(i int, parts mask) {
	r, p, cells := t.rowOf(i), t.planOf(i), t.cellsOf(i)
	var moving mask
	if p.curved != 0 {
		moving = t.bend(i, parts)
	}
	usable := parts & p.eased & r.hasStart & r.hasEnd
	for k := range usable.each {
		switch c := cells.of(k); {
		case !curves.Finite(c.end-c.start) || !curves.Finite(c.truth) || !curves.Finite(t.stored(c.start)-t.stored(c.end)):
			usable &^= bit(k)
		case !t.isQuaternion() && (c.start != c.end || c.end != c.truth):
			moving |= bit(k)
		}
	}
	moving &= usable
	t.putBack(i, parts&r.active&^moving)
	if r.active = r.active&^parts | moving; r.active != 0 {
		t.list(i, r)
	}
}
