package ebitenloop_test

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/ebitenloop"
)

// family returns n entities, each the child of the next, and each moved, turned and scaled.
func family(n int) []*donburi.Entry {
	world := donburi.NewWorld()
	entries := make([]*donburi.Entry, n)
	for i := range entries {
		entries[i] = world.Entry(world.Create(transform.Transform))
		t := transform.GetTransform(entries[i])
		t.LocalPosition, t.LocalRotation, t.LocalScale = dmath.Vec2{X: 10, Y: 20}, 90, dmath.Vec2{X: 2, Y: -3}
		if i > 0 {
			transform.AppendChild(entries[i], entries[i-1], false)
		}
	}
	return entries
}

func assertMaps(t *testing.T, g ebiten.GeoM, from, to dmath.Vec2) {
	t.Helper()
	x, y := g.Apply(from.X, from.Y)
	assert.InDeltaSlice(t, []float64{to.X, to.Y}, []float64{x, y}, 1e-9)
}

func TestGeoMScalesThenRotatesThenTranslates(t *testing.T) {
	assertMaps(t, ebitenloop.GeoM(family(1)[0]), dmath.Vec2{X: 1, Y: 1}, dmath.Vec2{X: 13, Y: 22})
}

func TestGeoMRadians(t *testing.T) {
	entry := family(1)[0]
	transform.GetTransform(entry).LocalRotation = math.Pi / 2

	assertMaps(t, ebitenloop.GeoMRadians(entry), dmath.Vec2{X: 1, Y: 1}, dmath.Vec2{X: 13, Y: 22})
}

func TestGeoMAgreesWithDonburi(t *testing.T) {
	for _, entry := range family(7) {
		g, origin, scale := ebitenloop.GeoM(entry), transform.WorldPosition(entry), transform.WorldScale(entry)

		assertMaps(t, g, dmath.Vec2{}, origin)
		assertMaps(t, g, dmath.Vec2{X: 1}, origin.Add(transform.Right(entry).MulScalar(scale.X)))
		assertMaps(t, g, dmath.Vec2{Y: -1}, origin.Add(transform.Up(entry).MulScalar(scale.Y)))
	}
}

func TestGeoMSurvivesABrokenHierarchy(t *testing.T) {
	alone := ebitenloop.GeoM(family(1)[0])

	orphan := family(2)
	orphan[1].Remove()
	assert.Equal(t, alone, ebitenloop.GeoM(orphan[0]))
	assert.Zero(t, ebitenloop.GeoM(orphan[1]))
	assert.Zero(t, ebitenloop.GeoM(nil))

	bare := family(2)
	bare[1].RemoveComponent(transform.Transform)
	assert.Equal(t, alone, ebitenloop.GeoM(bare[0]))
	assert.Zero(t, ebitenloop.GeoM(bare[1]))

	for joint := range 7 {
		circle := family(7)
		transform.AppendChild(circle[joint], circle[6], false)
		assert.Equal(t, alone, ebitenloop.GeoM(circle[0]))
	}
}
