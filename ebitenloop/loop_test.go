package ebitenloop_test

import (
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
)

// A director is a game that plays one scene at a time.
type director struct {
	game
	loop    ebitenloop.Loop
	current *scene
}

func direct(t *testing.T, first *scene) (*director, *engine) {
	t.Helper()
	d := &director{current: first}
	d.update = func() error { return d.play(d.current) }
	d.draw = func(screen *ebiten.Image) { d.current.Draw(screen) }
	return d, newEngine(t, d.loop.Wrap(d), 144)
}

func (d *director) play(s *scene) error {
	d.loop.Step(s.plugin)
	return s.Update()
}

func TestANewSceneIsEvenFromItsFirstStep(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		d, e := direct(t, newScene(t, inbetween.Options{}))
		e.run(time.Second)

		next := newScene(t, inbetween.Options{})
		d.update = func() error {
			d.current = next
			return d.play(next)
		}

		assert.Less(t, next.measure(e, time.Second), 0.01)
		next.requireTrueSteps(t)
	})
}

func TestASceneThatIsNotUpdatedRestsAndCanGoOn(t *testing.T) {
	simulate(t, 20, func(t *testing.T) {
		s := newScene(t, inbetween.Options{ExtrapolateAll: true})
		d, e := direct(t, s)
		e.run(time.Second)
		require.Greater(t, s.lastDrawn(), s.trueX(), "a prediction is on show")

		playing := d.update
		d.update = func() error {
			assert.Equal(t, s.trueX(), *s.x(), "what the pause menu sees")
			return nil
		}
		e.run(100 * time.Millisecond)
		assert.Equal(t, s.trueX(), s.lastDrawn())

		d.update = playing
		e.run(100 * time.Millisecond)
		assert.Less(t, s.measure(e, time.Second), 0.01)
		s.requireTrueSteps(t)
	})
}

func TestCodeBeforeStepSeesTrueValues(t *testing.T) {
	simulate(t, 20, func(t *testing.T) {
		s := newScene(t, inbetween.Options{})
		d, e := direct(t, s)
		d.update = func() error {
			require.Equal(t, s.trueX(), *s.x())
			return d.play(s)
		}
		e.run(time.Second)
		assert.Less(t, s.measure(e, time.Second), 0.01)
	})
}

func TestSeveralWorldsAreSteppedOnceEach(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		level, hud := newScene(t, inbetween.Options{}), newScene(t, inbetween.Options{})
		var loop ebitenloop.Loop
		g := &game{
			update: func() error {
				loop.Step(level.plugin)
				loop.Step(hud.plugin)
				loop.Step(level.plugin)
				return errors.Join(level.Update(), hud.Update())
			},
			draw: func(*ebiten.Image) { level.Draw(nil); hud.Draw(nil) },
		}
		e := newEngine(t, loop.Wrap(g, hud.plugin, hud.plugin), 144)
		e.run(time.Second)

		assert.Less(t, level.measure(e, time.Second), 0.01)
		assert.Equal(t, level.drawn, hud.drawn)
		assert.Equal(t, level.plugin.Stats(), hud.plugin.Stats())
		assert.Len(t, hud.updateSaw, int(hud.plugin.Stats().Steps))
	})
}

func TestAWorldCanBeReplacedInTheMiddleOfUpdate(t *testing.T) {
	for _, closeOld := range []bool{false, true} {
		simulate(t, 60, func(t *testing.T) {
			old, next := newScene(t, inbetween.Options{}), newScene(t, inbetween.Options{})
			d, e := direct(t, old)
			e.run(time.Second)

			d.update = func() error {
				if d.current == old {
					require.NoError(t, d.play(old))
					if d.current = next; closeOld {
						old.plugin.Close()
					}
				}
				return d.play(next)
			}

			assert.Less(t, next.measure(e, time.Second), 0.01)
			assert.Equal(t, old.trueX(), *old.x())
		})
	}
}

func TestTheLoopLetsGoOfPlugins(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		d, e := direct(t, newScene(t, inbetween.Options{}))
		always := newScene(t, inbetween.Options{}).plugin
		e.game = d.loop.Wrap(d, always)
		e.run(time.Second)

		dropped, closed := weak.Make(d.current.plugin), weak.Make(always)
		d.current = newScene(t, inbetween.Options{})
		always.Close()
		e.run(time.Second / 30)
		runtime.GC()

		assert.Nil(t, dropped.Value())
		assert.Nil(t, closed.Value())
		runtime.KeepAlive(e)
	})
}

func TestTheStepEndsHoweverUpdateDoes(t *testing.T) {
	s := newScene(t, inbetween.Options{})
	g := &game{update: func() error { return ebiten.Termination }}
	wrapper := ebitenloop.Wrap(g, s.plugin)
	require.Same(t, ebiten.Termination, wrapper.Update())

	g.update = func() error { panic("the game's own") }
	assert.PanicsWithValue(t, "the game's own", func() { _ = wrapper.Update() })

	g.update = nil
	require.NoError(t, wrapper.Update())
	wrapper.Draw(nil)
	assert.EqualValues(t, 3, s.plugin.Stats().Steps)
}

func TestAPanicInOnePluginLeavesNoStepOpen(t *testing.T) {
	for _, place := range []schedules.Label{schedules.PreFixed, schedules.FixedUpdate, schedules.FixedLast} {
		a, b, c := newScene(t, inbetween.Options{}), newScene(t, inbetween.Options{}), newScene(t, inbetween.Options{})
		broken := true
		b.plugin.AddSystem(place, func(donburi.World, schedules.Time) {
			if broken {
				panic("a system's own")
			}
		})
		wrapper := ebitenloop.Wrap(&game{}, a.plugin, b.plugin, c.plugin)
		assert.PanicsWithValue(t, "a system's own", func() { _ = wrapper.Update() }, place)

		broken = false
		require.NoError(t, wrapper.Update())
		wrapper.Draw(nil)
		assert.EqualValues(t, 1, b.plugin.Stats().Steps, place)
	}
}

func TestWhenTicksStopTheTrueValueIsDrawn(t *testing.T) {
	for _, options := range []inbetween.Options{{}, {ExtrapolateAll: true}} {
		simulate(t, 10, func(t *testing.T) {
			s := newScene(t, options)
			e := newEngine(t, ebitenloop.Wrap(s, s.plugin), 40)
			e.run(time.Second)

			for range 9 {
				time.Sleep(25 * time.Millisecond)
				e.game.Draw(nil)
			}
			assert.Equal(t, s.trueX(), s.lastDrawn(), "with no tick for over two ticks' time")

			e.run(time.Second)
			ebiten.SetTPS(0)
			e.frame()
			assert.Equal(t, s.trueX(), s.lastDrawn(), "in the first frame at 0 TPS")
		})
	}
}

func TestPauseRestsThePictureButNotTheGame(t *testing.T) {
	simulate(t, 20, func(t *testing.T) {
		s, e := wrapped(t, 60)
		s.plugin.Pause()
		for range 60 {
			e.frame()
			require.Equal(t, s.trueX(), s.lastDrawn())
		}
		assert.InDelta(t, 20, len(s.updateSaw), 1)
	})
}

func TestSystemsSeeEachFrameOnceAndRealTimeAddsUp(t *testing.T) {
	simulate(t, 20, func(t *testing.T) {
		s, e := wrapped(t, 144)
		e.noise = jitter
		var begun, ended int
		var total, longest time.Duration
		s.plugin.AddSystem(schedules.PreFixed, func(donburi.World, schedules.Time) { begun++ })
		s.plugin.AddSystem(schedules.PerFrame, func(_ donburi.World, t schedules.Time) {
			ended++
			total, longest = total+t.Real, max(longest, t.Delta)
		})
		e.frame()
		start := time.Now()

		e.run(10 * time.Second)
		e.hitch(10 * time.Second)
		e.run(10 * time.Second)

		assert.InDelta(t, time.Since(start), total, float64(4*time.Millisecond))
		assert.Equal(t, 250*time.Millisecond, longest)
		assert.Equal(t, len(s.drawn), begun)
		assert.Equal(t, len(s.drawn), ended)
	})
}

func TestUnderSyncWithFPSAStepIsItsFrame(t *testing.T) {
	simulate(t, ebiten.SyncWithFPS, func(t *testing.T) {
		s, e := wrapped(t, 40)
		e.run(time.Second)

		assert.Equal(t, 25*time.Millisecond, s.plugin.Stats().Step)
		assert.Equal(t, s.trueX(), s.lastDrawn())
	})
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := newScene(t, inbetween.Options{})
	mover := &game{update: func() error { *s.x()++; return nil }}
	defer ebiten.SetTPS(ebiten.TPS())

	loop := ebitenloop.Loop{Options: inbetween.Options{InterpolateAll: true}, Locker: new(sync.Mutex)}
	level := newLevel()
	systems := ecs.NewECS(level.entry.World).AddSystem(func(*ecs.ECS) { *level.x()++ })
	scenes := &game{update: func() error {
		loop.StepWorld(systems.World)
		ebitenloop.UpdateECS(systems)
		return nil
	}}

	for _, g := range []ebiten.Game{
		loop.Wrap(scenes),
		ebitenloop.Wrap(mover, s.plugin),
		ebitenloop.Drive(mover, s.plugin, new(ebitenloop.Input)),
	} {
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			g.Layout(1, 1)
			_ = g.Update()
			g.Draw(nil)
		}))
	}
}

func TestMisuseSaysWhatToDo(t *testing.T) {
	p := newScene(t, inbetween.Options{}).plugin
	var loop ebitenloop.Loop
	for want, misuse := range map[string]func(){
		"Step called outside Update":       func() { loop.Step(p) },
		"the plugin is nil":                func() { ebitenloop.Wrap(&game{}, nil) },
		"the world is nil":                 func() { loop.StepWorld(nil) },
		"the game is nil":                  func() { ebitenloop.Drive(nil, p, nil) },
		"Update called from inside Update": func() { _ = loop.Wrap(loop.Wrap(&game{})).Update() },
	} {
		func() {
			defer func() { assert.Contains(t, recover(), "ebitenloop: "+want) }()
			misuse()
		}()
	}
}
