package ebitenloop_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// driven moves its scene ten times a second from a system, and draws 144 frames a second.
func driven(t *testing.T) (*scene, *game, *engine) {
	t.Helper()
	s := newScene(t, inbetween.Options{Policy: timestep.Fixed(100 * time.Millisecond)})
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { _ = s.Update() })
	g := &game{draw: s.Draw}
	return s, g, newEngine(t, ebitenloop.Drive(g, s.plugin, new(ebitenloop.Input)), 144)
}

func TestDriveIsEvenAtAnySpeedDespiteNoise(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, _, e := driven(t)
		e.noise = jitter
		for _, speed := range []float64{1, 0.1, 30} {
			require.NoError(t, s.plugin.SetSpeed(speed))
			e.run(time.Second)
			from := len(s.drawn)
			e.run(3 * time.Second)

			rms, _ := unevenness(s.drawn[from:], 100*speed/144)
			assert.Less(t, rms, 0.3, "at speed %v", speed)
		}
		s.requireTrueSteps(t)
	})
}

func TestDriveCallsUpdateEveryFrameOnTrueValues(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, g, e := driven(t)
		var updates int
		g.update = func() error {
			updates++
			ebiten.SetTPS(5)
			require.Equal(t, s.trueX(), *s.x())
			return nil
		}
		e.run(time.Second)

		assert.Equal(t, 144, updates)
	})
}

func TestDrivePausesWithoutAJump(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, _, e := driven(t)
		e.run(1050 * time.Millisecond)
		before := s.lastDrawn()

		s.plugin.Pause()
		e.run(2 * time.Second)
		assert.Equal(t, before, s.lastDrawn())

		s.plugin.Resume()
		e.frame()
		assert.InDelta(t, before+100.0/144, s.lastDrawn(), 1e-3)
	})
}

func TestDrivePassesErrorsOn(t *testing.T) {
	s, g, e := driven(t)
	g.update = func() error { return ebiten.Termination }

	assert.Same(t, ebiten.Termination, e.game.Update())
	assert.Zero(t, s.plugin.Stats().Frames)
}

func TestUnderDriveAStepFindsItsRateInTPS(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, g, e := driven(t)
		var distance float64
		s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { distance += 100 / float64(ebiten.TPS()) })
		g.draw = func(*ebiten.Image) { require.Equal(t, ebiten.SyncWithFPS, ebiten.TPS()) }
		e.frame()

		for _, policy := range []timestep.Policy{timestep.Fixed(time.Second / 60), timestep.Fixed(time.Second / 500), timestep.Variable()} {
			require.NoError(t, s.plugin.SetPolicy(policy))
			distance = 0
			e.run(time.Second + time.Second/144)
			assert.InDelta(t, 100, distance, 1.5)
		}

		require.NoError(t, s.plugin.SetPolicy(timestep.Fixed(3*time.Second)))
		distance = 0
		e.run(4 * time.Second)
		assert.Equal(t, 100.0, distance, "the lowest rate is 1")
	})
}

func TestUnderDriveAReplayedStepFindsItsRateToo(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, g, e := driven(t)
		e.run(time.Second)
		var rates []int
		s.plugin.AddSystem(schedules.FixedUpdate, func(_ donburi.World, t schedules.Time) {
			if t.Replay {
				rates = append(rates, ebiten.TPS())
			}
		})
		g.update = func() error {
			s.plugin.Reconcile(func() { s.plugin.Replay(2) })
			rates = append(rates, ebiten.TPS())
			return nil
		}
		e.frame()

		assert.Equal(t, []int{10, 10, ebiten.SyncWithFPS}, rates)
	})
}
