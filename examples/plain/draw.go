package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

func (g *game) Draw(screen *ebiten.Image) {
	g.Show(screen, paint.Page{
		Title:  fmt.Sprintf("A game with no ECS, at %d steps a second", stepsPerSecond),
		Watch:  "Fly through the coins. Leave only the camera uneased, and all that it looks at stutters.",
		Status: g.status(),
		Views:  []paint.View{{Width: width, Height: height, Draw: g.drawScene}},
		Keys:   g.keys(),
	})
}

func (g *game) status() []paint.Label {
	return []paint.Label{paint.Switch("easing", g.easing), paint.Switch("camera easing", g.cameraEased()), {Text: fmt.Sprint("coins: ", g.score)}}
}

// drawScene reads the fields as any game would, and finds eased values there.
func (g *game) drawScene(c paint.Canvas) {
	c.Fill(paint.Panel)
	for i, ink := range []color.NRGBA{{R: 38, G: 45, B: 64, A: 255}, paint.Solid} {
		for peak := -1; peak < 10; peak++ { // Four fill the screen.
			radius := 130 - 30*float64(i) + 14*float64((peak+4)*3%4)
			c.Shape(paint.Disc(dmath.Vec2{X: float64(peak)*width/4 - g.hills[i].scroll, Y: height + 40*float64(i)}, radius), ink)
		}
	}
	for _, coin := range g.coins {
		ring := paint.Disc(coin.Sub(g.camera), 13)
		ring.Outline = 4
		c.Shape(ring, paint.Amber)
	}
	for _, s := range g.sparks {
		ink := paint.Blue
		if s.gold {
			ink = paint.Amber
		}
		c.Shape(paint.Disc(s.Sub(g.camera), 1+3*s.life), paint.Fade(ink, s.life))
	}

	onShip := func(x, y float64) dmath.Vec2 {
		return g.ship.Sub(g.camera).Add(dmath.Vec2{X: x, Y: y}.Rotate(g.heading))
	}
	c.Shape(paint.Line(onShip(-12, -10), onShip(14, 0), 7), paint.Green)
	c.Shape(paint.Line(onShip(-12, 10), onShip(14, 0), 7), paint.Green)
}
