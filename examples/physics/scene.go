package main

import (
	"math/rand/v2"

	"github.com/jakecoffman/cp/v2"
	"github.com/yohamta/donburi"
)

const (
	width, height = 720, 510

	stepsPerSecond = 20
	substeps       = 4 // keeps fast bodies out of each other
	bodyCount      = 40
	wallRadius     = 8
)

// A piece is a square or a ball.
type piece struct {
	*cp.Body
	size float64
	ball bool
}

var pieceComponent = donburi.NewComponentType[piece]()

var walls = [][2]cp.Vector{
	{{X: 24, Y: 490}, {X: 696, Y: 490}},
	{{X: 24, Y: 60}, {X: 24, Y: 490}},
	{{X: 696, Y: 60}, {X: 696, Y: 490}},
	{{X: 24, Y: 60}, {X: 696, Y: 60}},
	{{X: 110, Y: 160}, {X: 330, Y: 270}},
	{{X: 610, Y: 200}, {X: 430, Y: 320}},
}

// A scene pours bodies over two ramps. It knows nothing about easing.
type scene struct {
	world  donburi.World
	space  *cp.Space
	random *rand.Rand
	steps  int
}

func newScene() *scene {
	space := cp.NewSpace()
	space.Iterations = 20
	space.SleepTimeThreshold = 0.5
	space.SetGravity(cp.Vector{Y: 500})
	space.SetDamping(0.8)
	for _, wall := range walls {
		shape := space.AddShape(cp.NewSegment(space.StaticBody, wall[0], wall[1], wallRadius))
		shape.SetFriction(0.5)
		shape.SetElasticity(1)
	}
	return &scene{world: donburi.NewWorld(), space: space, random: rand.New(rand.NewPCG(1, 2))}
}

func (s *scene) step() {
	if s.steps%5 == 0 && s.world.Len() < bodyCount {
		s.drop()
	}
	s.steps++
	for range substeps {
		s.space.Step(1.0 / stepsPerSecond / substeps)
	}
}

func (s *scene) drop() {
	p := piece{Body: s.space.AddBody(cp.NewBody(0, 0)), size: 24 + 18*s.random.Float64(), ball: s.random.IntN(2) == 0}
	p.SetPosition(cp.Vector{X: 130 + 460*s.random.Float64(), Y: 100})
	p.SetAngularVelocity(6*s.random.Float64() - 3)

	shape := cp.NewBox(p.Body, p.size, p.size, 0)
	if p.ball {
		shape = cp.NewCircle(p.Body, p.size/2, cp.Vector{})
	}
	s.space.AddShape(shape)
	shape.SetDensity(0.001)
	shape.SetFriction(0.6)
	shape.SetElasticity(0.45)
	pieceComponent.SetValue(s.world.Entry(s.world.Create(pieceComponent)), p)
}

// toss throws every body into the air.
func (s *scene) toss() {
	for entry := range pieceComponent.Iter(s.world) {
		pieceComponent.Get(entry).SetVelocity(400*s.random.Float64()-200, -350-350*s.random.Float64())
	}
}

func (s *scene) asleep() (count int) {
	for entry := range pieceComponent.Iter(s.world) {
		if pieceComponent.Get(entry).IsSleeping() {
			count++
		}
	}
	return count
}
