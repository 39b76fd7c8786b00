package docs_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/solarlune/resolv"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

func easeAll(t *testing.T) (donburi.World, *inbetween.Plugin) {
	t.Helper()
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	require.NoError(t, err)
	return world, p
}

// playSteps runs steps with four frames after each, and returns what draw saw in them.
func playSteps[T any](p *inbetween.Plugin, steps int, update func(), draw func() T) (frames []T) {
	for range steps {
		p.BeginStep(100 * time.Millisecond)
		update()
		p.EndStep()
		for frame := range 4 {
			p.Ease(float64(frame) / 4)
			frames = append(frames, draw())
		}
	}
	return frames
}

func TestABulletStartsAtAGunThatIsAChild(t *testing.T) {
	world, p := easeAll(t)
	ship, gun := world.Entry(world.Create(transform.Transform)), world.Entry(world.Create(transform.Transform))
	transform.AppendChild(ship, gun, false)
	transform.SetWorldPosition(ship, dmath.Vec2{X: 300})
	moveShip := func() { transform.Transform.Get(ship).LocalPosition.X += 8 }
	var bullet *donburi.Entry

	frames := playSteps(p, 1, func() {
		before := transform.WorldPosition(gun)
		moveShip()
		bullet = world.Entry(world.Create(transform.Transform))
		transform.SetWorldPosition(bullet, transform.WorldPosition(gun))
		p.StartFrom(bullet.Entity(), before)
	}, func() float64 { return transform.WorldPosition(bullet).X })

	assert.Equal(t, []float64{300, 302, 304, 306}, frames)
}

func TestACrouchingHitboxKeepsItsFeetOnTheFloor(t *testing.T) {
	world, p := easeAll(t)
	box := resolv.NewObject(0, 60, 16, 40)
	Object.SetValue(world.Entry(world.Create(Object)), ObjectData{box})
	feet := func() float64 { return box.Y + box.H }
	crouch := func() { box.Y, box.H = box.Y+20, box.H-20 }
	stand := func() { box.Y, box.H = box.Y-20, box.H+20 }

	_, err := inbetween.TrackPosition(p, Object, func(d *ObjectData) (x, y *float64) { return &d.X, &d.Y })
	require.NoError(t, err)
	assert.Equal(t, []float64{80, 85, 90, 95}, playSteps(p, 1, crouch, feet), "without the recipe")

	_, err = inbetween.TrackValue(p, Object, func(d *ObjectData) *float64 { return &d.H })
	require.NoError(t, err)
	assert.Equal(t, []float64{100, 100, 100, 100}, playSteps(p, 1, stand, feet))
	assert.Equal(t, []float64{100, 100, 100, 100}, playSteps(p, 1, crouch, feet))
}

func TestABulletIsDrawnUpToTheWall(t *testing.T) {
	type BulletData struct {
		X, Y  float64
		Spent bool
	}
	const wall, speed = 20, 8
	Bullet := donburi.NewComponentType[BulletData]()
	world, p := easeAll(t)
	_, err := inbetween.TrackPosition(p, Bullet, func(b *BulletData) (x, y *float64) { return &b.X, &b.Y })
	require.NoError(t, err)
	world.Create(Bullet)

	hits := 0
	hit := func() { hits++ }
	fly := func(entry *donburi.Entry) {
		b := Bullet.Get(entry)
		if b.Spent {
			entry.Remove() // a step after it hit
			return
		}
		b.X += speed
		if b.X >= wall {
			b.X, b.Spent = wall, true // was entry.Remove()
			hit()
		}
	}
	const gone = -1
	drawn := playSteps(p, 4, func() { fly(Bullet.MustFirst(world)) }, func() float64 {
		if entry, ok := Bullet.First(world); ok {
			return Bullet.Get(entry).X
		}
		return gone
	})

	assert.Equal(t, []float64{0, 2, 4, 6, 8, 10, 12, 14, 16, 17, 18, 19, gone, gone, gone, gone}, drawn)
	assert.Equal(t, 1, hits)
}

// A libraryCamera stands in for a camera library's: its position is private, and
// LookAt advances its smoothing.
type libraryCamera struct{ x, y float64 }

func (c *libraryCamera) LookAt(x, y float64)    { c.x, c.y = (c.x+x)/2, (c.y+y)/2 }
func (c *libraryCamera) Center() (x, y float64) { return c.x, c.y }
func (c *libraryCamera) SetCenter(x, y float64) { c.x, c.y = x, y }

// quarters is a policy of one step and four frames.
type quarters struct{ frames int }

func (q *quarters) NewStepper(time.Duration) (timestep.Stepper, error) { return q, nil }

func (q *quarters) Advance(time.Duration) timestep.Plan {
	quarter := q.frames % 4
	q.frames++
	return timestep.Plan{Steps: max(1-quarter, 0), Step: 100 * time.Millisecond, Alpha: float64(quarter) / 4}
}

// drawing is a game that only draws.
type drawing func()

func (drawing) Update() error              { return nil }
func (d drawing) Draw(*ebiten.Image)       { d() }
func (drawing) Layout(int, int) (int, int) { return 1, 1 }

func TestALibrarysCameraIsEasedAndNotDisturbed(t *testing.T) {
	defer ebiten.SetTPS(ebiten.TPS())
	var loop ebitenloop.Loop
	g := struct{ camera *libraryCamera }{new(libraryCamera)}
	p, err := plain.New(inbetween.Options{Policy: new(quarters)})
	require.NoError(t, err)
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { g.camera.LookAt(16, 0) })

	var drawn []float64
	game := loop.Drive(drawing(func() {
		camera := *g.camera // a copy, so that the game's own is never written
		camera.SetCenter(loop.Smooth("camera").Position(g.camera.Center()))
		drawn = append(drawn, camera.x)
	}), p, nil)
	for range 12 {
		require.NoError(t, game.Update())
		game.Draw(nil)
	}

	assert.Equal(t, []float64{8, 9, 10, 11, 12, 12.5, 13, 13.5}, drawn[4:])
	assert.Equal(t, libraryCamera{x: 14}, *g.camera)
}

func TestANudgedShakeKeepsItsStrength(t *testing.T) {
	world, p := easeAll(t)
	camera := world.Entry(world.Create(transform.Transform))
	g := struct{ shake dmath.Vec2 }{dmath.Vec2{Y: 4}}

	frames := playSteps(p, 2, func() { g.shake.Y = -g.shake.Y }, func() float64 {
		p.Nudge(camera.Entity(), g.shake) // was camera position += g.shake, in Update
		return transform.WorldPosition(camera).Y
	})

	assert.Equal(t, []float64{-4, -4, -4, -4, 4, 4, 4, 4}, frames)
	p.Settle()
	assert.Zero(t, transform.WorldPosition(camera))
}

// A privateShape stands in for a shape of resolv 0.8, since a module cannot
// require that beside 0.6. The methods have resolv's names and signatures.
type privateShape struct{ position shapeVector }

type shapeVector struct{ X, Y float64 }

func (s *privateShape) Position() shapeVector { return s.position }
func (s *privateShape) Move(x, y float64) {
	s.position = shapeVector{s.position.X + x, s.position.Y + y}
}

func TestAPrivatePositionIsEasedAndNeverWritten(t *testing.T) {
	type ShapeData struct{ *privateShape }
	Shape := donburi.NewComponentType[ShapeData]()
	world, p := easeAll(t)
	entry, shape := world.Entry(world.Create(Shape)), new(privateShape)
	Shape.SetValue(entry, ShapeData{shape})

	shapes, err := inbetween.ObservePose(p, Shape, inbetween.Radians, func(d *ShapeData) (dmath.Vec2, float64) {
		return dmath.Vec2(d.Position()), 0
	})
	require.NoError(t, err)

	frames := playSteps(p, 1, func() { shape.Move(10, 0) }, func() [2]float64 {
		pose, _ := shapes.Drawn(entry.Entity()) // was shape.Position()
		return [2]float64{pose.Position.X, shape.Position().X}
	})
	assert.Equal(t, [][2]float64{{0, 10}, {2.5, 10}, {5, 10}, {7.5, 10}}, frames)
}
