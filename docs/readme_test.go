package docs_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/plain"
)

type myGame struct {
	ebiten.Game
	player, camera struct{ X, Y float64 }
}

func (g *myGame) moving(l *plain.List) {
	plain.Position(l, &g.player.X, &g.player.Y)
	plain.Position(l, &g.camera.X, &g.camera.Y)
}

func Example_noECS() {
	g := &myGame{}

	p, err := plain.New(inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := plain.Track(p, g.moving); err != nil {
		log.Fatal(err)
	}
	var loop ebitenloop.Loop
	if err := ebiten.RunGame(loop.Wrap(g, p)); err != nil { // was RunGame(g)
		log.Fatal(err)
	}
}
