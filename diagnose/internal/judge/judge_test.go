package judge

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/diagnose/internal/names"
	"github.com/inbetween/inbetween/internal/curves"
)

// sampleOf returns a window of one number, which has at(t) before step t.
func sampleOf(role names.Role, at func(t float64) float64) *sample {
	s := &sample{quantity: &quantity{Quantity: &names.Quantity{Role: role, Numbers: make([]memory.Number, 1)}}}
	for t := range window {
		s.before[t].X, s.after[t].X = at(float64(t)), at(float64(t+1))
	}
	return s
}

func TestACourseGivesThePace(t *testing.T) {
	for name, c := range map[string]struct {
		at   func(t float64) float64
		want Pace
	}{
		"steady":                   {func(t float64) float64 { return 3 * t }, Pace{Speed: 3}},
		"on a grid":                {func(t float64) float64 { return math.Floor(t / 4) }, Pace{Speed: 1, Cadence: 4}},
		"to and fro":               {func(t float64) float64 { return math.Mod(math.Floor(t/4), 2) }, Pace{Speed: 1}},
		"wrapping":                 {func(t float64) float64 { return math.Mod(20*t, 256) }, Pace{Speed: 20, Period: 256}},
		"wrapping far from zero":   {func(t float64) float64 { return 900 + math.Mod(20*t, 256) }, Pace{Speed: 20}},
		"wrapping as it speeds up": {func(t float64) float64 { return math.Mod(t*t, 500) }, Pace{Speed: 25}},
		"turning as it speeds up":  {func(t float64) float64 { return math.Mod(t*t, 360) }, Pace{Speed: 25, Period: 360}},
	} {
		assert.Equal(t, c.want, sampleOf(names.Position, c.at).course().Pace, name)
	}
}

func TestAVelocityIsKnownByWhatItMoves(t *testing.T) {
	var s sampler
	s.lengths[0] = 0.5
	place := sampleOf(names.Position, func(t float64) float64 { return t * (t + 1) })

	assert.True(t, s.velocityOf(sampleOf(names.Unnamed, func(t float64) float64 { return 2 * t }), place), "a step")
	assert.True(t, s.velocityOf(sampleOf(names.Unnamed, func(t float64) float64 { return 4 * t }), place), "a second")
	assert.False(t, s.velocityOf(sampleOf(names.Unnamed, math.Sin), place))
}

func TestAStrideIsALikeMoveAfterALikeWait(t *testing.T) {
	keeps := func(wait, waited int, stride, move float64, whole bool) bool {
		g := gait{wait: wait, waited: waited, stride: curves.Vec{X: stride}}
		return g.keepsStride(curves.Vec{X: move}, whole)
	}
	assert.True(t, keeps(4, 5, 16, 16, false))
	assert.True(t, keeps(4, 4, 1, 1, true))
	assert.False(t, keeps(1, 1, 16, 16, false), "every step")
	assert.False(t, keeps(4, 9, 16, 16, false), "uneven waits")
	assert.False(t, keeps(4, 4, 16, -16, false), "to and fro")
	assert.False(t, keeps(2, 2, 1, 1, true), "half a pixel a step")
	assert.False(t, keeps(25, 25, 500, 500, false), "teleports")
}

func TestEveryOwnerOfAQuantityGetsATurn(t *testing.T) {
	const owners = 20
	j, q, followed := new(Judge), new(quantity), map[int]bool{}
	for range 3 {
		j.startWindow()
		j.step++
		for owner := range owners {
			if j.admit(q) {
				followed[owner] = true
			}
		}
	}
	assert.Len(t, followed, owners)
}
