package motion

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/storage"
)

// The first three of four numbers are half way to 10, 20 and 30. Each row changes
// them as a game would, and says which moved where.
func TestRebind(t *testing.T) {
	type numbers = [4]float64
	const nowhere = -1
	for _, row := range []struct {
		name         string
		change       func(n *numbers)
		moves        [][2]int
		drawn, truth numbers // at three quarters, and in the next step
	}{
		{
			"a copy goes on easing, and the original gets its true value",
			func(n *numbers) { n[3] = n[0] }, [][2]int{{0, 3}},
			numbers{10, 15, 22.5, 7.5}, numbers{10, 20, 30, 10},
		},
		{
			"a copy that was changed is a write",
			func(n *numbers) { n[3] = 77 }, [][2]int{{0, 3}},
			numbers{10, 15, 22.5, 77}, numbers{10, 20, 30, 77},
		},
		{
			"a write to the original stays",
			func(n *numbers) { n[3], n[0] = n[0], 77 }, [][2]int{{0, 3}},
			numbers{77, 15, 22.5, 7.5}, numbers{77, 20, 30, 10},
		},
		{
			"three trade places",
			func(n *numbers) { n[0], n[1], n[2] = n[2], n[0], n[1] }, [][2]int{{0, 1}, {1, 2}, {2, 0}},
			numbers{22.5, 7.5, 15}, numbers{30, 10, 20},
		},
		{
			"the last takes the place of one that is gone",
			func(n *numbers) { n[0] = n[2] }, [][2]int{{0, nowhere}, {2, 0}},
			numbers{22.5, 15, 30}, numbers{30, 20, 30},
		},
		{
			"one that is gone is left with its true value",
			func(*numbers) {}, [][2]int{{1, nowhere}},
			numbers{7.5, 20, 22.5}, numbers{10, 20, 30},
		},
		{
			"a new one keeps its value, even the one that was on show in its place",
			func(*numbers) {}, [][2]int{{1, nowhere}, {nowhere, 1}},
			numbers{7.5, 10, 22.5}, numbers{10, 10, 30},
		},
	} {
		t.Run(row.name, func(t *testing.T) {
			var n numbers
			r := newRig()
			for i := range 3 {
				addValue(r, &n[i])
			}
			r.step(func() { n = numbers{10, 20, 30} })
			r.frame(0.5)

			at := map[int]storage.Pointer{}
			for i := range n {
				at[i] = storage.PointerTo(&n[i])
			}
			var moves []Move
			for _, m := range row.moves {
				moves = append(moves, Move{From: at[m[0]], To: at[m[1]], Kind: Float64})
			}
			row.change(&n)
			r.Rebind(moves)

			r.frame(0.75)
			assert.Equal(t, row.drawn, n)
			r.restore()
			assert.Equal(t, row.truth, n)
		})
	}
}

func TestASecondCopyGetsTheTrueValue(t *testing.T) {
	var original float64
	r := newRig()
	addValue(r, &original)
	r.step(func() { original = 10 })
	r.frame(0.5)

	twin, changed := original, 77.0
	r.Rebind([]Move{
		{From: storage.PointerTo(&original), To: storage.PointerTo(&twin), Copy: true},
		{From: storage.PointerTo(&original), To: storage.PointerTo(&changed), Copy: true},
	})
	r.frame(0.75)
	assert.Equal(t, []float64{7.5, 10, 77}, []float64{original, twin, changed})
}

func TestMemoryThatIsTakenIsLeftAlone(t *testing.T) {
	var place float64
	r := newRig()
	addValue(r, &place)
	r.step(func() { place = 10 })
	r.frame(0.5)

	r.Rebind([]Move{{From: storage.PointerTo(&place), Taken: true}})
	r.frame(0.75)
	r.restore()
	assert.Equal(t, 5.0, place)
}
