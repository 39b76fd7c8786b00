package ebitenloop

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/timestep"
)

// quarterStep returns a plugin that has moved n entities from 0 by move(i), and eased a quarter of that.
func quarterStep(t *testing.T, n int, arrange func([]*donburi.Entry), move func(i int) dmath.Vec2) *inbetween.Plugin {
	t.Helper()
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	require.NoError(t, err)
	var entries []*donburi.Entry
	for range n {
		entries = append(entries, world.Entry(world.Create(transform.Transform)))
	}
	arrange(entries)

	p.BeginStep(50 * time.Millisecond)
	for i, entry := range entries {
		transform.GetTransform(entry).LocalPosition = move(i)
	}
	p.EndStep()
	p.Ease(0.25)
	return p
}

func TestMarksAreInWorldSpaceSeenByTheCamera(t *testing.T) {
	p := quarterStep(t, 2,
		func(e []*donburi.Entry) { transform.AppendChild(e[0], e[1], false) },
		func(i int) dmath.Vec2 { return []dmath.Vec2{{X: 8}, {Y: 4}}[i] })
	var camera ebiten.GeoM
	camera.Scale(2, 2)
	camera.Translate(100, 0)

	assert.ElementsMatch(t, []mark{
		{start: dmath.Vec2{X: 100}, end: dmath.Vec2{X: 116}, drawn: dmath.Vec2{X: 104}},
		{start: dmath.Vec2{X: 100}, end: dmath.Vec2{X: 116, Y: 8}, drawn: dmath.Vec2{X: 104, Y: 2}},
	}, marks(p, camera, image.Rect(0, 0, 320, 240)))
}

func TestMarksAreBoundedAndOnScreen(t *testing.T) {
	p := quarterStep(t, maxMarks+10, func([]*donburi.Entry) {}, func(int) dmath.Vec2 { return dmath.Vec2{X: 8} })
	var broken ebiten.GeoM
	broken.Translate(math.NaN(), 0)

	assert.Len(t, marks(p, ebiten.GeoM{}, image.Rect(0, 0, 320, 240)), maxMarks)
	assert.Empty(t, marks(p, ebiten.GeoM{}, image.Rect(50, 0, 320, 240)))
	assert.Empty(t, marks(p, broken, image.Rect(0, 0, 320, 240)))
}

func TestThePanelGivesRatesAndCounters(t *testing.T) {
	stats := inbetween.Stats{Step: 50 * time.Millisecond, Alpha: 0.25, Eased: 3, Snaps: 4, OutsideWrites: 5, Dropped: time.Second}

	assert.Equal(t, []string{
		"20.0 steps/s  143.9 frames/s",
		"alpha 0.25  eased 3  snaps 4",
		"outside writes 5  dropped 1s",
	}, describe(stats, 143.94))
	assert.Equal(t, "0.0 steps/s  0.0 frames/s", describe(inbetween.Stats{}, 0)[0])
}

func TestThePanelClaimsNoStepRateInSlowMotionOrAPause(t *testing.T) {
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{Policy: timestep.Variable()})
	require.NoError(t, err)
	rates := func() string {
		p.Advance(100 * time.Millisecond)
		return panelLines(p, 10)[0]
	}

	assert.Equal(t, "10.0 steps/s  10.0 frames/s", rates())
	p.Pause()
	assert.Equal(t, "steps of 100.0 ms  10.0 frames/s", rates())
	p.Resume()
	require.NoError(t, p.SetSpeed(0.1))
	assert.Equal(t, "steps of 10.0 ms  10.0 frames/s", rates())
}

func TestThePanelShowsCorrectionsOnceThereAreAny(t *testing.T) {
	p := quarterStep(t, 1, func([]*donburi.Entry) {}, func(int) dmath.Vec2 { return dmath.Vec2{X: 8} })
	p.Reconcile(func() { transform.GetTransform(transform.Transform.MustFirst(p.World())).LocalPosition.X += 12.5 })

	assert.Equal(t, []string{"corrections 1  last by 12.5"}, describe(p.Stats(), 60)[3:])
	assert.Equal(t, []string{"copies 2"}, describe(inbetween.Stats{Copies: 2}, 60)[3:])
	assert.Equal(t, []string{"nil pointers 3"}, describe(inbetween.Stats{NilPointers: 3}, 60)[3:])
}

func TestThePanelShowsTheMistakesOfSmooth(t *testing.T) {
	assert.Equal(t, []string{"smoothed 3"}, describeSmooth(SmoothStats{Values: 3}))
	assert.Equal(t,
		[]string{"smoothed 0", "changed between steps 1", "two values for one key 2", "keys refused 3", "last at key cursor"},
		describeSmooth(SmoothStats{BetweenSteps: 1, SharedKeys: 2, Refused: 3, LastMistake: "cursor"}))
}
