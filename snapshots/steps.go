package snapshots

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/schedules"
)

// longestStep bounds the real time that a step counts for, which slow motion stretches.
const longestStep = 500 * time.Millisecond

// A stepClock tells, for [Options.AlignSteps], when the picture will reach the end of a step.
type stepClock struct {
	length time.Duration // of the latest step, in real time
	ahead  time.Duration // real time from the last frame to the end of that step

	open       bool          // a step that looks ahead is running
	serverTime time.Duration // what it sees
}

// beginStep gives a step its view of the played fields.
func (s *Stream) beginStep(w donburi.World, t schedules.Time) {
	if !s.options.AlignSteps || t.Replay || !s.lookAhead(t.Delta) {
		s.showAgain(w, t)
	}
}

// lookAhead writes what will be drawn at the end of a step. It reports false if there is no playhead yet.
func (s *Stream) lookAhead(step time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.playing {
		return false
	}
	length := float64(step)
	if loop := s.plugin.Loop(); loop.Advancing() && loop.Speed() > 0 {
		length /= loop.Speed()
	}
	s.steps.length = time.Duration(min(length, float64(longestStep)))
	s.steps.ahead += s.steps.length
	end := s.clock.PlayheadIn(s.steps.ahead)
	s.steps.open, s.steps.serverTime = true, s.clock.Server(end)
	s.showAll(s.newFrame(peek, end))
	return true
}

func (s *Stream) endStep(_ donburi.World, t schedules.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps.open = s.steps.open && t.Replay
}
