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
	screenWidth, screenHeight = 860, 800

	margin, gap           = 16, 6
	cellWidth, cellHeight = 272, 132
	bodySize              = 18
)

// columns holds the left edge of each path's cell, and then where one more would begin.
var columns = [len(paths) + 1]int{0, cellWidth + gap, 2 * (cellWidth + gap), 3 * (cellWidth + gap)}

var looks = [len(lanes)]struct {
	color color.NRGBA
	about string
}{
	plain:        {paint.Red, "stutters"},
	interpolated: {paint.Green, "never overshoots; cuts corners"},
	hermite:      {paint.Blue, "follows curves"},
	extrapolated: {paint.Amber, "never late; jumps on turning"},
}

// lanesPage is the scene and its scores, for a window or a picture alike.
func lanesPage(s *scene, set settings, measured *scores) paint.Page {
	page := paint.Page{
		Title: fmt.Sprintf("One simulation at %d steps a second, drawn four ways", set.rate),
		Watch: "A line, an orbit and a bounce. The ring is where the body truly is; dots are recent frames.",
	}
	for l, lane := range lanes {
		view := paint.View{
			Title: fmt.Sprintf("%s, %.0f ms late", lane.name, measured[l].lagMilliseconds()), About: looks[l].about, Ink: looks[l].color,
			Width: columns[len(paths)] - gap, Height: cellHeight,
			Draw: func(c paint.Canvas) {
				for k := range paths {
					drawCell(c, image.Rect(columns[k], 0, columns[k]+cellWidth, cellHeight), s, l, k, true)
				}
			},
		}
		for k := range paths {
			view.Notes = append(view.Notes, fmt.Sprintf("uneven %.0f%%  error %.1f px", 100*measured[l].unevenness[k].rms(), measured[l].miss[k].rms()))
		}
		page.Views = append(page.Views, view)
	}
	return page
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
