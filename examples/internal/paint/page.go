package paint

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Page is all that a demo shows in one frame, from top to bottom.
// Its text wraps at a newline, at two spaces, and failing those between words.
type Page struct {
	// Title says what this is, and Watch what to look for, in a sentence or two.
	Title, Watch string
	// Status is settings and figures.
	Status []Label
	// Views are set in as many columns as makes them largest.
	Views []View
	Keys  []Key
}

// A View is a picture with words above and below it.
type View struct {
	// Title is in the colour Ink, or Bright, and About follows it. Both are optional.
	Title, About string
	Ink          color.NRGBA
	// Draw draws the picture, from 0, 0 to Width, Height. It is scaled to fit, and clipped.
	Width, Height int
	Draw          func(c Canvas)
	// Notes stand side by side under the picture, in columns of equal width.
	Notes []string
}

// Open names the window and gives it a size, which the user can change.
func Open(name string, width, height int) {
	ebiten.SetWindowTitle("inbetween: " + name)
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
}

// A Demo shows pages on the screen. Embed it in a game; its zero value is ready.
type Demo struct {
	room    room
	gallery gallery
}

// Layout gives the game the whole window, so that text is never scaled.
func (*Demo) Layout(width, height int) (int, int) { return max(width, 1), max(height, 1) }

// Show draws a page over the whole screen.
func (d *Demo) Show(screen *ebiten.Image, page Page) {
	leastHeight := page.draw(Window(screen), screen.Bounds().Size(), &d.room, !inGallery())
	d.gallery.show(page.Keys, leastHeight)
}

// Draw draws the page, without its keys, over the whole of a picture.
func (p Page) Draw(img *image.RGBA) { p.draw(Picture(img), img.Rect.Size(), new(room), false) }

// draw returns the height that the page needs at this width.
func (p Page) draw(c Canvas, size image.Point, r *room, withKeys bool) (leastHeight int) {
	r.resize(size)
	c.Fill(Background)

	area := image.Rectangle{Min: image.Pt(margin, margin), Max: size.Sub(image.Pt(margin, margin))}
	if withKeys {
		keys := legend(area.Dx(), p.Keys)
		area.Max.Y -= r.keep(place{part: footer}, keys.height())
		keys.draw(c, margin, area.Max.Y+2*spacing)
	}

	l, least := p.bestLayout(area, r)
	for _, text := range l.words {
		text.draw(c, margin, text.top)
	}
	for i, v := range p.Views {
		v.draw(c, l.cells[i].top+l.corner.Y, l.cells[i].picture.Add(l.corner))
	}
	return size.Y - area.Dy() + least
}

func (v View) heading(width int) paragraph {
	return wrap(width, Label{v.Title, cmp.Or(v.Ink, Bright), true}, Label{Text: v.About})
}

func (v View) note(i, width int) paragraph { return wrap(width/len(v.Notes), Label{Text: v.Notes[i]}) }

func (v View) draw(c Canvas, top int, picture image.Rectangle) {
	left, width := picture.Min.X, picture.Dx()
	v.heading(width).draw(c, left, top)
	if v.Draw != nil && !picture.Empty() {
		v.Draw(scaled{c.Clip(picture), picture.Min, float64(picture.Dx()) / float64(v.Width)})
	}
	for i := range v.Notes {
		v.note(i, width).draw(c, left+i*width/len(v.Notes), picture.Max.Y+spacing)
	}
}
