package main

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/plain"
)

// Speeds are in pixels a step.
const (
	width, height, floor = 720, 240, 214
	stepsPerSecond       = 15

	hillSpacing, hillSpeed = 180, 9
	ballSpeed              = 21
	tile, stepsPerTile     = 40, 4
	balloonHeight          = 62
)

// The tags give the findings something to call the entities.
var ballTag, crateTag, balloonTag = donburi.NewTag("Ball"), donburi.NewTag("Crate"), donburi.NewTag("Balloon")

// A game makes four mistakes, until each is cured.
type game struct {
	plugin               *inbetween.Plugin
	ball, crate, balloon *donburi.Entry
	scroll               float64
	steps                int

	cured struct{ hills, balloon, crate, ball bool }
}

func newGame() (*game, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		return nil, err
	}
	g := &game{
		plugin:  p,
		ball:    world.Entry(world.Create(transform.Transform, ballTag)),
		crate:   world.Entry(world.Create(transform.Transform, crateTag, components.EaseOver)),
		balloon: world.Entry(world.Create(transform.Transform, balloonTag)),
	}
	*position(g.ball), *position(g.crate) = dmath.Vec2{Y: 112}, dmath.Vec2{X: tile, Y: floor - tile/2}
	*position(g.balloon) = dmath.Vec2{X: width / 2, Y: balloonHeight}

	// Mistake 1: the hills' scroll is outside the ECS, and is forgotten.
	_, err = plain.Track(p, func(l *plain.List) {
		if g.cured.hills {
			plain.Wrapped(l, hillSpacing, &g.scroll)
		}
	})
	return g, err
}

func position(entry *donburi.Entry) *dmath.Vec2 { return &transform.Transform.Get(entry).LocalPosition }

func (g *game) Update() error {
	g.steps++
	g.scroll = math.Mod(g.scroll+hillSpeed, hillSpacing)
	position(g.balloon).X = width/2 + 200*math.Sin(float64(g.steps)/16)

	// Mistake 3: the crate moves in every fourth step, and is eased over one.
	components.EaseOver.SetValue(g.crate, 1)
	if g.cured.crate {
		components.EaseOver.SetValue(g.crate, stepsPerTile)
	}
	const tiles = width/tile - 2
	position(g.crate).X = tile * (1 + tiles - math.Abs(float64(g.steps/stepsPerTile%(2*tiles)-tiles)))

	// Mistake 4: the ball wraps round the screen, and the plugin is not told.
	ball := position(g.ball)
	ball.X += ballSpeed
	if ball.X >= width {
		ball.X -= width
		if g.cured.ball {
			g.plugin.Snap(g.ball.Entity())
		}
	}
	return nil
}

// bob is called by Draw. Mistake 2: it writes what the steps should own.
func (g *game) bob() {
	balloon := position(g.balloon)
	if by := balloonHeight + 8*math.Sin(balloon.X/20) - balloon.Y; g.cured.balloon {
		g.plugin.Nudge(g.balloon.Entity(), dmath.Vec2{Y: by})
	} else {
		balloon.Y += by
	}
}

// Draw fits the scene to the screen's width.
func (g *game) Draw(screen *ebiten.Image) {
	g.bob()
	c, scale := paint.Window(screen), float64(screen.Bounds().Dx())/width
	draw := func(s paint.Shape, ink color.NRGBA) {
		s.Center, s.Size, s.Round = s.Center.MulScalar(scale), s.Size.MulScalar(scale), s.Round*scale
		c.Shape(s, ink)
	}
	c.Fill(paint.Panel)
	for x := -g.scroll; x < width+hillSpacing; x += hillSpacing {
		draw(paint.Disc(dmath.Vec2{X: x, Y: floor + 30}, 100), paint.Solid)
	}
	draw(paint.Box(0, floor, width, height-floor, 0), paint.Dim)

	balloon := *position(g.balloon)
	draw(paint.Line(balloon, balloon.Add(dmath.Vec2{Y: 40}), 2), paint.Bright)
	draw(paint.Shape{Center: balloon, Size: dmath.Vec2{X: 32, Y: 40}, Round: 16}, paint.Red)
	draw(paint.Shape{Center: *position(g.crate), Size: dmath.Vec2{X: tile, Y: tile}, Round: 4}, paint.Amber)
	draw(paint.Disc(*position(g.ball), 15), paint.Green)
}

func (*game) Layout(w, h int) (int, int) { return w, h }
