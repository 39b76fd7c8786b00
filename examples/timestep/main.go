// Timestep lets the plugin keep time. It switches policies while running, injects
// hitches, and plots the time that each frame took against the time it simulated.
package main

import (
	"log"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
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
	ebiten.SetWindowTitle("inbetween: time steps")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(ebitenloop.Drive(g, g.plugin, &g.input)); err != nil {
		log.Fatal(err)
	}
}

type game struct {
	plugin *inbetween.Plugin
	input  ebitenloop.Input
	ball   *donburi.Entry
	hops   int
	hop    float64 // seconds of the hop that are left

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
func (g *game) Update() error {
	pressed := inpututil.IsKeyJustPressed
	for i, policy := range policies {
		if pressed(ebiten.Key1 + ebiten.Key(i)) {
			if err := g.plugin.SetPolicy(policy); err != nil {
				return err
			}
		}
	}
	switch {
	case pressed(ebiten.KeyH):
		time.Sleep(hitch)
	case pressed(ebiten.KeyO):
		g.overlay = !g.overlay
	case pressed(ebiten.KeyP) && g.plugin.Paused():
		g.plugin.Resume()
	case pressed(ebiten.KeyP):
		g.plugin.Pause()
	case pressed(ebiten.KeyS) && g.plugin.Speed() == 1:
		return g.plugin.SetSpeed(0.1)
	case pressed(ebiten.KeyS):
		return g.plugin.SetSpeed(1)
	}
	return nil
}

func (*game) Layout(int, int) (int, int) { return width, height }
