package ebitenloop

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween/schedules"
)

// UpdateECS takes the place of e.Update in a game that moves by e.Time.DeltaTime.
// That is wall time, so the game's steps are uneven, and no easing can mend them.
// Under UpdateECS it is 1/TPS, with e's time scale, pause and sleep applied as by
// [schedules.FromECS]. While TPS is not positive, UpdateECS is e.Update.
func UpdateECS(e *ecs.ECS) {
	if tps := ebiten.TPS(); tps > 0 {
		schedules.FromECS(e)(e.World, schedules.Time{Delta: time.Second / time.Duration(tps)})
		return
	}
	e.Update()
}
