package main

import (
	"math"
	"slices"

	dmath "github.com/yohamta/donburi/features/math"
)

// A bot drives to one place after another, and shoots at the nearest tank.
type bot struct {
	goal     dmath.Vec2
	patience int // ticks until it picks another goal
}

// think returns one tick's inputs.
func (b *bot) think(m *match, me tank) []input {
	b.patience--
	if b.patience < 0 {
		b.goal, b.patience = m.anywhere(), 40+m.random.IntN(40)
	}
	var in input
	if me.Position.Distance(b.goal) > 4*tankRadius {
		in.Drive, in.Turn = 0.8, axis(2*wrap(me.Position.Angle(b.goal)-me.Heading))
	}
	nearest := math.Inf(1)
	for _, other := range m.tanks {
		if distance := me.Position.Distance(other.Position); other.State == alive && other.Seat != me.Seat && distance < nearest {
			off := wrap(me.Position.Angle(other.Position) - me.Aim)
			nearest, in.Swivel = distance, axis(5*off)
			in.Fire, in.Seen = math.Abs(off) < 0.2 && m.random.IntN(12) == 0, m.now
		}
	}
	return slices.Repeat([]input{in}, stepsPerTick)
}
