// Timestep shows what four ways of keeping time make of a hitch. It switches policies
// while running, and plots the time that each frame took against the time it simulated.
package main

import (
	"log"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

var policies = []timestep.Policy{
	timestep.Fixed(50 * time.Millisecond),
	timestep.Variable(),
	timestep.Smoothed(11, 2, 0.1),
	timestep.SmoothedWithDebtPayback(11, 2, 0.1, 6),
}

const hitch = 100 * time.Millisecond

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	paint.Open("time steps", 860, 740)
	if err := ebiten.RunGame(ebitenloop.Drive(g, g.plugin, &g.input)); err != nil {
		log.Fatal(err)
	}
}

type game struct {
	paint.Demo
	plugin *inbetween.Plugin
	input  ebitenloop.Input
	ball   *donburi.Entry
	hops   int
	hop    float64 // seconds of the hop that are left

	chosen  int // an index into policies
	plot    plot
	overlay bool
}

func newGame() (*game, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{Policy: policies[0]})
	if err != nil {
		return nil, err
	}
	g := &game{plugin: p, ball: world.Entry(world.Create(transform.Transform, inbetween.TransformInterpolation))}
	g.place(0)

	p.AddSystem(schedules.FixedUpdate, g.move)
	p.AddSystem(schedules.FixedUpdate, g.plot.addStep)
	p.AddSystem(schedules.PerFrame, g.plot.endFrame)
	return g, nil
}

const hopSeconds = 0.5

// move is the game's logic. It runs in steps, so it reads the steps' input.
func (g *game) move(_ donburi.World, t schedules.Time) {
	if g.input.Key(ebiten.KeySpace).JustPressed {
		g.hops++
		g.hop = hopSeconds
	}
	g.hop = max(g.hop-t.Delta.Seconds(), 0)
	g.place(t.Elapsed)
}

func (g *game) place(elapsed time.Duration) {
	position := &transform.GetTransform(g.ball).LocalPosition
	position.X = width/2 + (width/2-60)*math.Sin(1.5*elapsed.Seconds())
	position.Y = groundY - 70*math.Sin(math.Pi*g.hop/hopSeconds)
}

// Update runs once a frame, also while paused, and reads input as usual.
func (g *game) Update() error { return paint.Press(g.keys()) }

func (g *game) keys() (keys []paint.Key) {
	for i, about := range descriptions {
		keys = append(keys, paint.Key{Key: ebiten.Key1 + ebiten.Key(i), Does: about.name, Do: func() error { return g.choose(i) }})
	}
	return append(keys,
		paint.Key{Key: ebiten.KeyH, Does: "hitch", Do: func() error { time.Sleep(hitch); return nil }},
		paint.Key{Key: ebiten.KeySpace, Does: "hop"},
		paint.SlowKey(ebiten.KeyS, g.plugin, 0.1),
		paint.PauseKey(ebiten.KeyP, g.plugin),
		paint.SwitchKey(ebiten.KeyO, "overlay", &g.overlay))
}

func (g *game) choose(i int) error {
	g.chosen, g.plot.behind = i, max(g.plot.behind, 0)
	return g.plugin.SetPolicy(owing{policies[i], g.plot.behind})
}

// owing is a policy that starts with a debt. Smoothed forgets the time that it
// skips, so SetPolicy alone would leave the next policy nothing to pay back.
type owing struct {
	timestep.Policy
	debt time.Duration
}

func (o owing) NewStepper(time.Duration) (timestep.Stepper, error) {
	return o.Policy.NewStepper(o.debt)
}
