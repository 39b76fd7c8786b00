package main

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

// draw eases the camera once, and then each mover in world space.
func (a *art) draw(screen *ebiten.Image, w *world, loop *ebitenloop.Loop) {
	camX, camY := loop.Smooth("camera").Position(w.camera.x, w.camera.y)
	a.drawFloor(screen, camX, camY)

	for id, b := range w.bats {
		x, y := loop.Smooth(id).Position(b.x, b.y)
		drawCentred(screen, a.bat, x-camX, y-camY)
	}

	col, row := loop.Smooth("slime").Over(stepsPerMove).Position(float64(w.slime.X), float64(w.slime.Y))
	drawCentred(screen, a.slime, (col+0.5)*tile-camX, (row+0.5)*tile-camY)

	size := loop.Smooth("spark").SnapBeyond(3).Value(w.sparkSize())
	vector.StrokeCircle(screen, float32(roomWidth/2-camX), float32(180-camY), float32(size), 3, paint.Amber, true)

	var op ebiten.DrawImageOptions
	op.GeoM.Translate(-heroSize/2, -heroSize/2)
	op.GeoM.Rotate(w.hero.heading)
	op.GeoM.Translate(w.hero.x, w.hero.y)
	op.GeoM = loop.Smooth(&w.hero).Sprite(a.hero, op.GeoM)
	op.GeoM.Translate(-camX, -camY)
	op.Filter = ebiten.FilterLinear
	screen.DrawImage(a.hero, &op)
}

// drawFloor needs no easing of its own. It rounds the camera once, so that no seam opens between tiles.
func (a *art) drawFloor(screen *ebiten.Image, camX, camY float64) {
	screen.Clear()
	left, top := math.Round(camX), math.Round(camY)
	for row := math.Floor(top / tile); row*tile < top+height; row++ {
		for col := math.Floor(left / tile); col*tile < left+width; col++ {
			var op ebiten.DrawImageOptions
			op.GeoM.Translate(col*tile-left, row*tile-top)
			screen.DrawImage(a.floorAt(int(col), int(row)), &op)
		}
	}
}

func (a *art) floorAt(col, row int) *ebiten.Image {
	inRoom := image.Pt(col, row).In(image.Rect(0, 0, roomWidth/tile, 9))
	if inRoom {
		return a.room[(col+row)&1]
	}
	return a.outside[(col+row)&1]
}

func drawCentred(screen, sprite *ebiten.Image, x, y float64) {
	size := sprite.Bounds().Size()
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(math.Round(x)-float64(size.X/2), math.Round(y)-float64(size.Y/2))
	screen.DrawImage(sprite, &op)
}
