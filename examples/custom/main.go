// Custom moves three pieces alike and eases each in its own way: built in, between
// endpoints that the game chooses, and along the game's own curve. The last two
// are in easing.go.
package main

import (
	"errors"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

const (
	margin, pieceSize   = 16, 30
	rowWidth, rowHeight = squares*squareSize + 2*margin, 116
)

func main() {
	s, err := newScene()
	if err != nil {
		log.Fatal(err)
	}
	paint.Open("custom", 720, 580)
	if err := ebiten.RunGame(ebitenloop.Drive(&window{scene: s}, s.plugin, nil)); err != nil {
		log.Fatal(err)
	}
}

type window struct {
	paint.Demo
	*scene
}

func (w *window) keys() []paint.Key {
	slow := paint.Key{Key: ebiten.KeyS, Does: "hold for slow motion"}
	if w.plugin.Speed() != 1 {
		slow.Does, slow.State = "let go for full speed", "slow motion"
	}
	return []paint.Key{paint.PauseKey(ebiten.KeySpace, w.plugin), slow}
}

func (w *window) Update() error {
	speed := 1.0
	if ebiten.IsKeyPressed(ebiten.KeyS) {
		speed = 0.2
	}
	return errors.Join(w.plugin.SetSpeed(speed), paint.Press(w.keys()))
}

func (w *window) Draw(screen *ebiten.Image) {
	w.Show(screen, paint.Page{
		Title: "The same moves, two steps a second",
		Watch: "The outline is where the simulation has each piece. Only the way there differs.",
		Views: []paint.View{
			w.row(w.slider, paint.Green, "Built in", "a straight line from step to step"),
			w.row(w.dropper, paint.Amber, "Own endpoints", "the game sets start and end in each step"),
			w.row(w.hopper, paint.Blue, "Own curve", "the game writes the value in each frame"),
		},
		Keys: w.keys(),
	})
}

func (w *window) row(piece *donburi.Entry, ink color.NRGBA, title, about string) paint.View {
	origin := dmath.Vec2{X: margin + squareSize/2, Y: 76}
	shape := func(position dmath.Vec2, degrees, outline float64) paint.Shape {
		size := dmath.Vec2{X: pieceSize, Y: pieceSize}
		return paint.Shape{Center: origin.Add(position), Angle: dmath.ToRadians(degrees), Size: size, Round: 5, Outline: outline}
	}
	return paint.View{Title: title, About: about, Ink: ink, Width: rowWidth, Height: rowHeight, Draw: func(c paint.Canvas) {
		c.Shape(paint.Box(0, 0, rowWidth, rowHeight, 6), paint.Panel)
		for i := range squares {
			c.Shape(paint.Box(float64(margin+i*squareSize+3), origin.Y+pieceSize/2+6, squareSize-6, 8, 3), paint.Solid)
		}
		truth, _ := w.plugin.TruePose(piece.Entity())
		c.Shape(shape(truth.Position, truth.Rotation, 1.5), paint.Dim)
		c.Shape(shape(transform.WorldPosition(piece), transform.WorldRotation(piece), 0), ink)
	}}
}
