package docs_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

func Example_markers() {
	world := donburi.NewWorld()
	world.Create(transform.Transform, inbetween.TransformInterpolation)
	world.Create(transform.Transform, inbetween.TransformInterpolation, inbetween.NoRotationEasing) // turns at once

	p, err := inbetween.New(world, inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = ebiten.RunGame(ebitenloop.Wrap(game, p)) // was RunGame(game)
	log.Print(err)
}

func Example_scenes() {
	var scene Level
	loop.StepWorld(scene.world) // at the top of each scene's Update

	err := ebiten.RunGame(loop.Wrap(game)) // in main
	log.Print(err)
}

func Example_smooth() {
	ship := &struct{ X, Y float64 }{}
	x, y := loop.Smooth(ship).Position(ship.X, ship.Y)
	log.Print(x, y)
}
