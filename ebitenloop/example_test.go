package ebitenloop_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

func ExampleWrap() {
	world, game := donburi.NewWorld(), &game{} // as the game has them already

	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(ebitenloop.Wrap(game, p)); err != nil {
		log.Fatal(err)
	}
}

var loop = ebitenloop.Loop{Options: inbetween.Options{InterpolateAll: true}}

// A Level is a scene with a world of its own.
type Level struct {
	game
	world donburi.World
}

func (l *Level) Update() error {
	loop.StepWorld(l.world)
	// The level's systems run here, as before.
	return nil
}

func ExampleLoop() {
	game := &struct{ ebiten.Game }{&Level{world: donburi.NewWorld()}} // forwards to the current scene
	if err := ebiten.RunGame(loop.Wrap(game)); err != nil {
		log.Fatal(err)
	}
}

func ExampleLoop_For() {
	respawn := func(player *donburi.Entry) {
		transform.SetWorldPosition(player, dmath.Vec2{X: 40})
		loop.For(player.World).Snap(player.Entity())
	}

	world := donburi.NewWorld()
	respawn(world.Entry(world.Create(transform.Transform)))
	fmt.Println(loop.For(world).Stats().Snaps)
	// Output: 1
}

func ExampleDrive() {
	game, jump := &game{}, func() {}

	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{Policy: timestep.Fixed(time.Second / 20)})
	if err != nil {
		log.Fatal(err)
	}

	var input ebitenloop.Input
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		if input.Key(ebiten.KeySpace).JustPressed {
			jump()
		}
	})
	if err := ebiten.RunGame(ebitenloop.Drive(game, p, &input)); err != nil {
		log.Fatal(err)
	}
}

func ExampleGeoM() {
	world := donburi.NewWorld()
	ship := world.Entry(world.Create(transform.Transform))
	transform.SetWorldPosition(ship, dmath.Vec2{X: 100, Y: 50})
	transform.SetWorldRotation(ship, 90)

	var op ebiten.DrawImageOptions
	op.GeoM.Translate(-8, -8) // Turn a 16×16 image about its centre.
	op.GeoM.Concat(ebitenloop.GeoM(ship))

	x, y := op.GeoM.Apply(16, 8)
	fmt.Printf("the nose is at %.0f, %.0f\n", x, y)
	// Output: the nose is at 100, 58
}

func ExampleDrawOverlay() {
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{InterpolateAll: true})
	if err != nil {
		log.Fatal(err)
	}
	var camera ebiten.GeoM

	game := &game{draw: func(screen *ebiten.Image) {
		// The game draws its world, and then:
		ebitenloop.DrawOverlay(screen, p, &ebitenloop.OverlayOptions{Camera: camera})
	}}
	if err := ebiten.RunGame(ebitenloop.Wrap(game, p)); err != nil {
		log.Fatal(err)
	}
}
