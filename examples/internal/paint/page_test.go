package paint

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"golang.org/x/image/font/basicfont"

	"github.com/inbetween/inbetween"
)

// A sketch is a canvas that notes where words and pictures go.
type sketch struct{ words, pictures []image.Rectangle }

func (*sketch) Fill(color.NRGBA)         {}
func (*sketch) Shape(Shape, color.NRGBA) {}

func (s *sketch) Text(_ *basicfont.Face, x, y int, text string, _ color.NRGBA) {
	s.words = append(s.words, image.Rect(x, y, x+len(text)*letterWidth, y+16))
}

func (s *sketch) Clip(r image.Rectangle) Canvas {
	s.pictures = append(s.pictures, r)
	return s
}

func samplePage(views int, note string) Page {
	page := Page{
		Title:  "A title that is too long for one line of a phone",
		Watch:  strings.Repeat("Watch this. ", 12),
		Status: []Label{Switch("easing", true), {Text: strings.Repeat("x", 70)}},
		Keys:   []Key{{Key: ebiten.KeySpace, Does: "resume", State: "paused"}, {Key: ebiten.Key1, Does: "choose the first"}},
	}
	for range views {
		page.Views = append(page.Views, View{Title: "A view", About: "of a thing", Width: 400, Height: 200, Draw: func(Canvas) {}, Notes: []string{note, note}})
	}
	return page
}

func TestNothingOverlapsOrLeavesAScreenOfTheLeastHeight(t *testing.T) {
	for _, width := range []int{320, 390, 700, 1280, 2560} {
		for views := range 5 {
			for _, spare := range []int{0, 500} {
				page := samplePage(views, "uneven 525%  error 12.0 px")
				size := image.Pt(width, page.draw(new(sketch), image.Pt(width, 1), new(room), true)+spare)
				var s sketch
				page.draw(&s, size, new(room), true)

				require.Len(t, s.pictures, views)
				all := slices.Concat(s.words, s.pictures)
				for i, a := range all {
					require.True(t, a.In(image.Rectangle{Max: size}), "%v is outside %v", a, size)
					require.False(t, slices.ContainsFunc(all[:i], a.Overlaps), "%v is covered at %v", a, size)
				}
			}
		}
	}
}

func TestViewsAreSideBySideOnADeskAndStackedOnAPhone(t *testing.T) {
	var desk, phone sketch
	samplePage(3, "").draw(&desk, image.Pt(1300, 400), new(room), true)
	samplePage(3, "").draw(&phone, image.Pt(390, 844), new(room), true)

	assert.Equal(t, desk.pictures[0].Min.Y, desk.pictures[2].Min.Y)
	for _, picture := range phone.pictures {
		assert.Equal(t, image.Pt(366, 183), picture.Size())
		assert.Equal(t, margin, picture.Min.X)
	}
}

func TestOnAPhoneHeldSidewaysTheWholePictureShowsBesideTheWords(t *testing.T) {
	page := samplePage(0, "")
	page.Views = []View{{Width: 640, Height: 480, Draw: func(Canvas) {}}}
	var s sketch
	size := image.Pt(844, 280)

	assert.LessOrEqual(t, page.draw(&s, size, new(room), false), size.Y)
	assert.InDelta(t, size.Y-2*margin, s.pictures[0].Dy(), letterWidth)
	assert.Greater(t, s.pictures[0].Min.X, margin+sideWidth)
}

func TestFlatViewsFillTheHeightOfADesk(t *testing.T) {
	page := samplePage(4, "uneven 525%  error 12.0 px")
	for i := range page.Views {
		v := &page.Views[i]
		v.Width, v.Height, v.Notes = 828, 132, append(v.Notes, v.Notes[0])
	}
	for height := 650; height <= 900; height += 10 {
		var s sketch
		page.draw(&s, image.Pt(1100, height), new(room), false)
		assert.Greater(t, s.pictures[3].Max.Y, height*4/5, "at a height of %d", height)
	}
}

func TestPicturesStayPutWhenANoteGetsShorter(t *testing.T) {
	var (
		long, short sketch
		r           room
	)
	samplePage(2, "one\ntwo\nthree").draw(&long, image.Pt(600, 700), &r, true)
	samplePage(2, "one").draw(&short, image.Pt(600, 700), &r, true)
	assert.Equal(t, long.pictures, short.pictures)
}

func TestALineEndsAtTwoSpacesBeforeItEndsAtOne(t *testing.T) {
	var places []string
	for _, w := range wrap(16*letterWidth, Label{Text: "uneven 5%  error 3 px\nlag"}) {
		places = append(places, fmt.Sprint(w.Text, "@", w.line, ",", w.column))
	}
	assert.Equal(t, []string{"uneven@0,0", "5%@0,7", "error@1,0", "3@1,6", "px@1,8", "lag@2,0"}, places)
}

func TestAViewIsScaledAndCannotDrawOutsideItself(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 200+2*margin, 400))
	Page{Views: []View{{Width: 100, Height: 50, Draw: func(c Canvas) { c.Shape(Box(50, -500, 500, 1000, 0), Red) }}}}.Draw(img)

	red := 0
	for pixel := range slices.Chunk(img.Pix, 4) {
		if pixel[0] == Red.R {
			red++
		}
	}
	assert.Equal(t, 100*100, red)
}

func TestKeysSayWhatStateTheyLeft(t *testing.T) {
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{})
	require.NoError(t, err)
	on := true
	keys := func() []Key {
		return []Key{PauseKey(ebiten.KeyP, p), SlowKey(ebiten.KeyS, p, 0.1), SwitchKey(ebiten.KeyE, "easing", &on)}
	}
	pressAll := func() (said []string) {
		for _, k := range keys() {
			require.NoError(t, k.Do())
		}
		for _, k := range keys() {
			said = append(said, k.Does+"/"+k.State)
		}
		return said
	}
	assert.Equal(t, []string{"resume/paused", "full speed/slow motion", "turn easing on/"}, pressAll())
	assert.Equal(t, []string{"pause/", "slow motion/", "turn easing off/"}, pressAll())
}
