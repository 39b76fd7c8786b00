package main

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// A lane is one way of easing. The markers are all that differs between lanes.
type lane struct {
	name    string
	markers []donburi.IComponentType
}

// Indices into lanes.
const (
	plain = iota
	interpolated
	hermite
	extrapolated
)

var lanes = [...]lane{
	plain:        {"No easing", nil},
	interpolated: {"Interpolation", []donburi.IComponentType{inbetween.TransformInterpolation}},
	hermite:      {"Hermite", []donburi.IComponentType{inbetween.TransformInterpolation, inbetween.TransformHermiteEasing}},
	extrapolated: {"Extrapolation", []donburi.IComponentType{inbetween.TransformExtrapolation}},
}

// settings are what the command line and the keys choose.
type settings struct {
	rate  int  // steps a second
	fps   int  // frames a second, when there is no display to set it
	blend bool // Options.BlendCorrections
}

func (s settings) policy() timestep.Policy {
	return timestep.Fixed(time.Second / time.Duration(s.rate))
}

// A scene is a body for each lane on each path. It draws nothing and reads no clock.
type scene struct {
	plugin *inbetween.Plugin
	bodies [len(lanes)][len(paths)]*donburi.Entry

	now    float64 // seconds
	recent []frame // oldest first
}

// A frame is where every body was drawn at one time.
type frame struct {
	time  float64
	drawn [len(lanes)][len(paths)]dmath.Vec2
}

const (
	trailSeconds = 1.0
	trailGap     = 0.0115 // the least time between remembered frames, in seconds
)

func newScene(set settings) (*scene, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{Policy: set.policy(), BlendCorrections: set.blend})
	if err != nil {
		return nil, err
	}
	s := &scene{plugin: p}
	for l, lane := range lanes {
		layout := append([]donburi.IComponentType{transform.Transform, components.Velocity}, lane.markers...)
		for k := range paths {
			s.bodies[l][k] = world.Entry(world.Create(layout...))
		}
	}
	s.move(world, schedules.Time{})
	p.AddSystem(schedules.FixedUpdate, s.move)
	p.AddSystem(schedules.PerFrame, s.remember)
	return s, nil
}

// move is the whole simulation, and is the same for every lane.
func (s *scene) move(_ donburi.World, t schedules.Time) {
	for _, lane := range s.bodies {
		for k, body := range lane {
			position, velocity := paths[k].at(t.Elapsed.Seconds())
			pose := transform.Transform.Get(body)
			pose.LocalPosition, pose.LocalRotation = position, spin*t.Elapsed.Seconds()
			components.Velocity.SetValue(body, components.VelocityData{Linear: velocity, Angular: spin})
		}
	}
}

// remember keeps the frames that the trails are drawn from.
func (s *scene) remember(_ donburi.World, t schedules.Time) {
	s.now = t.Elapsed.Seconds()
	s.recent = slices.DeleteFunc(s.recent, func(f frame) bool { return s.now-f.time > trailSeconds })
	if n := len(s.recent); n == 0 || s.now-s.recent[n-1].time >= trailGap {
		s.recent = append(s.recent, s.frame())
	}
}

func (s *scene) frame() frame {
	f := frame{time: s.now}
	for l, lane := range s.bodies {
		for k, body := range lane {
			f.drawn[l][k] = transform.WorldPosition(body)
		}
	}
	return f
}

// play runs the scene with no window, and returns its frames.
func (s *scene) play(seconds float64, fps int) []frame {
	frames := make([]frame, int(seconds*float64(fps)))
	for i := range frames {
		s.plugin.Advance(time.Second / time.Duration(fps))
		frames[i] = s.frame()
	}
	return frames
}
