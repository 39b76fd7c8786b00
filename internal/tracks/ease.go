package tracks

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

func (t *Numbers) ease(alpha float64) {
	if t.shape.ReadOnly {
		return // sampled when the game asks
	}
	if alpha == 1 && !t.hasStates && !t.hasPredictions {
		t.settle() // every end is the truth
		return
	}
	t.show(t.seatBusy(), alpha, func(block []int32) {
		if t.hasStates {
			t.checkStates(block)
		}
		rest := block
		if alpha < 1 {
			rest = t.showTacit(block, alpha)
		}
		for _, i := range rest {
			if t.readable(int(i)) {
				t.easeInFull(int(i), alpha)
			}
		}
	})
}

// easeInFull is ease for any member, where the inner loop serves only lines.
func (t *Numbers) easeInFull(i int, alpha float64) {
	t.catchUp(i)
	r, p, shown := t.rowOf(i), t.planOf(i), t.shownOf(i)
	t.putBack(i, r.lent|p.custom)
	r.lent = 0
	var values Reading
	t.sample(i, alpha, &values)
	for k := range (r.active &^ p.custom).each {
		shown[k] = t.store(t.address(i, r, k), values[k])
	}
}

// sample evaluates member i's active numbers, and leaves the other values alone.
func (t *Numbers) sample(i int, alpha float64, values *Reading) {
	r, p, cells := t.rowOf(i), t.planOf(i), t.cellsOf(i)
	for j := range t.parts {
		part := &t.parts[j]
		active := part.numbers & r.active
		if part.Part == Quaternion && active != 0 && alpha < 1 {
			q := r.trail[j].rotationAt(cells, alpha)
			copy(values[:], q[:])
			continue
		}
		var offset curves.Vec
		if p.parts[j].hermite {
			offset = r.trail[j].bend.Offset(alpha)
		}
		for k := range active.each {
			switch c := cells.of(k); {
			case alpha < 1:
				values[k] = curves.Lerp(c.start, c.end, alpha) + offset.At(k-part.first)
			case part.Part == Angle && p.parts[j].ends == interpolated && t.sameAngle(c.end, c.truth):
				values[k] = c.truth // the game's -170, not the literal 190
			default:
				values[k] = c.end
			}
		}
	}
}

func (t *Numbers) sameAngle(a, b float64) bool {
	const rounding = 1e-9
	return math.Abs(math.Remainder(a-b, t.shape.Turn)) <= rounding*t.shape.Turn
}

// lend hands over the numbers that have a curve of the game's own. They hold
// true values, since ease or settle has just run.
func (t *Numbers) lend() {
	if !t.hasCustom {
		return
	}
	for _, n := range t.busy {
		i := int(n)
		if custom := t.planOf(i).custom; custom != 0 && t.reach(i) {
			t.catchUp(i)
			t.rowOf(i).lent = custom
		}
	}
}

// seal learns what the game's curves wrote, and overrules them where the
// picture is at rest or a marker opts out.
func (t *Numbers) seal() {
	if !t.hasCustom {
		return
	}
	for _, n := range t.seatBusy() {
		i := int(n)
		r := t.rowOf(i)
		if r.lent == 0 || !t.reach(i) {
			continue
		}
		t.catchUp(i)
		overruled := t.all
		if t.set.showing {
			overruled = t.pick(t.set.rulesOf(int(t.members[i].table)).optedOut)
		}
		t.putBack(i, r.lent&overruled)
	}
}
