package motion

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/storage"
)

func slotOf[N Number](v *N) *Slot {
	s := &Slot{at: storage.PointerTo(v), kind: KindOf[N]()}
	s.adopt()
	return s
}

func restoresBitForBit[N Number](t *testing.T, values ...N) {
	t.Helper()
	for _, v := range values {
		want, s := wordOf(v), slotOf(&v)
		assert.False(t, s.Overwritten())
		s.Show(-3)
		assert.NotEqual(t, want, wordOf(v))
		assert.False(t, s.Overwritten())
		s.Restore()
		assert.Equal(t, want, wordOf(v))
		assert.False(t, s.Overwritten())
	}
}

func TestASlotRestoresBitForBit(t *testing.T) {
	restoresBitForBit(t, 0.1, math.Copysign(0, -1), math.Inf(1), math.Float64frombits(0x7ff8_0000_dead_beef), math.SmallestNonzeroFloat64)
	restoresBitForBit(t, 0.1, math.Float32frombits(1<<31), math.Float32frombits(0x7fc0_beef), math.MaxFloat32)
	restoresBitForBit[int64](t, 1<<53+1, math.MinInt64+5, math.MaxInt64)
	restoresBitForBit[uint64](t, math.MaxUint64, 1<<63)
	restoresBitForBit[int8](t, -100, 127)
}

func TestAnyOtherBitsAreAWrite(t *testing.T) {
	wide, narrow, whole := 10.0, float32(10), int16(10)
	slots := []*Slot{slotOf(&wide), slotOf(&narrow), slotOf(&whole)}
	for _, s := range slots {
		s.Show(0)
	}
	wide, narrow, whole = math.Copysign(0, -1), math.SmallestNonzeroFloat32, 11
	for _, s := range slots {
		assert.True(t, s.Overwritten(), "kind %d", s.kind)
	}
}

func TestRoundingIsNoWrite(t *testing.T) {
	narrow, whole := float32(10), int32(7)
	a, b := slotOf(&narrow), slotOf(&whole)
	a.Show(0.1)
	b.Show(-5.25)

	assert.False(t, a.Overwritten() || b.Overwritten())
	assert.Equal(t, int32(2), whole)
	assert.Equal(t, []float64{float64(float32(0.1)), 1.75}, []float64{a.drawn(), b.drawn()})
}

func TestAWriteBecomesTheTruthOfItsOwnNumberAlone(t *testing.T) {
	var x, y float64
	r := newRig()
	b := addBody(r, interpolated, Position2, 0, &x, &y)
	r.step(func() { x, y = 10, 10 })
	r.frame(0.25)
	y = 3

	assert.Equal(t, Reading{10, 3}, b.True())
	assert.Zero(t, r.OutsideWrites, "reading settles nothing")
	r.frame(0.5)
	assert.Equal(t, []float64{5, 3}, []float64{x, y})
	assert.Equal(t, uint64(1), r.OutsideWrites)
	r.restore()
	assert.Equal(t, []float64{10, 3}, []float64{x, y})
}

func TestOnlyWhatMovesIsListed(t *testing.T) {
	var x, y, still float64
	r := newRig()
	addBody(r, interpolated, Position2, 0, &x, &y)
	addValue(r, &still)
	r.step(func() { y = 1 })

	assert.Len(t, r.Lines, 1)
	assert.True(t, r.Has(storage.PointerTo(&y)))
	assert.False(t, r.Has(storage.PointerTo(&x)))
}
