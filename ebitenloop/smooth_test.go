package ebitenloop_test

import (
	"math"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// A script is a game whose test says how many steps each frame has, and its blend fraction.
type script struct {
	ebitenloop.Loop
	t      testing.TB
	game   game
	driven ebiten.Game
	plan   timestep.Plan
	inStep func()
}

func (s *script) NewStepper(time.Duration) (timestep.Stepper, error) { return s, nil }
func (s *script) Advance(time.Duration) timestep.Plan                { return s.plan }

func newScript(tb testing.TB) *script {
	tb.Helper()
	s := &script{t: tb, inStep: func() {}}
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{Policy: s})
	require.NoError(tb, err)
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { s.inStep() })
	tps := ebiten.TPS()
	tb.Cleanup(func() { ebiten.SetTPS(tps) })
	s.driven = s.Drive(&s.game, p, nil)
	return s
}

func (s *script) frame(steps int, alpha float64, draw func()) {
	s.plan = timestep.Plan{Steps: steps, Step: time.Second / 60, Alpha: alpha}
	s.game.draw = func(*ebiten.Image) { draw() }
	require.NoError(s.t, s.driven.Update())
	s.driven.Draw(nil)
}

// A kind eases one number through one of Smooth's calls.
type kind func(s ebitenloop.Smoother, v float64) float64

var (
	sprite32 = ebiten.NewImage(32, 32)
	kinds    = map[string]kind{
		"Position": func(s ebitenloop.Smoother, v float64) float64 { _, y := s.Position(7, v); return y },
		"Value":    ebitenloop.Smoother.Value,
		"Wrapped":  func(s ebitenloop.Smoother, v float64) float64 { return s.Wrapped(1e4, v) },
		"Sprite": func(s ebitenloop.Smoother, v float64) float64 {
			var g ebiten.GeoM
			g.Translate(v, 0)
			g = s.Sprite(sprite32, g)
			return g.Element(0, 2)
		},
	}
)

// A ruler is a script that draws one number under one key.
type ruler struct {
	*script
	kind   kind
	adjust func(ebitenloop.Smoother) ebitenloop.Smoother
}

func (r ruler) ask(v float64) float64 { return r.kind(r.adjust(r.Smooth("key")), v) }

// show draws v half way to the next step, after so many steps.
func (r ruler) show(steps int, v float64) (drawn float64) {
	r.frame(steps, 0.5, func() { drawn = r.ask(v) })
	return drawn
}

// eachKind runs a scenario for each call, after a frame that has drawn 0.
func eachKind(t *testing.T, scenario func(t *testing.T, r ruler)) {
	t.Helper()
	for name, k := range kinds {
		t.Run(name, func(t *testing.T) {
			r := ruler{newScript(t), k, func(s ebitenloop.Smoother) ebitenloop.Smoother { return s }}
			require.Zero(t, r.show(1, 0))
			scenario(t, r)
		})
	}
}

func TestSmoothDrawsBetweenTheLastTwoValues(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		assert.Equal(t, 5.0, r.show(1, 10))
		r.frame(0, 0.75, func() { assert.Equal(t, 7.5, r.ask(10)) })
		assert.Equal(t, 25.0, r.show(2, 30), "two steps in one frame")
		assert.Equal(t, 30.0, r.show(1, 30))
		assert.Equal(t, ebitenloop.SmoothStats{Values: 1}, r.SmoothStats())
	})
}

func TestAKeyThatTheLastFrameLeftOutStartsAtItsTrueValue(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		r.frame(0, 0.75, func() {})
		assert.Zero(t, r.SmoothStats().Values)
		assert.Equal(t, 10.0, r.show(1, 10))
		assert.Equal(t, 15.0, r.show(1, 20))
	})
}

func TestAShadowGetsTheSameAnswer(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		r.frame(1, 0.5, func() { assert.Equal(t, [2]float64{5, 5}, [2]float64{r.ask(10), r.ask(10)}) })
		assert.Zero(t, r.SmoothStats().SharedKeys)
	})
}

func TestTwoValuesForOneKeyAreCountedAndNeverMixed(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		r.frame(1, 0.5, func() { r.ask(0); assert.Equal(t, 500.0, r.ask(500)) })
		r.frame(1, 0.5, func() { assert.Equal(t, [2]float64{510, 10}, [2]float64{r.ask(510), r.ask(10)}) })
		assert.Equal(t, ebitenloop.SmoothStats{Values: 1, SharedKeys: 2, LastMistake: "key"}, r.SmoothStats())

		assert.Equal(t, 20.0, r.show(1, 20))
		assert.Equal(t, 25.0, r.show(1, 30), "the key is good again")
	})
}

func TestAValueThatChangesBetweenStepsIsDrawnAsItIs(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		cursor := []float64{1, 2, 3, 3, 4, 5, 6}
		for i, steps := range []int{0, 0, 1, 0, 1, 0, 1} {
			assert.Equal(t, cursor[i], r.show(steps, cursor[i]))
		}
		assert.Equal(t, ebitenloop.SmoothStats{Values: 1, BetweenSteps: 3, LastMistake: "key"}, r.SmoothStats())
	})
}

func TestOneChangeBetweenStepsIsSoonForgiven(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		assert.Equal(t, []float64{100, 100, 105}, []float64{r.show(0, 100), r.show(0, 100), r.show(1, 110)})
	})
}

func TestAChangeBetweenStepsIsForgivenThoughEveryFrameHasAStep(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		for i := range 13 {
			assert.Equal(t, float64(100+10*i), r.show(min(i, 1), float64(100+10*i)))
		}
		assert.Equal(t, 225.0, r.show(1, 230))
	})
}

func TestOverSpreadsAMoveOverSteps(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		r.adjust = func(s ebitenloop.Smoother) ebitenloop.Smoother { return s.Over(4) }
		var drawn []float64
		for _, v := range []float64{10, 10, 10, 10, 20, 20, 31, 31, 31, 31, 31} {
			drawn = append(drawn, r.show(1, v))
		}
		assert.Equal(t, []float64{1.25, 3.75, 6.25, 8.75, 11.25, 13.75, 17, 21, 25, 29, 31}, drawn)
	})
}

func TestAMoveBeyondTheLimitIsAJump(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		r.adjust = func(s ebitenloop.Smoother) ebitenloop.Smoother { return s.SnapBeyond(50) }
		assert.Equal(t, 1000.0, r.show(1, 1000))
		assert.Equal(t, 1025.0, r.show(1, 1050))
		assert.Equal(t, 1110.0, r.show(2, 1130), "the limit is for one step")
	})
}

func TestTheLoopsLimitsHoldUnlessAKeyHasItsOwn(t *testing.T) {
	s := newScript(t)
	s.Options = inbetween.Options{SnapDistance: 50, SnapAngle: 90}
	draw := func(v float64) []float64 {
		pixels, _ := s.Smooth(1).Pixels(int(v), 0)
		return []float64{
			kinds["Position"](s.Smooth(1), v), kinds["Sprite"](s.Smooth(1), v), float64(pixels), s.Smooth(1).Angle(v / 500),
			s.Smooth(1).Value(v), kinds["Position"](s.Smooth(2).SnapBeyond(0), v), s.Smooth(2).SnapBeyond(3).Angle(v / 500),
		}
	}
	s.frame(1, 0.5, func() { draw(0) })
	s.frame(1, 0.5, func() { assert.Equal(t, []float64{1000, 1000, 1000, 2, 500, 500, 1}, draw(1000)) })
}

func TestSnapDrawsEveryKindOfAKeyAtOnce(t *testing.T) {
	s := newScript(t)
	expect := func(v, snapped, other float64) func() {
		return func() {
			for name, k := range kinds {
				assert.Equal(t, snapped, k(s.Smooth("ship"), v), name)
				assert.Equal(t, other, k(s.Smooth("rock"), v), name)
			}
		}
	}
	s.frame(1, 0.5, expect(0, 0, 0))
	s.inStep = s.Smooth("ship").Snap
	s.frame(1, 0.5, expect(10, 10, 5))
	s.inStep = func() {}
	s.frame(0, 0.75, expect(10, 10, 7.5))
	s.frame(1, 0.5, expect(20, 15, 15))

	s.frame(0, 0.5, func() { expect(20, 15, 15)(); s.Smooth("ship").Snap() })
	s.frame(0, 0.75, expect(20, 20, 17.5))
	s.frame(1, 0.5, expect(30, 25, 25))
}

func TestNaNAndInfinityPassThrough(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		assert.True(t, math.IsNaN(r.show(1, math.NaN())))
		assert.True(t, math.IsNaN(r.show(0, math.NaN())))
		assert.Equal(t, 10.0, r.show(1, 10))
		assert.Equal(t, math.Inf(1), r.show(1, math.Inf(1)))
		assert.Equal(t, []float64{10, 15}, []float64{r.show(1, 10), r.show(1, 20)})
		assert.Zero(t, r.SmoothStats().BetweenSteps)
	})
}

func TestOutsideDrawNothingIsEasedOrRemembered(t *testing.T) {
	eachKind(t, func(t *testing.T, r ruler) {
		r.inStep = func() { assert.Equal(t, 99.0, r.ask(99)) }
		assert.Equal(t, 5.0, r.show(1, 10))
		assert.Equal(t, 10.0, r.ask(10))

		var unused ebitenloop.Loop
		unused.Smooth(1).Snap()
		assert.Equal(t, 3.0, r.kind(unused.Smooth(1), 3))
		assert.Zero(t, unused.SmoothStats())
	})
}

func TestOneKindOfAKeyDoesNotDisturbAnother(t *testing.T) {
	s := newScript(t)
	s.frame(1, 0.5, func() { s.Smooth(1).Position(0, 0) })
	for i := range 4 {
		s.frame(1, 0.5, func() {
			if i%2 == 0 {
				assert.Equal(t, 100.0, s.Smooth(1).Value(100))
			}
			x, _ := s.Smooth(1).Position(float64(10*i+10), 0)
			assert.Equal(t, float64(10*i+5), x)
		})
	}
}

func TestAnglesAndWrappedValuesGoTheShorterWay(t *testing.T) {
	s := newScript(t)
	draw := func(angle, scroll float64) []float64 {
		return []float64{s.Smooth(1).Angle(angle), s.Smooth(1).Wrapped(640, scroll), s.Smooth(2).Wrapped(640, -scroll)}
	}
	s.frame(1, 0.5, func() { draw(3, 636) })
	s.frame(1, 0.25, func() { assert.InDeltaSlice(t, []float64{1.5 + math.Pi/2, 638, -638}, draw(-3, 4), 1e-9) })
	s.frame(0, 0.75, func() { assert.InDeltaSlice(t, []float64{1.5*math.Pi - 1.5, 2, -2}, draw(-3, 4), 1e-9) })
}

func TestPixelsThatMoveEquallyFarMoveTogether(t *testing.T) {
	s := newScript(t)
	s.frame(1, 0, func() { s.Smooth("scroll").Pixels(-176, 0); s.Smooth("post").Pixels(10, 0) })
	for i, alpha := range []float64{0, 0.25, math.Nextafter(0.5, 0), 0.5, 0.75, 1} {
		s.frame(max(1-i, 0), alpha, func() {
			scroll, _ := s.Smooth("scroll").Pixels(-177, 0)
			post, _ := s.Smooth("post").Pixels(11, 0)
			assert.Equal(t, -166, scroll+post, alpha)
			if i != 2 {
				assert.Equal(t, alpha >= 0.5, post == 11, alpha)
			}
		})
	}
}

// placed returns the matrix of a 32-pixel sprite with its centre at (x, 0).
func placed(x, degrees, scaleX, scaleY float64) (g ebiten.GeoM) {
	g.Translate(-16, -16)
	g.Scale(scaleX, scaleY)
	g.Rotate(degrees * math.Pi / 180)
	g.Translate(x, 0)
	return g
}

func elements(g ebiten.GeoM) []float64 {
	return []float64{g.Element(0, 0), g.Element(0, 1), g.Element(0, 2), g.Element(1, 0), g.Element(1, 1), g.Element(1, 2)}
}

func TestASpriteIsEasedAboutItsCentre(t *testing.T) {
	for name, c := range map[string]struct{ from, to, want ebiten.GeoM }{
		"turning":           {placed(0, 0, 1, 1), placed(10, 60, 1, 1), placed(5, 30, 1, 1)},
		"past half a turn":  {placed(0, 170, 1, 1), placed(0, -150, 1, 1), placed(0, 190, 1, 1)},
		"flipping":          {placed(108, 0, 1, 1), placed(112, 0, -1, 1), placed(110, 0, -1, 1)},
		"flipping both":     {placed(108, 0, 1, 1), placed(112, 0, -1, -1), placed(110, 0, -1, -1)},
		"turning flipped":   {placed(0, 20, -2, 1), placed(0, 60, -4, 3), placed(0, 40, -3, 2)},
		"growing from zero": {placed(0, 90, 0, 0), placed(0, 90, 2, 2), placed(0, 90, 1, 1)},
		"a card turns over": {placed(0, 30, 0, 1), placed(0, 30, -1, 1), placed(0, 30, -0.5, 1)},
	} {
		s := newScript(t)
		s.frame(1, 0.5, func() { s.Smooth(1).Sprite(sprite32, c.from) })
		s.frame(1, 0.5, func() {
			assert.InDeltaSlice(t, elements(c.want), elements(s.Smooth(1).Sprite(sprite32, c.to)), 1e-9, name)
		})
		s.frame(1, 0.5, func() { assert.Equal(t, c.to, s.Smooth(1).Sprite(sprite32, c.to), name) })
	}
}

func TestFramesOfDifferentSizesHoldStillByTheirCentreOrByOneImage(t *testing.T) {
	s := newScript(t)
	for _, width := range []int{16, 48, 16} {
		var byCorner, byCentre ebiten.GeoM
		byCorner.Translate(100, 0)
		byCentre.Translate(100-float64(width)/2, 0)
		s.frame(1, 0.5, func() {
			assert.Equal(t, byCorner, s.Smooth(1).Sprite(sprite32, byCorner))
			assert.Equal(t, byCentre, s.Smooth(2).Sprite(ebiten.NewImage(width, 32), byCentre))
		})
	}
}

func TestBadArgumentsPanicAndSayWhy(t *testing.T) {
	s := newScript(t)
	for want, call := range map[string]func(){
		"the key of Smooth is a []int, which is not comparable; use a pointer, an id or a string":            func() { s.Smooth([]int{1}).Value(1) },
		"the key of Smooth is a [1]func() string, which is not comparable; use a pointer, an id or a string": func() { s.Smooth([1]func() string{t.Name}).Snap() },
		"the period of Wrapped is 0; it must be positive and finite":                                         func() { s.Smooth(1).Wrapped(0, 1) },
		"the limit of SnapBeyond is -1; it must be positive, or 0 for no limit":                              func() { s.Smooth(1).SnapBeyond(-1) },
		"the image of Sprite is nil; pass the one that you draw":                                             func() { s.Smooth(1).Sprite(nil, ebiten.GeoM{}) },
	} {
		assert.PanicsWithValue(t, "ebitenloop: "+want, func() { s.frame(1, 0.5, call) })
	}
	s.frame(1, 0.5, func() { s.Smooth(nil).Value(0) })
	s.frame(1, 0.5, func() { assert.Equal(t, 5.0, s.Smooth(nil).Value(10), "the loop goes on") })
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestKeysPastTheLimitPassThroughAndAllAreForgotten(t *testing.T) {
	const limit = 1 << 20
	s, before := newScript(t), heapInUse()
	var first weak.Pointer[[16]byte]
	s.frame(1, 0.5, func() {
		key := new([16]byte)
		first = weak.Make(key)
		s.Smooth(key).Value(0)
		s.Smooth(math.NaN()).Value(0)
		for i := range limit {
			s.Smooth(i).Value(0)
		}
	})
	assert.Equal(t, ebitenloop.SmoothStats{Values: limit, Refused: 2, LastMistake: "int"}, s.SmoothStats())

	s.frame(1, 0.5, func() {
		assert.Equal(t, []float64{5, 10}, []float64{s.Smooth(5000).Value(10), s.Smooth(limit - 1).Value(10)})
	})
	assert.Less(t, heapInUse()-before, int64(1<<20))
	assert.Nil(t, first.Value())
	s.frame(1, 0.5, func() { assert.Equal(t, 15.0, s.Smooth(5000).Value(20)) })
}

func TestAPointerKeyAllocatesNothing(t *testing.T) {
	s, x := newScript(t), 0.0
	draw := func() {
		for _, k := range kinds {
			k(s.Smooth(s), x)
		}
		s.Smooth(s).Over(2).SnapBeyond(9).Pixels(int(x), 0)
		s.Smooth("sun").Angle(x)
	}
	s.frame(1, 0.5, draw)
	assert.Zero(t, testing.AllocsPerRun(50, func() {
		x++
		_ = s.driven.Update()
		s.driven.Draw(nil)
	}))
}
