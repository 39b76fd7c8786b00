package main

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

// drawSprite is the right way. It subtracts the camera, scales, and rounds last, so
// the sprite keeps its own big pixels but moves by the screen's small ones.
func drawSprite(screen, sprite *ebiten.Image, at, camera dmath.Vec2, scale float64) {
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(scale, scale)
	op.GeoM.Translate(math.Round((at.X-camera.X)*scale), math.Round((at.Y-camera.Y)*scale))
	screen.DrawImage(sprite, &op)
}

// drawSpriteNaively gives what a canvas of 320 by 180 does when it is scaled up. The
// sprite and the camera round in different frames, so the sprite wobbles.
func drawSpriteNaively(screen, sprite *ebiten.Image, at, camera dmath.Vec2, scale float64) {
	whole := func(v dmath.Vec2) dmath.Vec2 { return dmath.Vec2{X: math.Round(v.X), Y: math.Round(v.Y)} }
	drawSprite(screen, sprite, whole(at), whole(camera), scale)
}

type renderer struct {
	knight, slime, wall *ebiten.Image
	picture             *ebiten.Image
}

func newRenderer() *renderer {
	return &renderer{
		knight: ebiten.NewImageFromImage(sprite(knightArt)),
		slime:  ebiten.NewImageFromImage(sprite(slimeArt)),
		wall:   ebiten.NewImageFromImage(wall()),
	}
}

// render returns the scene at a whole scale, in an image that the next call reuses.
func (r *renderer) render(s *scene, scale int) *ebiten.Image {
	if size := image.Pt(width, height).Mul(scale); r.picture == nil || r.picture.Bounds().Size() != size {
		r.picture = ebiten.NewImage(size.X, size.Y)
	}
	draw := drawSprite
	if s.naive {
		draw = drawSpriteNaively
	}
	camera := transform.WorldPosition(s.camera)

	// One image repeats, so that all of the wall rounds alike and shows no seam.
	draw(r.picture, r.wall, dmath.Vec2{X: math.Floor(camera.X/width) * width}, camera, float64(scale))
	slime, _ := s.cells.Drawn(s.slime.Entity()) // with the fraction that an int cannot hold
	draw(r.picture, r.slime, slime, camera, float64(scale))
	draw(r.picture, r.knight, transform.WorldPosition(s.knight), camera, float64(scale))
	return r.picture
}
