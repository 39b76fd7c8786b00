package main

import (
	"math"
	"math/rand/v2"
	"slices"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/plain"
)

// Speeds are in pixels a step.
const (
	width, height  = 720, 400
	stepsPerSecond = 15

	shipSpeed   = 16
	shipAt      = 220 // from the left of the screen
	coinSpacing = 240
	sparkSteps  = 12 // how long one lives
)

type (
	// A hill is a layer of the background, which repeats with the screen's width.
	hill struct{ scroll, speed float64 }

	spark struct {
		dmath.Vec2
		velocity dmath.Vec2
		life     float64 // from 1 down to 0
		gold     bool
		tag      plain.Tag
	}
)

type game struct {
	paint.Demo
	ship, camera dmath.Vec2
	heading      float64 // radians
	hills        [2]hill
	sparks       []spark
	coins        []dmath.Vec2
	score        int
	random       *rand.Rand

	easing, easeCamera bool
}

func newGame() *game {
	return &game{
		ship:   dmath.Vec2{X: shipAt, Y: 160},
		hills:  [...]hill{{speed: 0.2 * shipSpeed}, {speed: 0.5 * shipSpeed}},
		coins:  []dmath.Vec2{{X: 2 * coinSpacing, Y: 160}},
		random: rand.New(rand.NewPCG(1, 2)),
		easing: true, easeCamera: true,
	}
}

func (g *game) step(climb, dive bool) {
	g.heading *= 0.6
	if climb {
		g.heading -= 0.3
	}
	if dive {
		g.heading += 0.3
	}
	g.ship.X += shipSpeed
	g.ship.Y = min(max(g.ship.Y+shipSpeed*math.Sin(g.heading), 20), height-20)
	g.camera.X = g.ship.X - shipAt

	for i := range g.hills {
		h := &g.hills[i]
		h.scroll = math.Mod(h.scroll+h.speed, width)
	}
	g.collectCoins()

	// Exhaust starts behind where the ship began this step, so it is never drawn ahead of it.
	g.emit(g.ship.Sub(dmath.Vec2{X: shipSpeed + 14}), 2, false)
	for i := range g.sparks {
		s := &g.sparks[i]
		s.Vec2, s.life = s.Add(s.velocity), s.life-1.0/sparkSteps
	}
	g.sparks = slices.DeleteFunc(g.sparks, func(s spark) bool { return s.life < 0 })
}

func (g *game) collectCoins() {
	if last := g.coins[len(g.coins)-1]; last.X < g.camera.X+width {
		g.coins = append(g.coins, dmath.Vec2{X: last.X + coinSpacing, Y: 90 + 140*g.random.Float64()})
	}
	g.coins = slices.DeleteFunc(g.coins, func(coin dmath.Vec2) bool {
		taken := coin.Distance(g.ship) < 32
		if taken {
			g.score++
			g.emit(coin, 24, true)
		}
		return taken || coin.X < g.camera.X-coinSpacing
	})
}

func (g *game) emit(from dmath.Vec2, count int, gold bool) {
	speed := 2.5
	if gold {
		speed = 12
	}
	for range count {
		velocity := dmath.Vec2{X: speed * g.random.Float64()}.Rotate(2 * math.Pi * g.random.Float64())
		g.sparks = append(g.sparks, spark{Vec2: from, velocity: velocity, life: 1, gold: gold})
	}
}
