package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

const heroSize = 36

type art struct {
	hero, bat, slime *ebiten.Image
	room, outside    [2]*ebiten.Image
}

func newArt() *art {
	floor := func(ink color.NRGBA) *ebiten.Image { return picture(tile, func(c paint.Canvas) { c.Fill(ink) }) }
	return &art{
		hero: picture(heroSize, func(c paint.Canvas) {
			c.Shape(paint.Disc(dmath.Vec2{X: 18, Y: 18}, 16), paint.Blue)
			c.Shape(paint.Line(dmath.Vec2{X: 20, Y: 18}, dmath.Vec2{X: 27, Y: 18}, 6), paint.Bright)
		}),
		bat: picture(24, func(c paint.Canvas) {
			c.Shape(paint.Line(dmath.Vec2{X: 4, Y: 4}, dmath.Vec2{X: 20, Y: 12}, 6), paint.Red)
			c.Shape(paint.Line(dmath.Vec2{X: 4, Y: 20}, dmath.Vec2{X: 20, Y: 12}, 6), paint.Red)
		}),
		slime:   picture(32, func(c paint.Canvas) { c.Shape(paint.Box(1, 1, 30, 30, 10), paint.Green) }),
		room:    [...]*ebiten.Image{floor(paint.Solid), floor(color.NRGBA{R: 46, G: 54, B: 76, A: 255})},
		outside: [...]*ebiten.Image{floor(paint.Panel), floor(color.NRGBA{R: 33, G: 39, B: 56, A: 255})},
	}
}

func picture(size int, draw func(paint.Canvas)) *ebiten.Image {
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	draw(paint.Picture(img))
	return ebiten.NewImageFromImage(img)
}
