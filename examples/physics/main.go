// Physics eases Chipmunk bodies that step 20 times a second. The bodies are only
// read, so they move exactly as they would have, and still fall asleep.
package main

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

func main() {
	s := newScene()
	p, poses, err := ease(s.world)
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetTPS(stepsPerSecond)
	ebiten.SetWindowTitle("inbetween: physics")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(ebitenloop.Wrap(&game{scene: s, plugin: p, poses: poses}, p)); err != nil {
		log.Fatal(err)
	}
}

// ease observes the bodies. Writing an eased position into one would keep it awake.
func ease(world donburi.World) (*inbetween.Plugin, *inbetween.Track[inbetween.Pose], error) {
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		return nil, nil, err
	}
	poses, err := inbetween.ObservePose(p, pieceComponent, inbetween.Radians, func(b *piece) (dmath.Vec2, float64) {
		return dmath.Vec2(b.Position()), b.Angle()
	})
	return p, poses, err
}

type game struct {
	scene  *scene
	plugin *inbetween.Plugin
	poses  *inbetween.Track[inbetween.Pose]
	slept  int // steps with every body asleep
}

func (g *game) Update() error {
	if g.scene.asleep() == bodyCount {
		g.slept++
	}
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) || g.slept > 3*stepsPerSecond {
		g.scene.toss()
		g.slept = 0
	}
	// Under Wrap, Pause stops the easing and not the game.
	if inpututil.IsKeyJustPressed(ebiten.KeyE) {
		if g.plugin.Paused() {
			g.plugin.Resume()
		} else {
			g.plugin.Pause()
		}
	}
	g.scene.step()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	c := paint.Window(screen)
	c.Fill(paint.Background)
	for entry := range pieceComponent.Iter(g.scene.world) {
		if pose, ok := g.poses.Drawn(entry.Entity()); ok {
			drawPiece(c, pieceComponent.Get(entry), pose)
		}
	}
	for _, wall := range walls {
		c.Shape(paint.Line(dmath.Vec2(wall[0]), dmath.Vec2(wall[1]), 2*wallRadius), paint.Solid)
	}

	c.Text(paint.Bold, 16, 18, fmt.Sprintf("Chipmunk at %d steps a second", stepsPerSecond), paint.Bright)
	paint.Switch(c, 288, 18, "easing", !g.plugin.Paused())
	paint.Note(c, width-16, 18, fmt.Sprintf("%d of %d asleep (dimmed)", g.scene.asleep(), g.scene.world.Len()))
	paint.Keys(c, 16, height-28, paint.Key{Name: "E", Does: "easing on/off"}, paint.Key{Name: "Space", Does: "toss"})
}

func drawPiece(c paint.Canvas, p *piece, pose inbetween.Pose) {
	shape := paint.Shape{Center: pose.Position, Angle: pose.Rotation, Size: dmath.Vec2{X: p.size, Y: p.size}, Round: 3}
	ink := paint.Amber
	if p.ball {
		shape.Round, ink = p.size/2, paint.Blue
	}
	if p.IsSleeping() {
		ink = paint.Fade(ink, 0.4)
	}
	c.Shape(shape, ink)
	c.Shape(paint.Line(pose.Position, pose.Position.Add(dmath.Vec2{X: p.size/2 - 5}.Rotate(pose.Rotation)), 3), paint.Background)
}

func (*game) Layout(int, int) (int, int) { return width, height }
