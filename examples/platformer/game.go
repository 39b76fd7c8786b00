package main

import (
	"errors"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/events"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/examples/internal/paint"
)

// Speeds are in pixels a step.
const (
	stepsPerSecond = 20

	runSpeed  = 13
	jumpSpeed = 29
	fallSpeed = 32 // less than the player and a ledge, so as not to pass through
	gravity   = 3.4
)

// controls is one step's input. All but left and right are just-pressed.
type controls struct {
	left, right, jump      bool
	menu, up, down, choose bool
	toggleEasing           bool
}

// The pause menu's items.
const (
	resumeItem = iota
	restartItem
)

var menuItems = [...]string{resumeItem: "Resume", restartItem: "Start again"}

type game struct {
	paint.Demo
	ecs            *ecs.ECS
	plugin         *inbetween.Plugin
	player, camera *donburi.Entry

	controls controls
	easing   bool
	inMenu   bool
	item     int
}

func newGame() (*game, error) {
	world := donburi.NewWorld()
	buildLevel(world)

	// Nothing here has a Transform, so say which numbers to ease.
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		return nil, err
	}
	_, bodyErr := inbetween.TrackPosition(p, bodyComponent, func(b *body) (x, y *float64) { return &b.X, &b.Y })
	_, cameraErr := inbetween.TrackValue(p, cameraComponent, func(c *camera) *float64 { return &c.top })

	g := &game{
		ecs: ecs.NewECS(world), plugin: p, easing: true,
		player: playerComponent.MustFirst(world), camera: cameraComponent.MustFirst(world),
	}
	g.ecs.AddSystem(patrolLedges).AddSystem(g.run).AddSystem(g.fall).AddSystem(g.touchHazards).AddSystem(processEvents).AddSystem(g.follow)
	touchEvent.Subscribe(world, g.hurt)
	return g, errors.Join(bodyErr, cameraErr)
}

func (g *game) step(c controls) {
	g.controls = c
	if c.toggleEasing {
		g.easing = !g.easing
	}
	switch {
	case g.inMenu:
		g.browseMenu()
	case c.menu:
		g.inMenu, g.item = true, resumeItem
	default:
		g.ecs.Update()
	}

	// Under Wrap, Pause rests the picture on true values, and Update goes on.
	if g.inMenu || !g.easing {
		g.plugin.Pause()
	} else {
		g.plugin.Resume()
	}
}

func (g *game) browseMenu() {
	c := g.controls
	switch {
	case c.up:
		g.item = max(g.item-1, 0)
	case c.down:
		g.item = min(g.item+1, len(menuItems)-1)
	case c.choose && g.item == restartItem:
		g.respawn()
		g.inMenu = false
	case c.choose, c.menu:
		g.inMenu = false
	}
}

func patrolLedges(e *ecs.ECS) {
	for entry := range patrolComponent.Iter(e.World) {
		b, p := bodyComponent.Get(entry), patrolComponent.Get(entry)
		if next := b.X + p.speed; next < p.left || next > p.right {
			p.speed = -p.speed
		}
		b.X += p.speed
		b.Update()
	}
}

func (g *game) run(*ecs.ECS) {
	b, p := bodyComponent.Get(g.player), playerComponent.Get(g.player)
	var want float64
	if g.controls.left {
		want -= runSpeed
	}
	if g.controls.right {
		want += runSpeed
	}
	p.speedX += min(max(want-p.speedX, -runSpeed/2.0), runSpeed/2.0)
	b.X += p.speedX

	// Shift moves the player and keeps the motion, so the wrap leaves no streak.
	middle := b.X + b.W/2
	switch {
	case middle < 0:
		g.plugin.Shift(g.player.Entity(), dmath.Vec2{X: width})
	case middle >= width:
		g.plugin.Shift(g.player.Entity(), dmath.Vec2{X: -width})
	}
	b.Update()
}

// fall lands on ledges from above, and passes through them from below.
func (g *game) fall(*ecs.ECS) {
	b, p := bodyComponent.Get(g.player), playerComponent.Get(g.player)
	if g.controls.jump && p.grounded {
		p.speedY = -jumpSpeed
	}
	p.speedY, p.grounded = min(p.speedY+gravity, fallSpeed), false

	y := b.Y + p.speedY
	if near := b.Check(0, p.speedY, ledgeTag); near != nil {
		for _, ledge := range near.Objects {
			if top := ledge.Y - b.H; b.Y <= top && top <= y && b.X < ledge.Right() && ledge.X < b.Right() {
				y, p.speedY, p.grounded = top, 0, true
			}
		}
	}
	b.Y = y
	b.Update()
}

func (g *game) touchHazards(e *ecs.ECS) {
	b := bodyComponent.Get(g.player)
	if near := b.Check(0, 0, hazardTag); near != nil {
		touchEvent.Publish(e.World, touch{player: b.Object, hazard: near.Objects[0]})
	}
}

func processEvents(e *ecs.ECS) { events.ProcessAllEvents(e.World) }

func (g *game) hurt(_ donburi.World, t touch) {
	if t.player.Overlaps(t.hazard) {
		g.respawn()
	}
}

func (g *game) respawn() {
	b := bodyComponent.Get(g.player)
	b.X, b.Y = startX, startY
	b.Update()
	playerComponent.SetValue(g.player, player{})
	cameraComponent.Get(g.camera).top = cameraTarget(startY)

	// A teleport inside Update looks like any other move, so say that it is a jump.
	g.plugin.Snap(g.player.Entity())
	g.plugin.Snap(g.camera.Entity())
}

// follow runs in the step like everything else, so the camera is eased with the player.
func (g *game) follow(*ecs.ECS) {
	c := cameraComponent.Get(g.camera)
	c.top += 0.25 * (cameraTarget(bodyComponent.Get(g.player).Y) - c.top)
}
