package paint

import (
	"image"
	"slices"
)

// Distances in pixels: round the page, between views, and after a paragraph.
const margin, gutter, spacing = 12, 10, 4

const (
	// columnWidth is the least that a column of views is given. It is what a phone
	// of 390 pixels leaves between the margins.
	columnWidth = 390 - 2*margin
	// To fit a low screen, views get narrower than a column while their pictures stay this high.
	leastPictureHeight = 200
)

// A room remembers the most height that each text has taken on a screen of one
// size, so that pictures do not jump when a figure gains and loses a digit.
type room struct {
	size    image.Point
	heights map[place]int
	// searches has the latest for each place of the page's words.
	searches [wordPlaces]search
}

// A search is the best grid for an area. It holds until a text's height changes.
type search struct {
	area image.Point
	best grid
	// leastHeight is the height below which no grid fits.
	leastHeight int
}

// A place names a text. It wraps differently at each width.
type place struct {
	part                  part
	index, columns, width int
}

type part int

const (
	heading part = iota
	footer
	aboveView
	belowView
)

func (r *room) resize(size image.Point) {
	if r.heights == nil || size != r.size {
		*r = room{size: size, heights: map[place]int{}}
	}
}

// keep returns the height to leave for a text, with the space after it.
func (r *room) keep(at place, height int) int {
	if height > 0 {
		r.heights[at] = max(r.heights[at], height+spacing)
	}
	return r.heights[at]
}

// A grid is views set in columns of one width, in the middle of an area.
type grid struct {
	cells                  []cell
	columns, width, height int
}

// A cell is where a view's heading begins, and where its picture is.
type cell struct {
	top     int
	picture image.Rectangle
}

// holds reports whether a search is still good for these views in this area.
func (r *room) holds(s search, views []View, area image.Point) bool {
	if len(views) == 0 || len(views) != len(s.best.cells) || area != s.area {
		return false
	}
	now := r.grid(views, s.best.columns, s.best.width, area.X)
	return now.height == s.best.height && slices.Equal(now.cells, s.best.cells)
}

// search finds the grid with the widest views that fits an area, or else the lowest.
func (r *room) search(views []View, area image.Point) search {
	var widest, lowest grid
	for columns := 1; columns <= len(views); columns++ {
		full := max((area.X+gutter)/columns-gutter, 1)
		if columns > 1 && full < columnWidth {
			break
		}
		narrowest := min(full, leastWidth(views))
		for _, width := range []int{narrowest, full} { // Long notes can make the wider one the lower.
			if g := r.grid(views, columns, width, area.X); lowest.width == 0 || g.height < lowest.height {
				lowest = g
			}
		}
		g, fits := r.widestGrid(views, columns, narrowest, full, area)
		if fits && g.width > widest.width {
			widest = g
		}
	}
	if widest.width == 0 {
		return search{area, lowest, lowest.height}
	}
	return search{area, widest, lowest.height}
}

// widestGrid tries widths from the top down, since a wider view may be the lower
// one: its notes take fewer lines.
func (r *room) widestGrid(views []View, columns, narrowest, full int, area image.Point) (g grid, fits bool) {
	for width := full; g.width != narrowest && !fits; width -= letterWidth {
		g = r.grid(views, columns, max(width, narrowest), area.X)
		fits = g.height <= area.Y
	}
	return g, fits
}

// leastWidth returns how narrow the views may get.
func leastWidth(views []View) int {
	width := 1
	for _, v := range views {
		width = max(width, leastPictureHeight*v.Width/max(v.Height, 1))
	}
	return min(width, columnWidth)
}

func (r *room) grid(views []View, columns, width, areaWidth int) grid {
	g := grid{columns: columns, width: width, height: -gutter}
	left := (areaWidth + gutter - columns*(width+gutter)) / 2
	for row := range slices.Chunk(views, columns) {
		top, above, below := g.height+gutter, 0, 0
		for _, v := range row {
			above = max(above, v.heading(width).height())
			for i := range v.Notes {
				below = max(below, v.note(i, width).height())
			}
		}
		above, below = r.keep(place{aboveView, len(g.cells), columns, width}, above), r.keep(place{belowView, len(g.cells), columns, width}, below)
		for i, v := range row {
			picture := image.Rect(0, 0, width, width*v.Height/max(v.Width, 1)).Add(image.Pt(left+i*(width+gutter), top+above))
			g.cells = append(g.cells, cell{top, picture})
			g.height = max(g.height, picture.Max.Y+below)
		}
	}
	return g
}
