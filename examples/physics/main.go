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
	paint.Open("physics", 744, 650)
	if err := ebiten.RunGame(ebitenloop.Wrap(&game{scene: s, plugin: p, poses: poses, easing: true}, p)); err != nil {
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
	paint.Demo
	scene  *scene
	plugin *inbetween.Plugin
	poses  *inbetween.Track[inbetween.Pose]
	easing bool
	slept  int // steps with every body asleep
}

func (g *game) keys() []paint.Key {
	return []paint.Key{paint.SwitchKey(ebiten.KeyE, "easing", &g.easing), {Key: ebiten.KeySpace, Does: "toss"}}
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
	if g.easing {
		g.plugin.Resume()
	} else {
		g.plugin.Pause()
	}
	g.scene.step()
	return paint.Press(g.keys())
}

func (g *game) Draw(screen *ebiten.Image) {
	g.Show(screen, paint.Page{
		Title:  fmt.Sprintf("Chipmunk at %d steps a second", stepsPerSecond),
		Watch:  "Turn easing off to see the steps. Either way, bodies at rest fall asleep and dim.",
		Status: []paint.Label{paint.Switch("easing", g.easing), {Text: fmt.Sprintf("%d of %d asleep", g.scene.asleep(), g.scene.world.Len())}},
		Views:  []paint.View{{Width: width, Height: height, Draw: g.drawScene}},
		Keys:   g.keys(),
	})
}

func (g *game) drawScene(c paint.Canvas) {
	for entry := range pieceComponent.Iter(g.scene.world) {
		if pose, ok := g.poses.Drawn(entry.Entity()); ok {
			drawPiece(c, pieceComponent.Get(entry), pose)
		}
	}
	for _, wall := range walls {
		c.Shape(paint.Line(dmath.Vec2(wall[0]), dmath.Vec2(wall[1]), 2*wallRadius), paint.Solid)
	}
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
