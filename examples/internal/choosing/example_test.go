// Package choosing_test runs the code in docs/choosing.md that no example program has.
package choosing_test

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
)

type MotionData struct{ Speed dmath.Vec2 }

var Motion = donburi.NewComponentType[MotionData]()

type SolidData struct {
	At     inbetween.Vec3
	Facing inbetween.Quat
}

var Solid = donburi.NewComponentType[SolidData]()

func newPlugin() (donburi.World, *inbetween.Plugin) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{})
	check(err)
	return world, p
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// halfAStepAfter runs one step, and the frame halfway to the next.
func halfAStepAfter(p *inbetween.Plugin, step func()) {
	p.BeginStep(100 * time.Millisecond)
	step()
	p.EndStep()
	p.Ease(0.5)
}

func Example_markers() {
	world, p := newPlugin()
	crate := world.Create(transform.Transform, inbetween.TransformInterpolation)
	moon := world.Create(transform.Transform, inbetween.TransformInterpolation, inbetween.TransformHermiteEasing)
	bullet := world.Create(transform.Transform, inbetween.TransformExtrapolation)

	for n := range 4 {
		halfAStepAfter(p, func() {
			for entry := range transform.Transform.Iter(world) {
				transform.Transform.Get(entry).LocalPosition.X = float64((n + 1) * (n + 1))
			}
		})
	}
	// The last step went from 9 to 16.
	for _, e := range []donburi.Entity{crate, moon, bullet} {
		fmt.Println(transform.WorldPosition(world.Entry(e)).X)
	}
	// Output:
	// 12.5
	// 12.25
	// 19.5
}

func Example_velocity() {
	world, p := newPlugin()
	err := inbetween.UseVelocity(p, Motion, inbetween.PerStep, func(m *MotionData) dmath.Vec2 { return m.Speed })
	check(err)
	ship := world.Entry(world.Create(transform.Transform, Motion, inbetween.TransformExtrapolation))

	halfAStepAfter(p, func() {
		transform.Transform.Get(ship).LocalPosition.X = 10
		Motion.Get(ship).Speed.X = 4
	})
	fmt.Println("predicted:", transform.WorldPosition(ship).X)

	halfAStepAfter(p, p.Pause) // the game opens its menu, and moves nothing
	fmt.Println("paused:", transform.WorldPosition(ship).X)
	// Output:
	// predicted: 12
	// paused: 10
}

func Example_threeDimensions() {
	world, p := newPlugin()
	_, err := inbetween.TrackPosition3D(p, Solid, func(s *SolidData) (x, y, z *float64) {
		return &s.At.X, &s.At.Y, &s.At.Z
	})
	check(err)
	_, err = inbetween.TrackQuaternion(p, Solid, func(s *SolidData) (x, y, z, w *float64) {
		return &s.Facing.X, &s.Facing.Y, &s.Facing.Z, &s.Facing.W
	})
	check(err)
	solid := Solid.Get(world.Entry(world.Create(Solid, inbetween.TransformInterpolation)))
	solid.Facing.W = 1

	halfAStepAfter(p, func() {
		solid.At.Z = 10
		solid.Facing.Y, solid.Facing.W = math.Sincos(math.Pi / 4) // a quarter turn
	})
	fmt.Printf("z = %.0f, turned %.0f degrees\n", solid.At.Z, dmath.ToDegrees(2*math.Acos(solid.Facing.W)))
	// Output: z = 5, turned 45 degrees
}
