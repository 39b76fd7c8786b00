// Custom shows the two ways to extend easing: choosing the endpoints yourself,
// and drawing your own curve between them. Both are in easing.go.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	margin, rowHeight = 16, 144
	width, height     = squares*squareSize + 4*margin, 3*rowHeight + 84
	pieceSize         = 30
)

func main() {
	s, err := newScene()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("inbetween: custom")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(ebitenloop.Drive(window{s}, s.plugin, nil)); err != nil {
		log.Fatal(err)
	}
}

type window struct{ *scene }

func (w window) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		if w.plugin.Paused() {
			w.plugin.Resume()
		} else {
			w.plugin.Pause()
		}
	}
	if ebiten.IsKeyPressed(ebiten.KeyS) {
		return w.plugin.SetSpeed(0.2)
	}
	return w.plugin.SetSpeed(1)
}

func (w window) Draw(screen *ebiten.Image) {
	c := paint.Window(screen)
	c.Fill(paint.Background)
	c.Text(paint.Bold, margin, 16, "The same moves, two steps a second", paint.Bright)
	paint.Note(c, width-margin, 16, "outline: where the simulation has it")
	w.drawRow(c, 0, w.slider, paint.Green, "Built in", "a straight line from step to step")
	w.drawRow(c, 1, w.dropper, paint.Amber, "Own endpoints", "the game sets start and end in each step")
	w.drawRow(c, 2, w.hopper, paint.Blue, "Own curve", "the game writes the value in each frame")
	paint.Keys(c, margin, height-30, paint.Key{Name: "Space", Does: "pause"}, paint.Key{Name: "S", Does: "hold for slow motion"})
}

func (w window) drawRow(c paint.Canvas, row int, piece *donburi.Entry, ink color.NRGBA, title, note string) {
	top := 46 + row*rowHeight
	c.Shape(paint.Box(margin, float64(top), width-2*margin, rowHeight-8, 6), paint.Panel)
	c.Text(paint.Bold, 2*margin, top+10, title, ink)
	paint.Note(c, width-2*margin, top+10, note)

	origin := dmath.Vec2{X: 2*margin + squareSize/2, Y: float64(top + 96)}
	for i := range squares {
		c.Shape(paint.Box(float64(2*margin+i*squareSize+3), origin.Y+pieceSize/2+6, squareSize-6, 8, 3), paint.Solid)
	}
	shape := func(position dmath.Vec2, degrees, outline float64) paint.Shape {
		size := dmath.Vec2{X: pieceSize, Y: pieceSize}
		return paint.Shape{Center: origin.Add(position), Angle: dmath.ToRadians(degrees), Size: size, Round: 5, Outline: outline}
	}
	truth, _ := w.plugin.TruePose(piece.Entity())
	c.Shape(shape(truth.Position, truth.Rotation, 1.5), paint.Dim)
	c.Shape(shape(transform.WorldPosition(piece), transform.WorldRotation(piece), 0), ink)
}

func (window) Layout(int, int) (int, int) { return width, height }
