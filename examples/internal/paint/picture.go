package paint

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// Picture returns a canvas that draws into img, and needs no display.
func Picture(img *image.RGBA) Canvas { return picture{img} }

type picture struct{ img *image.RGBA }

func (p picture) Clip(r image.Rectangle) Canvas { return picture{p.img.SubImage(r).(*image.RGBA)} }

func (p picture) Fill(c color.NRGBA) {
	draw.Draw(p.img, p.img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
}

func (p picture) Text(face *basicfont.Face, x, y int, text string, c color.NRGBA) {
	d := font.Drawer{Dst: p.img, Src: image.NewUniform(c), Face: face, Dot: fixed.P(x, y+face.Ascent)}
	d.DrawString(text)
}

func (p picture) Shape(s Shape, c color.NRGBA) {
	sin, cos := math.Sincos(s.Angle)
	reachX := (math.Abs(s.Size.X*cos)+math.Abs(s.Size.Y*sin))/2 + 2
	reachY := (math.Abs(s.Size.X*sin)+math.Abs(s.Size.Y*cos))/2 + 2
	area := image.Rect(int(s.Center.X-reachX), int(s.Center.Y-reachY), int(s.Center.X+reachX), int(s.Center.Y+reachY))

	mask := image.NewAlpha(area.Intersect(p.img.Rect))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			dx, dy := float64(x)+0.5-s.Center.X, float64(y)+0.5-s.Center.Y
			mask.SetAlpha(x, y, color.Alpha{A: uint8(255 * s.cover(dx*cos+dy*sin, dy*cos-dx*sin))})
		}
	}
	draw.DrawMask(p.img, mask.Rect, image.NewUniform(c), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// cover returns how much of a pixel the shape covers, given the pixel's place in
// the shape's own axes. The window's shader does the same sum.
func (s Shape) cover(x, y float64) float64 {
	x, y = math.Abs(x)-s.Size.X/2+s.Round, math.Abs(y)-s.Size.Y/2+s.Round
	distance := math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - s.Round
	if s.Outline > 0 {
		distance = max(distance, -distance-s.Outline)
	}
	return min(max(0.5-distance, 0), 1)
}
