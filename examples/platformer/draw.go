package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

// drawLevel reads the objects and the camera as any game would, and finds eased values there.
func (g *game) drawLevel(e *ecs.ECS, screen *ebiten.Image) {
	c, top := paint.Window(screen), cameraComponent.Get(g.camera).top
	c.Fill(paint.Background)
	for i := range 60 { // windows in the far wall
		c.Shape(paint.Box(float64(i*263%600), float64(i*16)-top/2, 28, 40, 6), paint.Fade(paint.Panel, 0.7))
	}

	for entry := range bodyComponent.Iter(e.World) {
		switch b := bodyComponent.Get(entry); {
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

func (g *game) drawHUD(_ *ecs.ECS, screen *ebiten.Image) {
	c := paint.Window(screen)
	keys := []paint.Key{{Name: "Left/Right", Does: "run"}, {Name: "Space", Does: "jump"}}
	if g.inMenu {
		g.drawMenu(c)
		keys = []paint.Key{{Name: "Up/Down", Does: "move"}, {Name: "Enter", Does: "choose"}}
	}
	c.Shape(paint.Box(0, 0, width, 36, 0), paint.Panel)
	c.Text(paint.Bold, 12, 10, fmt.Sprintf("Platformer at %d steps a second", stepsPerSecond), paint.Bright)
	paint.Switch(c, 284, 10, "easing", g.easing)
	paint.Note(c, width-12, 10, "climb; the sides wrap")
	c.Shape(paint.Box(0, height-36, width, 36, 0), paint.Panel)
	paint.Keys(c, 12, height-26, append(keys, paint.Key{Name: "E", Does: "easing on/off"}, paint.Key{Name: "Esc", Does: "menu"})...)
}

func (g *game) drawMenu(c paint.Canvas) {
	const left, top = width/2 - 100, 160

	c.Shape(paint.Box(0, 0, width, height, 0), paint.Fade(paint.Background, 0.6))
	c.Shape(paint.Box(left, top, 200, 124, 10), paint.Panel)
	c.Text(paint.Bold, left+24, top+16, "Paused", paint.Dim)
	c.Shape(paint.Box(left+12, float64(top+46+32*g.item), 176, 28, 6), paint.Solid)
	for i, item := range menuItems {
		c.Text(paint.Bold, left+24, top+52+32*i, item, paint.Bright)
	}
}
