// Package components has the name of one of the library's, as in many games.
package components

import (
	"math"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/play"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/units"
	"github.com/inbetween/inbetween/plain"
)

type ShipData struct {
	Pos     units.Point
	at      [3]float64
	angle   float64
	heading uint8
	Scale   *units.Point
	Zoom    *float64
	scroll  int
	turrets [5]struct{ X, Y float64 }
}

type BoatData struct{ X, Y int }

var (
	Ship  = donburi.NewComponentType[ShipData]()
	Boat  = donburi.NewComponentType[*BoatData]().SetName("Boat")
	Place = donburi.NewComponentType[dmath.Vec2]().SetName("Place")
)

// ship returns a scene in which one ship moves.
func ship(p *inbetween.Plugin, move func(s *ShipData, step int) any) play.Scene {
	s := Ship.Get(play.Spawn(p, Ship))
	s.Scale, s.Zoom = &units.Point{X: 1, Y: 1}, new(float64)
	play.Spawn(p, Ship) // whose pointers are nil
	return play.Scene{Update: func(step int) any { return move(s, step) }}
}

var Scenes = map[string]play.Start{
	"a number type of another package": func(p *inbetween.Plugin) play.Scene {
		// cure: a number type of another package
		return ship(p, func(s *ShipData, _ int) any { s.Pos.X += 3; return s.Pos })
	},
	"three dimensions": func(p *inbetween.Plugin) play.Scene {
		// cure: three dimensions
		return ship(p, func(s *ShipData, _ int) any { s.at[2] += 3; return s.at })
	},
	"radians": func(p *inbetween.Plugin) play.Scene {
		// cure: radians
		return ship(p, func(s *ShipData, _ int) any { s.angle = math.Mod(s.angle+0.2, 2*math.Pi); return s.angle })
	},
	"a heading in a byte": func(p *inbetween.Plugin) play.Scene {
		// cure: a heading in a byte
		return ship(p, func(s *ShipData, _ int) any { s.heading += 5; return s.heading })
	},
	"a scale behind a pointer": func(p *inbetween.Plugin) play.Scene {
		// cure: a scale behind a pointer
		return ship(p, func(s *ShipData, _ int) any { s.Scale.X += 0.01; return *s.Scale })
	},
	"a pointer to a number": func(p *inbetween.Plugin) play.Scene {
		// cure: a pointer to a number
		return ship(p, func(s *ShipData, _ int) any { *s.Zoom += 0.01; return *s.Zoom })
	},
	"a scroll that is tracked as a value": func(p *inbetween.Plugin) play.Scene {
		inbetween.TrackValue(p, Ship, func(s *ShipData) *int { return &s.scroll }) // cure: a scroll that is tracked as a value
		return ship(p, func(s *ShipData, _ int) any { s.scroll = (s.scroll + 6) % 320; return s.scroll })
	},
	"an array in a component": func(p *inbetween.Plugin) play.Scene {
		plain.Track(p, func(l *plain.List) {
			// cure: an array in a component
		})
		return ship(p, func(s *ShipData, _ int) any { s.turrets[3].X += 2; return s.turrets })
	},
	"a component that is a pointer": func(p *inbetween.Plugin) play.Scene {
		// cure: a component that is a pointer
		b := new(BoatData)
		Boat.SetValue(play.Spawn(p, Boat), b)
		return play.Scene{Update: func(int) any { b.X += 4; return *b }}
	},
	"a component that is donburi's vector": func(p *inbetween.Plugin) play.Scene {
		// cure: a component that is donburi's vector
		at := Place.Get(play.Spawn(p, Place))
		return play.Scene{Update: func(int) any { at.Y += 4; return *at }}
	},
}
