package inbetween_test

import (
	"fmt"
	"image/color"
	"log"
	"math"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// Ten steps a second, drawn forty times a second.
func Example() {
	world := donburi.NewWorld()
	ball := world.Entry(world.Create(transform.Transform, inbetween.TransformInterpolation))

	p, err := inbetween.New(world, inbetween.Options{Policy: timestep.Fixed(100 * time.Millisecond)})
	if err != nil {
		log.Fatal(err)
	}
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		transform.Transform.Get(ball).LocalPosition.X += 10
	})
	for range 9 {
		p.Advance(25 * time.Millisecond) // one frame
		fmt.Print(transform.WorldPosition(ball).X, " ")
	}
	// Output: 0 0 0 0 2.5 5 7.5 10 12.5
}

// newExample returns a plugin that interpolates everything in a new world.
func newExample() (*inbetween.Plugin, donburi.World) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		log.Fatal(err)
	}
	return p, world
}

// halfWay runs one step, and eases half way through it.
func halfWay(p *inbetween.Plugin, update func()) {
	p.BeginStep(time.Second / 60)
	update()
	p.EndStep()
	p.Ease(0.5)
}

// A game with a loop of its own.
func ExamplePlugin_BeginStep() {
	p, world := newExample()
	ball := transform.Transform.Get(world.Entry(world.Create(transform.Transform)))
	update, draw := func() { ball.LocalPosition.X += 10 }, func() { fmt.Println(ball.LocalPosition.X) }
	const step, frameTime = 20 * time.Millisecond, 50 * time.Millisecond
	var waiting time.Duration

	p.BeginFrame(frameTime)
	for waiting += frameTime; waiting >= step; waiting -= step {
		p.BeginStep(step)
		update()
		p.EndStep()
	}
	p.Ease(float64(waiting) / float64(step))
	draw()
	// Output: 15
}

func ExampleTrackPosition() {
	type PositionData struct{ X, Y float32 }
	Position := donburi.NewComponentType[PositionData]()
	p, world := newExample()
	ball := world.Entry(world.Create(Position))

	positions, err := inbetween.TrackPosition(p, Position, func(d *PositionData) (x, y *float32) { return &d.X, &d.Y })
	if err != nil {
		log.Fatal(err)
	}

	halfWay(p, func() { Position.Get(ball).X += 10 })
	truth, _ := positions.True(ball.Entity())
	fmt.Println("drawn at", Position.Get(ball).X, "and truly at", truth.X)
	// Output: drawn at 5 and truly at 10
}

func ExampleTrackBlended() {
	Shade := donburi.NewComponentType[color.Gray]()
	p, world := newExample()
	lamp := world.Entry(world.Create(Shade))

	_, err := inbetween.TrackBlended(p, Shade, func(c *color.Gray) *color.Gray { return c },
		func(start, end color.Gray, alpha float64) color.Gray {
			return color.Gray{Y: uint8(float64(start.Y)*(1-alpha) + float64(end.Y)*alpha)}
		})
	if err != nil {
		log.Fatal(err)
	}

	halfWay(p, func() { Shade.Get(lamp).Y = 200 })
	fmt.Println(Shade.Get(lamp).Y)
	// Output: 100
}

func ExamplePlugin_Snap() {
	p, world := newExample()
	player := world.Entry(world.Create(transform.Transform))
	checkpoint := dmath.Vec2{X: 500, Y: 40}

	halfWay(p, func() {
		transform.SetWorldPosition(player, checkpoint)
		p.Snap(player.Entity())
	})
	fmt.Println(transform.WorldPosition(player))
	// Output: {500 40}
}

func ExamplePlugin_Shift() {
	const screenWidth = 640
	p, world := newExample()
	ship := world.Entry(world.Create(transform.Transform))
	position := &transform.Transform.Get(ship).LocalPosition
	position.X = 638

	halfWay(p, func() {
		position.X += 10
		if position.X >= screenWidth {
			p.Shift(ship.Entity(), dmath.Vec2{X: -screenWidth}) // was position.X -= screenWidth
		}
	})
	fmt.Println(position.X)
	// Output: 3
}

func ExamplePlugin_StartFrom() {
	p, world := newExample()
	gun := world.Entry(world.Create(transform.Transform))
	var bullet *donburi.Entry

	halfWay(p, func() {
		before := transform.WorldPosition(gun)
		transform.Transform.Get(gun).LocalPosition.X += 10

		bullet = world.Entry(world.Create(transform.Transform))
		transform.SetWorldPosition(bullet, transform.WorldPosition(gun))
		p.StartFrom(bullet.Entity(), before)
	})
	fmt.Println(transform.WorldPosition(gun), transform.WorldPosition(bullet))
	// Output: {5 0} {5 0}
}

// A camera that copies its target in each frame is never off by a step.
func ExamplePlugin_AddSystem() {
	p, world := newExample()
	player := world.Entry(world.Create(transform.Transform))
	var camera dmath.Vec2

	p.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) {
		camera = transform.WorldPosition(player)
	})

	halfWay(p, func() { transform.Transform.Get(player).LocalPosition.X += 10 })
	fmt.Println(camera)
	// Output: {5 0}
}

func ExampleTrackWrapped() {
	type ScrollData struct{ Offset float64 }
	Scroll := donburi.NewComponentType[ScrollData](ScrollData{Offset: 638})
	p, world := newExample()
	sky := Scroll.Get(world.Entry(world.Create(Scroll)))

	_, err := inbetween.TrackWrapped(p, Scroll, 640, func(s *ScrollData) *float64 { return &s.Offset })
	if err != nil {
		log.Fatal(err)
	}

	halfWay(p, func() { sky.Offset = math.Mod(sky.Offset+6, 640) })
	fmt.Println(sky.Offset)
	// Output: 1
}

// An integer field holds the nearest integer, and its track knows better.
func ExampleTrack_Drawn() {
	type CellData struct{ X, Y int32 }
	Cell := donburi.NewComponentType[CellData]()
	p, world := newExample()
	entry := world.Entry(world.Create(Cell))

	cells, err := inbetween.TrackPosition(p, Cell, func(c *CellData) (x, y *int32) { return &c.X, &c.Y })
	if err != nil {
		log.Fatal(err)
	}

	halfWay(p, func() { Cell.Get(entry).X = 7 })
	at, _ := cells.Drawn(entry.Entity())
	fmt.Println(Cell.Get(entry).X, at.X)
	// Output: 4 3.5
}

// A knight that moves a whole square in every fourth step.
func Example_easeOver() {
	p, world := newExample()

	knight := world.Entry(world.Create(transform.Transform, components.EaseOver))
	components.EaseOver.SetValue(knight, 4)

	for step := range 5 {
		halfWay(p, func() {
			if step%4 == 0 {
				transform.Transform.Get(knight).LocalPosition.X += 40
			}
		})
		fmt.Print(transform.WorldPosition(knight).X, " ")
	}
	// Output: 5 15 25 35 45
}

func ExamplePlugin_Nudge() {
	p, world := newExample()
	ship := world.Entry(world.Create(transform.Transform))
	drawShadow := func(e *donburi.Entry) { fmt.Println("shadow at", transform.WorldPosition(e)) }
	drawShip := func(e *donburi.Entry) { fmt.Println("ship at", transform.WorldPosition(e)) }
	halfWay(p, func() { transform.Transform.Get(ship).LocalPosition.X += 10 })

	p.Nudge(ship.Entity(), dmath.Vec2{X: 4, Y: 4})
	drawShadow(ship)
	p.Nudge(ship.Entity(), dmath.Vec2{X: -4, Y: -4})
	drawShip(ship)
	// Output:
	// shadow at {9 4}
	// ship at {5 0}
}

func ExamplePlugin_Reconcile() {
	p, world := newExample()
	player := world.Entry(world.Create(transform.Transform))
	walk := func(by dmath.Vec2) { transform.SetWorldPosition(player, transform.WorldPosition(player).Add(by)) }
	fromServer, unacknowledged := dmath.Vec2{X: 40}, []dmath.Vec2{{X: 10}}
	halfWay(p, func() { walk(unacknowledged[0]) })

	p.Reconcile(func() {
		transform.SetWorldPosition(player, fromServer)
		for _, input := range unacknowledged {
			walk(input)
		}
	})

	truth, _ := p.TruePose(player.Entity())
	fmt.Println("drawn at", transform.WorldPosition(player).X, "and truly at", truth.Position.X)
	// Output: drawn at 5 and truly at 50
}

func ExamplePlugin_TakeOver() {
	p, world := newExample()
	predicted, fromServer := world.Entry(world.Create(transform.Transform)), dmath.Vec2{X: 4}
	halfWay(p, func() { transform.Transform.Get(predicted).LocalPosition.X += 10 })

	bullet := world.Entry(world.Create(transform.Transform))
	transform.SetWorldPosition(bullet, fromServer)
	p.TakeOver(bullet.Entity(), predicted.Entity())
	predicted.Remove()

	fmt.Println(transform.WorldPosition(bullet))
	// Output: {5 0}
}
