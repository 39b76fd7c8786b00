package ebitenloop

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// A panel's margin and the height of its lines, in pixels.
const panelMargin, panelLine = 4, 13

var panelColour = color.RGBA{0, 0, 0, 0xe0}

// newPanel returns lines of text on a dark ground. It does without ebitenutil,
// which would link net/http into every game.
func newPanel(lines []string) *ebiten.Image {
	face := basicfont.Face7x13

	var columns int
	for _, line := range lines {
		columns = max(columns, len(line))
	}
	panel := image.NewRGBA(image.Rect(0, 0, columns*face.Advance+2*panelMargin, len(lines)*panelLine+2*panelMargin))
	draw.Draw(panel, panel.Rect, image.NewUniform(panelColour), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: panel, Src: image.White, Face: face}
	for i, line := range lines {
		pen.Dot = fixed.P(panelMargin, panelMargin+i*panelLine+face.Ascent)
		pen.DrawString(line)
	}
	return ebiten.NewImageFromImage(panel)
}
