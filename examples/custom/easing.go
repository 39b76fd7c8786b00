package main

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

const hopHeight = 44

// drop chooses the endpoints of an entity that has a state component and no
// marker. The plugin draws the line between them.
//
// The piece drops onto its square from above, a place where it has never been.
func (s *scene) drop(donburi.World, schedules.Time) {
	square := transform.Transform.Get(s.dropper).LocalPosition
	above := square.Add(dmath.Vec2{Y: -hopHeight})
	components.TranslationEasingState.SetValue(s.dropper, components.Between(above, square))
}

// hop draws the curve of an entity with the nonlinear markers. The plugin
// records the endpoints, and takes back what is written here before the next step.
func (s *scene) hop(_ donburi.World, t schedules.Time) {
	state, _ := s.plugin.State(s.hopper.Entity())
	pose, a := transform.Transform.Get(s.hopper), t.Alpha
	if move := state.Translation; move.HasStart && move.HasEnd {
		pose.LocalPosition = move.Start.Add(move.End.Sub(move.Start).MulScalar(a))
		pose.LocalPosition.Y -= hopHeight * 4 * a * (1 - a)
	}
	if turn := state.Rotation; turn.HasStart && turn.HasEnd {
		pose.LocalRotation = turn.Start + (turn.End-turn.Start)*a*a*(3-2*a)
	}
}
