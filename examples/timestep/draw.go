package main

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	// The sky is high, so that the overlay's panel leaves the ball free on a phone too.
	width, stageHeight, groundY = 780, 230, 210
	radius                      = 14

	plotHeight, barWidth = 240, 5
	plotRange            = 120 * time.Millisecond
)

// descriptions are in the order of policies.
var descriptions = []struct{ name, effect string }{
	{"fixed", "Every step lasts 50 ms. After a hitch, several run in one frame."},
	{"variable", "Each frame is one step, so a hitch is one long step."},
	{"smoothed", "Steps stay even. Most of a hitch is skipped, and the game falls behind."},
	{"payback", "Steps stay nearly even, and skipped time is paid back over six frames."},
}

func (g *game) Draw(screen *ebiten.Image) {
	g.Show(screen, paint.Page{
		Title: "Four ways to turn frames into steps",
		Watch: "Choose a policy, then cause a hitch. Watch the ball, and how far the game falls behind.",
		Views: []paint.View{{
			Title: fmt.Sprintf("Policy %d: %s", g.chosen+1, descriptions[g.chosen].name), Ink: paint.Amber,
			About: descriptions[g.chosen].effect,
			Width: width, Height: stageHeight, Draw: g.drawBall,
			Notes: []string{fmt.Sprintf("timestep.%v\n%s  hops: %d", policies[g.chosen], g.plot.lag(), g.hops)},
		}, {
			Title: "Recent frames", About: "A dot is how long a frame took, and a bar how much it simulated. Red marks a hitch.",
			Width: width, Height: plotHeight, Draw: g.plot.draw,
		}},
		Keys: g.keys(),
	})
}

func (g *game) drawBall(c paint.Canvas) {
	c.Shape(paint.Box(0, groundY+radius, width, 4, 2), paint.Solid)
	c.Shape(paint.Disc(transform.WorldPosition(g.ball), radius), paint.Amber)
	if g.overlay {
		screen, toScreen := paint.Target(c)
		ebitenloop.DrawOverlay(screen, g.plugin, &ebitenloop.OverlayOptions{Camera: toScreen})
	}
}

func (p *plot) draw(c paint.Canvas) {
	y := func(d time.Duration) float64 { return plotHeight * (1 - float64(min(d, plotRange))/float64(plotRange)) }
	c.Fill(paint.Panel)
	for i, s := range p.samples {
		if s.frame == 0 {
			continue
		}
		x := float64(barWidth * i)
		if p.isHitch(i) {
			c.Shape(paint.Box(x-barWidth, 0, 3*barWidth-1, plotHeight, 0), paint.Fade(paint.Red, 0.6))
		}
		c.Shape(paint.Box(x, y(s.simulated), barWidth-1, plotHeight-y(s.simulated), 0), paint.Fade(paint.Green, 0.7))
		c.Shape(paint.Disc(dmath.Vec2{X: x + 2, Y: y(s.frame)}, 3), paint.Blue)
	}
	for d := plotRange; d > 0; d -= plotRange / 3 {
		c.Shape(paint.Box(0, y(d), width, 1.5, 0), paint.Solid)
		c.Text(paint.Regular, 6, int(y(d))+3, fmt.Sprint(d.Milliseconds(), " ms"), paint.Bright)
	}
}
