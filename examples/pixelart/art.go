package main

import (
	"image"
	"image/color"
	"strings"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

const knightArt = `
	.....rrr........
	....rrwwww......
	...rrwwwwww.....
	.....wwkkkk...w.
	.....wwwwww...w.
	......wwww....w.
	....bbbbbbbb..w.
	...bbbbaabbbb.w.
	...bbbaaaabbbaaa
	...wwbbaabbwwww.
	.....bbbbbb...a.
	.....aaaaaa.....
	.....ww..ww.....
	.....ww..ww.....
	.....ww..ww.....
	.....www.www....`

const slimeArt = `
	......gggg......
	....gggggggg....
	...ggwggggggg...
	..ggwggggggggg..
	..gggggkggkggg..
	.ggggggkggkgggg.
	.gggggggggggggg.
	..gggggggggggg..`

var inks = map[rune]color.NRGBA{
	'r': paint.Red, 'w': paint.Bright, 'k': paint.Background, 'b': paint.Blue, 'a': paint.Amber, 'g': paint.Green,
}

// sprite returns a tile with the art at its bottom.
func sprite(art string) image.Image {
	img, rows := image.NewNRGBA(image.Rect(0, 0, tile, tile)), strings.Fields(art)
	for y, row := range rows {
		for x, letter := range row {
			img.SetNRGBA(x, tile-len(rows)+y, inks[letter])
		}
	}
	return img
}

// wall returns two screens of bricks, windows and floor, both alike.
func wall() image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 2*width, height))
	for y := range height {
		for x := range 2 * width {
			ink := paint.Panel
			pane := image.Pt(x%80-28, y-44)
			inGlass := pane.In(image.Rect(0, 0, 23, 35)) && pane.X%12 != 11 && pane.Y%12 != 11
			switch {
			case y >= floorY && (x%tile == 0 || y%tile == 0):
				ink = paint.Dim
			case y >= floorY:
				ink = paint.Solid
			case inGlass:
				ink = color.NRGBA{R: 52, G: 90, B: 140, A: 255}
			case y%8 == 0 || (x+y/8*8)%tile == 0:
				ink = paint.Background
			}
			img.SetNRGBA(x, y, ink)
		}
	}
	return img
}
