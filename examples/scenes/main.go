// Scenes has a menu and an endless run of levels, each with a world of its own, and
// is made smooth by six lines. They are the ones that end in "// eased".
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"            // eased
	"github.com/inbetween/inbetween/ebitenloop" // eased
	"github.com/inbetween/inbetween/examples/internal/paint"
)

var loop = ebitenloop.Loop{Options: inbetween.Options{InterpolateAll: true}} // eased

func main() {
	paint.Open("scenes", 720, 540)
	ebiten.SetTPS(stepsPerSecond)
	if err := ebiten.RunGame(loop.Wrap(newGame())); err != nil { // eased
		log.Fatal(err)
	}
}

type game struct {
	paint.Demo
	menu, level *scene
	levels      int // made so far
	inMenu      bool
}

func newGame() *game {
	g := &game{menu: newMenu()}
	g.nextLevel()
	return g
}

// nextLevel drops the old level, world and all. Nothing needs closing.
func (g *game) nextLevel() {
	g.levels++
	g.level, g.inMenu = newLevel(g.levels, g.nextLevel), false
}

func (g *game) current() *scene {
	if g.inMenu {
		return g.menu
	}
	return g.level
}

func (g *game) keys() []paint.Key {
	menu := paint.Key{Key: ebiten.KeySpace, Does: "menu", Do: func() error { g.inMenu = !g.inMenu; return nil }}
	if g.inMenu {
		menu.Does, menu.State = "back to the level", "in the menu"
	}
	return []paint.Key{menu, {Key: ebiten.KeyN, Does: "next level", Do: func() error { g.nextLevel(); return nil }}}
}

func (g *game) Update() error {
	err := paint.Press(g.keys())
	g.current().update()
	return err
}

func (g *game) Draw(screen *ebiten.Image) {
	s := g.current()
	g.Show(screen, paint.Page{
		Title: "A world for each scene, ten steps a second",
		Watch: "The ball respawns without a streak. A level waits behind the menu, and each new one is smooth from its first step.",
		Views: []paint.View{{Title: s.name, Width: width, Height: height, Draw: s.draw}},
		Keys:  g.keys(),
	})
}
