package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	stepsPerSecond = 10 // low, so that stutter would be plain to see
	width, height  = 640, 320
	floor, radius  = 270, 16
	stride, laps   = 20, 2
)

// A scene is a world of balls, and the system that moves them.
type scene struct {
	name   string
	ink    color.NRGBA
	world  donburi.World
	system func(ball *donburi.Entry)
}

func (s *scene) update() {
	loop.StepWorld(s.world) // eased
	transform.Transform.Each(s.world, s.system)
}

func (s *scene) draw(c paint.Canvas) {
	c.Fill(paint.Panel)
	c.Shape(paint.Box(0, floor+radius, width, 6, 0), paint.Solid)
	for ball := range transform.Transform.Iter(s.world) {
		c.Shape(paint.Disc(transform.WorldPosition(ball), radius), s.ink)
	}
}

func (s *scene) addBall(at dmath.Vec2) {
	transform.SetWorldPosition(s.world.Entry(s.world.Create(transform.Transform)), at)
}

func newMenu() *scene {
	centre := dmath.Vec2{X: width / 2, Y: floor / 2}
	s := &scene{name: "Menu", ink: paint.Dim, world: donburi.NewWorld(), system: func(ball *donburi.Entry) {
		transform.SetWorldPosition(ball, centre.Add(transform.WorldPosition(ball).Sub(centre).Rotate(0.2)))
	}}
	for i := range 6 {
		s.addBall(centre.Add(dmath.Vec2{X: 90}.Rotate(float64(i) * math.Pi / 3)))
	}
	return s
}

var start = dmath.Vec2{X: 2 * stride, Y: floor}

// newLevel returns a level that calls won, in the middle of Update, after the last lap.
func newLevel(number int, won func()) *scene {
	inks := []color.NRGBA{paint.Amber, paint.Green, paint.Blue}
	s := &scene{name: fmt.Sprint("Level ", number), ink: inks[number%len(inks)], world: donburi.NewWorld()}
	s.addBall(start)

	var lap int
	s.system = func(ball *donburi.Entry) {
		x := transform.WorldPosition(ball).X + stride
		hop := 160 * math.Abs(math.Sin((x-start.X)/(14*stride)*math.Pi))
		transform.SetWorldPosition(ball, dmath.Vec2{X: x, Y: floor - hop})
		if x <= width-start.X {
			return
		}
		respawn(ball)
		lap++
		if lap == laps {
			won()
		}
	}
	return s
}

// respawn knows nothing of the scene: the ball's world leads to its plugin.
func respawn(ball *donburi.Entry) {
	transform.SetWorldPosition(ball, start)
	loop.For(ball.World).Snap(ball.Entity()) // eased
}
