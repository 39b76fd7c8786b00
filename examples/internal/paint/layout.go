package paint

import "image"

// A wordPlace is where a page's own words stand.
type wordPlace int

const (
	aboveViews wordPlace = iota
	besideViews
	wordPlaces
)

// sideWidth is the width of the words when they stand beside the views.
const sideWidth = 32 * letterWidth

// A layout is the places of a page's words and views.
type layout struct {
	words []placedText
	grid
	corner      image.Point // of the grid's area
	leastHeight int
}

type placedText struct {
	paragraph
	top int
}

// bestLayout puts the words above the views, unless the views get much larger with
// the words beside them, as on a phone held sideways. It also returns the height
// below which neither fits.
func (p Page) bestLayout(area image.Rectangle, r *room) (best layout, leastHeight int) {
	above := p.layOut(aboveViews, area, r)
	if area.Dx() < sideWidth+2*gutter+columnWidth {
		return above, above.leastHeight
	}
	beside := p.layOut(besideViews, area, r)
	leastHeight = min(above.leastHeight, beside.leastHeight)

	height := max(area.Dy(), leastHeight)
	aboveFits, besideFits := above.leastHeight <= height, beside.leastHeight <= height
	muchLarger := beside.width > above.width*6/5
	if besideFits && (muchLarger || !aboveFits) {
		return beside, leastHeight
	}
	return above, leastHeight
}

func (p Page) layOut(at wordPlace, area image.Rectangle, r *room) (l layout) {
	width := area.Dx()
	if at == besideViews {
		width = sideWidth
	}
	wordsHeight := 0
	for i, text := range p.words(width) {
		l.words = append(l.words, placedText{text, area.Min.Y + wordsHeight})
		wordsHeight += r.keep(place{part: heading, index: i, width: width}, text.height())
	}

	taken := image.Pt(0, wordsHeight+gutter)
	if at == besideViews {
		taken = image.Pt(sideWidth+2*gutter, 0)
	}
	left := area.Size().Sub(taken)
	if !r.holds(r.searches[at], p.Views, left) {
		r.searches[at] = r.search(p.Views, left)
	}
	l.grid, l.corner = r.searches[at].best, area.Min.Add(taken)
	l.leastHeight = max(wordsHeight, taken.Y+r.searches[at].leastHeight)
	return l
}

// words returns the page's title, what to watch, and its status.
func (p Page) words(width int) []paragraph {
	title := []Label{{p.Title, Bright, true}}
	for _, k := range p.Keys {
		title = append(title, Label{k.State, Amber, true})
	}
	return []paragraph{wrap(width, title...), wrap(width, Label{Text: p.Watch}), wrap(width, p.Status...)}
}
