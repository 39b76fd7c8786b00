package motion

import "time"

// A List is every number that moved in the latest step, of all the bodies that
// one plugin eases. During a step it is empty, and the game's memory holds true values.
type List struct {
	Config
	phase
	Lines []Line
	// Curves is the curves that have lines.
	Curves []*Curve

	// Frame is the latest since the step, and Showing says that the memory holds its values.
	Frame   Frame
	Showing bool
	// Interrupted says that some line has stopped since it was last cleared.
	Interrupted bool
	Counts
	// Nudged, if not nil, is called after each nudge, so that whoever runs the frames can take it back.
	Nudged func()

	step          uint32 // never zero, so that a zero Record is out of date
	lastEnded     uint32 // the latest step that has ended
	began, length time.Duration
	lastFrame     float64 // game time of the latest frame or step, in correction times

	checkpoints []checkpoint // of the correction in progress

	index      index
	quaternion []int32      // the lines of quaternions
	custom     []int32      // those that a custom curve is drawing
	adjusted   []adjustment // lines that show something other than what Draw wrote
	used       int          // how many lines the step before had, whose memory they keep alive
	lasting    int          // how many lines last until the next step; only nudges have listed the rest
}

// Counts is what the plugin's statistics report.
type Counts struct {
	OutsideWrites, Snaps, Corrections, Copies, NilPointers uint64
	// Correction is the longest distance in the latest correction.
	Correction float64
}

// NewList returns an empty list.
func NewList(config Config) *List { return &List{Config: config, step: 1, lastEnded: 1} }

// Step returns a number that changes with each step.
func (l *List) Step() uint32 { return l.step }

// Length returns how long the latest step lasts.
func (l *List) Length() time.Duration { return l.length }

// SetFrame says what is about to be drawn. A preview is not a frame that the player sees.
func (l *List) SetFrame(f Frame, preview bool) {
	f.now = (float64(l.began) + f.Alpha*float64(l.length)) / float64(l.CorrectionTime)
	l.ForgetAdjustments()
	l.Frame = f
	if !preview {
		l.lastFrame = f.now
	}
}

// Grow returns s with more room. It grows by an eighth, not by append's quarter
// or more, which bounds the memory spent on each moving thing.
func Grow[T any](s []T) []T { return append(make([]T, 0, len(s)+len(s)/8+16), s...) }

// Draw writes any line's value for the list's frame.
func (l *List) Draw(line *Line) {
	standsStill := line.state != moving && !line.has(bent)
	if l.Frame.Resting || standsStill {
		line.Restore()
	} else {
		line.Show(l.valueOf(line))
	}
}

func (l *List) valueOf(line *Line) float64 {
	if line.has(bent) {
		return l.curveOf(line).at(line, l)
	}
	return line.point(&l.Frame)
}

func (l *List) curveOf(line *Line) *Curve {
	if line.curve == 0 {
		return nil
	}
	return l.Curves[line.curve-1]
}

// halt ends a line's easing until the next step, so that its jump never counts
// as velocity. The line must not be overwritten.
func (l *List) halt(line *Line) {
	line.Restore()
	line.flatten(stopped)
	if c := l.curveOf(line); c != nil {
		c.forget(int(line.axis))
	}
}
