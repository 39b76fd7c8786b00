package ebitenloop

import (
	"image"
	"image/color"
	"math/bits"
)

// This file decides, from the X-ray's pictures, which pixels jump.

// moments is the blend fractions at which a step is drawn. Those next to the ends
// catch a number that is cut off to a whole one, and so leaps as the step begins or ends.
var moments = [...]float64{0, 1.0 / 1024, 0.125, 0.45, 0.875, 1 - 1.0/1024, 1}

// spans is a set of stretches of time. Bit i is the one that ends at moments[i].
type spans uint8

const (
	atStep    spans = 1 << 0 // from the end of the step before
	wholeStep spans = 1 << 7 // from there to the end of this one
	inStep          = ^(atStep | wholeStep)

	// Something small and fast leaves its first place in the one, and comes to its
	// last in the other, with no trail between them and the rest of its way.
	departure, arrival spans = 1 << 2, 1 << 5
)

// compareShader adds Span to a pixel's red if two pictures differ there at all, to its green if
// they differ visibly, and to its blue if no move of one pixel could make that difference.
const compareShader = `//kage:unit pixels
package main

var Span float

func largest(v vec4) float { return max(max(v.r, v.g), max(v.b, v.a)) }

// unexplained returns how far the colour in each picture lies outside those round it in the other.
func unexplained(at vec2, a, b vec4) float {
	lowA, highA, lowB, highB := a, a, b, b
	for y := -1.0; y <= 1.0; y++ {
		for x := -1.0; x <= 1.0; x++ {
			nearA, nearB := imageSrc0At(at+vec2(x, y)), imageSrc1At(at+vec2(x, y))
			lowA, highA = min(lowA, nearA), max(highA, nearA)
			lowB, highB = min(lowB, nearB), max(highB, nearB)
		}
	}
	return largest(max(max(lowA-b, b-highA), max(lowB-a, a-highB)))
}

func Fragment(_ vec4, at vec2) vec4 {
	const faint, visible = 1.5 / 255.0, 8.5 / 255.0

	a, b := imageSrc0At(at), imageSrc1At(at)
	difference, wide := largest(abs(a-b)), 0.0
	if difference > visible {
		wide = step(visible, unexplained(at, a, b))
	}
	return Span * vec4(step(faint, difference), step(visible, difference), wide, 0)
}`

// A judge turns what compareShader has gathered into marks.
type judge struct {
	size   image.Point
	pixels []byte
	// By pixel: the spans in which it changed inside the step, until its patch is found.
	// A border of one pixel spares the checks at the edges.
	unvisited []spans
	patch     []int32
}

func newJudge(size image.Point) judge {
	return judge{size: size, pixels: make([]byte, 4*size.X*size.Y), unvisited: make([]spans, (size.X+2)*(size.Y+2))}
}

// mark replaces each pixel by its mark, and counts those.
func (j *judge) mark() (count pixelCount) {
	j.findLeaps()
	for i := 0; i < len(j.pixels); i += 4 {
		var ink color.RGBA
		visible := spans(j.pixels[i+1])
		switch {
		case visible&atStep != 0:
			ink = jumpColour
			count.jumping++
		case visible&wholeStep != 0:
			ink = smoothColour
			count.smooth++
		}
		j.pixels[i], j.pixels[i+1], j.pixels[i+2], j.pixels[i+3] = ink.R, ink.G, ink.B, ink.A
	}
	return count
}

// findLeaps makes each patch that leaps look as if it had changed at the step.
func (j *judge) findLeaps() {
	for y := range j.size.Y {
		for x := range j.size.X {
			j.unvisited[(y+1)*(j.size.X+2)+x+1] = spans(j.pixels[4*(y*j.size.X+x)]) & inStep
		}
	}
	for i, changed := range j.unvisited {
		if changed == 0 || !j.leaps(j.fill(int32(i))) {
			continue
		}
		for _, at := range j.patch {
			if pixel := j.pixel(at); spans(pixel[1])&wholeStep != 0 {
				pixel[1] |= byte(atStep)
			}
		}
	}
}

// fill gathers the changed pixels that are connected to one, and returns when any of them changed.
func (j *judge) fill(from int32) (changed spans) {
	row := int32(j.size.X + 2)
	neighbours := [...]int32{-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1}
	changed, j.unvisited[from] = j.unvisited[from], 0
	j.patch = append(j.patch[:0], from)
	for n := 0; n < len(j.patch); n++ {
		for _, step := range neighbours {
			if next := j.patch[n] + step; j.unvisited[next] != 0 {
				changed |= j.unvisited[next]
				j.unvisited[next] = 0
				j.patch = append(j.patch, next)
			}
		}
	}
	return changed
}

// leaps reports whether the patch changed all at once, and by more than a pixel.
func (j *judge) leaps(changed spans) bool {
	// Where a picture moves by one pixel, a few are still uncovered from behind something.
	const leastShare = 8 // one in so many

	if bits.OnesCount8(uint8(changed)) > 1 || changed == departure || changed == arrival {
		return false
	}
	row, wide := int32(j.size.X+2), 0
	for _, at := range j.patch {
		unexplained := spans(j.pixel(at)[2])&changed != 0
		if unexplained && j.changedIn(at+1, changed) && j.changedIn(at+row, changed) {
			wide++
		}
	}
	return wide*leastShare > len(j.patch)
}

func (j *judge) changedIn(at int32, when spans) bool {
	pixel := j.pixel(at)
	return pixel != nil && spans(pixel[0])&when != 0
}

// pixel returns the bytes at a place in unvisited, or nil on its right or lower border.
func (j *judge) pixel(at int32) []byte {
	x, y := int(at)%(j.size.X+2)-1, int(at)/(j.size.X+2)-1
	if x == j.size.X || y == j.size.Y {
		return nil
	}
	return j.pixels[4*(y*j.size.X+x):][:4]
}
