package tracks

import (
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// These are the inner loops of the four passes, where nearly all of the
// plugin's time goes. They serve only the usual case, and return the members
// that need more. They call next to nothing, and each spells out its five numbers: a
// loop over them, with its bounds checks, is three times as slow.

// window returns member i's cells, and those after them up to five. The slice
// of cells has spare room for that.
func (t *Numbers) window(i int32) *[maxNumbers]cell {
	first := uint(i) * uint(t.width)
	return (*[maxNumbers]cell)(t.cells[first : first+maxNumbers])
}

// values returns the numbers of the n-th member of a gathered block.
func (t *Numbers) values(n int, r *row) *Reading {
	if t.shape.Inline {
		return storage.As[Reading](r.base)
	}
	return &t.copies[uint(n)%blockSize]
}

// differ is zero if two numbers have the same bits.
func differ(a, b *float64) uint64 { return storage.Bits(a) ^ storage.Bits(b) }

// settle and ease replace what is on show. If the game has written something
// else there, they leave it and return other than zero.
func (c *cell) settle(at *float64) (written uint64) {
	if written = differ(at, &c.shown); written == 0 {
		v := c.truth
		*at, c.shown = v, v
	}
	return written
}

func (c *cell) ease(at *float64, alpha float64) (written uint64) {
	if written = differ(at, &c.shown); written == 0 {
		v := curves.Lerp(c.start, c.end, alpha)
		*at, c.shown = v, v
	}
	return written
}

func (t *Numbers) settleLoop(block []int32) (rest []int32) {
	left, members := uint(0), t.members
	for n, i := range block {
		r, unfinished := &members[i].state, uint64(1)
		if r.lent == 0 {
			c, v, active := t.window(i), t.values(n, r), r.active
			unfinished = 0
			if active.has(0) {
				unfinished |= c[0].settle(&v[0])
			}
			if active.has(1) {
				unfinished |= c[1].settle(&v[1])
			}
			if active.has(2) {
				unfinished |= c[2].settle(&v[2])
			}
			if active.has(3) {
				unfinished |= c[3].settle(&v[3])
			}
			if active.has(4) {
				unfinished |= c[4].settle(&v[4])
			}
		}
		if unfinished != 0 {
			t.rest[left%blockSize] = i
			left++
		}
	}
	return t.rest[:left]
}

// easeLoop needs an alpha below 1.
func (t *Numbers) easeLoop(block []int32, alpha float64) (rest []int32) {
	left, members := uint(0), t.members
	for n, i := range block {
		r, unfinished := &members[i].state, uint64(1)
		if r.lent|r.bent == 0 {
			c, v, active := t.window(i), t.values(n, r), r.active
			unfinished = 0
			if active.has(0) {
				unfinished |= c[0].ease(&v[0], alpha)
			}
			if active.has(1) {
				unfinished |= c[1].ease(&v[1], alpha)
			}
			if active.has(2) {
				unfinished |= c[2].ease(&v[2], alpha)
			}
			if active.has(3) {
				unfinished |= c[3].ease(&v[3], alpha)
			}
			if active.has(4) {
				unfinished |= c[4].ease(&v[4], alpha)
			}
		}
		if unfinished != 0 {
			t.rest[left%blockSize] = i
			left++
		}
	}
	return t.rest[:left]
}

// anyWritten reports whether some number in block, moving or still, may have been written.
func (t *Numbers) anyWritten(block []int32) bool {
	var written uint64
	for n, i := range block {
		r := &t.members[i].state
		if r.stage != watched {
			return true
		}
		c, v := t.window(i), t.values(n, r)
		if t.width == maxNumbers {
			written |= differ(&v[0], &c[0].shown) | differ(&v[1], &c[1].shown) | differ(&v[2], &c[2].shown) |
				differ(&v[3], &c[3].shown) | differ(&v[4], &c[4].shown)
			continue
		}
		for k := range t.width {
			written |= differ(&v[k], &c[k].shown)
		}
	}
	return written != 0
}

func (t *Numbers) recordStartsLoop(block []int32) {
	for n, i := range block {
		m := &t.members[i]
		r, p := &m.state, &t.tables[m.table].plan
		if r.base.IsNil() {
			continue
		}
		if !p.stateful { // or the state is what the game has written since the reset
			r.hasStart, r.hasEnd = 0, 0
		}
		c, v, wanted := t.window(i), t.values(n, r), p.recorded&^r.hasStart
		if wanted.has(0) {
			c[0].start = v[0]
		}
		if wanted.has(1) {
			c[1].start = v[1]
		}
		if wanted.has(2) {
			c[2].start = v[2]
		}
		if wanted.has(3) {
			c[3].start = v[3]
		}
		if wanted.has(4) {
			c[4].start = v[4]
		}
		r.hasStart, r.stage = r.hasStart|wanted, captured
	}
}

// unusual marks, in a mask of numbers that moved, that one of the moves was not ordinary.
const unusual mask = 1 << 7

// arrive records v as the truth and the end, and if it has moved adds number to moved.
func (c *cell) arrive(v float64, ordinary *float64, moved, number mask) mask {
	c.end, c.truth, c.shown = v, v, v
	if v == c.start {
		return moved
	}
	if v-c.start <= *ordinary && c.start-v <= *ordinary {
		return moved | number
	}
	return unusual
}

// arriveAll returns the numbers that moved.
func arriveAll(c *[maxNumbers]cell, v *Reading, p *plan, width int) (moved mask) {
	moved = c[0].arrive(v[0], &p.ordinary[0], moved, bit(0))
	if width > 1 {
		moved = c[1].arrive(v[1], &p.ordinary[1], moved, bit(1))
	}
	if width > 2 {
		moved = c[2].arrive(v[2], &p.ordinary[2], moved, bit(2))
	}
	if width > 3 {
		moved = c[3].arrive(v[3], &p.ordinary[3], moved, bit(3))
	}
	if width > 4 {
		moved = c[4].arrive(v[4], &p.ordinary[4], moved, bit(4))
	}
	for k := range (moved & p.scales).each {
		if curves.Flips(c[k].start, c[k].end) {
			return unusual
		}
	}
	return moved
}

// recordEndsLoop completes the members that made an ordinary move, which no
// rule has a say about, and lists the busy ones.
func (t *Numbers) recordEndsLoop(block []int32) (rest []int32) {
	left := uint(0)
	for n, i := range block {
		m := &t.members[i]
		r, p := &m.state, &t.tables[m.table].plan
		moved := unusual
		if r.hasStart == p.recorded && r.hasEnd|r.held == 0 && !p.trailed && r.stage != reparented && !r.base.IsNil() {
			moved = arriveAll(t.window(i), t.values(n, r), p, t.width)
		}
		if moved&unusual == 0 {
			r.hasEnd, r.active, r.stage = p.recorded, moved&p.recorded, watched
		} else {
			t.rest[left%blockSize] = i
			left++
		}
		if r.listed = r.active != 0 || p.eager; r.listed {
			t.busy = t.busy[:len(t.busy)+1] // which has room for every member
			t.busy[len(t.busy)-1] = i
		}
	}
	return t.rest[:left]
}
