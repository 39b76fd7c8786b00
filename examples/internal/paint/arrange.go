package paint

import (
	"image"
	"slices"
	"sort"
)

// Distances in pixels: round the page, between views, and after a paragraph.
const margin, gutter, spacing = 12, 10, 4

// Views are not made narrower than this to fit the height, nor to get another column.
// It is what a phone of 390 pixels leaves between the margins.
const leastViewWidth = 390 - 2*margin

// A room remembers the most height that each text has taken on a screen of one
// size, so that pictures do not jump when a figure gains and loses a digit.
type room struct {
	size    image.Point
	heights map[place]int

	// The latest search, which holds until the area or a text's height changes.
	area        image.Point
	best        grid
	leastHeight int
}

// A place names a text. A view's texts wrap differently at each width.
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

// arrange returns the grid with the widest views that fits an area, or else the
// narrowest, and the height below which none fits.
func (r *room) arrange(views []View, area image.Point) (best grid, leastHeight int) {
	if len(views) > 0 && area == r.area && len(views) == len(r.best.cells) {
		if g := r.grid(views, r.best.columns, r.best.width, area.X); g.height == r.best.height {
			return g, r.leastHeight
		}
	}
	r.area = area
	r.best, r.leastHeight = r.search(views, area)
	return r.best, r.leastHeight
}

func (r *room) search(views []View, area image.Point) (best grid, leastHeight int) {
	fits := false
	for columns := 1; columns <= len(views); columns++ {
		full := max((area.X+gutter)/columns-gutter, 1)
		if columns > 1 && full < leastViewWidth {
			break
		}
		narrowest := min(full, leastViewWidth)
		g := r.grid(views, columns, narrowest, area.X)
		if columns == 1 || g.height < leastHeight {
			leastHeight = g.height
			if !fits {
				best = g
			}
		}
		if g.height > area.Y {
			continue
		}
		spare := sort.Search(full-narrowest, func(i int) bool {
			return r.grid(views, columns, narrowest+i+1, area.X).height > area.Y
		})
		if !fits || narrowest+spare > best.width {
			best, fits = r.grid(views, columns, narrowest+spare, area.X), true
		}
	}
	return best, leastHeight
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
