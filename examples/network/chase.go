package main

import (
	"image/color"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	chased = 0 // the seat of the red tank
	// longestChase is the longest move in a step that is not a respawn.
	longestChase = 2 * tankRadius
)

// A chaseCam is an ordinary eased entity, which each step puts on a remote tank. That
// tank stands still on screen only because the stream has AlignSteps.
type chaseCam struct {
	plugin *inbetween.Plugin
	entry  *donburi.Entry
}

func newChaseCam(plugin *inbetween.Plugin) chaseCam {
	world := plugin.World()
	return chaseCam{plugin, world.Entry(world.Create(transform.Transform, inbetween.TransformInterpolation))}
}

func (c chaseCam) position() dmath.Vec2 { return transform.WorldPosition(c.entry) }

func (c chaseCam) step(target tank) {
	if c.position().Distance(target.Position) > longestChase {
		c.plugin.Snap(c.entry.Entity())
	}
	transform.SetWorldPosition(c.entry, target.Position)
}

// view returns a canvas that draws its shapes with the camera in the middle.
func (c chaseCam) view(canvas paint.Canvas) paint.Canvas {
	return panned{canvas, dmath.Vec2{X: arenaWidth / 2, Y: arenaHeight / 2}.Sub(c.position())}
}

type panned struct {
	paint.Canvas
	by dmath.Vec2
}

func (p panned) Shape(s paint.Shape, ink color.NRGBA) {
	s.Center = s.Center.Add(p.by)
	p.Canvas.Shape(s, ink)
}
