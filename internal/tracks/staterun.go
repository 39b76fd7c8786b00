package tracks

import "github.com/inbetween/inbetween/internal/storage"

// A stateRun is consecutive members that share an archetype and have the same
// endpoints set, as nearly all neighbours do. That lets the inner loops which
// compare and write state components decide everything once.
type stateRun struct {
	spots            []spot
	cells            *[maxNumbers][]cell
	states           []boundState
	hasStart, hasEnd mask

	room [blockSize]spot
}

// A spot is a member's row in its archetype, and its place in the roster.
type spot struct{ row, member uint32 }

// nextRun returns the run at the head of block, which is good until the next call.
func (t *Numbers) nextRun(block []int32) *stateRun {
	run, members := &t.run, t.members
	head := &members[block[0]]
	table, hasStart, hasEnd := head.table, head.state.hasStart, head.state.hasEnd
	n := uint(0)
	for _, i := range block {
		m := &members[i]
		if m.table != table || m.state.hasStart != hasStart || m.state.hasEnd != hasEnd {
			break
		}
		run.room[n%blockSize] = spot{uint32(m.row), uint32(i)}
		n++
	}
	run.spots, run.cells, run.states = run.room[:n], &t.cells, t.tables[table].plan.states
	run.hasStart, run.hasEnd = hasStart, hasEnd
	return run
}

// differs reports whether any of the run's components for one part says
// something other than the cells.
func (run *stateRun) differs(b *boundState) bool {
	rows, xs, ys := b.column.Rows(), run.cells[b.first], run.cells[b.first+b.Width-1]
	hasStart, hasEnd := run.hasStart&b.numbers != 0, run.hasEnd&b.numbers != 0
	var starts, ends uint64
	if b.Width == 1 {
		for _, at := range run.spots {
			s, c := storage.As[angleState](rows[at.row]), &xs[at.member]
			if s.HasStart != hasStart || s.HasEnd != hasEnd {
				return true
			}
			starts |= differ(&s.Start, &c.start)
			ends |= differ(&s.End, &c.end)
		}
	} else {
		for _, at := range run.spots {
			s, x, y := storage.As[State](rows[at.row]), &xs[at.member], &ys[at.member]
			if s.HasStart != hasStart || s.HasEnd != hasEnd {
				return true
			}
			starts |= differ(&s.Start.X, &x.start) | differ(&s.Start.Y, &y.start)
			ends |= differ(&s.End.X, &x.end) | differ(&s.End.Y, &y.end)
		}
	}
	return hasStart && starts != 0 || hasEnd && ends != 0
}

// write fills the run's components for one part. An unset endpoint reads as zero.
func (run *stateRun) write(b *boundState) {
	rows, xs, ys := b.column.Rows(), run.cells[b.first], run.cells[b.first+b.Width-1]
	hasStart, hasEnd := run.hasStart&b.numbers != 0, run.hasEnd&b.numbers != 0
	if b.Width == 1 {
		for _, at := range run.spots {
			s := storage.As[angleState](rows[at.row])
			if *s = (angleState{}); hasStart {
				s.Start, s.HasStart = xs[at.member].start, true
			}
			if hasEnd {
				s.End, s.HasEnd = xs[at.member].end, true
			}
		}
		return
	}
	for _, at := range run.spots {
		s, x, y := storage.As[State](rows[at.row]), &xs[at.member], &ys[at.member]
		if *s = (State{}); hasStart {
			s.Start.X, s.Start.Y, s.HasStart = x.start, y.start, true
		}
		if hasEnd {
			s.End.X, s.End.Y, s.HasEnd = x.end, y.end, true
		}
	}
}
