package motion

import "time"

// A phase says what the plugin is in the middle of. The list has the only one, and
// only this file changes it. A correction may come inside a step, or between two.
type phase struct {
	inStep     bool // from BeginStep until the ends are recorded
	correcting bool // while the game rewrites true values, and until what it changed is known
}

// InStep reports whether a step is in progress. The list is empty then.
func (p *phase) InStep() bool { return p.inStep }

// Correcting reports whether a Reconcile is in progress.
func (p *phase) Correcting() bool { return p.correcting }

// Simulating reports whether either is. The game's memory then holds true values,
// and nothing that the game writes there is an outside write.
func (p *phase) Simulating() bool { return p.inStep || p.correcting }

// BeginStep empties the list, whose lines have been restored. The step lasts
// length, and ends when elapsed game time has passed.
func (l *List) BeginStep(length, elapsed time.Duration) {
	l.inStep = true
	l.lastEnded = l.step
	l.step = max(l.step+1, 1)
	l.began, l.length = elapsed-length, length
	l.SetFrame(Frame{}, false)
	l.Showing = false

	l.used = max(l.used, len(l.Lines))
	l.Lines, l.Curves, l.quaternion = l.Lines[:0], l.Curves[:0], l.quaternion[:0]
	l.index.clear()
}

// EndStep follows the listing of all that moved.
func (l *List) EndStep() {
	l.inStep = false
	l.lastEnded = l.step
	if l.used > len(l.Lines) {
		clear(l.Lines[len(l.Lines):l.used])
	}
	l.used, l.lasting = 0, len(l.Lines)
}

// AbandonStep forgets a step that a panic kept from ending, and reports whether there was one.
func (l *List) AbandonStep() bool {
	if !l.inStep {
		return false
	}
	l.BeginStep(l.length, l.began+l.length)
	l.EndStep()
	return true
}

// BeginCorrection starts a correction, once the lines have been restored.
func (l *List) BeginCorrection() { l.correcting = true }

// EndCorrection ends it, and forgets the checkpoints.
func (l *List) EndCorrection() {
	l.correcting = false
	clear(l.checkpoints)
	l.checkpoints = l.checkpoints[:0]
}
