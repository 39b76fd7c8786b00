package main

import (
	"fmt"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	width, height = 860, 540
	groundY       = 200

	plotLeft, plotBottom, plotHeight = 64, 488, 216
	barWidth                         = 5
	plotRange                        = 120 * time.Millisecond
)

func (g *game) Draw(screen *ebiten.Image) {
	c := paint.Window(screen)
	c.Fill(paint.Background)

	for i, policy := range policies {
		face, ink := paint.Regular, paint.Dim
		if policy == g.plugin.Policy() {
			face, ink = paint.Bold, paint.Bright
		}
		c.Text(face, 16, 16+20*i, fmt.Sprintf("%d  %v", i+1, policy), ink)
	}
	paint.Note(c, width-16, 16, fmt.Sprintf("speed %v", g.plugin.Speed()))
	paint.Note(c, width-16, 36, fmt.Sprintf("hops %d", g.hops))
	paint.Note(c, width-16, 56, fmt.Sprintf("game time is %4d ms behind", g.plot.behind.Milliseconds()))

	c.Shape(paint.Box(16, groundY+14, width-32, 4, 2), paint.Solid)
	c.Shape(paint.Disc(transform.WorldPosition(g.ball), 14), paint.Amber)
	g.plot.draw(c)

	paint.Keys(c, 16, height-28,
		paint.Key{Name: "1-4", Does: "policy"}, paint.Key{Name: "H", Does: "hitch"}, paint.Key{Name: "S", Does: "slow motion"},
		paint.Key{Name: "P", Does: "pause"}, paint.Key{Name: "O", Does: "overlay"}, paint.Key{Name: "Space", Does: "hop"})
	if g.overlay {
		belowPolicies := screen.SubImage(image.Rect(0, 100, width, height)).(*ebiten.Image)
		ebitenloop.DrawOverlay(belowPolicies, g.plugin, nil)
	}
}

func (p *plot) draw(c paint.Canvas) {
	y := func(d time.Duration) float64 {
		return plotBottom - plotHeight*float64(min(d, plotRange))/float64(plotRange)
	}
	c.Text(paint.Bold, plotLeft, plotBottom-plotHeight-28, "frame time", paint.Blue)
	c.Text(paint.Bold, plotLeft+112, plotBottom-plotHeight-28, "time simulated in the frame", paint.Green)
	for d := time.Duration(0); d <= plotRange; d += plotRange / 4 {
		c.Shape(paint.Box(plotLeft, y(d), float64(barWidth*len(p.samples)), 1, 0), paint.Solid)
		paint.Note(c, plotLeft-6, int(y(d))-8, fmt.Sprint(d.Milliseconds(), " ms"))
	}
	for i, s := range p.samples {
		if s.frame == 0 {
			continue
		}
		x := float64(plotLeft + barWidth*i)
		c.Shape(paint.Box(x, y(s.simulated), barWidth-1, plotBottom-y(s.simulated), 0), paint.Fade(paint.Green, 0.7))
		c.Shape(paint.Disc(dmath.Vec2{X: x + 2, Y: y(s.frame)}, 2.5), paint.Blue)
	}
}
