package curves

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHermiteIsTheTextbookCubic(t *testing.T) {
	move, from, to := Vec{10, -3, 0}, Vec{6, 4, 0}, Vec{15, -9, 0}
	bend := Hermite(move, from, to)
	for a := 0.0; a <= 1; a += 0.125 {
		for axis := range 2 {
			want := (a*a*a-2*a*a+a)*from.At(axis) + (3*a*a-2*a*a*a)*move.At(axis) + (a*a*a-a*a)*to.At(axis)
			assert.InDelta(t, want, Lerp(0, move.At(axis), a)+bend.Offset(a).At(axis), 1e-12)
		}
	}
}

func TestHermiteGivesNothingButFiniteBends(t *testing.T) {
	assert.Zero(t, Hermite(Vec{X: 1}, Vec{X: 1e200}, Vec{X: -1e200}))
	assert.Equal(t, Bend{Bow: Vec{Y: 1}}, Hermite(Vec{}, Vec{math.NaN(), 1, 0}, Vec{1, -1, 0}))
}

func TestTangentsAreExactOnACubic(t *testing.T) {
	at := func(t float64) float64 { return t*t*t + 20*t*t }
	from, to := Tangents(Vec{X: at(1) - at(0)}, Vec{X: at(2) - at(1)}, Vec{X: at(3) - at(2)})
	assert.InDeltaSlice(t, []float64{3*4 + 40*2, 3*9 + 40*3}, []float64{from.X, to.X}, 1e-9)
}

func TestTangentsTakeAnImpactForOne(t *testing.T) {
	for name, moves := range map[string][3]float64{
		"a stop": {10, 10, 0}, "after it": {10, 0, 0}, "a start": {0, 0, 10}, "a bounce": {10, 10, -10},
		"a landing": {-8, -9, -2}, "braking into a wall": {10, 6, 0},
	} {
		from, to := Tangents(Vec{X: moves[0]}, Vec{X: moves[1]}, Vec{X: moves[2]})
		assert.Equal(t, []Vec{{X: moves[2]}, {X: moves[2]}}, []Vec{from, to}, name)
	}
}

func TestRotationRateUndoesTheJacobian(t *testing.T) {
	const h = 1e-6
	identity, spin := Quat{3: 1}, Vec{0.3, -0.7, 0.2}
	for _, at := range []Vec{{}, {X: 1e-4}, {1, 0.5, -2}} {
		measured := identity.Rotate(at).To(identity.Rotate(at.Add(RotationRate(at, spin).Scale(h)))).Scale(1 / h)
		assert.Less(t, spin.Sub(measured).Length(), 1e-5)
	}
}
