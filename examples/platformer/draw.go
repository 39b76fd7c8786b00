package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

func (g *game) draw(_ *ecs.ECS, screen *ebiten.Image) {
	page := paint.Page{
		Title:  fmt.Sprintf("A platformer at %d steps a second", stepsPerSecond),
		Watch:  "Climb the tower; its sides wrap round. Neither a wrap nor a respawn leaves a streak.",
		Status: []paint.Label{paint.Switch("easing", g.easing)},
		Views:  []paint.View{{Width: width, Height: height, Draw: g.drawLevel}},
		Keys: []paint.Key{
			{Key: ebiten.KeyLeft, Does: "run"}, {Key: ebiten.KeyRight, Does: "run"},
			{Key: ebiten.KeySpace, Does: "jump"}, {Key: ebiten.KeyEscape, Does: "menu"},
		},
	}
	if g.inMenu {
		page.Views[0].Draw = g.drawMenu
		page.Keys = []paint.Key{
			{Key: ebiten.KeyUp, Does: "move"}, {Key: ebiten.KeyDown, Does: "move"},
			{Key: ebiten.KeyEnter, Does: "choose"}, {Key: ebiten.KeyEscape, Does: "resume", State: "paused"},
		}
	}
	page.Keys = append(page.Keys, paint.SwitchKey(ebiten.KeyE, "easing", &g.easing))
	g.Show(screen, page)
}

// drawLevel reads the objects and the camera as any game would, and finds eased values there.
func (g *game) drawLevel(c paint.Canvas) {
	top := cameraComponent.Get(g.camera).top
	c.Fill(paint.Panel)
	for i := range 60 { // windows in the far wall
		c.Shape(paint.Box(float64(i*263%600), float64(i*16)-top/2, 28, 40, 6), paint.Fade(paint.Background, 0.5))
	}

	for entry := range bodyComponent.Iter(g.ecs.World) {
		b := bodyComponent.Get(entry)
		switch {
		case b.HasTags(ledgeTag):
			c.Shape(paint.Box(b.X, b.Y-top, b.W, b.H, 4), paint.Solid)
		case b.HasTags(hazardTag):
			blade := paint.Box(b.X+2, b.Y+2-top, b.W-4, b.H-4, 1)
			for _, angle := range []float64{0, 45} {
				blade.Angle = b.X/16 + dmath.ToRadians(angle)
				c.Shape(blade, paint.Red)
			}
			c.Shape(paint.Disc(blade.Center, 3), paint.Background)
		}
	}

	b, look := bodyComponent.Get(g.player), playerComponent.Get(g.player).speedX/4
	for _, x := range []float64{b.X - width, b.X, b.X + width} { // at an edge, part shows on each side
		c.Shape(paint.Box(x, b.Y-top, b.W, b.H, 6), paint.Green)
		c.Shape(paint.Box(x+look+6, b.Y-top+6, 4, 7, 2), paint.Background)
		c.Shape(paint.Box(x+look+14, b.Y-top+6, 4, 7, 2), paint.Background)
	}
}

func (g *game) drawMenu(c paint.Canvas) {
	const left, top, itemHeight = width/2 - 120, 170, 52

	g.drawLevel(c)
	c.Shape(paint.Box(0, 0, width, height, 0), paint.Fade(paint.Background, 0.6))
	c.Shape(paint.Box(left, top, 240, 2*itemHeight+24, 10), paint.Background)
	c.Shape(paint.Box(left+12, float64(top+12+itemHeight*g.item), 216, itemHeight, 6), paint.Solid)
	for i, item := range menuItems {
		c.Text(paint.Bold, left+32, top+28+itemHeight*i, item, paint.Bright)
	}
}
