package main

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

// Distances are in the game's pixels.
const (
	width, height = 320, 180
	tile          = 16
	floorY        = 7 * tile

	stepsPerSecond = 20
	knightSpeed    = 73.0 / stepsPerSecond
	stepsPerMove   = 4 // the slime's
)

// A cell is the corner of the tile that a thing is on.
type cell struct{ X, Y int }

var cellComponent = donburi.NewComponentType[cell]()

// A scene is a knight who walks after a slime for ever.
type scene struct {
	plugin                *inbetween.Plugin
	cells                 *inbetween.Track[dmath.Vec2]
	knight, camera, slime *donburi.Entry
	steps                 int
	naive                 bool
}

func newScene() (*scene, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		return nil, err
	}
	s := &scene{
		plugin: p,
		knight: world.Entry(world.Create(transform.Transform)),
		camera: world.Entry(world.Create(transform.Transform)),
		slime:  world.Entry(world.Create(cellComponent, components.EaseOver)),
	}
	transform.SetWorldPosition(s.knight, dmath.Vec2{X: width/2 - tile, Y: floorY - tile})
	cellComponent.SetValue(s.slime, cell{X: 11 * tile, Y: floorY - tile})
	s.setNaive(false)

	s.cells, err = inbetween.TrackPosition(p, cellComponent, func(c *cell) (x, y *int) { return &c.X, &c.Y })
	return s, err
}

func (s *scene) setNaive(naive bool) {
	s.naive = naive
	components.EaseOver.SetValue(s.slime, stepsPerMove)
	if naive {
		components.EaseOver.SetValue(s.slime, 1) // It darts for one step, and stands for three.
	}
}

// step keeps the fractions of the knight's and the camera's positions. Only drawing rounds.
func (s *scene) step() {
	knight, camera := &transform.Transform.Get(s.knight).LocalPosition, &transform.Transform.Get(s.camera).LocalPosition
	knight.X += knightSpeed
	camera.X += 0.3 * (knight.X - (width/2 - 2*tile) - camera.X)

	if slime := cellComponent.Get(s.slime); s.steps%stepsPerMove == 0 && float64(slime.X) < knight.X+3*tile {
		slime.X += tile
	}
	s.steps++
}
