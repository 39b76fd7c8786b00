package ebitenloop_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

// deltaTimeError returns the unevenness of a game that moves by ecs.Time.
func deltaTimeError(t *testing.T, tps int, update func(*ecs.ECS)) (rms float64) {
	t.Helper()
	simulate(t, tps, func(t *testing.T) {
		s := newScene(t, inbetween.Options{})
		systems := ecs.NewECS(s.entry.World).AddSystem(func(e *ecs.ECS) { *s.x() += 144 * e.Time.DeltaTime().Seconds() })
		e := newEngine(t, ebitenloop.Wrap(&game{draw: s.Draw, update: func() error { update(systems); return nil }}, s.plugin), 144)
		e.run(2 * time.Second)
		rms, _ = unevenness(s.drawn[144:], 1)
	})
	return rms
}

func TestUpdateECSEvensOutAGameThatMovesByDeltaTime(t *testing.T) {
	assert.Greater(t, deltaTimeError(t, 60, (*ecs.ECS).Update), 10.0)
	for _, tps := range []int{60, 10, ebiten.SyncWithFPS} {
		assert.Less(t, deltaTimeError(t, tps, ebitenloop.UpdateECS), 0.01, "%d TPS", tps)
	}
}
