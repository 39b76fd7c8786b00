package curves

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHermiteIsTheTextbookCubic(t *testing.T) {
	move, from, to := Vec{10, -3}, Vec{6, 4}, Vec{15, -9}
	bend := Hermite(move, from, to)
	for a := 0.0; a <= 1; a += 0.125 {
		for axis := range 2 {
			want := (a*a*a-2*a*a+a)*from[axis] + (3*a*a-2*a*a*a)*move[axis] + (a*a*a-a*a)*to[axis]
			assert.InDelta(t, want, Lerp(0, move[axis], a)+bend.At(axis, a), 1e-12)
		}
	}
}

func TestHermiteGivesNothingButFiniteBends(t *testing.T) {
	assert.Zero(t, Hermite(Vec{1}, Vec{1e200}, Vec{-1e200}))
	assert.Equal(t, Bend{Bow: Vec{0, 1}}, Hermite(Vec{}, Vec{math.NaN(), 1}, Vec{1, -1}))
}

func TestTangentsAreExactOnACubic(t *testing.T) {
	at := func(t float64) float64 { return t*t*t + 20*t*t }
	from, to := Tangents(Vec{at(1) - at(0)}, Vec{at(2) - at(1)}, Vec{at(3) - at(2)})
	assert.InDeltaSlice(t, []float64{3*4 + 40*2, 3*9 + 40*3}, []float64{from[0], to[0]}, 1e-9)
}

func TestTangentsTakeAnImpactForOne(t *testing.T) {
	for name, moves := range map[string][3]float64{
		"a stop": {10, 10, 0}, "after it": {10, 0, 0}, "a start": {0, 0, 10}, "a bounce": {10, 10, -10},
		"a landing": {-8, -9, -2}, "braking into a wall": {10, 6, 0},
	} {
		from, to := Tangents(Vec{moves[0]}, Vec{moves[1]}, Vec{moves[2]})
		assert.Equal(t, []Vec{{moves[2]}, {moves[2]}}, []Vec{from, to}, name)
	}
}

func TestRotationRateUndoesTheJacobian(t *testing.T) {
	const h = 1e-6
	identity, spin := Quat{3: 1}, Vec{0.3, -0.7, 0.2}
	for _, at := range []Vec{{}, {1e-4}, {1, 0.5, -2}} {
		measured := identity.Rotate(at).To(identity.Rotate(at.Add(RotationRate(at, spin).Scale(h)))).Scale(1 / h)
		assert.InDeltaSlice(t, spin[:], measured[:], 1e-5)
	}
}
