// Platformer is a whole game, with resolv objects, a camera, a screen wrap, a respawn,
// events and a pause menu. It is built on ecs.ECS, and every call to the plugin is in game.go.
package main

import (
	"flag"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

func main() {
	diagnosing := flag.Bool("diagnose", false, "play under the X-ray, and print what the finder found when the window closes")
	flag.Parse()

	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	g.ecs.AddRenderer(ecs.LayerDefault, g.draw)

	var loop ebitenloop.Loop
	var watch *diagnose.Watcher
	if *diagnosing {
		loop.XRay(true)
		watch = diagnose.Watch(g.plugin, g)
	}

	ebiten.SetTPS(stepsPerSecond)
	paint.Open("platformer", 720, 650)
	if err := ebiten.RunGame(loop.Wrap(g, g.plugin)); err != nil {
		log.Fatal(err)
	}
	if *diagnosing {
		log.Printf("findings: %d", len(watch.Findings()))
		for _, finding := range watch.Findings() {
			log.Println(finding)
		}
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
