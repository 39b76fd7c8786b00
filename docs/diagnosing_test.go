package docs_test

import (
	"fmt"
	"log"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/schedules"
)

// The code of diagnosing.md and troubleshooting.md, and the faults that those pages describe.

func Example_finder() {
	level := &Level{world: donburi.NewWorld()}

	watch := diagnose.Watch(loop.For(level.world), level)

	for _, finding := range watch.Findings() {
		log.Println(finding)
	}

	watch.Ignore("Level.minimap")
}

// A smoothLevel has a player, whose Transform is all that moves.
type smoothLevel struct{ world donburi.World }

func newLevel() *smoothLevel {
	l := &smoothLevel{donburi.NewWorld()}
	l.world.Create(transform.Transform)
	return l
}

func (l *smoothLevel) Update() {
	loop.StepWorld(l.world)
	transform.Transform.Get(transform.Transform.MustFirst(l.world)).LocalPosition.X += 3
}

func TestNothingStutters(t *testing.T) {
	level := newLevel()
	p := loop.For(level.world)
	watch := diagnose.Watch(p, level)
	for range 600 {
		p.BeginStep(time.Second / 60)
		level.Update()
		p.EndStep()
		p.Ease(0.5)
	}
	for _, finding := range watch.Findings() {
		t.Error(finding)
	}
	coverage := watch.Coverage()
	if coverage.Eased == 0 {
		t.Error("the finder saw nothing being eased")
	}
	t.Log("not read:", coverage.Unread)
}

func Example_finding() {
	level := &Level{world: donburi.NewWorld()}
	p := loop.For(level.world)
	watch := diagnose.Watch(p, level)
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { level.camera.X += 3 })
	for range 60 {
		p.Advance(time.Second / 60)
	}
	fmt.Println(watch.Findings()[0])
	// Output:
	// The position Level.camera.X, Level.camera.Y moves by about 3 a step and is not eased; list it in plain.Track with plain.Position(l, &g.camera.X, &g.camera.Y).
}

func TestCreatePanicsUnlessItMadeTheLayoutFirst(t *testing.T) {
	switchOnThenCreate := func(world donburi.World) {
		world.Entry(world.Create(transform.Transform)).AddComponent(inbetween.TransformInterpolation)
		world.Create(transform.Transform, inbetween.TransformInterpolation)
	}
	assert.PanicsWithError(t, "runtime error: index out of range [2] with length 2", func() { switchOnThenCreate(donburi.NewWorld()) })

	world := donburi.NewWorld()
	world.Remove(world.Create(transform.Transform, inbetween.TransformInterpolation))
	assert.NotPanics(t, func() { switchOnThenCreate(world) })
	assert.Equal(t, 2, donburi.NewQuery(filter.Contains(inbetween.TransformInterpolation)).Count(world))
}

// With Transform.Iter in place of the query, the race detector fails this test.
func TestWorldsOnGoroutinesEachHaveAQuery(t *testing.T) {
	var running sync.WaitGroup
	for range 4 {
		world, p := easeAll(t)
		ball := world.Entry(world.Create(transform.Transform))

		movers := donburi.NewQuery(filter.Contains(transform.Transform)) // one for each world
		running.Go(func() {
			for range 100 {
				p.BeginStep(time.Second / 60)
				for entry := range movers.Iter(world) { // was transform.Transform.Iter(world)
					transform.Transform.Get(entry).LocalPosition.X++
				}
				p.EndStep()
			}
			assert.Equal(t, 100.0, transform.WorldPosition(ball).X)
		})
	}
	running.Wait()
}

func TestTwoPluginsOnOneWorld(t *testing.T) {
	world, first := easeAll(t)
	second, err := inbetween.New(world, inbetween.Options{InterpolateAll: true})
	require.NoError(t, err)
	ball := world.Entry(world.Create(transform.Transform))
	x := &transform.Transform.Get(ball).LocalPosition.X
	frame := func(update func(), plugins ...*inbetween.Plugin) {
		for _, p := range plugins {
			p.BeginStep(time.Second / 60)
		}
		update()
		for _, p := range plugins {
			p.EndStep()
		}
		for _, p := range plugins {
			p.Ease(0.5)
		}
	}
	walk := func() { *x += 10 }

	frame(func() { *x = 100; first.Snap(ball.Entity()) }, first, second)
	assert.Equal(t, 50.0, *x, "the other plugin draws the streak")
	frame(walk, first, second)
	assert.Positive(t, first.Stats().OutsideWrites+second.Stats().OutsideWrites)

	first.Settle()
	second.Settle()
	*x = 0
	frame(walk, first)
	frame(walk, second)
	second.Settle()
	assert.Equal(t, 15.0, *x, "the second step began from an eased value")

	second.Close()
	*x = 0
	frame(walk, first)
	frame(walk, first)
	first.Settle()
	assert.Equal(t, 20.0, *x)
}
