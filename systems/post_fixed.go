package systems

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// beginFrame says what is to be drawn. If a panic kept the last step from ending, nothing is eased.
func beginFrame(set *tracks.Set, frame motion.Frame, preview bool) {
	if set.List.InStep {
		set.List.Abandon()
		set.Jumped = set.Jumped[:0]
		for _, track := range set.Tracks {
			track.ClearMovers()
		}
		clearStates(set)
	}
	set.List.SetFrame(frame, preview)
}

// draw writes each line's value for the frame. What the game has written since
// the last pass becomes the truth, and stays where it is.
func draw(list *motion.List) {
	lines, alpha := list.Lines, list.Frame.Alpha
	for i := range lines {
		switch line := &lines[i]; {
		case line.Overwritten() && !list.Adopt(i):
		case line.Straight() && alpha < 1:
			line.Show(line.Lerp(alpha))
		default:
			list.Draw(line)
		}
	}
	list.Showing = true
}

// beginCustomCurves leaves true values in the channels that have a nonlinear
// marker, for the game's own systems in the Ease set to draw.
func beginCustomCurves(set *tracks.Set) {
	for _, track := range set.Tracks {
		for _, table := range track.Custom {
			for row, e := range table.Entities() {
				track.Edit(table.Location(row, e), func(body *tracks.Body) { body.BeginCustomCurve() })
			}
		}
	}
}

// keepCustomCurves notes what those systems drew, so that the next step takes it back.
func keepCustomCurves(set *tracks.Set) {
	if set.List.InCustomCurves() {
		checkAddresses(set)
		set.List.EndCustomCurves()
	}
}
