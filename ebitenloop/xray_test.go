package ebitenloop_test

import (
	"image"
	"image/color"
	"sync"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
	"github.com/inbetween/inbetween/timestep"
)

var (
	orange = color.RGBA{0xff, 0x8c, 0x1a, 0xff}
	blue   = color.RGBA{0x4d, 0xa6, 0xff, 0xff}
)

type cameraData struct{ x float64 }

var cameraComponent = donburi.NewComponentType[cameraData]()

// The rows of the screen in which a stage draws.
const heroRow, ghostRow, postRow = 80, 120, 160

// A stage is a game of ten steps a second. Its hero is eased, and its ghost, which
// moves alike, is outside the world. A post stands still, and a camera sees all three.
type stage struct {
	*scene
	game    game
	loop    ebitenloop.Loop
	camera  *float64
	ghost   float64
	haunted bool
	draws   int
}

func newStage(options inbetween.Options) *stage {
	options.Policy = timestep.Fixed(100 * time.Millisecond)
	s := &stage{scene: newLevel(), loop: ebitenloop.Loop{Options: options}}
	world := s.entry.World
	s.plugin = s.loop.For(world)
	s.camera = &cameraComponent.Get(world.Entry(world.Create(cameraComponent))).x
	s.game.draw = func(screen *ebiten.Image) {
		s.draws++
		for row, x := range map[float32]float64{heroRow: *s.x(), ghostRow: s.ghost, postRow: 280} {
			vector.FillRect(screen, float32(x-*s.camera), row-10, 20, 20, color.White, false)
		}
	}
	s.loop.XRay(true)
	return s
}

func (s *stage) step() {
	_ = s.Update()
	if s.haunted {
		s.ghost += 10
	}
}

func (s *stage) wrap() ebiten.Game {
	s.game.update = func() error { s.loop.StepWorld(s.entry.World); s.step(); return nil }
	return s.loop.Wrap(&s.game)
}

func (s *stage) drive() ebiten.Game {
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { s.step() })
	return s.loop.Drive(&s.game, s.plugin, nil)
}

func (s *stage) requireStutter(t *testing.T, want float64) {
	t.Helper()
	share, ok := s.loop.Stutter()
	require.True(t, ok, "something moves")
	require.InDelta(t, want, share, 0.01)
}

var interpolated = inbetween.Options{InterpolateAll: true}

// A starter makes a stage ready to run.
type starter func(s *stage) *engine

// underBoth runs a test under Wrap and under Drive, with real pixels and fake time.
func underBoth(t *testing.T, test func(t *testing.T, start starter)) {
	t.Helper()
	if !onGPU(t) {
		return
	}
	for name, run := range map[string]func(*stage) ebiten.Game{"Wrap": (*stage).wrap, "Drive": (*stage).drive} {
		t.Run(name, func(t *testing.T) {
			test(t, func(s *stage) *engine {
				ebiten.SetTPS(10)
				return newEngine(t, run(s), 25).withScreen(&s.loop)
			})
		})
	}
}

func TestTheXRayMarksWhatJumpsAndWhatIsSmooth(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		s.haunted = true
		e := start(s)
		e.run(time.Second)

		s.requireStutter(t, 0.5)
		assert.Positive(t, find(e.screen, heroRow, blue))
		assert.Negative(t, find(e.screen, heroRow, orange))
		assert.Positive(t, find(e.screen, ghostRow, orange))
		assert.Negative(t, find(e.screen, ghostRow, blue))
		assert.Equal(t, color.RGBA{0x99, 0x99, 0x99, 0xff}, e.screen.At(290, postRow), "the rest is dimmed")

		s.haunted = false
		e.run(1200 * time.Millisecond)
		s.requireStutter(t, 0)
	})
}

func TestStutterIsAllOrNothingWithTheEasing(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		for options, want := range map[inbetween.Options]float64{{}: 1, interpolated: 0, {ExtrapolateAll: true}: 0} {
			s := newStage(options)
			start(s).run(1500 * time.Millisecond)
			s.requireStutter(t, want)
			s.requireTrueSteps(t)
		}
	})
}

func TestAStepInEveryFrameIsNoStutter(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(inbetween.Options{})
		e := start(s)
		ebiten.SetTPS(ebiten.SyncWithFPS)
		require.NoError(t, s.plugin.SetPolicy(timestep.Variable()))
		e.run(time.Second / 2)
		s.requireStutter(t, 0)
	})
}

func TestTheXRayFindsAForgottenCamera(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		s.plugin.AddSystem(schedules.FixedPostUpdate, func(donburi.World, schedules.Time) { *s.camera = *s.x() - 100 })
		start(s).run(1500 * time.Millisecond)
		s.requireStutter(t, 1)
	})
}

// cameras are ways to follow the hero in PerFrame.
var cameras = map[string]func(s *stage){
	"outside the world": func(s *stage) {
		s.camera = new(float64)
		s.everyFrame(func(schedules.Time) { *s.camera = *s.x() - 100 })
	},
	"by the frame's time": func(s *stage) {
		s.camera = new(float64)
		s.everyFrame(func(t schedules.Time) { *s.camera += (*s.x() - *s.camera) * t.Delta.Seconds() })
	},
	"a tenth of the way in each frame": func(s *stage) {
		s.everyFrame(func(schedules.Time) { *s.camera += (*s.x() - *s.camera) / 10 })
	},
	"an eased Transform with a dead zone": func(s *stage) {
		world := s.entry.World
		s.camera = &transform.GetTransform(world.Entry(world.Create(transform.Transform))).LocalPosition.X
		s.everyFrame(func(schedules.Time) { *s.camera = max(*s.camera, *s.x()-30) })
	},
}

func (s *stage) everyFrame(system func(schedules.Time)) {
	s.plugin.AddSystem(schedules.PerFrame, func(_ donburi.World, t schedules.Time) { system(t) })
}

func TestACameraThatFollowsEachFrameIsSmoothAndTheStepsSeeNoChange(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		for name, follow := range cameras {
			run := func(xray bool) (s *stage, stepsSaw []float64) {
				s = newStage(interpolated)
				follow(s)
				s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { stepsSaw = append(stepsSaw, *s.camera) })
				s.loop.XRay(xray)
				start(s).run(time.Second)
				return s, stepsSaw
			}
			without, want := run(false)
			with, got := run(true)

			assert.Equal(t, want, got, name)
			assert.Equal(t, without.plugin.Stats(), with.plugin.Stats(), name)
			assert.Greater(t, with.draws, without.draws, name)
			with.requireTrueSteps(t)
			with.requireStutter(t, 0)
		}
	})
}

func TestEveryEventArrivesUnderTheXRay(t *testing.T) {
	type splash struct{ x, y, radius, force float64 }
	splashes := events.NewEventType[splash]()
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		world := s.entry.World
		var sent, arrived []splash
		splashes.Subscribe(world, func(_ donburi.World, e splash) { arrived = append(arrived, e) })
		s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { splashes.ProcessEvents(world) })
		s.everyFrame(func(schedules.Time) {
			sent = append(sent, splash{float64(len(sent)), 1, 2, 3})
			splashes.Publish(world, sent[len(sent)-1])
		})
		start(s).run(time.Second)
		splashes.ProcessEvents(world)

		s.requireStutter(t, 0)
		assert.Greater(t, len(sent), 25, "the extra frames publish too")
		assert.Equal(t, sent, arrived)
	})
}

// The system stands for another goroutine that writes during an extra frame.
func TestTheXRayTakesNothingBackFromUnderALock(t *testing.T) {
	type download struct {
		sync.Mutex
		bytes float64
	}
	downloads := donburi.NewComponentType[download]()
	underBoth(t, func(t *testing.T, start starter) {
		s, writes := newStage(interpolated), 0.0
		d := downloads.Get(s.entry.World.Entry(s.entry.World.Create(downloads)))
		s.everyFrame(func(schedules.Time) { d.bytes++; writes++ })
		start(s).run(time.Second)

		assert.Greater(t, writes, 25.0)
		assert.Equal(t, writes, d.bytes)
	})
}

// smoothMotions are the other ways in which the library moves the picture.
var smoothMotions = map[string]func(t *testing.T, s *stage){
	"a correction": func(_ *testing.T, s *stage) {
		s.everyThirdStep(func() { s.plugin.Reconcile(func() { *s.x() += 15 }) })
	},
	"a move over three steps": func(_ *testing.T, s *stage) {
		world := s.entry.World
		slow := world.Entry(world.Create(transform.Transform, components.EaseOver))
		components.EaseOver.SetValue(slow, 3)
		s.camera = &transform.GetTransform(slow).LocalPosition.X
		s.everyThirdStep(func() { *s.camera += 12 })
	},
	"a nudge": func(_ *testing.T, s *stage) {
		s.everyFrame(func(t schedules.Time) { s.plugin.Nudge(s.entry.Entity(), dmath.Vec2{X: 9 * t.Elapsed.Seconds()}) })
	},
	"a snapshot stream": func(t *testing.T, s *stage) {
		stream, err := snapshots.New(s.plugin, snapshots.Options{Interval: 100 * time.Millisecond})
		require.NoError(t, err)
		world := s.entry.World
		remote := world.Entry(world.Create(transform.Transform, components.SnapshotInterpolation))
		s.camera = &transform.GetTransform(remote).LocalPosition.X
		s.plugin.AddSystem(schedules.FixedUpdate, func(_ donburi.World, now schedules.Time) {
			require.NoError(t, stream.Push(remote.Entity(), snapshots.At(now.Elapsed).WithPosition(dmath.Vec2{X: -50 * now.Elapsed.Seconds()})))
		})
	},
	"a plain value": func(t *testing.T, s *stage) {
		s.haunted = true
		_, err := plain.Track(s.plugin, func(l *plain.List) { plain.Value(l, &s.ghost) })
		require.NoError(t, err)
	},
}

func (s *stage) everyStep(system func()) {
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { system() })
}

func (s *stage) everyThirdStep(system func()) {
	s.plugin.AddSystem(schedules.FixedPreUpdate, func(donburi.World, schedules.Time) {
		if len(s.updateSaw)%3 == 1 {
			system()
		}
	})
}

func TestThePlayersFramesAreTheSameUnderTheXRay(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		for name, add := range smoothMotions {
			run := func(xray bool) (s *stage, frames [][3]float64) {
				s = newStage(interpolated)
				add(t, s)
				s.everyFrame(func(t schedules.Time) {
					if !t.Preview {
						frames = append(frames, [3]float64{*s.x(), s.ghost, *s.camera})
					}
				})
				s.loop.XRay(xray)
				start(s).run(time.Second)
				return s, frames
			}
			without, want := run(false)
			with, got := run(true)

			assert.Equal(t, want, got, name)
			assert.Equal(t, without.updateSaw, with.updateSaw, name)
			assert.Equal(t, without.plugin.Stats(), with.plugin.Stats(), name)
			share, moved := with.loop.Stutter()
			assert.True(t, moved, name)
			assert.Zero(t, share, name)
		}
	})
}

func TestStutterIsFalseWhenNothingMovesOrTheXRayIsOff(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		e := start(s)
		e.run(time.Second / 2)
		s.requireStutter(t, 0)

		s.loop.XRay(false)
		_, ok := s.loop.Stutter()
		assert.False(t, ok)
		s.draws = 0
		e.run(time.Second)
		assert.Equal(t, 25, s.draws)
		assert.Equal(t, color.RGBA{0xff, 0xff, 0xff, 0xff}, e.screen.At(290, postRow))

		s.loop.XRay(true)
		s.game.draw = nil
		e.run(time.Second / 2)
		_, ok = s.loop.Stutter()
		assert.False(t, ok)
	})
}

func TestACostlyDrawIsSampledLessOften(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		e, draw := start(s), s.game.draw
		s.game.draw = func(screen *ebiten.Image) { e.sleep(30 * time.Millisecond); draw(screen) }
		began := e.now()
		e.run(2 * time.Second)

		extra := time.Duration(s.draws-50) * 30 * time.Millisecond
		assert.InDelta(t, 0.17, extra.Seconds()/e.now().Sub(began).Seconds(), 0.05)
		s.requireStutter(t, 0)
	})
}

func TestTheXRayNeverCallsTheGameUnderTheLock(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s, lock := newStage(interpolated), &strictLock{t: t}
		s.loop.Locker = lock
		s.everyFrame(func(schedules.Time) { require.True(t, lock.held) })
		draw := s.game.draw
		s.game.draw = func(screen *ebiten.Image) {
			lock.Lock()
			defer lock.Unlock()
			draw(screen)
		}
		start(s).run(time.Second / 2)
		s.requireStutter(t, 0)
	})
}

func TestTheXRayKeepsUpWithSeveralStepsAFrame(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s := newStage(interpolated)
		s.haunted = true
		e := start(s)
		e.hz = 4
		e.run(time.Second)

		s.requireStutter(t, 0.5)
		s.requireTrueSteps(t)
	})
}

func TestAScreenThatIsNotClearedKeepsItsContents(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		ebiten.SetScreenClearedEveryFrame(false)
		defer ebiten.SetScreenClearedEveryFrame(true)
		s := newStage(interpolated)
		draw := s.game.draw
		s.game.draw = func(screen *ebiten.Image) {
			screen.SubImage(image.Rect(0, 0, 320, 200)).(*ebiten.Image).Clear()
			draw(screen)
		}
		e := start(s)
		e.screen.Fill(color.White)
		e.run(time.Second / 2)
		s.requireStutter(t, 0)

		s.loop.XRay(false)
		e.frame()
		assert.Equal(t, color.RGBA{0xff, 0xff, 0xff, 0xff}, e.screen.At(10, 220))
	})
}

// A resizable game has a LayoutF, and needs a screen of the size that it asked for.
type resizable struct {
	*game
	width float64
}

func (r *resizable) LayoutF(float64, float64) (float64, float64) { return r.width, 240 }

func TestTheXRayFollowsResizesAndScenes(t *testing.T) {
	if !onGPU(t) {
		return
	}
	ebiten.SetTPS(10)
	s := newStage(interpolated)
	s.wrap()
	g, draw := &resizable{game: &s.game}, s.game.draw
	e := newEngine(t, s.loop.Wrap(g), 10).withScreen(&s.loop)
	g.draw = func(screen *ebiten.Image) {
		require.Equal(t, e.screen.Bounds(), screen.Bounds())
		draw(screen)
	}
	for _, width := range []int{320, 200, 500} {
		g.width, e.screen = float64(width)-0.5, ebiten.NewImage(width, 240)
		for range 2 {
			s.scene = newLevel()
			e.run(time.Second / 2)
			s.requireStutter(t, 0)
		}
	}
}

// playXRay returns the stutter of a stage in a real game, with the ghost moving and still.
func playXRay() (any, error) {
	s := newStage(interpolated)
	s.haunted = true
	wrapper, update := s.wrap(), s.game.update
	var shares []float64
	s.game.update = func() error {
		if share, ok := s.loop.Stutter(); ok {
			shares, s.haunted = append(shares, share), false
			s.loop.XRay(false)
			s.game.draw = onceAfter(s.game.draw, func() { s.loop.XRay(true) })
		}
		if len(shares) == 2 {
			return ebiten.Termination
		}
		return update()
	}
	ebiten.SetTPS(10)
	err := runGame(wrapper, s.plugin)
	return shares, err
}

func onceAfter(draw func(*ebiten.Image), then func()) func(*ebiten.Image) {
	then = sync.OnceFunc(then)
	return func(screen *ebiten.Image) { draw(screen); then() }
}

func TestTheXRayInARealGame(t *testing.T) {
	assert.InDeltaSlice(t, []float64{0.5, 0}, inWindow[[]float64](t, "xray"), 0.01)
}

func TestTheXRaySeesSmoothAsSmoothAndDoesNotDisturbIt(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		run := func(xray bool) (s *stage, frames []float64) {
			s = newStage(interpolated)
			s.haunted = true
			var ghost float64
			s.game.draw = func(screen *ebiten.Image) {
				ghost, _ = s.loop.Smooth("ghost").Position(s.ghost, 0)
				vector.FillRect(screen, float32(ghost), ghostRow-10, 20, 20, color.White, false)
				vector.FillRect(screen, float32(s.loop.Smooth("slow").Over(3).Value(float64(len(s.updateSaw)/3*12))), postRow, 20, 20, color.White, false)
				s.loop.DrawOverlay(screen, nil)
			}
			s.loop.XRay(xray)
			e := start(s)
			for range 30 {
				e.frame()
				frames = append(frames, ghost)
			}
			return s, frames
		}
		without, want := run(false)
		with, got := run(true)

		assert.Equal(t, want, got)
		assert.Equal(t, without.loop.SmoothStats(), with.loop.SmoothStats())
		with.requireStutter(t, 0)
	})
}
