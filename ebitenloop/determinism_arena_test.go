package ebitenloop_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/plain"
)

// An arena is a scene of the random game: entities, values outside the world, and events.
type arena struct {
	world  donburi.World
	units  []*donburi.Entry // never empty
	camera dmath.Vec2
	scroll int32
	boss   *fighter
	heard  uint64 // a hash of all the events that have arrived, in order
}

type fighter struct{ Health float64 }

type (
	hit struct {
		Amount int
		Target *fighter
	}
	blast struct{ X, Y, Radius, Force float64 }
	taunt struct {
		Volume float64
		Words  string
		Crowd  []*fighter
	}
)

var (
	hits   = events.NewEventType[hit]()
	blasts = events.NewEventType[blast]()
	taunts = events.NewEventType[taunt]()
)

func newArena() *arena {
	a := &arena{world: donburi.NewWorld(), boss: new(fighter)}
	a.spawn()
	hits.Subscribe(a.world, func(_ donburi.World, e hit) {
		e.Target.Health -= float64(e.Amount)
		a.hear(e.Target.Health)
	})
	blasts.Subscribe(a.world, func(_ donburi.World, e blast) { a.hear(e.X, e.Y, e.Radius, e.Force) })
	taunts.Subscribe(a.world, func(_ donburi.World, e taunt) { a.hear(e.Volume, float64(len(e.Words)), e.Crowd[0].Health) })
	return a
}

func (a *arena) hear(values ...float64) {
	for _, v := range values {
		a.heard = 31*a.heard + math.Float64bits(v) + 1
	}
}

func (a *arena) spawn() {
	a.units = append(a.units, a.world.Entry(a.world.Create(transform.Transform)))
}

func (a *arena) list(l *plain.List) {
	plain.Position(l, &a.camera.X, &a.camera.Y)
	plain.Value(l, &a.scroll)
}

func (a *arena) step(rng *rand.Rand) {
	a.publish(rng)
	if rng.IntN(4) > 0 {
		events.ProcessAllEvents(a.world)
	}
	a.move(rng)
	a.publish(rng)
}

// move leaves some things still, since a nudge has to list those itself.
func (a *arena) move(rng *rand.Rand) {
	for _, unit := range a.units {
		if rng.IntN(3) > 0 {
			transform.GetTransform(unit).LocalPosition.X += rng.NormFloat64()
		}
	}
	switch i := rng.IntN(len(a.units)); rng.IntN(6) {
	case 0:
		a.spawn()
	case 1:
		if len(a.units) > 1 {
			a.units[i].Remove()
			a.units = slices.Delete(a.units, i, i+1)
		}
	case 2, 3:
		a.camera.X += (transform.WorldPosition(a.units[i]).X - a.camera.X) / 3
		a.scroll += 7
	}
}

func (a *arena) publish(rng *rand.Rand) {
	switch rng.IntN(5) {
	case 0:
		hits.Publish(a.world, hit{rng.IntN(9), a.boss})
	case 1, 2:
		blasts.Publish(a.world, blast{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()})
	case 3:
		taunts.Publish(a.world, taunt{rng.Float64(), "come on", []*fighter{a.boss}})
	}
}

// bits returns all that the game's logic can read.
func (a *arena) bits() []uint64 {
	all := []uint64{a.heard, uint64(a.scroll), uint64(a.world.Len())}
	add := func(v dmath.Vec2) { all = append(all, math.Float64bits(v.X), math.Float64bits(v.Y)) }
	add(a.camera)
	for _, unit := range a.units {
		add(transform.GetTransform(unit).LocalPosition)
	}
	return all
}
