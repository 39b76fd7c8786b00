// Minimal is the smallest whole game: two balls move ten times a second, and one
// marker makes the outer ball smooth.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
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
		vector.FillCircle(screen, float32(180+at.X), float32(200+at.Y), 16, color.White, true)
	}
	ebitenutil.DebugPrint(screen, "Both balls move ten times a second.\nThe inner one stutters. The outer one is eased.")
}

func (game) Layout(int, int) (int, int) { return 360, 380 }

func newGame() game {
	world := donburi.NewWorld()
	plain := world.Create(transform.Transform)
	smooth := world.Create(transform.Transform, inbetween.TransformInterpolation)
	transform.Transform.Get(world.Entry(plain)).LocalPosition.X = 85
	transform.Transform.Get(world.Entry(smooth)).LocalPosition.X = 140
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
