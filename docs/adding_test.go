package docs_test

import (
	"errors"
	"log"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jakecoffman/cp/v2"
	"github.com/solarlune/resolv"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

// What the games of adding.md have already. Their examples need a window, so
// they are compiled and not run.
type (
	PositionData struct{ X, Y float64 }
	CameraData   struct{ Zoom float64 }
	ObjectData   struct{ *resolv.Object }
	BodyData     struct{ *cp.Body }

	Game struct {
		ebiten.Game
		world donburi.World
		mutex sync.Mutex
	}
)

var (
	Position = donburi.NewComponentType[PositionData]()
	Camera   = donburi.NewComponentType[CameraData]()
	Object   = donburi.NewComponentType[ObjectData]()
	Body     = donburi.NewComponentType[BodyData]()

	game   = new(Game)
	sprite *ebiten.Image
)

var loop = ebitenloop.Loop{Options: inbetween.Options{InterpolateAll: true}}

type Level struct {
	world  donburi.World
	ecs    *ecs.ECS
	bodies *inbetween.Track[inbetween.Pose]
	dirty  bool
	camera dmath.Vec2
}

func (l *Level) Update() { loop.StepWorld(l.world) }

func respawn(player *donburi.Entry, at dmath.Vec2) {
	transform.SetWorldPosition(player, at)
	loop.For(player.World).Snap(player.Entity())
}

func Example_ownComponents() {
	loop.Setup = func(p *inbetween.Plugin) error {
		_, err1 := inbetween.TrackPosition(p, Position, func(d *PositionData) (x, y *float64) { return &d.X, &d.Y })
		_, err2 := inbetween.TrackValue(p, Camera, func(d *CameraData) *float64 { return &d.Zoom })
		return errors.Join(err1, err2)
	}
	_ = respawn
}

func Example_physics() {
	loop.Setup = func(p *inbetween.Plugin) error {
		_, err := inbetween.TrackPosition(p, Object, func(d *ObjectData) (x, y *float64) { return &d.X, &d.Y })
		return err
	}

	var l Level
	var err error
	l.bodies, err = inbetween.ObservePose(loop.For(l.world), Body, inbetween.Radians, func(d *BodyData) (dmath.Vec2, float64) {
		return dmath.Vec2(d.Position()), d.Angle()
	})
	if err != nil {
		log.Fatal(err)
	}

	draw := func(screen *ebiten.Image, entry *donburi.Entry) {
		pose, _ := l.bodies.Drawn(entry.Entity()) // was body.Position() and body.Angle()
		var op ebiten.DrawImageOptions
		op.GeoM.Rotate(pose.Rotation)
		op.GeoM.Translate(pose.Position.XY())
		screen.DrawImage(sprite, &op)
	}
	_ = draw
}

func (g *Game) Update() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	loop.StepWorld(g.world) // after Lock
	// The game's own update follows.
	return nil
}

func Example_deltaTime() {
	var l Level
	loop.StepWorld(l.ecs.World)
	ebitenloop.UpdateECS(l.ecs) // was l.ecs.Update()
}

// The tests of ebitenloop run this recipe.
func (l *Level) Draw(*ebiten.Image) {
	if !l.dirty {
		return
	}
	l.dirty = loop.For(l.world).Stats().Eased > 0 // was l.dirty = false
}

func Example_overlay() {
	var screen *ebiten.Image
	loop.DrawOverlay(screen, nil) // at the end of Draw
}

func Example_xray() {
	loop.XRay(true)
}
