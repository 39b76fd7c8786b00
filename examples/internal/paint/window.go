package paint

import (
	"image"
	"image/color"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// Window returns a canvas that draws on the screen. Use it in a game's Draw.
func Window(screen *ebiten.Image) Canvas { return window{screen} }

type window struct{ screen *ebiten.Image }

func (w window) Clip(r image.Rectangle) Canvas { return window{w.screen.SubImage(r).(*ebiten.Image)} }

func (w window) Fill(c color.NRGBA) { w.screen.Fill(c) }

// glyphSheets holds each font's letters once they are on the GPU.
var glyphSheets = map[*basicfont.Face]*ebiten.Image{}

func (w window) Text(face *basicfont.Face, x, y int, text string, c color.NRGBA) {
	if glyphSheets[face] == nil {
		glyphSheets[face] = ebiten.NewImageFromImage(face.Mask)
	}
	for _, letter := range text {
		to, _, from, _, _ := face.Glyph(fixed.P(x, y+face.Ascent), letter)
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(float64(to.Min.X), float64(to.Min.Y))
		op.ColorScale.ScaleWithColor(c)
		w.screen.DrawImage(glyphSheets[face].SubImage(to.Sub(to.Min).Add(from)).(*ebiten.Image), &op)
		x += letterWidth
	}
}

var shapeShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(`//kage:unit pixels
package main

// shape is half the size, the radius of the corners and the width of the outline.
func Fragment(_ vec4, at vec2, color vec4, shape vec4) vec4 {
	q := abs(at) - shape.xy + shape.z
	d := length(max(q, 0)) + min(max(q.x, q.y), 0) - shape.z
	if shape.w > 0 {
		d = max(d, -d-shape.w)
	}
	return color * clamp(0.5-d, 0, 1)
}`))
	if err != nil {
		panic("paint: " + err.Error())
	}
	return shader
})

func (w window) Shape(s Shape, c color.NRGBA) {
	r, g, b, a := c.RGBA()
	half := s.Size.MulScalar(0.5)
	var corners [4]ebiten.Vertex
	for i, side := range [4]dmath.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
		local := half.Add(dmath.Vec2{X: 1, Y: 1}).Mul(side) // a pixel more, for the soft edge
		at := s.Center.Add(local.Rotate(s.Angle))
		corners[i] = ebiten.Vertex{
			DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(local.X), SrcY: float32(local.Y),
			ColorR: float32(r) / 0xffff, ColorG: float32(g) / 0xffff, ColorB: float32(b) / 0xffff, ColorA: float32(a) / 0xffff,
			Custom0: float32(half.X), Custom1: float32(half.Y), Custom2: float32(s.Round), Custom3: float32(s.Outline),
		}
	}
	w.screen.DrawTrianglesShader(corners[:], []uint16{0, 1, 2, 1, 2, 3}, shapeShader(), nil)
}
