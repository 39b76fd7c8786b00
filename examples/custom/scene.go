package main

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

const (
	step       = 500 * time.Millisecond
	squares    = 9
	squareSize = 72
)

// A scene has three pieces that make the same moves on a row of squares.
type scene struct {
	plugin                  *inbetween.Plugin
	slider, dropper, hopper *donburi.Entry
	direction               float64
}

func newScene() (*scene, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{Policy: timestep.Fixed(step)})
	if err != nil {
		return nil, err
	}
	s := &scene{plugin: p, direction: 1}
	p.AddSystem(schedules.FixedUpdate, s.move)

	// Built in: the plugin chooses the endpoints and the curve.
	s.slider = world.Entry(world.Create(transform.Transform, components.TransformInterpolation))

	// Own endpoints: a state component, no marker, and a system in each step.
	s.dropper = world.Entry(world.Create(transform.Transform, components.TranslationEasingState))
	p.AddSystem(schedules.UpdateEnd, s.drop)

	// Own curve: the nonlinear markers, and a system in each frame.
	s.hopper = world.Entry(world.Create(transform.Transform, components.TransformInterpolation,
		components.NonlinearTranslationEasing, components.NonlinearRotationEasing))
	p.AddSystem(schedules.Ease, s.hop)
	return s, nil
}

// move is the whole simulation: a square and a quarter turn a step, there and back.
func (s *scene) move(w donburi.World, _ schedules.Time) {
	for entry := range transform.Transform.Iter(w) {
		pose := transform.Transform.Get(entry)
		pose.LocalPosition.X += s.direction * squareSize
		pose.LocalRotation += s.direction * 90
	}
	if x := transform.Transform.Get(s.slider).LocalPosition.X; x == 0 || x == (squares-1)*squareSize {
		s.direction = -s.direction
	}
}
