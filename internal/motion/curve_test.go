package motion

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/curves"
)

func TestWhatIsDrawnHalfWayThroughEachStep(t *testing.T) {
	type list = []float64
	predicted, cubic := Rules{Extrapolate: AllChannels}, Rules{Hermite: AllChannels}
	for _, row := range []struct {
		name        string
		rules       Rules
		meaning     Meaning
		period      float64
		blend       bool
		steps       int
		path, drawn list
	}{
		{name: "a line", rules: interpolated, meaning: Value, path: list{10, 30, 30}, drawn: list{5, 20, 30}},
		{name: "no rules", meaning: Value, path: list{10}, drawn: list{10}},
		{name: "an opt-out", rules: Rules{Interpolate: Values, OptedOut: Values}, meaning: Value, path: list{10}, drawn: list{10}},
		{name: "infinity", rules: interpolated, meaning: Value, path: list{math.Inf(1), 10, 20}, drawn: list{math.Inf(1), 10, 15}},
		{name: "the shorter arc", rules: interpolated, meaning: Angle, period: 360, path: list{170, -170}, drawn: list{85, 180}},
		{name: "a literal angle", rules: Rules{Interpolate: Rotation, Literal: Rotation}, meaning: Angle, period: 360, path: list{400}, drawn: list{200}},
		{name: "a wrapped value", rules: interpolated, meaning: Value, period: 640, path: list{630, 10, 620}, drawn: list{635, 0, 635}},
		{name: "one kept negative", rules: interpolated, meaning: Value, period: 640, path: list{-630, -20}, drawn: list{-635, -5}},
		{name: "a prediction", rules: predicted, meaning: Value, path: list{10, 20, 20, 20}, drawn: list{15, 25, 20, 20}},
		{name: "a blended one", rules: predicted, meaning: Value, blend: true, path: list{10, 20, 20, 20}, drawn: list{10, 25, 25, 20}},
		{name: "a cubic, from the third move", rules: cubic, meaning: Value, path: list{4, 16, 36, 64}, drawn: list{2, 10, 25, 49}},
		{name: "a cubic into a wall", rules: cubic, meaning: Value, path: list{10, 20, 30, 32, 32}, drawn: list{5, 15, 25, 31, 32}},
		{name: "over four steps", rules: Rules{Spread: AllChannels}, meaning: Value, steps: 4, path: list{40, 40, 40, 40, 40}, drawn: list{5, 15, 25, 35, 40}},
		{name: "a move that comes early", rules: Rules{Spread: AllChannels}, meaning: Value, steps: 2, path: list{40, 0, 0, 0}, drawn: list{10, 15, 5, 0}},
	} {
		t.Run(row.name, func(t *testing.T) {
			var v float64
			r := newRig()
			r.BlendCorrections, r.steps = row.blend, row.steps
			addBody(r, row.rules, row.meaning, row.period, &v)
			assert.Equal(t, row.drawn, halves(r, &v, row.path...))
			r.restore()
			assert.Equal(t, row.path[len(row.path)-1], v)
		})
	}
}

func TestIntegersAreEasedAtTheEndsOfTheirRanges(t *testing.T) {
	large, r := uint64(math.MaxUint64), newRig()
	addValue(r, &large)
	assert.Equal(t, []uint64{math.MaxUint64 - 2, math.MaxUint64 - 3}, halves(r, &large, math.MaxUint64-4, math.MaxUint64-2))

	small, r := uint8(200), newRig()
	addBody(r, Rules{Extrapolate: Values}, Value, 0, &small)
	assert.Equal(t, []uint8{255, 0}, halves(r, &small, 250, 10), "a prediction does not wrap round")

	scroll, r := int32(639), newRig()
	addBody(r, interpolated, Value, 640, &scroll)
	assert.Equal(t, []int32{0}, halves(r, &scroll, 0), "nor is 639.5 rounded up to the period")
}

func TestAScaleFlipsAtOnceAndALimitHoldsItsPart(t *testing.T) {
	x, y, r := 1.0, 1.0, newRig()
	addBody(r, interpolated, Scale2, 0, &x, &y).SetLimit(0, 5)
	r.step(func() { x, y = -1, 3 })
	r.frame(0.5)
	assert.Equal(t, []float64{-1, 2}, []float64{x, y})

	r.step(func() { x, y = -2, 9 })
	r.frame(0.5)
	assert.Equal(t, []float64{-2, 9}, []float64{x, y})
	assert.Equal(t, uint64(1), r.Snaps)
}

func TestAQuaternionTurnsEvenlyAndAWriteCountsForAllOfIt(t *testing.T) {
	q, r := curves.Quat{3: 1}, newRig()
	addBody(r, interpolated, Quaternion, 2*math.Pi, &q[0], &q[1], &q[2], &q[3])
	r.step(func() { q = curves.Quat{2: -math.Sin(1), 3: -math.Cos(1)} })
	r.frame(0.25)
	assert.InDeltaSlice(t, []float64{0, 0, math.Sin(0.25), math.Cos(0.25)}, q[:], 1e-12)

	q[3] = 0.5
	want := q
	r.frame(0.5)
	r.restore()
	assert.Equal(t, want, q)
}

func TestACorrectionFadesAndIsNoMotion(t *testing.T) {
	var v float64
	r := newRig()
	b := addBody(r, Rules{Extrapolate: Values}, Value, 0, &v)
	r.step(func() { v = 10 })
	r.frame(0.5)

	r.restore()
	r.BeginCorrection()
	b.Read()
	b.Save()
	v += 100
	b.Correct(new(Outcome))
	r.EndCorrection()

	r.frame(0.5)
	assert.Equal(t, 15.0, v)
	drawn := halves(r, &v, 120, 130, 140, 150, 160, 170, 180, 190, 200)
	assert.InDelta(t, 135-5, drawn[1], 0.001)
	assert.Equal(t, 205.0, drawn[8])
}
