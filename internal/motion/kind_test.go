package motion

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/storage"
)

func wordOf[N Number](v N) Word { return KindOf[N]().load(storage.PointerTo(&v)) }

// stored returns what a field holds when it is to show a distance from its true value.
func stored[N Number](truth N, distance float64) (v N) {
	kind := KindOf[N]()
	kind.store(storage.PointerTo(&v), kind.word(distance, wordOf(truth)))
	return v
}

func testIntegerKind[N Number](low, high N) func(*testing.T) {
	return func(t *testing.T) {
		kind := KindOf[N]()
		for _, v := range []N{low, low + 1, 0, 100, high - 1, high} {
			row := [3]N{7, 0, 7}
			kind.store(storage.PointerTo(&row[1]), wordOf(v))
			assert.Equal(t, [3]N{7, v, 7}, row, "a write leaves its neighbours alone")
			assert.Equal(t, float64(v), kind.value(wordOf(v)))
			assert.Equal(t, float64(v), kind.origin(wordOf(v)))
			assert.Equal(t, v, stored(v, 0))
			assert.Equal(t, v, stored(v, math.NaN()))
			assert.Equal(t, high, stored(v, math.Inf(1)))
			assert.Equal(t, low, stored(v, -1e30))
		}

		assert.Equal(t, high-3, stored(high, -3), "exact at any size")
		assert.Equal(t, low+3, stored(low, 3))
		assert.Equal(t, high, stored(high-1, 1.6), "it stops at the ends")
		assert.Equal(t, low, stored(low+1, -1.6))
		assert.Equal(t, -3.0, kind.number(wordOf(high-3), wordOf(high)))
		assert.Equal(t, 3.0, kind.number(wordOf(low+3), wordOf(low)))
		assert.Equal(t, -3.0, kind.number(kind.displace(wordOf(low), -3), wordOf(low)), "a start may lie beyond the range")
		assert.Equal(t, 3.0, kind.number(kind.displace(wordOf(high), 3), wordOf(high)))

		for distance, want := range map[float64]N{1.49: 11, 1.5: 12, -1.49: 9, -1.5: 9, -1.51: 8, -0.5: 10, 0.5: 11} {
			assert.Equal(t, want, stored[N](10, distance), "halves go up, whichever the direction: %v", distance)
		}
	}
}

func TestAnIntegerIsRoundedAndKeptInItsRange(t *testing.T) {
	t.Run("int", testIntegerKind[int](math.MinInt, math.MaxInt))
	t.Run("int8", testIntegerKind[int8](math.MinInt8, math.MaxInt8))
	t.Run("int16", testIntegerKind[int16](math.MinInt16, math.MaxInt16))
	t.Run("int32", testIntegerKind[int32](math.MinInt32, math.MaxInt32))
	t.Run("int64", testIntegerKind[int64](math.MinInt64, math.MaxInt64))
	t.Run("uint", testIntegerKind[uint](0, math.MaxUint))
	t.Run("uint8", testIntegerKind[uint8](0, math.MaxUint8))
	t.Run("uint16", testIntegerKind[uint16](0, math.MaxUint16))
	t.Run("uint32", testIntegerKind[uint32](0, math.MaxUint32))
	t.Run("uint64", testIntegerKind[uint64](0, math.MaxUint64))
	t.Run("uintptr", testIntegerKind(0, ^uintptr(0)))
}

func TestANamedTypeHasTheKindOfItsUnderlyingOne(t *testing.T) {
	type (
		fixed  int32
		metres float32
	)
	assert.Equal(t, []Kind{int32Kind, float32Kind, Float64}, []Kind{KindOf[fixed](), KindOf[metres](), KindOf[float64]()})
}

func TestAddIsWhatTheGamesOwnSumWouldBe(t *testing.T) {
	narrow, by := float32(0.1), 1e-8+0.2
	want := narrow + float32(by)
	Add(&narrow, by)
	assert.Equal(t, want, narrow)

	large := int64(1<<60 + 1)
	Add(&large, -2)
	assert.Equal(t, int64(1<<60-1), large)
}

func TestFits(t *testing.T) {
	for _, row := range []struct {
		kind      Kind
		fit, miss []float64
	}{
		{uint8Kind, []float64{-0.4, 0, 255.4}, []float64{-0.6, 255.6}},
		{int64Kind, []float64{-1 << 63, 1 << 62}, []float64{-1e19, 1e19}},
		{float32Kind, []float64{-3e38, 1e-60}, []float64{1e39}},
		{Float64, []float64{math.MaxFloat64}, nil},
	} {
		for _, v := range row.fit {
			assert.True(t, row.kind.Fits(v), "kind %d, %v", row.kind, v)
		}
		for _, v := range append(row.miss, math.NaN(), math.Inf(1)) {
			assert.False(t, row.kind.Fits(v), "kind %d, %v", row.kind, v)
		}
	}
}
