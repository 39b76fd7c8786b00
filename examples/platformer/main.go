// Platformer is a whole game, with resolv objects, a camera, a screen wrap, a respawn
// and a pause menu. It is built on ecs.ECS, and every call to the plugin is in game.go.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	g.ecs.AddRenderer(ecs.LayerDefault, g.draw)

	ebiten.SetTPS(stepsPerSecond)
	paint.Open("platformer", 720, 650)
	if err := ebiten.RunGame(ebitenloop.Wrap(g, g.plugin)); err != nil {
		log.Fatal(err)
	}
}

// Update is still Ebitengine's own tick, so just-pressed input works as ever.
func (g *game) Update() error {
	g.step(controls{
		left:         ebiten.IsKeyPressed(ebiten.KeyLeft),
		right:        ebiten.IsKeyPressed(ebiten.KeyRight),
		jump:         inpututil.IsKeyJustPressed(ebiten.KeySpace),
		menu:         inpututil.IsKeyJustPressed(ebiten.KeyEscape),
		up:           inpututil.IsKeyJustPressed(ebiten.KeyUp),
		down:         inpututil.IsKeyJustPressed(ebiten.KeyDown),
		choose:       inpututil.IsKeyJustPressed(ebiten.KeyEnter),
		toggleEasing: inpututil.IsKeyJustPressed(ebiten.KeyE),
	})
	return nil
}

func (g *game) Draw(screen *ebiten.Image) { g.ecs.Draw(screen) }
