package plain_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

const screenWidth = 1000

// onScreen lists the sparks of some slices, but for those beyond the right edge.
func onScreen(all ...*[]spark) func(*plain.List) {
	return func(l *plain.List) {
		for _, sparks := range all {
			for i := range *sparks {
				s := &(*sparks)[i]
				if s.X < screenWidth {
					plain.Position(l.Of(&s.tag), &s.X, &s.Y)
				}
			}
		}
	}
}

func heights(sparks []spark) (ys []int) {
	for _, s := range sparks {
		ys = append(ys, s.Y)
	}
	return ys
}

func TestAnElementThatTakesAPlaceKeepsItsValueThoughThatWasOnShowThere(t *testing.T) {
	for name, c := range map[string]struct {
		draw func(sparks []spark) []spark
		want []int
	}{
		"an unlisted one, by a sort":    {func(s []spark) []spark { slices.Reverse(s); return s }, []int{31, 34}},
		"an unlisted one, by a removal": {func(s []spark) []spark { return slices.Delete(s, 0, 1) }, []int{31}},
		"one that comes on screen":      {func(s []spark) []spark { s[1].X = 0; return s[:copy(s, s[1:])] }, []int{31}},
		"a new one":                     {func(s []spark) []spark { s[0] = spark{Y: 31}; return s }, []int{31, 31}},
	} {
		for _, firstX := range []int{0, screenWidth} { // the second was listed once, or never
			sparks := []spark{{Y: 30}, {X: firstX, Y: 31}}
			g := newGame(t, inbetween.Options{}, onScreen(&sparks))
			g.play(0.25, func() { sparks[0].Y, sparks[1].X = 34, screenWidth })
			require.Equal(t, []int{31, 31}, heights(sparks))

			sparks = c.draw(sparks)
			g.Ease(0.5)
			g.play(0, func() { assert.Equal(t, c.want, heights(sparks), name) })
		}
	}
}

func TestAnElementMayMoveToWhereOneWasRemovedAFrameEarlier(t *testing.T) {
	sparks := []spark{{Y: 0}, {Y: 0}}
	g := newGame(t, inbetween.Options{}, onScreen(&sparks))
	g.play(0.25, func() { sparks[0].Y, sparks[1].Y = 8, 4 })
	sparks = sparks[:1]
	g.Ease(0.5)
	require.Equal(t, []int{4, 4}, heights(sparks[:2]), "it shows the true value of the one that is gone")

	sparks = append(sparks, sparks[0])[1:]
	g.Ease(0.75)
	assert.Equal(t, []int{6}, heights(sparks))
	g.play(0, func() { assert.Equal(t, []int{8}, heights(sparks)) })
}

func TestACopyThatIsListedFirstIsStillTheNewOne(t *testing.T) {
	for name, stir := range map[string]func([]spark){"still": func([]spark) {}, "sorted": slices.Reverse[[]spark]} {
		ships, trail := []spark{{}, {}}, []spark(nil)
		g := newGame(t, inbetween.Options{}, onScreen(&trail, &ships))
		var want []int
		for n := 1; n < 20; n++ {
			g.play(0.5, func() {
				ships[0].Y += 8
				ships[1].Y += 8
				trail = append(trail, ships[0])
				stir(ships)
			})
			want = append(want, 8*n)
			require.Equal(t, []int{8*n - 4, 8*n - 4}, heights(ships), name)
			require.Equal(t, want, heights(trail), name)
		}

		trail = append(trail, ships[0]) // in Draw
		g.Ease(0.75)
		assert.Equal(t, []int{150, 152}, []int{ships[0].Y, trail[len(trail)-1].Y}, name)
	}
}

func TestANumberOutsideItsElementKeepsItsTrueValueWhenDrawSorts(t *testing.T) {
	type body struct {
		y   *int
		tag plain.Tag
	}
	bodies := []body{{y: new(int)}, {y: new(int)}}
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		for i := range bodies {
			plain.Value(l.Of(&bodies[i].tag), bodies[i].y)
		}
	})
	g.play(0.5, func() { *bodies[0].y, *bodies[1].y = 10, 20 })
	slices.Reverse(bodies)
	g.Settle()
	assert.Equal(t, []int{20, 10}, []int{*bodies[0].y, *bodies[1].y})
}

func TestARollbackGlidesOnlyIfItKeepsTheTag(t *testing.T) {
	sparks := []spark{{}, {}}
	g := newGame(t, inbetween.Options{}, onScreen(&sparks))
	g.play(0.5, func() {})
	g.Reconcile(func() {
		sparks = []spark{sparks[0], {}}
		sparks[0].Y, sparks[1].Y = 40, 40
	})
	assert.Equal(t, []int{0, 40}, heights(sparks))
}

func TestAnAngleIsDrawnPastAFullTurn(t *testing.T) {
	heading := 350
	g := newGame(t, inbetween.Options{}, func(l *plain.List) { plain.Angle(l, inbetween.Degrees, &heading) })
	g.play(0.75, func() { heading = 10 })
	assert.Equal(t, 365, heading)
}
