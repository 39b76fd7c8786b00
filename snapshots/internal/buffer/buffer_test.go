package buffer_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

const (
	ms   = time.Millisecond
	tick = 50 * ms
)

func newRules() *buffer.Rules[float64] {
	return &buffer.Rules[float64]{Kind: buffer.Angle, Style: buffer.Style{Interval: tick, Unchanged: new(buffer.Times)}}
}

func knot(t time.Duration, value float64) buffer.Knot[float64] {
	return buffer.Knot[float64]{Time: t, Value: value}
}

// ticking returns a buffer with one value a tick.
func ticking(values ...float64) *buffer.Archive[float64] {
	b := new(buffer.Archive[float64])
	for i, value := range values {
		b.Add(knot(time.Duration(i)*tick, value), 0)
	}
	return b
}

func valueAt(t *testing.T, b *buffer.Archive[float64], at time.Duration, r *buffer.Rules[float64]) float64 {
	t.Helper()
	value, ok := b.At(at, r)
	require.True(t, ok, at)
	return value
}

func now(playhead time.Duration) *buffer.Now {
	return &buffer.Now{Playhead: playhead, Interval: tick, Reach: 4 * tick}
}

func TestKnotsMayBeAddedInAnyOrder(t *testing.T) {
	var b buffer.Archive[float64]
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(100) {
		b.Add(buffer.Knot[float64]{Time: time.Duration(i) * tick, Value: float64(i), HasVelocity: i > 50}, 20)
	}
	b.Add(knot(0, -1), 0)

	for i := range 99 {
		assert.InDelta(t, float64(i)+0.5, valueAt(t, &b, time.Duration(i)*tick+tick/2, newRules()), 1e-9)
	}
}

func TestTheCurveDependsOnNoLaterKnot(t *testing.T) {
	assert.Equal(t, valueAt(t, ticking(0, 1, 4, 9, 16), 170*ms, newRules()), valueAt(t, ticking(0, 1, 4, 9, 16, -500), 170*ms, newRules()))
}

func TestTrimmingLeavesTheLaterCurveAsItWas(t *testing.T) {
	b := ticking(0, 1, 4, 9, 16, 25, 36, 49, 64, 81)
	want := valueAt(t, b, 380*ms, newRules())

	b.Trim(380*ms, nil)

	assert.Equal(t, want, valueAt(t, b, 380*ms, newRules()))
	assert.Equal(t, 6, b.Len())
}

func TestAJumpTakesTheNextKnotEarlyAndACutLeavesAGap(t *testing.T) {
	b, r := ticking(0, 100), newRules()
	r.Jumps = buffer.Times{20 * ms}
	assert.Equal(t, []float64{0, 100}, []float64{valueAt(t, b, 20*ms-1, r), valueAt(t, b, 20*ms, r)})

	r.Jumps, r.Cuts = nil, r.Jumps
	_, ok := b.At(20*ms, r)
	assert.False(t, ok)
}

func TestAPlayerWithItsKnotsInTimeDrawsTheBuffersCurve(t *testing.T) {
	random, r := rand.New(rand.NewPCG(3, 4)), newRules()
	r.Jumps = buffer.Times{1020 * ms, 3333 * ms}
	var b buffer.Archive[float64]
	p := buffer.NewPlayer[float64]()
	for playhead, sent := time.Duration(0), time.Duration(0); playhead < 5*time.Second; playhead += 7 * ms {
		for ; sent < playhead+2*tick; sent += tick {
			k := knot(sent, random.Float64())
			b.Add(k, 0)
			p.Insert(k, 0, time.Second, r)
		}
		require.Equal(t, valueAt(t, &b, playhead+30*ms, r), p.Peek(now(playhead+30*ms), r))

		value, extrapolated := p.Play(now(playhead), r)
		require.Equal(t, valueAt(t, &b, playhead, r), value)
		require.False(t, extrapolated)
	}
	assert.Less(t, p.Len(), 9, "it drops what it has played")
}

func TestAPlayerGoesOnForItsReachAndThenReturns(t *testing.T) {
	p, r := buffer.NewPlayer[float64](), newRules()
	for i := range 5 {
		p.Insert(knot(time.Duration(i)*tick, float64(i)), 0, time.Second, r)
	}
	var drawn []float64
	for playhead := 4 * tick; playhead < 2*time.Second; playhead += 10 * ms {
		value, _ := p.Play(now(playhead), r)
		drawn = append(drawn, value)
	}

	assert.InDelta(t, 8, slices.Max(drawn), 1e-6)
	assert.Equal(t, 4.0, drawn[len(drawn)-1])
}

func TestAPlayerSaysWhatBecameOfAKnot(t *testing.T) {
	p, r := buffer.NewPlayer[float64](), newRules()
	insert := func(at time.Duration) buffer.Outcome {
		outcome, _ := p.Insert(knot(at, 1), 0, time.Hour, r)
		return outcome
	}
	assert.Equal(t, []buffer.Outcome{buffer.Kept, buffer.Kept, buffer.Duplicate}, []buffer.Outcome{insert(0), insert(tick), insert(tick)})
	p.Play(now(2*tick), r)
	assert.Equal(t, buffer.Late, insert(tick/2))

	for n := range time.Duration(1000) {
		insert(time.Second + n)
	}
	assert.Equal(t, buffer.Capacity, p.Len())
}
