package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/snapshots"
)

const (
	gutter       = 10
	arenaTop     = 56
	screenWidth  = 3*arenaSize + 4*gutter
	screenHeight = arenaTop + arenaSize + 110
	trailLength  = 48 // frames
)

var (
	arenaColor = color.RGBA{R: 28, G: 32, B: 44, A: 255}
	shipColors = [shipCount]color.RGBA{{R: 110, G: 200, B: 255, A: 255}, {R: 255, G: 190, B: 90, A: 255}, {R: 150, G: 230, B: 140, A: 255}}
)

// A window draws a client. Each frame leaves a dot, so even motion is an even trail.
type window struct {
	client *client
	quit   <-chan struct{}
	trails [3][shipCount][trailLength]dmath.Vec2
	frames int
}

func (w *window) Update() error {
	select {
	case <-w.quit:
		return ebiten.Termination
	default:
	}
	c := w.client.link.get()
	c.latency += 20 * pressed(ebiten.KeyQ, ebiten.KeyA)
	c.jitter += 5 * pressed(ebiten.KeyW, ebiten.KeyS)
	c.loss += 2 * pressed(ebiten.KeyE, ebiten.KeyD)
	w.client.link.set(c)
	return nil
}

func pressed(up, down ebiten.Key) int {
	switch {
	case inpututil.IsKeyJustPressed(up):
		return 1
	case inpututil.IsKeyJustPressed(down):
		return -1
	}
	return 0
}

func (w *window) Draw(screen *ebiten.Image) {
	c := w.client
	status := "connecting..."
	if c.connected.Load() {
		status = "connected"
	}
	link := c.link.get()
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("[Q/A] latency %d ms   [W/S] jitter %d ms   [E/D] loss %d%%      %s, %d bad messages, %.0f FPS",
		link.latency, link.jitter, link.loss, status, c.refused.Load(), ebiten.ActualFPS()), gutter, gutter)

	newest := func(e donburi.Entity) (dmath.Vec2, float64) {
		snapshot, _ := c.simple.stream.Newest(e)
		position, _ := snapshot.Position()
		angle, _ := snapshot.Rotation()
		return position, angle
	}
	played := func(e donburi.Entity) (dmath.Vec2, float64) {
		entry := c.world.Entry(e)
		return transform.WorldPosition(entry), transform.WorldRotation(entry)
	}
	w.drawArena(screen, 0, "Raw: the last message to arrive", "", c.simple, newest)
	w.drawArena(screen, 1, "Simple: stamped on arrival", describe(c.simple.stream.Stats()), c.simple, played)
	w.drawArena(screen, 2, "Default: server timestamps", describe(c.timed.stream.Stats()), c.timed, played)
	w.frames++
}

func (w *window) drawArena(screen *ebiten.Image, n int, title, notes string, f fleet, pose func(donburi.Entity) (dmath.Vec2, float64)) {
	left := gutter + n*(arenaSize+gutter)
	ebitenutil.DebugPrintAt(screen, title, left, arenaTop-20)
	ebitenutil.DebugPrintAt(screen, notes, left, arenaTop+arenaSize+4)
	arena := screen.SubImage(image.Rect(left, arenaTop, left+arenaSize, arenaTop+arenaSize)).(*ebiten.Image)
	arena.Fill(arenaColor)
	if _, playing := f.stream.Playhead(); !playing {
		return
	}

	for i, e := range f.ships {
		position, angle := pose(e)
		position = position.Add(dmath.Vec2{X: float64(left), Y: arenaTop})
		trail := &w.trails[n][i]
		trail[w.frames%trailLength] = position
		for _, dot := range trail {
			vector.FillRect(arena, float32(dot.X)-1, float32(dot.Y)-1, 2, 2, shipColors[i], false)
		}
		nose := position.Add(dmath.Vec2{X: 14}.Rotate(angle * math.Pi / 180))
		vector.FillCircle(arena, float32(position.X), float32(position.Y), 6, shipColors[i], true)
		vector.StrokeLine(arena, float32(position.X), float32(position.Y), float32(nose.X), float32(nose.Y), 2, shipColors[i], true)
	}
}

func describe(s snapshots.Stats) string {
	return fmt.Sprintf("delay %d ms, jitter %d ms\nbuffered %d ms, speed %.3f\nextrapolated for %.1f s\nresyncs %d\ndropped: %d duplicate, %d late, %d wild",
		s.Delay.Milliseconds(), s.Jitter.Milliseconds(), s.Buffered.Milliseconds(), s.Speed, s.Extrapolated.Seconds(),
		s.Resyncs, s.Dropped.Duplicate, s.Dropped.Late, s.Dropped.Wild)
}

func (w *window) Layout(int, int) (width, height int) { return screenWidth, screenHeight }
