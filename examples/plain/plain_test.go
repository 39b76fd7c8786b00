package main

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

const steps, framesPerStep = 300, 4

func weave(g *game, step int) { g.step(step%40 < 5, step%40 >= 20 && step%40 < 25) }

// play flies for long enough that every hill wraps, and calls draw in each frame.
func play(t *testing.T, g *game, draw func(alpha float64)) {
	t.Helper()
	p, err := plain.New(inbetween.Options{})
	require.NoError(t, err)
	things, err := plain.Track(p, g.moving)
	require.NoError(t, err)
	for step := range steps {
		p.BeginStep(time.Second / stepsPerSecond)
		weave(g, step)
		p.EndStep()
		for frame := range framesPerStep {
			p.Ease(float64(frame) / framesPerStep)
			draw(float64(frame) / framesPerStep)
		}
	}
	p.Settle()
	require.NoError(t, things.Err())
}

func TestTheShipHoldsStillOnScreenOnlyIfTheCameraIsListed(t *testing.T) {
	for easeCamera, want := range map[bool]float64{true: 0, false: shipSpeed} {
		g, worst := newGame(), 0.0
		g.easeCamera = easeCamera
		play(t, g, func(float64) { worst = max(worst, math.Abs(g.ship.X-g.camera.X-shipAt)) })
		assert.Equal(t, want, worst)
	}
}

func TestHillsScrollEvenlyThroughTheirWrap(t *testing.T) {
	g, frames := newGame(), 0.0
	play(t, g, func(float64) {
		for _, h := range g.hills {
			require.InDelta(t, 0, math.Remainder(h.scroll-frames*h.speed/framesPerStep, width), 1e-6)
		}
		frames++
	})
}

func TestEachSparkIsDrawnOnItsOwnPath(t *testing.T) {
	g, eased := newGame(), 0
	var starts []spark
	play(t, g, func(alpha float64) {
		if alpha == 0 {
			starts = append(starts[:0], g.sparks...)
		}
		for i, s := range g.sparks {
			if s.life != starts[i].life { // A new one stands where it is.
				eased++
				require.InDelta(t, 0, s.Distance(starts[i].Add(s.velocity.MulScalar(alpha))), 1e-6)
			}
		}
	})
	assert.Greater(t, eased, 10*steps)
}

func TestTheGameIsTheSameWithoutThePlugin(t *testing.T) {
	eased, bare := newGame(), newGame()
	play(t, eased, func(float64) {})
	for step := range steps {
		weave(bare, step)
	}
	for i := range eased.sparks {
		eased.sparks[i].tag = plain.Tag{}
	}
	assert.Equal(t, bare, eased)
	assert.Positive(t, eased.score)
}

func TestEachSwitchDoesWhatItsButtonSaysAndTheStatusAgrees(t *testing.T) {
	const presses, firstSwitch = 4, 2
	for order := range 1 << presses {
		g := newGame()
		for press := range presses {
			which := order >> press & 1
			key, before := g.keys()[firstSwitch+which], g.status()[which].Text
			require.NoError(t, key.Do())
			require.NotEqual(t, "turn "+before, key.Does)
			require.Equal(t, "turn "+g.status()[which].Text, key.Does)
		}
	}
}
