package conformance_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/timestep"
)

const (
	walkingSpeed = 200
	shove        = 40
	tick         = time.Second / 60
)

// jolt returns the largest change of drawn velocity from one frame to the next.
func jolt(fps int, drawnAt func(frame int) float64) (largest float64) {
	var position, velocity float64
	for frame := range 2 * fps {
		at := drawnAt(frame)
		v := (at - position) * float64(fps)
		if frame > fps/4 {
			largest = max(largest, math.Abs(v-velocity))
		}
		position, velocity = at, v
	}
	return largest
}

// modelJolt is that of a walker whose correction has a fraction left, by the seconds since.
func modelJolt(fps int, phase float64, left func(seconds float64) float64) float64 {
	return jolt(fps, func(frame int) float64 {
		now := (float64(frame) + phase) / float64(fps)
		if now <= 0.5 {
			return walkingSpeed * now
		}
		return walkingSpeed*now + shove*(1-left(now-0.5))
	})
}

func pluginJolt(t *testing.T, fps int, phase float64) float64 {
	t.Helper()
	frameTime := time.Second / time.Duration(fps)
	s := newScene(t, onTransform, setup{options: inbetween.Options{Policy: timestep.Fixed(tick)}})
	s.does(func() {
		if len(s.seen) == 31 {
			s.correct(x, shove)
		}
		s.add(x, walkingSpeed*tick.Seconds())
	})
	s.p.Advance(time.Duration(phase * float64(frameTime)))
	return jolt(fps, func(int) float64 { s.p.Advance(frameTime); return s.read(x) })
}

// This test prints the table in docs/corrections.md.
func TestTheJoltOfACorrection(t *testing.T) {
	models := []struct {
		name string
		left func(seconds float64) float64
	}{
		{"No smoothing (model)", func(float64) float64 { return 0 }},
		{"Exponential fade (model)", func(s float64) float64 { return math.Pow(0.05, s/0.2) }},
		{"Linear fade (model)", func(s float64) float64 { return max(0, 1-0.95*s/0.2) }},
	}
	// The jolt depends on where the correction falls between two frames.
	overPhases := func(at func(phase float64) float64) (least, most float64) {
		least = math.Inf(1)
		for n := range 20 {
			least, most = min(least, at(float64(n)/20)), max(most, at(float64(n)/20))
		}
		return least, most
	}
	for fps, want := range map[int]float64{60: 205, 144: 117} {
		for _, m := range models {
			least, most := overPhases(func(phase float64) float64 { return modelJolt(fps, phase, m.left) })
			t.Logf("%d Hz, %s: %.0f to %.0f", fps, m.name, least, most)
		}
		least, most := overPhases(func(phase float64) float64 { return pluginJolt(t, fps, phase) })
		t.Logf("%d Hz, Reconcile: %.0f to %.0f", fps, least, most)
		assert.InDelta(t, want, most, 1)
	}
}
