// Prediction moves a networked player at once, and smooths the correction when the
// server disagrees. The server and the link are simulated; client.go has the call to Reconcile.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/schedules"
)

func main() {
	w := new(window)
	client, err := newClient(w.steer)
	if err != nil {
		log.Fatal(err)
	}
	w.client = client
	w.plugin.AddSystem(schedules.PerFrame, w.leaveTrail)
	paint.Open("prediction", 824, 640)
	if err := ebiten.RunGame(ebitenloop.Drive(w, w.plugin, &w.input)); err != nil {
		log.Fatal(err)
	}
}

type window struct {
	paint.Demo
	*client
	input   ebitenloop.Input
	steered bool
	trail   []dmath.Vec2
}

var directions = map[ebiten.Key]dmath.Vec2{
	ebiten.KeyLeft: {X: -1}, ebiten.KeyRight: {X: 1}, ebiten.KeyUp: {Y: -1}, ebiten.KeyDown: {Y: 1},
}

// steer walks in circles until a key is pressed.
func (w *window) steer(tick int) (direction dmath.Vec2) {
	for key, d := range directions {
		if w.input.Key(key).Pressed {
			direction, w.steered = direction.Add(d), true
		}
	}
	if !w.steered {
		return dmath.Vec2{X: 1}.Rotate(float64(tick) / 18)
	}
	return direction
}

func (w *window) leaveTrail(_ donburi.World, t schedules.Time) {
	const longest = 60 // frames
	if t.Delta > 0 {
		w.trail = append(w.trail[max(len(w.trail)-longest, 0):], transform.WorldPosition(w.player))
	}
}

func (w *window) keys() []paint.Key {
	return []paint.Key{
		{Key: ebiten.KeyLeft, Does: "walk"}, {Key: ebiten.KeyRight, Does: "walk"},
		{Key: ebiten.KeyUp, Does: "walk"}, {Key: ebiten.KeyDown, Does: "walk"},
		paint.SwitchKey(ebiten.KeyE, "smoothing", &w.smooth),
		{Key: ebiten.KeyL, Does: "change latency", Do: func() error { w.server.latency = w.server.latency%mostLatency + 3; return nil }},
		paint.SlowKey(ebiten.KeyS, w.plugin, 0.2),
	}
}

func (w *window) Update() error { return paint.Press(w.keys()) }

func (w *window) Draw(screen *ebiten.Image) {
	w.Show(screen, paint.Page{
		Title:  "A predicted player, and a server that shoves it",
		Watch:  "The ring is the true position, which jumps when news of a shove arrives. With smoothing, the ball glides after it.",
		Status: []paint.Label{paint.Switch("smoothing", w.smooth), {Text: fmt.Sprint("round trip ", (2 * time.Duration(w.server.latency) * step).Round(time.Millisecond))}},
		Views: []paint.View{{
			Width: width, Height: height, Draw: w.drawField,
			Notes: []string{w.tally.String()},
		}},
		Keys: w.keys(),
	})
}

func (w *window) drawField(c paint.Canvas) {
	c.Shape(paint.Box(0, 0, width, height, 8), paint.Panel)
	for i, dot := range w.trail {
		c.Shape(paint.Disc(dot, 2.5), paint.Fade(paint.Green, float64(i)/float64(len(w.trail))))
	}
	c.Shape(paint.Disc(transform.WorldPosition(w.player), radius), paint.Green)

	truth, _ := w.plugin.TruePose(w.player.Entity())
	ghost := paint.Disc(truth.Position, radius+4)
	ghost.Outline = 2
	c.Shape(ghost, paint.Fade(paint.Bright, 0.7))
}
