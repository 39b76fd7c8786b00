package tracks

// The passes take members a block at a time, so that each stage of a pass finds
// the block in the cache where the stage before left it.
const blockSize = 64

// allBlocks yields every member, gathered. The roster must be in sync.
func (t *Numbers) allBlocks(yield func(block []int32) bool) {
	for first := 0; first < len(t.members); first += blockSize {
		block := t.block[:min(blockSize, len(t.members)-first)]
		for n := range block {
			block[n] = int32(first + n)
		}
		if t.gather(block); !yield(block) {
			return
		}
	}
}

// busyBlocks yields the busy members, seated and gathered.
func (t *Numbers) busyBlocks(yield func(block []int32) bool) {
	for busy := t.seatBusy(); len(busy) > 0; {
		block := busy[:min(blockSize, len(busy))]
		if t.gather(block); !yield(block) {
			return
		}
		busy = busy[len(block):]
	}
}

// gather gives the inner loops the numbers of a block as rows of float64. An
// inline shape's components are such rows already; any other's are located and
// copied into t.copies.
func (t *Numbers) gather(block []int32) {
	if t.shape.Inline {
		return
	}
	for n := t.gatherUnmoved(block, 0); n < len(block); n = t.gatherUnmoved(block, n+1) {
		if i := int(block[n]); t.reach(i) {
			t.copies[n] = cursor{t, i}.stores()
		}
	}
}

// gatherUnmoved copies members' numbers from block[from] on, until it meets one
// whose numbers are not where they were. It returns that one's place in block.
func (t *Numbers) gatherUnmoved(block []int32, from int) (n int) {
	returned := false
	defer skipNil(&returned)
	for n = from; n < len(block); n++ {
		i := block[n]
		m := &t.members[i]
		a, b, c, d := t.shape.Locate(t.tables[m.table].components[m.row])
		if at := &t.addresses[i]; a != at[0] || b != at[1] || c != at[2] || d != at[3] || a.IsNil() {
			break
		}
		v := &t.copies[uint(n)%blockSize]
		if v[0] = t.load(a); b.IsNil() {
			continue
		}
		if v[1] = t.load(b); c.IsNil() {
			continue
		}
		if v[2] = t.load(c); !d.IsNil() {
			v[3] = t.load(d)
		}
	}
	returned = true
	return n
}

// scatter writes back what an inner loop has put on show in the copies.
func (t *Numbers) scatter(block []int32) {
	if t.shape.Inline {
		return
	}
	for n, i := range block {
		c, v, at, active := t.window(i), &t.copies[uint(n)%blockSize], &t.addresses[i], t.members[i].state.active
		for k := range at {
			if active&1 != 0 && differ(&v[k], &c[k].shown) == 0 {
				c[k].shown = t.store(at[k], v[k])
			}
			if active >>= 1; active == 0 {
				break
			}
		}
	}
}
