// Plain is a small game with no ECS, whose ship, camera, hills and sparks are
// fields and a slice. One function, moving, lists them for the plugin.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/plain"
)

func main() {
	g := newGame()
	p, err := plain.New(inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := plain.Track(p, g.moving); err != nil {
		log.Fatal(err)
	}
	ebiten.SetTPS(stepsPerSecond)
	paint.Open("no ECS", 824, 580)
	if err := ebiten.RunGame(ebitenloop.Wrap(g, p)); err != nil {
		log.Fatal(err)
	}
}

// moving lists what moves now. The rest of the game knows nothing about easing.
func (g *game) moving(l *plain.List) {
	if !g.easing {
		return
	}
	plain.Position(l, &g.ship.X, &g.ship.Y)
	plain.Angle(l, inbetween.Radians, &g.heading)
	if g.easeCamera {
		plain.Position(l, &g.camera.X, &g.camera.Y)
	}
	for i := range g.hills {
		plain.Wrapped(l, width, &g.hills[i].scroll)
	}
	for i := range g.sparks {
		s := &g.sparks[i]
		plain.Position(l.Of(&s.tag), &s.X, &s.Y) // The tag follows it as the slice changes.
		plain.Value(l.Of(&s.tag), &s.life)
	}
}

func (g *game) keys() []paint.Key {
	return []paint.Key{
		{Key: ebiten.KeyUp, Does: "climb"}, {Key: ebiten.KeyDown, Does: "dive"},
		paint.SwitchKey(ebiten.KeyE, "easing", &g.easing), g.cameraKey(),
	}
}

// cameraKey switches the camera's easing. That needs easing to be on, so it turns that on too.
func (g *game) cameraKey() paint.Key {
	eased := g.cameraEased()
	key := paint.SwitchKey(ebiten.KeyC, "camera easing", &eased)
	key.Do = func() error {
		g.easing, g.easeCamera = true, !eased
		return nil
	}
	return key
}

func (g *game) cameraEased() bool { return g.easing && g.easeCamera }

func (g *game) Update() error {
	g.step(ebiten.IsKeyPressed(ebiten.KeyUp), ebiten.IsKeyPressed(ebiten.KeyDown))
	return paint.Press(g.keys())
}
