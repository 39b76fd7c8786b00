package systems

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file has the systems of PostFixed.

// beginFrame says what is to be drawn. If a panic kept the last step from ending, nothing is eased.
func beginFrame(s scene) {
	if s.List.AbandonStep() {
		s.ForgetMovers()
		clearStates(s)
	}
	// Under Advance, a frame rests because its policy has just stepped up to it.
	exact := s.loop.Resting() && s.loop.Advancing()
	frame := motion.Frame{Alpha: s.now.Alpha, Exact: exact, Resting: s.loop.Resting() && !exact}
	s.List.SetFrame(frame, s.now.Preview)
}

// ease draws the frame, which takes back the nudges of the last.
func ease(s scene) {
	draw(s.List)
	s.List.DropBorrowed()
}

// draw writes each line's value for the frame. What the game has written since
// the last frame becomes the truth, and stays where it is.
func draw(list *motion.List) {
	lines, alpha := list.LinesToWrite(), list.Frame.Alpha
	for i := range lines {
		line := &lines[i]
		switch {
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
func beginCustomCurves(s scene) {
	for _, track := range s.Tracks {
		for _, table := range track.Custom {
			for i, e := range table.Entities() {
				track.Edit(table.Location(i, e), func(row *tracks.Row) { row.BeginCustomCurve() })
			}
		}
	}
}

// endCustomCurves notes what those systems drew, so that the next step takes it back.
func endCustomCurves(s scene) {
	if s.List.InCustomCurves() {
		followAddresses(s)
		s.List.EndCustomCurves()
	}
}

// EndFrame does what is left of PostFixed if a system of the game's has panicked in it, and
// otherwise nothing. It is for the plugin's use only.
func EndFrame(set *tracks.Set) { endCustomCurves(scene{Set: set}) }
