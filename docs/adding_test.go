package docs_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jakecoffman/cp/v2"
	"github.com/solarlune/resolv"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

// What the games of adding.md have already. Their examples need a window, so
// they are compiled and not run.
type (
	PositionData struct{ X, Y float64 }
	ObjectData   struct{ *resolv.Object }
	BodyData     struct{ *cp.Body }

	Game struct {
		ebiten.Game
		world donburi.World
	}
)

var (
	Position = donburi.NewComponentType[PositionData]()
	Object   = donburi.NewComponentType[ObjectData]()
	Player   = donburi.NewTag()
	Body     = donburi.NewComponentType[BodyData]()

	game   Game
	sprite *ebiten.Image
)

func Example_transform() {
	p, err := inbetween.New(game.world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(ebitenloop.Wrap(game, p)); err != nil { // was RunGame(game)
		log.Fatal(err)
	}
}

func Example_ownPosition() {
	p, err := inbetween.New(game.world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		log.Fatal(err)
	}
	_, err = inbetween.TrackPosition(p, Position, func(d *PositionData) (x, y *float64) { return &d.X, &d.Y })
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(ebitenloop.Wrap(game, p)); err != nil { // was RunGame(game)
		log.Fatal(err)
	}
}

func Example_physics() {
	p, err := inbetween.New(game.world, inbetween.Options{InterpolateAll: true})
	if err != nil {
		log.Fatal(err)
	}

	_, err = inbetween.TrackPosition(p, Object, func(d *ObjectData) (x, y *float64) { return &d.X, &d.Y })
	if err != nil {
		log.Fatal(err)
	}

	bodies, err := inbetween.ObservePose(p, Body, inbetween.Radians, func(d *BodyData) (dmath.Vec2, float64) {
		return dmath.Vec2(d.Position()), d.Angle()
	})
	if err != nil {
		log.Fatal(err)
	}

	draw := func(screen *ebiten.Image, entry *donburi.Entry) {
		pose, _ := bodies.Drawn(entry.Entity()) // was body.Position() and body.Angle()
		var op ebiten.DrawImageOptions
		op.GeoM.Rotate(pose.Rotation)
		op.GeoM.Translate(pose.Position.XY())
		screen.DrawImage(sprite, &op)
	}
	_ = draw
}

var loop ebitenloop.Loop

type Level struct {
	plugin *inbetween.Plugin // from inbetween.New, on the level's world
}

func (l *Level) Update() {
	loop.Step(l.plugin)
	// The level's own update follows.
}

func (l *Level) respawn(e *ecs.ECS) {
	player := Player.MustFirst(e.World)
	Position.SetValue(player, PositionData{})
	l.plugin.Snap(player.Entity())
}

func Example_scenes() {
	ecs.NewECS(game.world).AddSystem(new(Level).respawn)
	if err := ebiten.RunGame(loop.Wrap(game)); err != nil {
		log.Fatal(err)
	}
}

func Example_overlay() {
	var screen *ebiten.Image
	var p *inbetween.Plugin
	ebitenloop.DrawOverlay(screen, p, nil) // at the end of Draw
}
