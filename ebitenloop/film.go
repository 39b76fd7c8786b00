package ebitenloop

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	dmath "github.com/yohamta/donburi/features/math"
)

// Orange and blue stay apart in all the common kinds of colour blindness.
var (
	jumpColour   = color.RGBA{0xff, 0x8c, 0x1a, 0xff}
	smoothColour = color.RGBA{0x4d, 0xa6, 0xff, 0xff}
)

// dimming is how bright the game is under the X-ray's marks.
const dimming = 0.6

// A film holds the X-ray's pictures, for one size of screen.
type film struct {
	// The game draws every frame on canvas, which thus keeps its contents as a
	// screen that is not cleared would.
	canvas *ebiten.Image
	// The game before a step, and in the picture before the canvas's.
	before, previous *ebiten.Image
	// changes gathers the comparisons of one sample, and marks is what the last came to.
	changes, marks *ebiten.Image

	compare *ebiten.Shader
	judge   judge
}

func newFilm(screen *ebiten.Image) *film {
	compare, err := ebiten.NewShader([]byte(compareShader))
	if err != nil {
		panic("ebitenloop: the X-ray's shader: " + err.Error())
	}
	bounds := screen.Bounds()
	f := &film{compare: compare, judge: newJudge(bounds.Size())}
	for _, picture := range f.pictures() {
		*picture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	copyImage(f.canvas, screen)
	return f
}

func (f *film) pictures() []**ebiten.Image {
	return []**ebiten.Image{&f.canvas, &f.before, &f.previous, &f.changes, &f.marks}
}

func (f *film) size() image.Point { return f.canvas.Bounds().Size() }

// close gives a screen that is not cleared its contents back, and frees the pictures.
func (f *film) close(screen *ebiten.Image) {
	if !ebiten.IsScreenClearedEveryFrame() && f.size() == screen.Bounds().Size() {
		copyImage(screen, f.canvas)
	}
	for _, picture := range f.pictures() {
		(*picture).Deallocate()
	}
	f.compare.Deallocate()
}

// nextCanvas returns the canvas as Ebitengine would hand over the screen.
func (f *film) nextCanvas() *ebiten.Image {
	if ebiten.IsScreenClearedEveryFrame() {
		f.canvas.Clear()
	}
	return f.canvas
}

// begin keeps the canvas as the picture before a step.
func (f *film) begin() {
	copyImage(f.before, f.canvas)
	copyImage(f.previous, f.canvas)
	f.changes.Clear()
}

// note records how the canvas differs from the picture before it.
func (f *film) note(span spans) {
	f.compareWith(f.previous, span)
	copyImage(f.previous, f.canvas)
}

func (f *film) compareWith(earlier *ebiten.Image, span spans) {
	f.changes.DrawRectShader(f.size().X, f.size().Y, f.compare, &ebiten.DrawRectShaderOptions{
		Images:   [4]*ebiten.Image{earlier, f.canvas},
		Uniforms: map[string]any{"Span": float32(span) / 0xff},
		Blend:    ebiten.BlendLighter,
	})
}

// develop makes the marks, once the canvas has the picture at the step's end, and counts them.
func (f *film) develop() pixelCount {
	f.compareWith(f.before, wholeStep)
	f.changes.ReadPixels(f.judge.pixels)
	count := f.judge.mark()
	f.marks.WritePixels(f.judge.pixels)
	return count
}

// show draws the latest frame dimmed, under the marks and the legend.
func (f *film) show(screen *ebiten.Image, share float64, moved bool) {
	dimmed := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	dimmed.ColorScale.Scale(dimming, dimming, dimming, 1)
	screen.DrawImage(f.canvas, &dimmed)

	figure := "nothing moves"
	if moved {
		figure = fmt.Sprintf("stutter %.1f%%", 100*share)
		screen.DrawImage(f.marks, nil)
	}
	drawLegend(screen, figure)
}

// drawLegend draws at the top right, which the overlay leaves free.
func drawLegend(screen *ebiten.Image, figure string) {
	const smallestScreen = 480 // pixels of height for each pixel of the legend

	legend := newPanel([]string{fmt.Sprintf("%-14s", figure), "  jumps", "  smooth"})
	defer legend.Deallocate()
	for i, colour := range []color.RGBA{jumpColour, smoothColour} {
		drawSquare(legend, dmath.Vec2{X: panelMargin + 4.5, Y: panelMargin + (1.5+float64(i))*panelLine}, 9, colour)
	}

	scale := float64(max(screen.Bounds().Dy()/smallestScreen, 1))
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(-float64(legend.Bounds().Dx()), 0)
	op.GeoM.Scale(scale, scale)
	op.GeoM.Translate(float64(screen.Bounds().Dx()), 0)
	screen.DrawImage(legend, &op)
}

func copyImage(to, from *ebiten.Image) {
	to.DrawImage(from, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
}
