package plain_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

const step = 100 * time.Millisecond

// A game is a plugin with no world, driven by hand.
type game struct {
	*inbetween.Plugin
	things *plain.Things
}

func newGame(tb testing.TB, options inbetween.Options, list func(*plain.List)) game {
	tb.Helper()
	p, err := plain.New(options)
	require.NoError(tb, err)
	things, err := plain.Track(p, list)
	require.NoError(tb, err)
	return game{p, things}
}

// play runs one step, and then a frame at alpha.
func (g game) play(alpha float64, update func()) {
	g.BeginStep(step)
	update()
	g.EndStep()
	g.Ease(alpha)
}

// newWalker returns a game that is half way through a step from 0 to 10.
func newWalker(t *testing.T, options inbetween.Options) (game, *dmath.Vec2) {
	t.Helper()
	at := new(dmath.Vec2)
	g := newGame(t, options, func(l *plain.List) { plain.Position(l, &at.X, &at.Y) })
	g.play(0.5, func() { at.X += 10 })
	return g, at
}

func TestEverySortOfNumberIsEased(t *testing.T) {
	type numbers struct {
		X, Y, Z, Turn, Flip, Size, Zoom float64
		Scroll                          float32
		Column, Row                     int16
	}
	n := numbers{Turn: 170, Flip: 1, Size: 1, Zoom: 1, Scroll: 638}
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		plain.Position3D(l, &n.X, &n.Y, &n.Z)
		plain.Angle(l, inbetween.Degrees, &n.Turn)
		plain.Scale(l, &n.Flip, &n.Size)
		plain.Value(l, &n.Zoom)
		plain.Wrapped(l, 640, &n.Scroll)
		plain.Position(l, &n.Column, &n.Row)
	})
	truth := numbers{10, 20, 30, -170, -1, 3, -1, 2, 7, -4}
	g.play(0.5, func() { n = truth })
	assert.Equal(t, numbers{5, 10, 15, 180, -1, 2, 0, 0, 4, -2}, n)
	assert.Equal(t, 3.5, plain.Drawn(g.things, &n.Column))
	assert.Equal(t, int16(-4), plain.True(g.things, &n.Row))
	assert.Equal(t, 6, g.Stats().EasedPlain)
	g.play(0, func() { assert.Equal(t, truth, n) })
	require.NoError(t, g.things.Err())
}

func TestACameraThatCopiesThePlayerIsNeverOff(t *testing.T) {
	for _, options := range []inbetween.Options{{InterpolateAll: true}, {ExtrapolateAll: true}} {
		world := donburi.NewWorld()
		player, camera := &transform.GetTransform(world.Entry(world.Create(transform.Transform))).LocalPosition, dmath.Vec2{X: -160}
		p, err := inbetween.New(world, options)
		require.NoError(t, err)
		_, err = plain.Track(p, func(l *plain.List) { plain.Position(l, &camera.X, &camera.Y) })
		require.NoError(t, err)
		for n := range 8 {
			game{Plugin: p}.play(0.25, func() { player.X += float64(4 + 4*n); camera.X = player.X - 160 })
			assert.Equal(t, 160.0, player.X-camera.X)
			assert.NotEqual(t, float64(2*(n+1)*(n+2)), player.X, "it is eased")
		}
	}
}

func TestTheRulesOfEntitiesHold(t *testing.T) {
	for name, c := range map[string]struct {
		then            func(g game, at *dmath.Vec2)
		now, next, step float64
	}{
		"left alone":    {func(game, *dmath.Vec2) {}, 5, 7.5, 10},
		"outside write": {func(_ game, at *dmath.Vec2) { at.X = 77 }, 77, 77, 77},
		"other axis":    {func(_ game, at *dmath.Vec2) { at.Y = 77 }, 5, 7.5, 10},
		"Settle":        {func(g game, _ *dmath.Vec2) { g.Settle() }, 10, 7.5, 10},
		"Pause":         {func(g game, _ *dmath.Vec2) { g.Pause() }, 5, 10, 10},
		"Snap":          {func(g game, at *dmath.Vec2) { plain.Snap(g.things, &at.Y) }, 10, 10, 10},
		"SnapAll":       {func(g game, _ *dmath.Vec2) { g.things.SnapAll() }, 10, 10, 10},
		"Shift":         {func(g game, at *dmath.Vec2) { plain.Shift(g.things, &at.X, 100) }, 105, 107.5, 110},
		"ShiftAll":      {func(g game, _ *dmath.Vec2) { g.ShiftAll(dmath.Vec2{X: 100}) }, 105, 107.5, 110},
		"Nudge":         {func(g game, at *dmath.Vec2) { plain.Nudge(g.things, &at.X, 1) }, 6, 7.5, 10},
		"Close":         {func(g game, _ *dmath.Vec2) { g.things.Close() }, 10, 10, 10},
		"plugin closed": {func(g game, at *dmath.Vec2) { g.Close(); g.things.Close(); plain.Snap(g.things, &at.X) }, 10, 10, 10},
		"Reconcile":     {func(g game, at *dmath.Vec2) { g.Reconcile(func() { at.X += 40 }) }, 5, 12.29, 50},
	} {
		g, at := newWalker(t, inbetween.Options{})
		c.then(g, at)
		assert.Equal(t, c.now, at.X, name)
		g.Ease(0.75)
		assert.InDelta(t, c.next, at.X, 0.01, name)
		assert.Equal(t, c.step, plain.True(g.things, &at.X), name)
		g.play(0, func() { assert.Equal(t, c.step, at.X, name) })
	}
}

func TestJumpsInAStepLeaveNoStreak(t *testing.T) {
	g, at := newWalker(t, inbetween.Options{SnapDistance: 100})
	for _, c := range []struct {
		update func()
		want   float64
	}{
		{func() { at.X = 500 }, 500},
		{func() { plain.Snap(g.things, &at.X); at.X = 550 }, 550},
		{func() { at.X += 10; plain.Shift(g.things, &at.X, -640) }, -85},
		{func() { at.X = math.Inf(1) }, math.Inf(1)},
		{func() { at.X = 7 }, 7},
	} {
		g.play(0.5, c.update)
		assert.Equal(t, c.want, at.X)
	}
}

func TestAValueMayHaveALimitOfItsOwn(t *testing.T) {
	var zoom float64
	g := newGame(t, inbetween.Options{}, func(l *plain.List) { plain.Value(l.SnapBeyond(5), &zoom) })
	g.play(0.5, func() { zoom += 4 })
	assert.Equal(t, 2.0, zoom)
	g.play(0.5, func() { zoom += 6 })
	assert.Equal(t, 10.0, zoom)
}

func TestWhatIsListedMayComeAndGo(t *testing.T) {
	enemies := map[int]*dmath.Vec2{1: {}, 2: {X: 100}}
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		for _, e := range enemies {
			plain.Position(l, &e.X, &e.Y)
			plain.Position(l, &e.X, &e.Y)
			plain.Value(l, &e.X)
		}
		plain.Position[float64](l, nil, nil)
		plain.Value[int](l.Of(nil), nil)
	})
	g.play(0.5, func() { enemies[1].X += 10; enemies[2].X += 10; enemies[3] = &dmath.Vec2{X: 500} })
	assert.Equal(t, []float64{5, 105, 500}, []float64{enemies[1].X, enemies[2].X, enemies[3].X})

	gone, collected := enemies[1], weak.Make(enemies[2])
	clear(enemies)
	g.Ease(0.75)
	assert.Equal(t, 10.0, gone.X)
	assert.Zero(t, g.Stats().OutsideWrites)
	g.play(0.5, func() {})
	runtime.GC()
	assert.Nil(t, collected.Value())
	runtime.KeepAlive(g)
}

type spark struct {
	X, Y  int // which are often equal, as pixels are
	speed int
	born  int // the step that made it
	from  int
	tag   plain.Tag
}

func TestSparksKeepTheirPathsWhereverTheirSliceMovesThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sparks []spark
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		for i := range sparks {
			plain.Position(l.Of(&sparks[i].tag), &sparks[i].X, &sparks[i].Y)
		}
	})
	steps := 0
	stir := func() {
		i := random.IntN(len(sparks) + 1)
		switch random.IntN(4) {
		case 0:
			slices.SortFunc(sparks, func(a, b spark) int { return (a.speed - b.speed) * (steps%2*2 - 1) })
		case 1:
			if i < len(sparks) {
				sparks[i], sparks = sparks[len(sparks)-1], sparks[:len(sparks)-1]
			}
		default:
			from := 2 * random.IntN(4)
			sparks = slices.Insert(sparks, i, spark{X: from, speed: 4 * random.IntN(3), born: steps, from: from})
		}
	}
	check := func(quarters int) {
		for _, s := range sparks {
			require.Equal(t, s.from+s.speed*max(4*(steps-1-s.born)+quarters, 0)/4, s.X)
		}
	}
	for range 300 {
		g.play(0, func() {
			check(4)
			steps++
			for i := range sparks {
				sparks[i].X += sparks[i].speed
			}
			stir()
		})
		for quarters := range 4 {
			g.Ease(float64(quarters) / 4)
			check(quarters)
			stir() // in Draw
		}
	}
	assert.Greater(t, len(sparks), 100)
	assert.Zero(t, g.Stats().OutsideWrites)
}

func TestACopyOfAnElementIsANewOneAndAMovedOneIsStillFound(t *testing.T) {
	sparks := []spark{{}}
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		for i := range sparks {
			plain.Position(l.Of(&sparks[i].tag), &sparks[i].X, &sparks[i].Y)
		}
	})
	g.play(0.5, func() {
		sparks[0].X += 10
		sparks = append(sparks, sparks[0])
		sparks[1].X = 500
	})
	assert.Equal(t, []int{5, 500}, []int{sparks[0].X, sparks[1].X})

	g.play(0.5, func() {
		plain.Shift(g.things, &sparks[0].Y, 1)
		slices.Reverse(sparks)
		sparks[0].X += 10
		plain.Shift(g.things, &sparks[0].X, 100)
	})
	assert.Equal(t, []int{605, 10}, []int{sparks[0].X, sparks[1].X})
}

func TestMistakesAreNamed(t *testing.T) {
	var good, bad float64
	for want, list := range map[string]func(*plain.List){
		"the period is 0":    func(l *plain.List) { plain.Wrapped(l, 0, &bad) },
		"the period is NaN":  func(l *plain.List) { plain.Wrapped(l, math.NaN(), &bad) },
		"Degrees or Radians": func(l *plain.List) { plain.Angle(l, 9, &bad) },
		"the limit is -1":    func(l *plain.List) { plain.Value(l.SnapBeyond(-1), &bad) },
	} {
		good, bad = 0, 0
		g := newGame(t, inbetween.Options{}, func(l *plain.List) { list(l); plain.Value(l, &good) })
		g.play(0.5, func() { good, bad = 10, 10 })
		require.ErrorContains(t, g.things.Err(), want)
		assert.Equal(t, []float64{5, 10}, []float64{good, bad})
	}

	g, _ := newWalker(t, inbetween.Options{})
	_, err := plain.Track(g.Plugin, nil)
	require.ErrorContains(t, err, "function is nil")
	_, err = plain.Track(nil, func(*plain.List) {})
	require.ErrorContains(t, err, "plugin is nil")
	g.Close()
	_, err = plain.Track(g.Plugin, func(*plain.List) {})
	require.ErrorContains(t, err, "closed")
	_, err = plain.New(inbetween.Options{SnapDistance: -1})
	require.ErrorContains(t, err, "SnapDistance")
}

func TestAPanicInTheListLeavesTrueValuesIntact(t *testing.T) {
	var x float64
	broken := false
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		if broken {
			panic("a bug in the game")
		}
		plain.Value(l, &x)
	})
	g.play(0.5, func() { x = 10 })
	broken = true
	require.PanicsWithValue(t, "a bug in the game", func() { g.BeginStep(step) })
	broken = false
	g.play(0, func() { assert.Equal(t, 10.0, x) })
}

func TestASteadyListAllocatesNothing(t *testing.T) {
	sparks := make([]spark, 100)
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		for i := range sparks {
			tagged := l.Of(&sparks[i].tag)
			plain.Position(tagged, &sparks[i].X, &sparks[i].Y)
			plain.Value(tagged.SnapBeyond(9), &sparks[i].from)
		}
	})
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		g.play(0.5, func() {
			for i := range sparks {
				sparks[i].X++
			}
			plain.Shift(g.things, &sparks[3].X, 1)
		})
		plain.True(g.things, &sparks[0].X)
		g.Reconcile(func() {})
	}))
}

func TestAnElementThatIsCopiedInDrawLeavesBothWithTrueValues(t *testing.T) {
	sparks := []spark{{}}
	g := newGame(t, inbetween.Options{}, func(l *plain.List) {
		for i := range sparks {
			plain.Position(l.Of(&sparks[i].tag), &sparks[i].X, &sparks[i].Y)
			plain.Value(l.Of(&sparks[i].tag), &sparks[i].from)
		}
	})
	g.play(0.5, func() { sparks[0].X, sparks[0].from = 10, 20 })
	sparks = []spark{sparks[0], sparks[0]}
	sparks[0].X = 99
	g.Settle()
	assert.Equal(t, []int{99, 20, 10, 20}, []int{sparks[0].X, sparks[0].from, sparks[1].X, sparks[1].from})
}

func TestAnUnsignedNumberMayStartBelowZero(t *testing.T) {
	x := uint16(635)
	g := newGame(t, inbetween.Options{}, func(l *plain.List) { plain.Value(l, &x) })
	g.play(0.25, func() { x += 10; plain.Shift(g.things, &x, -640) })
	assert.Equal(t, []float64{0, -2.5}, []float64{float64(x), plain.Drawn(g.things, &x)})
}

func TestAnAddressMayBeListedInAnotherWayBetweenFrames(t *testing.T) {
	var x, y float64
	alone := false
	p, err := plain.New(inbetween.Options{})
	require.NoError(t, err)
	_, err = plain.Track(p, func(l *plain.List) {
		if alone {
			plain.Value(l, &x)
		} else {
			plain.Position(l, &x, &y)
		}
	})
	require.NoError(t, err)
	p.BeginStep(time.Second)
	x, y = 10, 10
	p.EndStep()
	p.Ease(0.5)

	alone = true
	p.BeginStep(time.Second)
	assert.Equal(t, []float64{10, 10}, []float64{x, y})
}

func TestListingACopyIsCounted(t *testing.T) {
	var sparks []spark
	for want, list := range map[uint64]func(*plain.List){
		0: func(l *plain.List) {
			for i := range sparks {
				plain.Position(l.Of(&sparks[i].tag), &sparks[i].X, &sparks[i].Y)
			}
		},
		5: func(l *plain.List) {
			for _, s := range sparks {
				plain.Position(l, &s.X, &s.Y)
			}
		},
	} {
		sparks = make([]spark, 3)
		g := newGame(t, inbetween.Options{}, list)
		for range 2 {
			g.play(0.5, func() { sparks = sparks[1:] })
		}
		assert.Equal(t, want, g.Stats().Copies)
	}
}
