package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"time"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

// The README's animation. Browsers play no GIF faster than 50 frames a second.
const (
	animationRate, animationFPS = 10, 50

	// These widths divide what the paths cover in a loop.
	sideWidth, bounceWidth = 400, 240

	animationWidth, animationHeight = 2*sideWidth + 3*margin, 256
)

// writeAnimation writes one seamless loop of stutter beside smooth.
func writeAnimation(path string) error {
	s, err := newScene(settings{rate: animationRate})
	if err != nil {
		return err
	}
	s.play(loopSeconds, animationFPS) // fills the trails

	var movie gif.GIF
	img := image.NewRGBA(image.Rect(0, 0, animationWidth, animationHeight))
	changes := newDiffer(img.Rect, paint.Solid, paint.Dim, looks[plain].color, looks[interpolated].color)
	for range int(loopSeconds * animationFPS) {
		s.plugin.Advance(time.Second / animationFPS)
		c := paint.Picture(img)
		c.Fill(paint.Background)
		drawSide(c, margin, s, plain, "Without inbetween")
		drawSide(c, 2*margin+sideWidth, s, interpolated, "With inbetween")

		movie.Image = append(movie.Image, changes.next(img))
		movie.Delay = append(movie.Delay, 100/animationFPS)
		movie.Disposal = append(movie.Disposal, gif.DisposalNone)
	}
	movie.Config = image.Config{ColorModel: changes.palette, Width: animationWidth, Height: animationHeight}

	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &movie); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

func drawSide(c paint.Canvas, left int, s *scene, l int, title string) {
	const top, middle, bottom = 44, 104, animationHeight - margin
	right := left + sideWidth

	c.Text(paint.Bold, left+2, 16, title, looks[l].color)
	paint.Note(c, right-2, 16, fmt.Sprintf("%d steps a second", animationRate))
	drawCell(c, image.Rect(left, top, right, middle-gap), s, l, straight, false)
	drawCell(c, image.Rect(left, middle, right-bounceWidth-gap, bottom), s, l, orbit, false)
	drawCell(c, image.Rect(right-bounceWidth, middle, right, bottom), s, l, bounce, false)
}

// A differ turns pictures into GIF frames that hold only the pixels that changed.
type differ struct {
	palette color.Palette // the first colour is transparent
	nearest map[color.RGBA]uint8
	shown   *image.Paletted
}

// newDiffer returns a differ for pictures of the given inks on the panels.
func newDiffer(bounds image.Rectangle, inks ...color.NRGBA) *differ {
	const shades = 7

	palette := color.Palette{color.RGBA{}, paint.Background, paint.Panel}
	for _, ink := range inks {
		for shade := 1; shade <= shades; shade++ {
			mix := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*shade/shades) }
			palette = append(palette, color.NRGBA{R: mix(paint.Panel.R, ink.R), G: mix(paint.Panel.G, ink.G), B: mix(paint.Panel.B, ink.B), A: 255})
		}
	}
	return &differ{palette, map[color.RGBA]uint8{}, image.NewPaletted(bounds, palette)}
}

func (d *differ) next(img *image.RGBA) *image.Paletted {
	frame := image.NewPaletted(img.Rect, d.palette)
	var last color.RGBA
	var index uint8
	for i := range frame.Pix {
		if c := (color.RGBA{R: img.Pix[4*i], G: img.Pix[4*i+1], B: img.Pix[4*i+2], A: 255}); c != last {
			last, index = c, d.index(c)
		}
		if d.shown.Pix[i] != index {
			d.shown.Pix[i], frame.Pix[i] = index, index
		}
	}
	return frame
}

func (d *differ) index(c color.RGBA) uint8 {
	index, known := d.nearest[c]
	if !known {
		index = uint8(d.palette.Index(c))
		d.nearest[c] = index
	}
	return index
}
