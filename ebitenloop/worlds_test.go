package ebitenloop_test

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
)

// newLevel returns a scene that has no plugin and no marker.
func newLevel() *scene {
	world := donburi.NewWorld()
	return &scene{entry: world.Entry(world.Create(transform.Transform))}
}

// A player is a game that leaves the plugins of its levels to its loop.
type player struct {
	game
	loop    ebitenloop.Loop
	current *scene
	setups  int
}

func play(t *testing.T, first *scene) (*player, *engine) {
	t.Helper()
	g := &player{current: first}
	g.loop.Options.InterpolateAll = true
	g.loop.Setup = func(*inbetween.Plugin) error { g.setups++; return nil }
	g.update = g.updateLevel
	g.draw = func(*ebiten.Image) { g.current.Draw(nil) }
	return g, newEngine(t, g.loop.Wrap(g), 144)
}

func (g *player) updateLevel() error {
	g.loop.StepWorld(g.current.entry.World)
	return g.current.Update()
}

func TestAWorldMadeInTheMiddleOfUpdateIsEvenAtOnce(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		old, next := newLevel(), newLevel()
		g, e := play(t, old)
		e.run(time.Second)
		g.update = func() error {
			if g.current == old {
				require.NoError(t, g.updateLevel())
				g.current = next
			}
			return g.updateLevel()
		}

		assert.Less(t, next.measure(e, time.Second), 0.01)
		next.requireTrueSteps(t)
		assert.Equal(t, old.trueX(), *old.x())
		assert.Equal(t, 2, g.setups)
	})
}

func TestAFreeFunctionCanSnap(t *testing.T) {
	simulate(t, 10, func(t *testing.T) {
		s := newLevel()
		g, e := play(t, s)
		g.update = func() error {
			defer g.loop.For(s.entry.World).Snap(s.entry.Entity())
			return g.updateLevel()
		}
		for range 100 {
			e.frame()
			require.Equal(t, s.trueX(), s.lastDrawn())
		}
	})
}

func TestAWaitingSceneKeepsItsPluginAndADroppedOneIsCollected(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		g, e := play(t, newLevel())
		var frames int
		g.loop.For(g.current.entry.World).AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) { frames++ })
		e.run(time.Second)

		waiting := g.current
		g.current = newLevel()
		e.run(time.Second)
		menu, menuPlugin := weak.Make(g.current.entry), weak.Make(g.loop.For(g.current.entry.World))
		runtime.GC()

		g.current, frames = waiting, 0
		e.run(time.Second / 10)
		assert.Less(t, waiting.measure(e, time.Second), 0.01)
		waiting.requireTrueSteps(t)
		assert.Greater(t, frames, 144)
		assert.Equal(t, 2, g.setups)

		runtime.GC()
		assert.Nil(t, menu.Value())
		assert.Nil(t, menuPlugin.Value())
		runtime.KeepAlive(g)
	})
}

func TestWithNothingWrappedBothCallsAreHarmless(t *testing.T) {
	var loop ebitenloop.Loop
	var setUp []*inbetween.Plugin
	loop.Setup = func(p *inbetween.Plugin) error {
		setUp = append(setUp, loop.For(p.World()))
		return nil
	}
	s := newLevel()
	world := s.entry.World
	for range 3 {
		loop.StepWorld(world)
		require.NoError(t, s.Update())
		loop.For(world).Snap(s.entry.Entity())
	}

	assert.Equal(t, 30.0, *s.x())
	require.Len(t, setUp, 1)
	assert.Same(t, setUp[0], loop.For(struct{ donburi.World }{world}), "a game's own type round the world")
	assert.Equal(t, 1, world.Len())
	assert.Len(t, world.Archetypes(), 1)
}

func TestParallelTestsCanShareALoop(t *testing.T) {
	var loop ebitenloop.Loop
	var group sync.WaitGroup
	for _, world := range []donburi.World{donburi.NewWorld(), donburi.NewWorld(), donburi.NewWorld()} {
		group.Go(func() {
			loop.StepWorld(world)
			assert.Same(t, world, loop.For(world).World())
		})
	}
	group.Wait()
}

func TestForFindsThePluginsThatTheGameMade(t *testing.T) {
	a, b, c := newScene(t, inbetween.Options{}), newScene(t, inbetween.Options{}), newScene(t, inbetween.Options{})
	loop := ebitenloop.Loop{Setup: func(*inbetween.Plugin) error { return errors.New("a second plugin was made") }}
	loop.Drive(&game{}, a.plugin, nil)
	require.NoError(t, loop.Wrap(&game{update: func() error { loop.Step(c.plugin); return nil }}, b.plugin).Update())

	for _, s := range []*scene{a, b, c} {
		assert.Same(t, s.plugin, loop.For(s.entry.World))
	}
}

func TestAClosedPluginIsReplaced(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s := newLevel()
		g, e := play(t, s)
		e.run(time.Second)
		g.loop.For(s.entry.World).Close()
		e.run(time.Second / 10)

		assert.Less(t, s.measure(e, time.Second), 0.01)
		s.requireTrueSteps(t)
		assert.Equal(t, 2, g.setups)
	})
}

func TestAnErrorFromOptionsOrSetupEndsTheGame(t *testing.T) {
	for want, newLoop := range map[string]func() *ebitenloop.Loop{
		"SnapDistance is -1": func() *ebitenloop.Loop { return &ebitenloop.Loop{Options: inbetween.Options{SnapDistance: -1}} },
		"no such sprite": func() *ebitenloop.Loop {
			return &ebitenloop.Loop{Setup: func(*inbetween.Plugin) error { return errors.New("no such sprite") }}
		},
	} {
		s, loop := newLevel(), newLoop()
		require.ErrorContains(t, loop.Wrap(&game{update: func() error {
			loop.StepWorld(s.entry.World)
			loop.For(s.entry.World).Snap(s.entry.Entity())
			return ebiten.Termination
		}}).Update(), want)

		s, loop = newLevel(), newLoop()
		p := loop.For(s.entry.World)
		require.ErrorContains(t, loop.Wrap(s).Update(), want, "from before the game began")
		require.ErrorContains(t, loop.Drive(s, p, nil).Update(), want)
		assert.Empty(t, s.updateSaw)
	}
}

func TestAScreenThatIsRedrawnOnlyAfterAChangeEndsOnTheTrueValue(t *testing.T) {
	simulate(t, 10, func(t *testing.T) {
		s, dirty := newLevel(), false
		g, e := play(t, s)
		g.update = func() error {
			if g.loop.StepWorld(s.entry.World); *s.x() < 100 {
				*s.x() += 10
				dirty = true
			}
			return nil
		}
		g.draw = func(*ebiten.Image) {
			if dirty {
				dirty = g.loop.For(s.entry.World).Stats().Eased > 0
				s.Draw(nil)
			}
		}
		e.run(3 * time.Second)

		assert.Equal(t, 100.0, s.lastDrawn())
		assert.InDelta(t, 144, len(s.drawn), 15, "every frame of the move, and none of the rest")
	})
}

// manyWorlds returns a game of so many worlds, which it has stepped once, and a switch for its steps.
func manyWorlds(count int) (frame func(), stepping *bool) {
	loop, on := &ebitenloop.Loop{Options: interpolated}, true
	levels := make([]*scene, count)
	for i := range levels {
		levels[i] = newLevel()
	}
	wrapper := loop.Wrap(&game{update: func() error {
		for i := 0; on && i < count; i++ {
			loop.StepWorld(levels[i].entry.World)
			*levels[i].x()++
		}
		return nil
	}})
	frame = func() {
		_ = wrapper.Update()
		wrapper.Draw(nil)
	}
	frame()
	return frame, &on
}

func BenchmarkManyWorlds(b *testing.B) {
	for _, count := range []int{500, 5000} {
		b.Run(fmt.Sprint("making/", count), func(b *testing.B) {
			for b.Loop() {
				manyWorlds(count)
			}
		})
		for _, name := range []string{"stepped", "waiting"} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				frame, stepping := manyWorlds(count)
				*stepping = name == "stepped"
				frame()
				for b.Loop() {
					frame()
				}
			})
		}
	}
}
