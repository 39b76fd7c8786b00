package curves_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/curves"
)

func TestOnwardVelocitiesKeepACubicBetweenItsEnds(t *testing.T) {
	move := curves.Vec{X: 1, Y: -2}
	for _, v := range []curves.Vec{{}, {X: 100, Y: -100, Z: 100}, {X: -100, Y: 100}, move} {
		bend := curves.Cubic(move, curves.Onward(move, v), curves.Onward(move, v.Scale(-1)))
		for a := 0.0; a <= 1; a += 1.0 / 32 {
			at := move.Scale(a).Add(bend.Offset(a))
			assert.True(t, at.X >= 0 && at.X <= 1 && at.Y <= 0 && at.Y >= -2 && at.Z == 0, "%v at %v", at, a)
		}
	}
}

func TestInsideLeavesAParabolaAloneAndFlattensAnEarlyBounce(t *testing.T) {
	from, to := curves.Inside(curves.Vec{X: 1, Y: 10}, curves.Vec{X: 3, Y: -10}, curves.Vec{X: -1, Y: 10})

	assert.Equal(t, []curves.Vec{{X: 3, Y: 10}, {X: -1, Y: 10}}, []curves.Vec{from, to})
}

func TestWrapStaysBelowThePeriod(t *testing.T) {
	for v, want := range map[float64]float64{0.1: 0.1, 640: 0, -2: 638, -1e-20: 0, 1285: 5} {
		assert.Equal(t, want, curves.Wrap(v, 640))
	}
}
