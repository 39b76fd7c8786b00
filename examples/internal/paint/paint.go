package paint

import (
	"image"
	"image/color"
	"math"

	dmath "github.com/yohamta/donburi/features/math"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/inconsolata"
)

// The examples' colours.
var (
	Background = color.NRGBA{R: 15, G: 18, B: 27, A: 255}
	Panel      = color.NRGBA{R: 26, G: 31, B: 45, A: 255}
	Solid      = color.NRGBA{R: 58, G: 67, B: 92, A: 255}
	Dim        = color.NRGBA{R: 146, G: 157, B: 184, A: 255}
	Bright     = color.NRGBA{R: 236, G: 240, B: 250, A: 255}
	Red        = color.NRGBA{R: 255, G: 112, B: 112, A: 255}
	Green      = color.NRGBA{R: 96, G: 220, B: 160, A: 255}
	Blue       = color.NRGBA{R: 104, G: 180, B: 255, A: 255}
	Amber      = color.NRGBA{R: 255, G: 196, B: 92, A: 255}
)

// Fade returns c with its opacity multiplied by a factor from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(max(opacity, 0), 1))
	return c
}

// The fonts.
var (
	Regular = inconsolata.Regular8x16
	Bold    = inconsolata.Bold8x16
)

// How far a letter and a line of either font advance, in pixels.
const letterWidth, lineHeight = 8, 18

// A Canvas is something to draw on. Its coordinates are pixels, or in a [View] the view's own.
type Canvas interface {
	// Fill paints the whole canvas.
	Fill(c color.NRGBA)
	// Shape draws with soft edges, so that moves of less than a pixel show.
	Shape(s Shape, c color.NRGBA)
	// Text draws one line, whose top left corner is at x, y.
	Text(face *basicfont.Face, x, y int, text string, c color.NRGBA)
	// Clip returns a part of the canvas, with the same coordinates.
	Clip(r image.Rectangle) Canvas
}

// A Shape is a box with rounded corners, which also makes discs, rings and lines.
type Shape struct {
	Center, Size dmath.Vec2
	Angle        float64 // radians
	Round        float64 // the radius of the corners
	Outline      float64 // the width of the outline; zero fills the shape
}

// Disc returns a filled circle.
func Disc(center dmath.Vec2, radius float64) Shape {
	return Shape{Center: center, Size: dmath.Vec2{X: 2 * radius, Y: 2 * radius}, Round: radius}
}

// Line returns a line with round ends.
func Line(from, to dmath.Vec2, width float64) Shape {
	d := to.Sub(from)
	return Shape{
		Center: from.Add(d.MulScalar(0.5)),
		Size:   dmath.Vec2{X: d.Magnitude() + width, Y: width},
		Angle:  math.Atan2(d.Y, d.X),
		Round:  width / 2,
	}
}

// Box returns an upright box whose top left corner is at x, y.
func Box(x, y, width, height, round float64) Shape {
	return Shape{Center: dmath.Vec2{X: x + width/2, Y: y + height/2}, Size: dmath.Vec2{X: width, Y: height}, Round: round}
}

// Rect is [Box] for a rectangle of whole pixels.
func Rect(r image.Rectangle, round float64) Shape {
	return Box(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()), round)
}

// Note draws a line of dim text that ends at right.
func Note(c Canvas, right, y int, text string) {
	c.Text(Regular, right-len(text)*letterWidth, y, text, Dim)
}
