// Platformer eases a game made of ecs.ECS, resolv objects and its own camera,
// with a screen wrap, a respawn and a pause menu. Every call to the plugin is in game.go.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween/ebitenloop"
)

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	g.ecs.AddRenderer(ecs.LayerDefault, g.drawLevel).AddRenderer(ecs.LayerDefault, g.drawHUD)

	ebiten.SetTPS(stepsPerSecond)
	ebiten.SetWindowTitle("inbetween: platformer")
	ebiten.SetWindowSize(width, height)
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

func (*game) Layout(int, int) (int, int) { return width, height }
