package ebitenloop_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// A random game of several scenes runs under a Loop. Each scene has a twin that the
// library never sees, and every Update and step must find the same bits in both.
// The scenes are in determinism_arena_test.go.

var (
	long      = flag.Bool("long", false, "play 20,000 random games, and 1,000 under the X-ray, from a random seed")
	firstSeed = flag.Int("seed", 0, "the seed of the first random game")
)

func TestRandomScenesAreTheSameWithTheLoopOnAndOff(t *testing.T) {
	if *long {
		playRandomGames(t, rand.IntN(1e9), 20_000, false)
		return
	}
	playRandomGames(t, *firstSeed, 300, false)
}

func TestRandomScenesAreTheSameUnderTheXRay(t *testing.T) {
	const gamesInAWindow = 25
	if os.Getenv(gameVariable) == "tests" {
		playRandomGames(t, *firstSeed, gamesInAWindow, true)
		return
	}
	first, count := *firstSeed, gamesInAWindow
	if *long {
		first, count = rand.IntN(1e9), 1000
	}
	for seed := first; seed < first+count; seed += gamesInAWindow {
		runSelf(t, "tests", nil, "-test.run=^"+t.Name()+"$", fmt.Sprint("-seed=", seed))
	}
}

func playRandomGames(t *testing.T, first, count int, xray bool) {
	t.Helper()
	defer ebiten.SetTPS(ebiten.TPS())
	var draws, frames int
	for seed := first; seed < first+count; seed++ {
		g := &randomGame{t: t, seed: seed, rng: rand.New(rand.NewPCG(uint64(seed), 0)), mayXRay: xray}
		frames += g.play()
		draws += g.draws
	}
	require.Equal(t, xray, draws > frames, "whether the X-ray drew extra frames")
}

// A randomGame is played under Wrap, where any scene may play or wait, or under Drive,
// where the first plays or is paused and the others wait.
type randomGame struct {
	t               *testing.T
	seed            int
	rng             *rand.Rand
	loop            ebitenloop.Loop
	scenes          []*twins
	driven, mayXRay bool
	draws           int
}

// twins is one scene, with the library and without.
type twins struct {
	on, off *arena
	plugin  *inbetween.Plugin
	things  *plain.Things
	finder  *diagnose.Watcher

	ownPlugin bool // the game has made it, and calls Step
	known     bool // to the Loop
	waiting   bool
}

func (g *randomGame) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func (g *randomGame) play() (frames int) {
	g.driven = g.oneIn(3)
	g.loop.Options = inbetween.Options{
		InterpolateAll: !g.oneIn(4),
		ExtrapolateAll: g.oneIn(4),
		Policy:         pick(g.rng, timestep.Fixed(time.Second/20), timestep.Fixed(time.Second/200), timestep.Variable()),
	}
	for range 1 + g.rng.IntN(4) {
		g.scenes = append(g.scenes, g.newScene())
	}
	ebiten.SetTPS(pick(g.rng, 20, 60, 200, ebiten.SyncWithFPS))

	e := newEngine(g.t, g.start(), pick(g.rng, 30.0, 60, 144)).withScreen(&g.loop)
	e.screen.Deallocate()
	e.screen = nil
	if g.mayXRay {
		e.screen = ebiten.NewImage(g.Layout(0, 0))
		defer e.screen.Deallocate()
	}
	frames = 10 + g.rng.IntN(50)
	for range frames {
		if g.oneIn(20) {
			e.hitch(100 * time.Millisecond)
		}
		e.frame()
	}
	return frames
}

func (g *randomGame) start() ebiten.Game {
	if !g.driven {
		return g.loop.Wrap(g)
	}
	first := g.scenes[0]
	first.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		g.requireSameBits()
		g.inBoth(first, (*arena).step)
	})
	return g.loop.Drive(g, first.plugin, nil)
}

func (g *randomGame) newScene() *twins {
	s := &twins{on: newArena(), off: newArena(), ownPlugin: !g.driven && g.oneIn(3), waiting: g.oneIn(3)}
	var err error
	if s.ownPlugin {
		s.plugin, err = inbetween.New(s.on.world, g.loop.Options)
		require.NoError(g.t, err)
	} else {
		s.plugin, s.known = g.loop.For(s.on.world), true
	}
	s.things, err = plain.Track(s.plugin, s.on.list)
	require.NoError(g.t, err)

	// This runs in the X-ray's extra frames too, and the twin gets those events as well.
	s.plugin.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) {
		g.inBoth(s, (*arena).publish)
		g.nudge(pick(g.rng, g.scenes...))
	})
	return s
}

// inBoth does the same to a scene and to its twin.
func (g *randomGame) inBoth(s *twins, act func(*arena, *rand.Rand)) {
	seed := g.rng.Uint64()
	act(s.on, rand.New(rand.NewPCG(seed, 0)))
	act(s.off, rand.New(rand.NewPCG(seed, 0)))
}

func (g *randomGame) requireSameBits() {
	for i, s := range g.scenes {
		require.Equal(g.t, s.off.bits(), s.on.bits(), "scene %d; play it again with -seed %d", i, g.seed)
	}
}

func (g *randomGame) Update() error {
	g.requireSameBits()
	if g.mayXRay && g.oneIn(4) {
		g.loop.XRay(!g.oneIn(4))
	}
	for i, s := range g.scenes {
		keepsTime := g.driven && i == 0
		if !keepsTime && g.oneIn(40) {
			s = g.newScene()
			g.scenes[i] = s
		}
		g.flipSwitches(s)
		if !g.driven && !s.waiting {
			g.step(s)
		} else if g.oneIn(5) {
			g.inBoth(s, (*arena).move) // as an editor in the menu would
		}
	}
	g.requireSameBits()
	return nil
}

func (g *randomGame) flipSwitches(s *twins) {
	switch g.rng.IntN(30) {
	case 0, 1, 2:
		s.waiting = !s.waiting
	case 3:
		s.plugin.Pause()
	case 4, 5:
		s.plugin.Resume()
	case 6, 7, 8:
		if s.finder == nil {
			s.finder = diagnose.Watch(s.plugin, s.on)
		}
	case 9:
		if s.finder != nil {
			s.finder.Findings()
			s.finder.Close()
			s.finder = nil
		}
	}
}

func (g *randomGame) step(s *twins) {
	if s.ownPlugin {
		g.loop.Step(s.plugin)
		s.known = true
	} else {
		g.loop.StepWorld(s.on.world)
	}
	g.inBoth(s, (*arena).step)
}

func (g *randomGame) Draw(*ebiten.Image) {
	g.draws++
	for range g.rng.IntN(6) {
		g.nudge(pick(g.rng, g.scenes...))
	}
}

func (g *randomGame) nudge(s *twins) {
	if !s.known {
		return
	}
	by := 10 * g.rng.NormFloat64()
	switch g.rng.IntN(3) {
	case 0:
		s.plugin.Nudge(pick(g.rng, s.on.units...).Entity(), dmath.Vec2{X: by, Y: -by})
	case 1:
		plain.Nudge(s.things, pick(g.rng, &s.on.camera.X, &s.on.camera.Y), by)
	case 2:
		plain.Nudge(s.things, &s.on.scroll, by)
	}
}

func (*randomGame) Layout(int, int) (int, int) { return 16, 16 }
