package inbetween_test

import (
	"encoding/binary"
	"hash/fnv"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"
	"pgregory.net/rapid"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

var (
	gameCarriers = []carrier{onTransform, onTransform, onWide, onNarrow, onBoxed}
	gameMarkers  = with{
		components.TransformInterpolation, components.TranslationInterpolation, components.TransformExtrapolation,
		components.RotationExtrapolation, components.TransformHermiteEasing, components.NonlinearTranslationEasing,
		components.LiteralRotation, components.NoTransformEasing, components.NoTranslationXEasing, components.NoRotationEasing,
		components.TranslationEasingState, components.RotationEasingState, components.ScaleEasingState,
		components.Velocity, spare, look, solid,
	}
)

// An act is something that a game does to one entity, chosen by a seed.
type act struct {
	Kind int
	Seed uint64
}

// A game is a random game. With no plugin it does what the plugin's calls stand for.
type game struct {
	world  donburi.World
	query  *donburi.Query
	p      *inbetween.Plugin
	actors []actor
	hashes []uint64 // of the world, as each step found it
	fresh  float64  // a value that nothing has held, and so is never on show
	inStep bool
}

type actor struct {
	carrier
	*donburi.Entry
}

func newGame() *game {
	return &game{world: donburi.NewWorld(), query: donburi.NewQuery(filter.And())}
}

func (g *game) plug(options inbetween.Options) {
	g.p = must(inbetween.New(g.world, options))
	for _, c := range gameCarriers[1:] {
		must(0, c.track(g.p))
	}
	must(inbetween.TrackValue(g.p, look, zoomOf))
	must(inbetween.TrackBlended(g.p, look, tintOf, blendRed))
	must(inbetween.TrackQuaternion(g.p, solid, facingOf))
	g.p.AddSystem(schedules.Ease, func(_ donburi.World, now schedules.Time) {
		for _, a := range g.actors {
			if a.HasComponent(components.NonlinearTranslationEasing) {
				a.set(a.Entry, y, a.get(a.Entry, y)+now.Alpha)
			}
		}
	})
}

func (g *game) call(method func(*inbetween.Plugin)) {
	if g.p != nil {
		method(g.p)
	}
}

// step hashes the world in query order, and moves everything by rules that amplify any difference.
func (g *game) step(acts []act) {
	g.inStep = true
	hash := fnv.New64a()
	put := func(v uint64) { _, _ = hash.Write(binary.LittleEndian.AppendUint64(nil, v)) }
	for e := range g.query.Iter(g.world) {
		put(uint64(e.Entity()))
		put(uint64(len(e.Archetype().ComponentTypes())))
		a := g.actors[slices.IndexFunc(g.actors, func(a actor) bool { return a.Entity() == e.Entity() })]
		for k := range poseSize {
			v := a.get(e, k)
			put(math.Float64bits(v))
			if (int(e.Id())+k)%4 != 0 {
				a.set(e, k, v+20*math.Sin(v*7+float64(k)+1))
			}
		}
		if e.HasComponent(look) {
			d := look.Get(e)
			put(math.Float64bits(d.Zoom) + uint64(d.Tint.R))
			d.Zoom, d.Tint.R = d.Zoom+0.1, d.Tint.R+40
		}
		if e.HasComponent(solid) {
			q := &solid.Get(e).Facing
			put(math.Float64bits(q.X) + math.Float64bits(q.W))
			q.X, q.W = q.X*0.8+q.W*0.6, q.W*0.8-q.X*0.6
		}
	}
	g.hashes = append(g.hashes, hash.Sum64())
	for _, a := range acts {
		g.do(a)
	}
	g.inStep = false
}

func (g *game) do(what act) {
	random := rand.New(rand.NewPCG(what.Seed, 0))
	if what.Kind < 2 || len(g.actors) == 0 {
		c := gameCarriers[random.IntN(len(gameCarriers))]
		g.actors = append(g.actors, actor{c, c.create(g.world, gameMarkers[random.IntN(3)])})
		return
	}
	acts[what.Kind-2](g, g.actors[random.IntN(len(g.actors))], random)
}

func toggleMarker(g *game, a actor, random *rand.Rand) {
	marker := gameMarkers[random.IntN(len(gameMarkers))]
	if a.HasComponent(marker) {
		a.RemoveComponent(marker)
		return
	}
	a.AddComponent(marker)
	// Taking a component off and putting it back is a write like any other, which
	// cannot be seen if it is of the very value on show.
	switch g.fresh += 1234.5; marker {
	case look:
		look.SetValue(a.Entry, lookData{Zoom: g.fresh, Tint: color.RGBA{A: uint8(int(g.fresh)) | 1, G: uint8(int(g.fresh) >> 8)}})
	case solid:
		solid.Get(a.Entry).Facing = quat{X: 0.28, Y: g.fresh}
	}
}

var acts = []func(g *game, a actor, random *rand.Rand){
	toggleMarker, toggleMarker, toggleMarker,
	func(g *game, a actor, _ *rand.Rand) { // remove
		for _, other := range g.actors {
			if other.component == transform.Transform {
				if parent, _ := transform.GetParent(other.Entry); parent == a.Entry || other.Entry == a.Entry {
					transform.RemoveParent(other.Entry, false)
				}
			}
		}
		g.actors = slices.DeleteFunc(g.actors, func(other actor) bool { return other.Entry == a.Entry })
		a.Remove()
	},
	func(g *game, a actor, random *rand.Rand) { // write
		g.fresh += 1234.5
		v := []float64{g.fresh, g.fresh, g.fresh, math.NaN(), math.Inf(-1)}[random.IntN(5)]
		a.set(a.Entry, random.IntN(poseSize), v)
	},
	func(g *game, a actor, _ *rand.Rand) { // change it from its own value
		g.call((*inbetween.Plugin).Settle)
		a.set(a.Entry, x, a.get(a.Entry, x)+1000)
	},
	func(_ *game, a actor, _ *rand.Rand) { // replace the component with a copy
		switch a.component {
		case transform.Transform:
			copied := transform.Transform.GetValue(a.Entry)
			transform.Transform.Set(a.Entry, &copied)
		case narrow:
			copied := narrow.GetValue(a.Entry)
			narrow.Set(a.Entry, &copied)
		case boxed:
			copied := *boxed.Get(a.Entry).Box
			boxed.Get(a.Entry).Box = &copied
		}
	},
	func(g *game, a actor, random *rand.Rand) { // change parents; only downwards in id, so there is no cycle
		parent := g.actors[random.IntN(len(g.actors))]
		if a.component != transform.Transform || parent.component != transform.Transform {
			return
		}
		if keep := g.inStep && random.IntN(2) == 0; parent.Id() < a.Id() {
			transform.ChangeParent(a.Entry, parent.Entry, keep)
		} else {
			transform.RemoveParent(a.Entry, keep)
		}
	},
	func(g *game, a actor, random *rand.Rand) {
		g.call(func(p *inbetween.Plugin) { p.SnapChannels(a.Entity(), inbetween.Channels(random.IntN(256))) })
	},
	func(g *game, a actor, random *rand.Rand) { // Shift
		by := vec{X: float64(random.Float32()*200 - 100), Y: 3}
		if g.p != nil {
			g.p.Shift(a.Entity(), by)
			return
		}
		a.set(a.Entry, x, a.get(a.Entry, x)+by.X)
		a.set(a.Entry, y, a.get(a.Entry, y)+by.Y)
	},
	func(g *game, a actor, random *rand.Rand) {
		g.call(func(p *inbetween.Plugin) { p.StartFrom(a.Entity(), vec{X: random.Float64(), Y: 1}) })
	},
	func(_ *game, a actor, random *rand.Rand) { // write into the plugin's components
		if a.HasComponent(components.TranslationEasingState) {
			components.TranslationEasingState.SetValue(a.Entry, components.EasingState[vec]{
				Start: vec{X: random.Float64()}, End: vec{Y: random.Float64()}, HasStart: random.IntN(4) > 0, HasEnd: random.IntN(4) > 0,
			})
		}
		if a.HasComponent(components.Velocity) {
			components.Velocity.SetValue(a.Entry, components.VelocityData{Linear: vec{X: random.NormFloat64() * 100}, Angular: random.NormFloat64() * 3000})
		}
	},
	func(g *game, a actor, _ *rand.Rand) { // only look
		g.call(func(p *inbetween.Plugin) { p.TruePose(a.Entity()); p.State(a.Entity()); p.Stats() })
	},
	func(g *game, _ actor, random *rand.Rand) { // a frame with no time in it
		if !g.inStep {
			g.call([]func(*inbetween.Plugin){(*inbetween.Plugin).Rest, func(p *inbetween.Plugin) { p.Ease(1) }}[random.IntN(2)])
		}
	},
	func(g *game, _ actor, random *rand.Rand) {
		g.call([]func(*inbetween.Plugin){(*inbetween.Plugin).Pause, (*inbetween.Plugin).Resume, (*inbetween.Plugin).Resume}[random.IntN(3)])
	},
}

// A turn is one frame of a script: what the game does before it, and in each of its steps.
type turn struct {
	Between, InStep []act
	Frame           time.Duration
}

type script struct {
	Options inbetween.Options
	Turns   []turn
	// Watched puts a system between Reset and UpdateStart, so that they run apart.
	Watched bool
}

var scripts = rapid.Custom(func(t *rapid.T) script {
	some := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) act {
		return act{rapid.IntRange(0, len(acts)+1).Draw(t, "kind"), rapid.Uint64().Draw(t, "seed")}
	}), 0, 6)
	return script{
		inbetween.Options{
			Policy:           timestep.Fixed(step),
			InterpolateAll:   rapid.Bool().Draw(t, "InterpolateAll"),
			BlendCorrections: rapid.Bool().Draw(t, "BlendCorrections"),
			SnapDistance:     rapid.SampledFrom([]float64{0, 20}).Draw(t, "SnapDistance"),
		},
		rapid.SliceOfN(rapid.Custom(func(t *rapid.T) turn {
			return turn{some.Draw(t, "between"), some.Draw(t, "inStep"), time.Duration(rapid.IntRange(0, 11).Draw(t, "frame")) * 23 * ms}
		}), 20, 60).Draw(t, "turns"),
		rapid.Bool().Draw(t, "watched"),
	}
})

// play runs a script on one game with the plugin, and does the same to the other without.
func (s script) play(on, off *game) {
	on.plug(s.Options)
	if s.Watched {
		on.p.AddSystem(schedules.Reset, func(donburi.World, schedules.Time) {})
	}
	var now turn
	on.p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		on.step(now.InStep)
		off.step(now.InStep)
	})
	for _, now = range s.Turns {
		for _, a := range now.Between {
			on.do(a)
			off.do(a)
		}
		on.p.Advance(now.Frame)
	}
	on.p.Close()
	on.step(nil)
	off.step(nil)
}

func TestARandomGameIsTheSameWithThePluginOnAndOff(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		on, off := newGame(), newGame()
		scripts.Draw(t, "script").play(on, off)
		require.Equal(t, off.hashes, on.hashes)
	})
}

func TestWorldsRunSideBySide(t *testing.T) {
	var group sync.WaitGroup
	for seed := range 16 {
		s, on, off := scripts.Example(seed), newGame(), newGame()
		group.Go(func() {
			s.play(on, off)
			assert.Equal(t, off.hashes, on.hashes)
		})
	}
	group.Wait()
}
