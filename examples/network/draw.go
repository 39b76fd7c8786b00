package main

import (
	"fmt"
	"image/color"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

func (g *game) drawLive(c paint.Canvas) {
	tanks := g.tanks()
	drawArena(c)
	if me := g.me.tank(); me.State == alive {
		end, _ := me.trace(tanks)
		c.Shape(paint.Line(me.Position, end, 1), paint.Fade(paint.Green, 0.25))
	}
	for seat, e := range g.remotes.entities {
		if newest, ok := g.remotes.stream.Newest(e); ok && tanks[seat].State == alive {
			position, _ := newest.Position()
			heading, _ := newest.Rotation()
			c.Shape(hull(position, heading, 1), paint.Fade(paint.Dim, 0.6))
		}
	}
	for _, b := range g.beams {
		g.drawBeam(c, b)
	}
	g.drawTanks(c, tanks)
}

func (g *game) drawChase(c paint.Canvas) { g.drawLive(g.chase.view(c)) }

func (g *game) drawKillCam(c paint.Canvas) {
	drawArena(c)
	if !g.cam.kill.Fatal {
		return
	}
	if g.cam.offset >= 0 {
		g.drawBeam(c, beam{g.cam.kill, g.cam.offset})
	}
	g.drawTanks(c, g.cam.tanks())
	played := float64(g.cam.offset-replayFrom) / float64(replayTo-replayFrom)
	c.Shape(paint.Box(0, arenaHeight-4, arenaWidth*played, 4, 2), paint.Dim)
}

func drawArena(c paint.Canvas) {
	c.Shape(paint.Box(0, 0, arenaWidth, arenaHeight, 6), paint.Panel)
	for _, pillar := range pillars {
		c.Shape(paint.Disc(pillar, pillarRadius), paint.Solid)
	}
}

func (g *game) drawBeam(c paint.Canvas, b beam) {
	left := 1 - float64(b.age)/float64(beamTime)
	c.Shape(paint.Line(b.From, b.To, 3), paint.Fade(g.ink(b.Shooter), left))
	if b.Victim != nobody {
		c.Shape(paint.Disc(b.To, 18-12*left), paint.Fade(paint.Bright, left))
	}
}

func (g *game) drawTanks(c paint.Canvas, tanks [seats]tank) {
	for seat, t := range tanks {
		ink := g.ink(seat)
		switch t.State {
		case wrecked:
			c.Shape(hull(t.Position, t.Heading, 0), paint.Fade(ink, 0.2))
		case alive:
			c.Shape(hull(t.Position, t.Heading, 0), ink)
			c.Shape(paint.Disc(ahead(t.Position, t.Heading, -10), 2), paint.Panel) // the tail
			c.Shape(paint.Disc(t.Position, 6), paint.Panel)
			c.Shape(paint.Line(t.Position, ahead(t.Position, t.Aim, 20), 4), paint.Bright)
			x, y := t.Position.X-15, max(t.Position.Y-28, 0)
			c.Shape(paint.Box(x, y, 30, 4, 2), paint.Solid)
			c.Shape(paint.Box(x, y, 30*float64(t.Health)/fullHealth, 4, 2), ink)
		}
	}
}

func hull(position dmath.Vec2, heading, outline float64) paint.Shape {
	return paint.Shape{Center: position, Size: dmath.Vec2{X: 2 * tankRadius, Y: 22}, Angle: heading, Round: 6, Outline: outline}
}

func (g *game) ink(seat int) color.NRGBA {
	switch {
	case seat == g.me.tank().Seat:
		return paint.Green
	case seat < botCount:
		return [botCount]color.NRGBA{paint.Red, paint.Amber, paint.Blue}[seat]
	}
	return paint.Dim
}

func (g *game) name(seat int) string {
	switch {
	case seat == g.me.tank().Seat:
		return "you"
	case seat < botCount:
		return [botCount]string{"Red", "Amber", "Blue"}[seat]
	}
	return fmt.Sprint("player ", seat-botCount+1)
}
