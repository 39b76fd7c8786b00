package main

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

// A window is the keys, and the page round the three pictures.
type window struct {
	paint.Demo
	client
	loop ebitenloop.Loop
	quit <-chan struct{}
}

func (w *window) Update() error {
	select {
	case <-w.quit:
		return ebiten.Termination
	default:
	}
	if err := w.follow(); err != nil {
		return err
	}
	w.loop.Step(w.game.plugin)
	turn := held(ebiten.KeyArrowRight) - held(ebiten.KeyArrowLeft)
	w.game.step(input{
		Drive:  held(ebiten.KeyArrowUp) - held(ebiten.KeyArrowDown),
		Turn:   turn,
		Swivel: axis(turn + (held(ebiten.KeyX)-held(ebiten.KeyZ))/2), // the gun turns with the hull
		Fire:   ebiten.IsKeyPressed(ebiten.KeySpace),
	})
	return paint.Press(w.keys())
}

func held(key ebiten.Key) float64 {
	if ebiten.IsKeyPressed(key) {
		return 1
	}
	return 0
}

func (w *window) keys() []paint.Key {
	change := func(setting *int, by, most int) func() error {
		return func() error { *setting = min(max(*setting+by, 0), most); return nil }
	}
	return []paint.Key{
		{Key: ebiten.KeyArrowUp, Does: "drive"},
		{Key: ebiten.KeyArrowDown, Does: "reverse"},
		{Key: ebiten.KeyArrowLeft, Does: "turn left"},
		{Key: ebiten.KeyArrowRight, Does: "turn right"},
		{Key: ebiten.KeyZ, Does: "gun left"},
		{Key: ebiten.KeyX, Does: "gun right"},
		{Key: ebiten.KeySpace, Does: "fire"},
		{Key: ebiten.KeyQ, Does: "more latency", Do: change(&w.link.latency, 20, 1000)},
		{Key: ebiten.KeyA, Does: "less", Do: change(&w.link.latency, -20, 1000)},
		{Key: ebiten.KeyW, Does: "more jitter", Do: change(&w.link.jitter, 5, 200)},
		{Key: ebiten.KeyS, Does: "less", Do: change(&w.link.jitter, -5, 200)},
		{Key: ebiten.KeyE, Does: "more loss", Do: change(&w.link.loss, 2, 50)},
		{Key: ebiten.KeyD, Does: "less", Do: change(&w.link.loss, -2, 50)},
		{Key: ebiten.KeyP, Does: "pause or resume the kill-cam", Do: func() error { w.game.cam.paused = !w.game.cam.paused; return nil }},
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	g := w.game
	stream, plugin := g.remotes.stream.Stats(), g.plugin.Stats()
	live := paint.View{
		Title: "Live", About: "an outline is the newest snapshot",
		Width: arenaWidth, Height: arenaHeight, Draw: g.drawLive,
		Notes: []string{
			fmt.Sprintf("delay %d ms\nextrapolated %.1f s\nbad messages %d", stream.Delay.Milliseconds(), stream.Extrapolated.Seconds(), w.refused.Load()),
			fmt.Sprintf("corrections %d\nhits seen %d\nhits confirmed %d", plugin.Corrections, g.hitsSeen, g.hitsConfirmed),
		},
	}
	chase := paint.View{Title: "Chase", About: "a camera that Update puts on Red", Width: arenaWidth, Height: arenaHeight, Draw: g.drawChase}
	cam := paint.View{Title: "Kill-cam", About: "no kill yet", Width: arenaWidth, Height: arenaHeight, Draw: g.drawKillCam}
	if kill := g.cam.kill; kill.Fatal {
		cam.About = g.name(kill.Shooter) + " wrecked " + g.name(kill.Victim)
		cam.Notes = []string{fmt.Sprintf("as the shooter saw it: the server rewound %d ms", (kill.Time - kill.Seen).Milliseconds())}
	}
	w.Show(screen, paint.Page{
		Title:  "Tanks over a bad link, at twenty snapshots a second",
		Watch:  "Your green tank answers at once, and glides when it is hit. The others are in the past, yet you hit what you see.",
		Status: w.status(),
		Views:  []paint.View{live, chase, cam},
		Keys:   w.keys(),
	})
}

func (w *window) status() []paint.Label {
	labels := []paint.Label{{Text: fmt.Sprintf("each way: latency %d ms, jitter %d ms, loss %d%%", w.link.latency, w.link.jitter, w.link.loss)}}
	if w.game.heard == 0 {
		return append(labels, paint.Label{Text: "connecting...", Ink: paint.Red})
	}
	for seat, t := range w.game.tanks() {
		if t.State != absent {
			labels = append(labels, paint.Label{Text: fmt.Sprint(w.game.name(seat), ": ", t.Kills), Ink: w.game.ink(seat)})
		}
	}
	return labels
}
