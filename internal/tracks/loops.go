package tracks

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// These are the inner loops of the passes, where nearly all of the plugin's
// time goes. They serve only the usual case, and stop at a member that needs
// more. They call next to nothing, and each spells out its five numbers, which
// the compiler would not do for a loop.

// differ is zero if two numbers have the same bits.
func differ(a, b *float64) uint64 { return storage.Bits(a) ^ storage.Bits(b) }

// A change is from one alpha to another, either of which may be atTruth.
type change struct {
	from, to float64
	how      uint8
}

const (
	fromTruth = 1 << iota
	toTruth
	inFloat32
)

// was returns the bits that the number was left with.
func (c *cell) was(ch change) uint64 {
	if ch.how&fromTruth != 0 {
		return storage.Bits(&c.truth)
	}
	v := curves.Lerp(c.start, c.end, ch.from)
	if ch.how&inFloat32 != 0 {
		v = float64(float32(v))
	}
	return math.Float64bits(v)
}

func (c *cell) becomes(ch change) float64 {
	if ch.how&toTruth != 0 {
		return c.truth
	}
	return curves.Lerp(c.start, c.end, ch.to)
}

// showTacit moves the tacit members of a block on to what they show at alpha.
// It returns the other members, and those with a number that the game has written.
func (t *Numbers) showTacit(block []int32, alpha float64) (rest []int32) {
	ch := change{from: t.onShow, to: alpha}
	if ch.from == atTruth {
		ch.how |= fromTruth
	}
	if ch.to == atTruth {
		ch.how |= toTruth
	}
	if t.shape.Narrow {
		ch.how |= inFloat32
	}
	rest = t.rest[:0]
	for n := 0; n < len(block); n++ {
		done, partly := t.showLoop(block[n:], ch)
		if !t.shape.Inline {
			t.scatter(block[n : n+done])
		}
		if n += done; n == len(block) {
			break
		}
		if i := int(block[n]); t.rowOf(i).stage == tacit {
			shown := t.shownOf(i)
			for k := range partly.each {
				shown[k] = t.store(t.address(i, t.rowOf(i), k), t.cellsOf(i).of(k).at(alpha))
			}
		}
		rest = append(rest, block[n])
	}
	return rest
}

// showLoop stops at the first member that it cannot finish. It returns how many
// it did, and which numbers of that member it had changed by then.
func (t *Numbers) showLoop(block []int32, ch change) (done int, partly mask) {
	members := t.members
	for n, i := range block {
		r := &members[uint32(i)].state
		if r.stage != tacit || r.bent|r.lent != 0 {
			return n, 0
		}
		v, active := storage.As[Reading](r.base), r.active
		if active.has(0) {
			if storage.Bits(&v[0]) != t.cells[0][uint32(i)].was(ch) {
				return n, active & (bit(0) - 1)
			}
			v[0] = t.cells[0][uint32(i)].becomes(ch)
		}
		if active.has(1) {
			if storage.Bits(&v[1]) != t.cells[1][uint32(i)].was(ch) {
				return n, active & (bit(1) - 1)
			}
			v[1] = t.cells[1][uint32(i)].becomes(ch)
		}
		if active.has(2) {
			if storage.Bits(&v[2]) != t.cells[2][uint32(i)].was(ch) {
				return n, active & (bit(2) - 1)
			}
			v[2] = t.cells[2][uint32(i)].becomes(ch)
		}
		if active.has(3) {
			if storage.Bits(&v[3]) != t.cells[3][uint32(i)].was(ch) {
				return n, active & (bit(3) - 1)
			}
			v[3] = t.cells[3][uint32(i)].becomes(ch)
		}
		if active.has(4) {
			if storage.Bits(&v[4]) != t.cells[4][uint32(i)].was(ch) {
				return n, active & (bit(4) - 1)
			}
			v[4] = t.cells[4][uint32(i)].becomes(ch)
		}
	}
	return len(block), 0
}

// anyStillWritten reports whether the game has written a still number of a tacit member.
func (t *Numbers) anyStillWritten(block []int32) bool {
	members, all := t.members, t.all
	var written uint64
	for _, i := range block {
		if r := &members[uint32(i)].state; r.stage == tacit {
			v := storage.As[Reading](r.base)
			for k := range (all &^ r.active).each {
				written |= differ(&v[k], &t.cells[k][uint32(i)].truth)
			}
		}
	}
	return written != 0
}

// recordStartsLoop also resets the states, if that is still to be done.
func (t *Numbers) recordStartsLoop(block []int32, reset bool) {
	members, tables := t.members, t.tables
	for _, i := range block {
		m := &members[uint32(i)]
		r, p := &m.state, &tables[uint32(m.table)].plan
		if r.base.IsNil() {
			continue
		}
		wanted := p.recorded
		if reset || r.stage >= watched { // Restore passes over still members
			r.hasStart, r.hasEnd, r.active, r.lent = wanted, 0, 0, 0
		} else { // what the game has set since the reset stands
			wanted, r.hasStart = wanted&^r.hasStart, wanted|r.hasStart
		}
		r.stage = captured
		v := storage.As[Reading](r.base)
		if wanted.has(0) {
			t.cells[0][uint32(i)].start = v[0]
		}
		if wanted.has(1) {
			t.cells[1][uint32(i)].start = v[1]
		}
		if wanted.has(2) {
			t.cells[2][uint32(i)].start = v[2]
		}
		if wanted.has(3) {
			t.cells[3][uint32(i)].start = v[3]
		}
		if wanted.has(4) {
			t.cells[4][uint32(i)].start = v[4]
		}
	}
}

// unusual marks, in a mask of numbers that moved, that one of the moves was not ordinary.
const unusual mask = 1 << 7

// arrive records v as the truth and the end, and if it has moved adds number to moved.
func (c *cell) arrive(v float64, ordinary *float64, moved, number mask) mask {
	c.end, c.truth = v, v
	d := v - c.start
	if d == 0 {
		return moved
	}
	if d*d <= *ordinary {
		return moved | number
	}
	return unusual
}

// recordEndsLoop completes members that made an ordinary move, which no rule has
// a say about. It stops at the first that did not, and returns how many it did.
func (t *Numbers) recordEndsLoop(block []int32) (done int) {
	for n, i := range block {
		m := &t.members[uint32(i)]
		r, p := &m.state, &t.tables[uint32(m.table)].plan
		if r.hasStart != p.recorded || r.hasEnd|r.held != 0 || p.trailed || r.stage == reparented || r.base.IsNil() {
			return n
		}
		v, width := storage.As[Reading](r.base), t.width
		moved := t.cells[0][uint32(i)].arrive(v[0], &p.ordinary[0], 0, bit(0))
		if width > 1 {
			moved = t.cells[1][uint32(i)].arrive(v[1], &p.ordinary[1], moved, bit(1))
		}
		if width > 2 {
			moved = t.cells[2][uint32(i)].arrive(v[2], &p.ordinary[2], moved, bit(2))
		}
		if width > 3 {
			moved = t.cells[3][uint32(i)].arrive(v[3], &p.ordinary[3], moved, bit(3))
		}
		if width > 4 {
			moved = t.cells[4][uint32(i)].arrive(v[4], &p.ordinary[4], moved, bit(4))
		}
		if moved&unusual != 0 || moved&p.scales != 0 && anyFlips(t.cellsOf(int(i)), moved&p.scales) {
			return n
		}
		moved &= p.recorded
		r.hasEnd, r.active, r.stage, r.listed = p.recorded, moved, tacit, false
		if moved != 0 || p.eager {
			last := len(t.busy)
			t.busy = t.busy[:last+1] // which has room for every member
			t.busy[last], r.listed = i, true
		}
	}
	return len(block)
}

func anyFlips(cells cellRow, scales mask) bool {
	for k := 0; scales != 0; k, scales = k+1, scales>>1 {
		if scales&1 != 0 && curves.Flips(cells.of(k).start, cells.of(k).end) {
			return true
		}
	}
	return false
}
