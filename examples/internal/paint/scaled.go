package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"
	"golang.org/x/image/font/basicfont"
)

// scaled is a view's canvas. Shapes are scaled; text is placed, and keeps its size.
type scaled struct {
	Canvas
	origin image.Point
	scale  float64
}

func (s scaled) point(p image.Point) image.Point {
	return s.origin.Add(image.Pt(int(math.Round(float64(p.X)*s.scale)), int(math.Round(float64(p.Y)*s.scale))))
}

func (s scaled) Clip(r image.Rectangle) Canvas {
	s.Canvas = s.Canvas.Clip(image.Rectangle{Min: s.point(r.Min), Max: s.point(r.Max)})
	return s
}

func (s scaled) Text(face *basicfont.Face, x, y int, text string, c color.NRGBA) {
	at := s.point(image.Pt(x, y))
	s.Canvas.Text(face, at.X, at.Y, text, c)
}

func (s scaled) Shape(shape Shape, c color.NRGBA) {
	shape.Center = shape.Center.MulScalar(s.scale).Add(dmath.Vec2{X: float64(s.origin.X), Y: float64(s.origin.Y)})
	shape.Size = shape.Size.MulScalar(s.scale)
	shape.Round *= s.scale
	shape.Outline *= s.scale
	s.Canvas.Shape(shape, c)
}

// Target returns the part of the screen that a view in a window draws on, and the
// map from the view's coordinates to the screen's, for drawing with Ebitengine itself.
func Target(view Canvas) (screen *ebiten.Image, toScreen ebiten.GeoM) {
	s := view.(scaled)
	toScreen.Scale(s.scale, s.scale)
	toScreen.Translate(float64(s.origin.X), float64(s.origin.Y))
	return s.Canvas.(window).screen, toScreen
}
