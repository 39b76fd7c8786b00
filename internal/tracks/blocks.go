package tracks

import "github.com/inbetween/inbetween/internal/storage"

// The passes take members a block at a time, so that each stage of a pass finds
// the block in the cache where the stage before left it.
const blockSize = 64

// everyone returns the numbers of all members. The roster must be in sync.
func (t *Numbers) everyone() []int32 {
	t.counting = reserve(t.counting, cap(t.members))
	for n := len(t.counting); n < len(t.members); n++ {
		t.counting = append(t.counting, int32(n))
	}
	return t.counting[:len(t.members)]
}

// show runs a pass over some members, which include all the busy ones. The pass
// gets them in gathered blocks, and leaves the tacit ones showing alpha.
func (t *Numbers) show(members []int32, alpha float64, pass func(block []int32)) {
	done, before := 0, t.onShow
	defer func() {
		t.onShow = alpha
		if done < len(members) { // an accessor has panicked, so the rest are as before
			for _, i := range members[:done] {
				t.spellOut(int(i))
			}
			t.onShow = before
		}
	}()
	for done < len(members) {
		block := members[done:min(done+blockSize, len(members))]
		t.gather(block)
		done += len(block)
		pass(block)
	}
}

// gather gives the inner loops the numbers of a block as rows of float64. An
// inline shape's components are such rows already; any other's are located and
// copied into t.copies, and their base points there.
func (t *Numbers) gather(block []int32) {
	if t.shape.Inline {
		return
	}
	for n := t.gatherUnmoved(block, 0); n < len(block); n = t.gatherUnmoved(block, n+1) {
		if i := int(block[n]); t.reach(i) {
			t.copies[n], t.rowOf(i).base = cursor{t, i}.stores(), storage.PointerTo(&t.copies[n])
		}
	}
}

// readable reports whether the general code can read a gathered member's
// numbers. A read-only shape's lie in one copy that all members share, so that
// is filled again.
func (t *Numbers) readable(i int) bool {
	return !t.rowOf(i).base.IsNil() && (!t.shape.ReadOnly || t.reach(i))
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
		m.state.base = storage.PointerTo(v)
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

// scatter writes back the moving numbers, which an inner loop has changed in the copies.
func (t *Numbers) scatter(block []int32) {
	for _, i := range block {
		r, at := &t.members[i].state, &t.addresses[i]
		v, active := storage.As[Reading](r.base), r.active
		if active.has(0) {
			t.store(at[0], v[0])
		}
		if active.has(1) {
			t.store(at[1], v[1])
		}
		if active.has(2) {
			t.store(at[2], v[2])
		}
		if active.has(3) {
			t.store(at[3], v[3])
		}
	}
}
