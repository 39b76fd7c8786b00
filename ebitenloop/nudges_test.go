package ebitenloop_test

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
)

func (s *scene) shake() { s.plugin.Nudge(s.entry.Entity(), dmath.Vec2{X: 3}) }

// A backdrop is a scene with an entity and a plain camera, both of which Draw nudges by 3.
type backdrop struct {
	*scene
	things *plain.Things
	camera float64
}

func newBackdrop(t *testing.T, s *scene) *backdrop {
	t.Helper()
	b := &backdrop{scene: s}
	things, err := plain.Track(s.plugin, func(l *plain.List) { plain.Value(l, &b.camera) })
	require.NoError(t, err)
	b.things = things
	return b
}

func levelOf(loop *ebitenloop.Loop) *scene {
	s := newLevel()
	s.plugin = loop.For(s.entry.World)
	return s
}

func (b *backdrop) shake() {
	b.scene.shake()
	plain.Nudge(b.things, &b.camera, 3)
}

func (b *backdrop) requireOff(t *testing.T, by float64) {
	t.Helper()
	require.Equal(t, b.trueX()+by, *b.x())
	require.Equal(t, by, b.camera)
}

// menus returns each way to run a game in which no scene but a menu is stepped.
func menus() map[string]func(*ebitenloop.Loop, *game) ebiten.Game {
	return map[string]func(*ebitenloop.Loop, *game) ebiten.Game{
		"Wrap":  func(loop *ebitenloop.Loop, g *game) ebiten.Game { return loop.Wrap(g) },
		"Drive": func(loop *ebitenloop.Loop, g *game) ebiten.Game { return loop.Drive(g, levelOf(loop).plugin, nil) },
	}
}

func TestASceneBehindAMenuCanBeNudgedInEveryFrame(t *testing.T) {
	for _, ownPlugin := range []bool{false, true} {
		for _, tps := range []int{20, 500, ebiten.SyncWithFPS} {
			simulate(t, tps, func(t *testing.T) {
				loop := &ebitenloop.Loop{Options: interpolated}
				s := levelOf(loop)
				if ownPlugin {
					s = newScene(t, interpolated)
				}
				b := newBackdrop(t, s)
				play := func() error { loop.Step(b.plugin); return b.Update() }
				g := &game{update: play, draw: func(*ebiten.Image) { b.shake() }}
				e := newEngine(t, loop.Wrap(g), 144)
				e.run(time.Second)

				g.update = func() error { b.requireOff(t, 0); return nil }
				e.run(time.Second / 10)
				for range 50 {
					e.frame()
					b.requireOff(t, 3)
				}

				g.update = play
				e.run(time.Second)
				b.requireTrueSteps(t)
				assert.Zero(t, b.plugin.Stats().OutsideWrites)
			})
		}
	}
}

func TestASceneThatWasNeverSteppedCanBeNudged(t *testing.T) {
	for name, run := range menus() {
		simulate(t, 20, func(t *testing.T) {
			lock := &strictLock{t: t}
			loop := &ebitenloop.Loop{Locker: lock}
			b := newBackdrop(t, levelOf(loop))
			drawing := false
			_, err := plain.Track(b.plugin, func(*plain.List) { require.True(t, lock.held || drawing, name) })
			require.NoError(t, err)
			e := newEngine(t, run(loop, &game{
				update: func() error { b.requireOff(t, 0); return nil },
				draw:   func(*ebiten.Image) { drawing = true; b.shake(); drawing = false },
			}), 144)
			for range 50 {
				e.frame()
				b.requireOff(t, 3)
			}
		})
	}
}

func TestASystemsNudgeDoesNotOutlastTheScenesLastFrame(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s := newScene(t, inbetween.Options{})
		s.plugin.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) { s.shake() })
		d, e := direct(t, s)
		e.run(time.Second)

		d.update = func() error { require.Equal(t, s.trueX(), *s.x()); return nil }
		e.run(time.Second)
		assert.Equal(t, s.trueX(), s.lastDrawn())
	})
}

func TestTheXRaysExtraDrawsDoNotAddUpNudges(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		b, draw := newBackdrop(t, levelOf(&s.loop)), s.game.draw
		s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { b.requireOff(t, 0) })
		s.game.draw = func(screen *ebiten.Image) {
			b.shake()
			b.requireOff(t, 3)
			draw(screen)
		}
		start(s).run(time.Second)
		assert.Greater(t, s.draws, 25)
	})
}

func TestASceneThatIsDroppedJustAfterANudgeIsCollected(t *testing.T) {
	var loop ebitenloop.Loop
	s := levelOf(&loop)
	s.shake()
	dropped := weak.Make(s.plugin)
	runtime.GC()

	assert.Nil(t, dropped.Value())
	require.NoError(t, loop.Wrap(&game{}).Update())
}

func TestNudgingNewValuesWhileNoStepsComeKeepsMemoryFlat(t *testing.T) {
	pauses := map[string]func(*ebitenloop.Loop, *game, *inbetween.Plugin) ebiten.Game{
		"behind a menu": func(loop *ebitenloop.Loop, g *game, _ *inbetween.Plugin) ebiten.Game { return loop.Wrap(g) },
		"under Drive": func(loop *ebitenloop.Loop, g *game, p *inbetween.Plugin) ebiten.Game {
			p.Pause()
			return loop.Drive(g, p, nil)
		},
		"under Advance": func(_ *ebitenloop.Loop, g *game, p *inbetween.Plugin) ebiten.Game {
			p.Pause()
			g.update = func() error { p.Advance(time.Second / 60); return nil }
			return g
		},
	}
	for name, pause := range pauses {
		simulate(t, 60, func(t *testing.T) {
			var loop ebitenloop.Loop
			var sparks []float64
			p := levelOf(&loop).plugin
			things, err := plain.Track(p, func(l *plain.List) {
				for i := range sparks {
					plain.Value(l, &sparks[i])
				}
			})
			require.NoError(t, err)
			e := newEngine(t, pause(&loop, &game{draw: func(*ebiten.Image) {
				sparks = make([]float64, 20)
				for i := range sparks {
					plain.Nudge(things, &sparks[i], 3)
				}
			}}, p), 100)
			heapAfter := func(length time.Duration) float64 {
				e.run(length)
				runtime.GC()
				var stats runtime.MemStats
				runtime.ReadMemStats(&stats)
				return float64(stats.HeapAlloc)
			}

			before := heapAfter(time.Second)
			assert.Less(t, heapAfter(20*time.Second)-before, 200e3, "bytes for 40,000 values, %s", name)
			assert.Equal(t, 3.0, sparks[0], name)
			runtime.KeepAlive(e)
		})
	}
}
