package main

import (
	"github.com/solarlune/resolv"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

// The level is a tower, one screen wide, whose sides wrap round.
const (
	width, height = 640, 480
	towerHeight   = 1200
	groundY       = towerHeight - 64

	ledgeSpacing = 84
	hazardSize   = 22
	playerSize   = 24
	startX       = 120
	startY       = groundY - playerSize
)

// The tags of the resolv objects.
const (
	ledgeTag  = "ledge"
	hazardTag = "hazard"
)

type (
	body struct{ *resolv.Object }

	player struct {
		speedX, speedY float64 // pixels a step
		grounded       bool
	}

	patrol struct{ left, right, speed float64 }

	camera struct{ top float64 }

	// A touch is an event: the player shares a cell of the space with a hazard.
	touch struct{ player, hazard *resolv.Object }
)

var (
	bodyComponent   = donburi.NewComponentType[body]()
	playerComponent = donburi.NewComponentType[player]()
	patrolComponent = donburi.NewComponentType[patrol]()
	cameraComponent = donburi.NewComponentType[camera]()

	touchEvent = events.NewEventType[touch]()
)

// ledges go up from the ground. Some gaps are too wide, except round the back.
var ledges = []struct {
	x, width float64
	guarded  bool
}{
	{250, 150, false}, {440, 200, true}, {0, 130, false}, {190, 250, true},
	{500, 140, false}, {20, 220, true}, {300, 90, false}, {60, 150, false},
	{0, 60, false}, {400, 240, true}, {240, 120, false},
}

func buildLevel(world donburi.World) {
	space := resolv.NewSpace(width, towerHeight, 16, 16)
	add := func(object *resolv.Object, others ...donburi.IComponentType) *donburi.Entry {
		space.Add(object)
		entry := world.Entry(world.Create(append(others, bodyComponent)...))
		bodyComponent.SetValue(entry, body{object})
		return entry
	}
	guard := func(left, right, floor float64) {
		entry := add(resolv.NewObject(left, floor-hazardSize, hazardSize, hazardSize, hazardTag), patrolComponent)
		patrolComponent.SetValue(entry, patrol{left: left, right: right - hazardSize, speed: 6})
	}

	add(resolv.NewObject(0, groundY, width, towerHeight-groundY, ledgeTag))
	guard(300, 560, groundY)
	for i, ledge := range ledges {
		y := groundY - ledgeSpacing*float64(i+1)
		add(resolv.NewObject(ledge.x, y, ledge.width, 12, ledgeTag))
		if ledge.guarded {
			guard(ledge.x, ledge.x+ledge.width, y)
		}
	}
	add(resolv.NewObject(startX, startY, playerSize, playerSize), playerComponent)
	cameraComponent.SetValue(world.Entry(world.Create(cameraComponent)), camera{top: cameraTarget(startY)})
}

// cameraTarget is the top of the view that suits a player at y.
func cameraTarget(y float64) float64 { return min(max(y-0.6*height, 0), towerHeight-height) }
