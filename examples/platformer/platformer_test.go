package main

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A view is the player's position and the camera's, as a renderer would find them.
type view struct{ x, y, top float64 }

func (g *game) view() view {
	b := bodyComponent.Get(g.player)
	return view{b.X, b.Y, cameraComponent.Get(g.camera).top}
}

func start(t *testing.T) *game {
	t.Helper()
	g, err := newGame()
	require.NoError(t, err)
	return g
}

// tick does what Wrap does for one Update and four frames.
func (g *game) tick(c controls) (truth view, frames [4]view) {
	g.plugin.BeginStep(time.Second / stepsPerSecond)
	g.step(c)
	g.plugin.EndStep()
	truth = g.view()
	for i := range frames {
		g.plugin.Ease(float64(i) / 4)
		frames[i] = g.view()
	}
	return truth, frames
}

func (g *game) place(x, y float64) {
	g.plugin.Settle()
	b := bodyComponent.Get(g.player)
	b.X, b.Y, cameraComponent.Get(g.camera).top = x, y, cameraTarget(y)
	b.Update()
}

func still(v view) [4]view { return [4]view{v, v, v, v} }

func TestEasingDoesNotChangeThePlay(t *testing.T) {
	plain, eased := start(t), start(t)
	random := rand.New(rand.NewPCG(1, 2))
	var c controls
	for n := range 3000 {
		if n%15 == 0 {
			c.left, c.right = random.IntN(2) == 0, random.IntN(2) == 0
		}
		c.jump, c.menu, c.toggleEasing = random.IntN(4) == 0, random.IntN(80) == 0, random.IntN(80) == 0

		plain.step(c)
		truth, _ := eased.tick(c)
		require.Equal(t, plain.view(), truth, "step %d", n)
	}
	assert.Positive(t, eased.plugin.Stats().Snaps, "the play includes a respawn")
}

func TestRunningThroughTheEdgeIsEven(t *testing.T) {
	g := start(t)
	g.tick(controls{left: true})
	_, frames := g.tick(controls{left: true})

	last := frames[3].x
	for range 11 {
		_, frames = g.tick(controls{left: true})
		for _, f := range frames {
			assert.InDelta(t, -runSpeed/4.0, math.Remainder(f.x-last, width), 1e-9)
			last = f.x
		}
	}
	assert.Greater(t, last, width/2.0, "the player came back at the right")
}

func TestTheCameraIsEasedWithAJump(t *testing.T) {
	g := start(t)
	g.place(ledges[4].x, startY-5*ledgeSpacing)
	before, _ := g.tick(controls{})

	after, frames := g.tick(controls{jump: true})

	require.Less(t, after.top, before.top)
	assert.InDelta(t, (before.y+after.y)/2, frames[2].y, 1e-9)
	assert.InDelta(t, (before.top+after.top)/2, frames[2].top, 1e-9)
}

func TestAJumpReachesTheNextLedge(t *testing.T) {
	g := start(t)
	g.place(ledges[0].x, startY)
	g.tick(controls{})
	truth, _ := g.tick(controls{jump: true})
	for range stepsPerSecond {
		truth, _ = g.tick(controls{})
	}
	assert.Equal(t, float64(startY-ledgeSpacing), truth.y)
}

func TestARespawnLeavesNoStreak(t *testing.T) {
	g := start(t)
	home := g.view()
	g.place(ledges[5].x, startY-6*ledgeSpacing) // on a hazard

	_, frames := g.tick(controls{})

	assert.Equal(t, still(home), frames)
}

func TestNothingMovesBehindTheMenu(t *testing.T) {
	g := start(t)
	home, _ := g.tick(controls{})
	inTheAir, _ := g.tick(controls{right: true, jump: true})

	for _, c := range []controls{{menu: true}, {right: true}, {down: true}} {
		_, frames := g.tick(c)
		assert.Equal(t, still(inTheAir), frames)
	}
	_, frames := g.tick(controls{choose: true})
	assert.Equal(t, still(home), frames, "Start again")
}

func TestOneKeyTogglesEasing(t *testing.T) {
	g := start(t)

	truth, frames := g.tick(controls{right: true, toggleEasing: true})
	assert.Equal(t, still(truth), frames)

	next, frames := g.tick(controls{right: true, toggleEasing: true})
	assert.InDelta(t, (truth.x+next.x)/2, frames[2].x, 1e-9)
}
