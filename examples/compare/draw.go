package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	screenWidth, screenHeight = 1040, 680

	margin, gap = 16, 6
	lanesTop    = 72
	laneHeight  = 136
	bodySize    = 18
)

// columns holds the left edge of each path's cell, and then the right edge of the last.
var columns = [len(paths) + 1]int{208, 482, 746, screenWidth - margin + gap}

var looks = [len(lanes)]struct {
	color      color.NRGBA
	wins, pays string
}{
	plain:        {paint.Red, "What the game has", "Stutters"},
	interpolated: {paint.Green, "Never overshoots", "Late, cuts corners"},
	hermite:      {paint.Blue, "Follows curves", "Late"},
	extrapolated: {paint.Amber, "Never late", "Jumps on turning"},
}

// drawLanes draws the scene and its scores, in a window or a picture alike.
func drawLanes(c paint.Canvas, s *scene, set settings, measured *scores) {
	c.Fill(paint.Background)
	c.Text(paint.Bold, margin, 16, fmt.Sprintf("One simulation at %d steps a second, drawn four ways", set.rate), paint.Bright)
	paint.Note(c, screenWidth-margin, 16, "ring: where it truly is now   dots: recent frames")
	for k, path := range paths {
		c.Text(paint.Regular, columns[k]+8, lanesTop-22, path.name, paint.Dim)
	}

	for l, lane := range lanes {
		top, look, score := lanesTop+l*(laneHeight+gap), looks[l], &measured[l]
		c.Shape(paint.Rect(image.Rect(margin, top, columns[0]-gap, top+laneHeight), 6), paint.Fade(look.color, 0.1))
		c.Text(paint.Bold, margin+12, top+12, lane.name, look.color)
		c.Text(paint.Regular, margin+12, top+36, look.wins, paint.Dim)
		c.Text(paint.Regular, margin+12, top+54, look.pays, paint.Dim)
		c.Text(paint.Regular, margin+12, top+laneHeight-26, fmt.Sprintf("lag %.0f ms", score.lagMilliseconds()), paint.Bright)

		for k := range paths {
			cell := image.Rect(columns[k], top, columns[k+1]-gap, top+laneHeight)
			drawCell(c, cell, s, l, k, true)
			c.Text(paint.Regular, cell.Min.X+8, cell.Max.Y-20, fmt.Sprintf("uneven %.0f%%", 100*score.unevenness[k].rms()), paint.Dim)
			paint.Note(c, cell.Max.X-8, cell.Max.Y-20, fmt.Sprintf("error %.1f px", score.miss[k].rms()))
		}
	}
}

// drawCell draws lane l's body on path k. What leaves at the right comes back at the left.
func drawCell(c paint.Canvas, cell image.Rectangle, s *scene, l, k int, withTruth bool) {
	panel := paint.Rect(cell, 6)
	c = c.Clip(cell)
	c.Shape(panel, paint.Panel)
	draw := func(shape paint.Shape, ink color.NRGBA) {
		shape.Center.X = math.Remainder(shape.Center.X, panel.Size.X)
		nearEdge, across := math.Abs(shape.Center.X) > panel.Size.X/2-bodySize, math.Copysign(panel.Size.X, shape.Center.X)
		shape.Center = shape.Center.Add(panel.Center)
		c.Shape(shape, ink)
		if nearEdge {
			shape.Center.X -= across
			c.Shape(shape, ink)
		}
	}

	switch k {
	case orbit:
		guide := paint.Disc(dmath.Vec2{}, orbitRadius+0.5)
		guide.Outline = 1
		draw(guide, paint.Solid)
	case bounce:
		draw(paint.Box(-panel.Size.X/2, floorY+bodySize/2, panel.Size.X, 2, 0), paint.Solid)
	}

	ink := looks[l].color
	for _, f := range s.recent {
		draw(paint.Disc(f.drawn[l][k], 1.6), paint.Fade(ink, 1-(s.now-f.time)/trailSeconds))
	}
	body := s.bodies[l][k]
	draw(paint.Shape{
		Center: transform.WorldPosition(body),
		Angle:  dmath.ToRadians(transform.WorldRotation(body)),
		Size:   dmath.Vec2{X: bodySize, Y: bodySize},
		Round:  4,
	}, ink)

	if withTruth {
		truth, _ := paths[k].at(s.now)
		ring := paint.Disc(truth, 14)
		ring.Outline = 1.2
		draw(ring, paint.Fade(paint.Bright, 0.55))
	}
}
