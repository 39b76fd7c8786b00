package ebitenloop_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
)

// An engine calls a game as Ebitengine would, on synctest's fake time.
type engine struct {
	t     *testing.T
	game  ebiten.Game
	model tickModel

	hz       float64
	noise    time.Duration // the standard deviation of each frame's start
	spread   time.Duration // if set, frames keep no rhythm: each is up to this much shorter or longer
	noLayout bool
	rng      *rand.Rand
	screen   *ebiten.Image // nil, unless the test runs [onGPU]

	now               func() time.Time
	sleep             func(time.Duration)
	refresh, previous time.Time
}

func newEngine(t *testing.T, game ebiten.Game, hz float64) *engine {
	t.Helper()
	return &engine{t: t, game: game, hz: hz, rng: rand.New(rand.NewPCG(1, 1)), now: time.Now, sleep: time.Sleep, refresh: time.Now()}
}

// withScreen gives the engine a screen, and it and the loop a fake clock: a goroutine
// under synctest must not wait for the GPU.
func (e *engine) withScreen(loop *ebitenloop.Loop) *engine {
	now := e.refresh
	e.screen = ebiten.NewImage(320, 240)
	e.now = func() time.Time { return now }
	e.sleep = func(d time.Duration) { now = now.Add(max(d, 0)) }
	loop.SetClock(e.now)
	return e
}

func (e *engine) frame() {
	e.refresh = e.refresh.Add(time.Duration(1e9 / e.hz))
	if e.spread > 0 {
		e.refresh = e.refresh.Add(time.Duration(e.rng.Int64N(int64(2*e.spread))) - e.spread)
	}
	e.sleep(e.refresh.Sub(e.now()) + time.Duration(e.rng.NormFloat64()*float64(e.noise)))

	now, ticks := e.now(), 1 // The first frame is always given a tick.
	if !e.previous.IsZero() {
		ticks = e.model.ticks(now.Sub(e.previous), ebiten.TPS())
	}
	e.previous = now

	if !e.noLayout {
		e.layout()
	}
	for range ticks {
		if err := e.game.Update(); err != nil {
			e.t.Fatal(err)
		}
	}
	if e.screen != nil && ebiten.IsScreenClearedEveryFrame() {
		e.screen.Clear()
	}
	e.game.Draw(e.screen)
}

func (e *engine) layout() {
	if game, ok := e.game.(ebiten.LayoutFer); ok {
		game.LayoutF(640, 480)
	} else {
		e.game.Layout(640, 480)
	}
}

func (e *engine) run(length time.Duration) {
	for range int(math.Round(length.Seconds() * e.hz)) {
		e.frame()
	}
}

func (e *engine) hitch(length time.Duration) { e.refresh = e.refresh.Add(length) }

// simulate runs a test on fake time at the given TPS.
func simulate(t *testing.T, tps int, test func(t *testing.T)) {
	t.Helper()
	defer ebiten.SetTPS(ebiten.TPS())
	ebiten.SetTPS(tps)
	synctest.Test(t, test)
}

// A game is made of whichever functions a test needs.
type game struct {
	update func() error
	draw   func(*ebiten.Image)
}

func (g *game) Update() error {
	if g.update == nil {
		return nil
	}
	return g.update()
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.draw != nil {
		g.draw(screen)
	}
}

func (*game) Layout(int, int) (int, int) { return 320, 240 }

// A scene has one entity, which each Update moves by 10.
type scene struct {
	plugin *inbetween.Plugin
	entry  *donburi.Entry

	updateSaw, drawn []float64
}

func newScene(t *testing.T, options inbetween.Options) *scene {
	t.Helper()
	world := donburi.NewWorld()
	p, err := inbetween.New(world, options)
	require.NoError(t, err)
	return &scene{plugin: p, entry: world.Entry(world.Create(transform.Transform, inbetween.TransformInterpolation))}
}

func (s *scene) x() *float64 { return &transform.GetTransform(s.entry).LocalPosition.X }

func (s *scene) Update() error {
	s.updateSaw = append(s.updateSaw, *s.x())
	*s.x() += 10
	return nil
}

func (s *scene) Draw(*ebiten.Image) { s.drawn = append(s.drawn, *s.x()) }

func (*scene) Layout(int, int) (int, int) { return 320, 240 }

func (s *scene) trueX() float64 { return 10 * float64(len(s.updateSaw)) }

func (s *scene) lastDrawn() float64 { return s.drawn[len(s.drawn)-1] }

// requireTrueSteps checks that no Update saw an eased value.
func (s *scene) requireTrueSteps(t *testing.T) {
	t.Helper()
	require.NotEmpty(t, s.updateSaw)
	for i, x := range s.updateSaw {
		require.Equal(t, 10*float64(i), x)
	}
}

// unevenness returns the RMS and the largest error of each frame's movement, in
// per cent of the ideal.
func unevenness(drawn []float64, ideal float64) (rms, worst float64) {
	for i := range len(drawn) - 1 {
		miss := 100 * ((drawn[i+1]-drawn[i])/ideal - 1)
		rms += miss * miss
		worst = max(worst, math.Abs(miss))
	}
	return math.Sqrt(rms / float64(len(drawn)-1)), worst
}

// measure runs the engine and returns the RMS unevenness of the scene meanwhile.
func (s *scene) measure(e *engine, length time.Duration) float64 {
	from := max(len(s.drawn)-1, 0)
	e.run(length)
	rms, _ := unevenness(s.drawn[from:], 10*float64(ebiten.TPS())/e.hz)
	return rms
}
