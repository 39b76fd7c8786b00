package main

import (
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

const step = time.Second / stepsPerSecond

type bodyState struct {
	position, velocity cp.Vector
	angle, spin        float64
	asleep             bool
}

func states(s *scene) (all []bodyState) {
	for entry := range pieceComponent.Iter(s.world) {
		b := pieceComponent.Get(entry)
		all = append(all, bodyState{b.Position(), b.Velocity(), b.Angle(), b.AngularVelocity(), b.IsSleeping()})
	}
	return all
}

func TestEasingChangesNoBodyAndAllFallAsleep(t *testing.T) {
	plain, eased := newScene(), newScene()
	p, _, err := ease(eased.world)
	require.NoError(t, err)

	for n := range 50 * stepsPerSecond {
		p.BeginStep(step)
		for _, s := range []*scene{plain, eased} {
			if n == 12*stepsPerSecond {
				s.toss()
			}
			s.step()
		}
		p.EndStep()
		for _, alpha := range []float64{0.1, 0.45, 0.8} {
			p.Ease(alpha)
		}
		require.Equal(t, states(plain), states(eased), "step %d", n)
	}
	assert.Equal(t, bodyCount, eased.asleep())
}

func TestABodyIsDrawnBetweenItsSteps(t *testing.T) {
	s := newScene()
	p, poses, err := ease(s.world)
	require.NoError(t, err)
	s.step()
	entry := pieceComponent.MustFirst(s.world)
	before := states(s)[0]

	p.BeginStep(step)
	s.step()
	p.EndStep()
	p.Ease(0.5)

	after := states(s)[0]
	require.Greater(t, after.position.Y, before.position.Y+1)
	pose, ok := poses.Drawn(entry.Entity())
	require.True(t, ok)
	assert.InDelta(t, 0, pose.Position.Distance(dmath.Vec2(before.position.Lerp(after.position, 0.5))), 1e-9)
	assert.InDelta(t, (before.angle+after.angle)/2, pose.Rotation, 1e-9)
}

func TestTossingKeepsEveryBodyInTheBox(t *testing.T) {
	s := newScene()
	for n := range 30 * stepsPerSecond {
		if n%7 == 0 {
			s.toss()
		}
		s.step()
	}
	for _, b := range states(s) {
		assert.True(t, cp.BB{L: 24, B: 60, R: 696, T: 490}.ContainsVect(b.position), "a body is at %v", b.position)
	}
}
