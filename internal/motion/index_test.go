package motion

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

func TestTheIndexFindsEachLineAsTheListGrowsAndShrinks(t *testing.T) {
	numbers := make([]uint8, 3000) // eight share each bucket
	r := newRig()
	for i := range numbers {
		addValue(r, &numbers[i])
	}
	for _, every := range []int{500, 1, 7} {
		r.step(func() {
			for i := 0; i < len(numbers); i += every {
				numbers[i]++
			}
		})
		for i := range numbers {
			want := int32(-1)
			if i%every == 0 {
				want = int32(i / every)
			}
			require.Equal(t, want, r.find(storage.PointerTo(&numbers[i])))
		}
	}
}

func TestASharedNumberIsEasedOnce(t *testing.T) {
	for _, between := range []int{0, 1, 63} {
		var shared float64
		others, r := make([]float64, between), newRig()
		first := addValue(r, &shared)
		for i := range others {
			addValue(r, &others[i])
		}
		second := addValue(r, &shared)
		r.step(func() {
			shared = 10
			copy(others, slices.Repeat([]float64{1}, between))
		})
		r.frame(0.5)
		assert.Equal(t, []float64{5, 10, 10}, []float64{shared, first.True()[0], second.True()[0]})

		var visited Visited
		for _, b := range []*Body{second, first} {
			b.Shift(curves.Vec{X: 100}, &visited)
		}
		r.frame(0.75)
		assert.Equal(t, 107.5, shared)
		r.restore()
		assert.Equal(t, 110.0, shared)
		assert.Zero(t, r.OutsideWrites)
	}
}

func TestAWriteToASharedNumberWins(t *testing.T) {
	for _, frames := range []int{0, 1} {
		var shared float64
		r := newRig()
		addValue(r, &shared)
		addValue(r, &shared)
		r.step(func() { shared = 10 })
		for range frames {
			r.frame(0.5)
		}
		shared = 77
		r.frame(0.75)
		assert.Equal(t, 77.0, shared)
		r.restore()
		assert.Equal(t, 77.0, shared)
	}
}

func TestVisitedRemembersMoreThanAFew(t *testing.T) {
	var visited Visited
	numbers := make([]float64, 20)
	for _, want := range []bool{true, false} {
		for i := range numbers {
			assert.Equal(t, want, visited.first(storage.PointerTo(&numbers[i])))
		}
	}
}
