// Minimal is the smallest whole game: two balls at ten steps a second, one of
// them marked for easing.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

// An ordinary donburi game. Update and Draw know nothing about easing.
type game struct{ world donburi.World }

func (g game) Update() error {
	for entry := range transform.Transform.Iter(g.world) {
		t := transform.Transform.Get(entry)
		t.LocalPosition = t.LocalPosition.Rotate(0.25)
	}
	return nil
}

func (g game) Draw(screen *ebiten.Image) {
	for entry := range transform.Transform.Iter(g.world) {
		at := transform.WorldPosition(entry)
		vector.FillCircle(screen, float32(320+at.X), float32(240+at.Y), 20, color.White, true)
	}
}

func (game) Layout(int, int) (int, int) { return 640, 480 }

func newGame() game {
	world := donburi.NewWorld()
	plain := world.Create(transform.Transform)
	smooth := world.Create(transform.Transform, inbetween.TransformInterpolation)
	transform.Transform.Get(world.Entry(plain)).LocalPosition.X = 110
	transform.Transform.Get(world.Entry(smooth)).LocalPosition.X = 180
	return game{world}
}

func main() {
	g := newGame()
	p, err := inbetween.New(g.world, inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("The outer ball is eased")
	ebiten.SetTPS(10) // low, so that the inner ball's stutter is plain to see
	if err := ebiten.RunGame(ebitenloop.Wrap(g, p)); err != nil {
		log.Fatal(err)
	}
}
