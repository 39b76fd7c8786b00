package conformance_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

// An act is something that a game does, mostly to one entity, chosen by a seed.
type act struct {
	Name   string
	Seed   uint64
	Inside []act // a Reconcile
}

type deed func(g *game, a actor, random *rand.Rand)

var (
	deeds = func() map[string]deed {
		all := maps.Clone(worldActs)
		maps.Copy(all, pluginActs)
		maps.Copy(all, plainActs)
		return all
	}()
	actNames = append([]string{"marker", "spawn", "write", "marker", "Shift"}, slices.Sorted(maps.Keys(deeds))...)
)

func (g *game) do(acts []act) {
	for _, what := range acts {
		if len(g.actors) == 0 {
			g.spawn(onTransform, components.TransformInterpolation)
		}
		if random := rand.New(rand.NewPCG(what.Seed, 0)); what.Name == "Reconcile" {
			g.reconcile(what.Inside)
		} else {
			deeds[what.Name](g, g.anyActor(random), random)
		}
	}
}

func (g *game) anyActor(random *rand.Rand) actor { return g.actors[random.IntN(len(g.actors))] }

type gamePanic struct{}

func (g *game) reconcile(acts []act) {
	defer func() {
		g.reconciling = false
		if v := recover(); v != nil && v != (gamePanic{}) {
			panic(v)
		}
	}()
	rewrite := func() {
		g.reconciling = true
		g.do(acts)
	}
	if g.p == nil {
		rewrite()
		return
	}
	g.p.Reconcile(rewrite)
}

// writeInteger writes one of some integers. They have so few values that a write
// may well be of the one on show, or back to it, which the plugin cannot see.
func (g *game) writeInteger(numbers []anyNumber, random *rand.Rand) {
	n, seed := numbers[random.IntN(len(numbers))], random.Uint64()
	if g.touched {
		g.settle()
	}
	was := n.bits()
	if n.scramble(seed); n.bits() == was {
		g.settle()
		n.scramble(seed)
	}
	g.touched = true
}

func (g *game) remove(a actor) {
	for _, other := range g.actors {
		if other.component == transform.Transform {
			if parent, _ := transform.GetParent(other.Entry); parent == a.Entry || other.Entry == a.Entry {
				transform.RemoveParent(other.Entry, false)
			}
		}
	}
	g.actors = slices.DeleteFunc(g.actors, func(other actor) bool { return other.Entry == a.Entry })
	a.Remove()
}

func (g *game) anyBoxed(random *rand.Rand) *boxedData {
	for range 20 {
		if a := g.anyActor(random); a.component == boxed {
			return boxed.Get(a.Entry)
		}
	}
	return &boxedData{Box: &wideData{N: [poseSize]float64{g.next(), g.next(), g.next(), g.next(), g.next()}}}
}

func (g *game) shared(box *wideData) bool {
	holders := 0
	for _, a := range g.actors {
		if a.component == boxed && boxed.Get(a.Entry).Box == box {
			holders++
		}
	}
	return holders > 1
}

// beforeTrade precedes a change of objects. One that holds the very value that
// another has on show, as after a correction, cannot be told from a copy; nor can
// a copy be traced once it has changed hands.
func (g *game) beforeTrade() {
	if g.traded = true; g.copied {
		g.settle()
	}
	holders := map[float64]*wideData{}
	for _, a := range g.actors {
		for k := 0; a.component == boxed && k < poseSize; k++ {
			box := boxed.Get(a.Entry).Box
			if other := holders[box.N[k]]; other != nil && other != box {
				g.settle()
			}
			holders[box.N[k]] = box
		}
	}
}

func (a actor) isChild() (child bool) {
	if a.component == transform.Transform {
		_, child = transform.GetParent(a.Entry)
	}
	return child
}

func (a actor) moveBy(by vec) {
	a.set(a.Entry, x, a.get(a.Entry, x)+by.X)
	a.set(a.Entry, y, a.get(a.Entry, y)+by.Y)
}

var worldActs = map[string]deed{
	"spawn": func(g *game, _ actor, random *rand.Rand) {
		g.spawn(gameCarriers[random.IntN(len(gameCarriers))], gameMarkers[random.IntN(3)], gameMarkers[random.IntN(len(gameMarkers))])
	},
	"remove": func(g *game, a actor, _ *rand.Rand) { g.remove(a) },
	"marker": func(g *game, a actor, random *rand.Rand) {
		if marker := gameMarkers[random.IntN(len(gameMarkers))]; a.HasComponent(marker) {
			a.RemoveComponent(marker)
		} else {
			g.mark(a, marker)
		}
	},
	"write": func(g *game, a actor, random *rand.Rand) {
		k, v := random.IntN(poseSize), g.next()
		switch {
		case a.component == gameGrid: // which may well have v on show
			g.settle()
		case random.IntN(4) == 0:
			v = []float64{math.NaN(), math.Inf(-1)}[random.IntN(2)]
		}
		a.set(a.Entry, k, v)
	},
	"write the other components": func(g *game, a actor, random *rand.Rand) {
		if a.HasComponent(gameIntegers) {
			g.writeInteger(gameIntegers.Get(a.Entry).numbers(), random)
		}
		if a.HasComponent(solid) {
			solid.Get(a.Entry).Facing = quat{Y: g.next(), W: g.next()}
		}
		if a.HasComponent(look) {
			look.Get(a.Entry).Zoom, look.Get(a.Entry).Glow[0] = g.next(), g.next()
		}
	},
	"add to its own value": func(g *game, a actor, _ *rand.Rand) {
		g.settle()
		a.set(a.Entry, x, a.get(a.Entry, x)+30)
	},
	"replace the component with a copy": func(g *game, a actor, _ *rand.Rand) {
		if g.alsoEntities {
			g.settle() // the list knows them by address alone
		}
		switch a.component {
		case transform.Transform:
			copied := transform.Transform.GetValue(a.Entry)
			transform.Transform.Set(a.Entry, &copied)
		case narrow:
			copied := narrow.GetValue(a.Entry)
			narrow.Set(a.Entry, &copied)
		case boxed:
			if g.copied = true; g.traded || g.shared(boxed.Get(a.Entry).Box) {
				g.settle()
			}
			copied := *boxed.Get(a.Entry).Box
			boxed.Get(a.Entry).Box = &copied
		}
	},
	"share an object": func(g *game, _ actor, random *rand.Rand) {
		g.beforeTrade()
		g.anyBoxed(random).Box = g.anyBoxed(random).Box
	},
	"swap objects": func(g *game, _ actor, random *rand.Rand) {
		g.beforeTrade()
		a, b := g.anyBoxed(random), g.anyBoxed(random)
		a.Box, b.Box = b.Box, a.Box
	},
	"change parents": func(g *game, a actor, random *rand.Rand) {
		parent := g.anyActor(random)
		if a.component != transform.Transform || parent.component != transform.Transform {
			return
		}
		// Only downwards in id, so there is no cycle.
		if keep := g.seesTruth() && random.IntN(2) == 0; parent.Id() < a.Id() {
			transform.ChangeParent(a.Entry, parent.Entry, keep)
		} else {
			transform.RemoveParent(a.Entry, keep)
		}
	},
	"write the plugin's components": func(g *game, a actor, random *rand.Rand) {
		g.mark(a, components.TranslationEasingState)
		components.TranslationEasingState.SetValue(a.Entry, components.EasingState[vec]{
			Start: vec{X: random.Float64()}, End: vec{Y: random.Float64()}, HasStart: random.IntN(4) > 0, HasEnd: random.IntN(4) > 0,
		})
		if a.HasComponent(components.Velocity) {
			components.Velocity.SetValue(a.Entry, components.VelocityData{Linear: vec{X: random.NormFloat64() * 100}, Angular: random.NormFloat64() * 3000})
		}
	},
	"panic": func(g *game, _ actor, _ *rand.Rand) {
		if g.reconciling {
			panic(gamePanic{})
		}
	},
}

// invisible makes a deed of a call that must not reach the simulation.
func invisible(call func(p *inbetween.Plugin, e donburi.Entity, random *rand.Rand)) deed {
	return func(g *game, a actor, random *rand.Rand) {
		g.call(func(p *inbetween.Plugin) { call(p, a.Entity(), random) })
	}
}

var pluginActs = map[string]deed{
	"Snap": invisible(func(p *inbetween.Plugin, e donburi.Entity, random *rand.Rand) {
		p.SnapChannels(e, inbetween.Channels(random.IntN(256)))
	}),
	"StartFrom": invisible(func(p *inbetween.Plugin, e donburi.Entity, random *rand.Rand) {
		p.StartFrom(e, vec{X: random.Float64(), Y: 1})
	}),
	"Nudge": invisible(func(p *inbetween.Plugin, e donburi.Entity, random *rand.Rand) {
		p.Nudge(e, vec{X: random.Float64() * 9, Y: -2})
	}),
	"Pause or Resume": invisible(func(p *inbetween.Plugin, _ donburi.Entity, random *rand.Rand) {
		if p.Resume(); random.IntN(3) == 0 {
			p.Pause()
		}
	}),
	"SetPolicy": invisible(func(p *inbetween.Plugin, _ donburi.Entity, random *rand.Rand) {
		must(0, p.SetPolicy(gamePolicies[random.IntN(len(gamePolicies))]))
	}),
	"Shift": func(g *game, a actor, random *rand.Rand) {
		by := vec{X: float64(random.IntN(200) - 100), Y: 3}
		if g.call(func(p *inbetween.Plugin) { p.Shift(a.Entity(), by) }); g.p == nil || a.component == gameObserved {
			a.moveBy(by)
		}
	},
	"ShiftAll": func(g *game, _ actor, _ *rand.Rand) {
		by, moved := vec{X: -64, Y: 5}, map[*wideData]bool{}
		g.call(func(p *inbetween.Plugin) { p.ShiftAll(by) })
		for _, a := range g.actors {
			if a.isChild() || g.p != nil && a.component != gameObserved {
				continue
			}
			if a.component == boxed {
				box := boxed.Get(a.Entry).Box
				if moved[box] {
					continue
				}
				moved[box] = true
			}
			a.moveBy(by)
		}
		for _, m := range g.listedMotes() {
			if g.p == nil && !g.hidden {
				m.X, m.Y = m.X+by.X, m.Y+by.Y
			}
		}
	},
	"SetPose": func(g *game, a actor, _ *rand.Rand) {
		v := math.Round(g.next())
		if g.p == nil || a.component == gameObserved {
			a.set(a.Entry, x, v)
			return
		}
		g.p.SetPose(a.Entity(), inbetween.Pose{Position: vec{X: v}}, inbetween.TranslationX)
	},
	"read, while a number is changed for a moment": func(g *game, a actor, random *rand.Rand) {
		k := random.IntN(poseSize)
		g.call(func(p *inbetween.Plugin) {
			was := a.get(a.Entry, k)
			a.set(a.Entry, k, was+3)
			for _, other := range []actor{a, g.anyActor(random)} {
				p.TruePose(other.Entity())
				p.DrawnPose(other.Entity())
				p.State(other.Entity())
				for _, get := range g.getters {
					get(other.Entity())
				}
			}
			p.Stats()
			a.set(a.Entry, k, was)
		})
	},
	"a frame with no time in it": func(g *game, _ actor, random *rand.Rand) {
		if !g.seesTruth() {
			g.call([]func(*inbetween.Plugin){(*inbetween.Plugin).Rest, func(p *inbetween.Plugin) { p.Ease(1) }}[random.IntN(2)])
		}
	},
	"Replay": func(g *game, _ actor, random *rand.Rand) {
		steps := random.IntN(3)
		switch {
		case !g.reconciling:
		case g.p != nil:
			g.p.Replay(steps)
		default:
			for range steps {
				g.move()
			}
		}
	},
	"TakeOver": func(g *game, a actor, random *rand.Rand) {
		old := g.anyActor(random)
		g.call(func(p *inbetween.Plugin) { p.TakeOver(a.Entity(), old.Entity()) })
	},
	"create it anew": func(g *game, a actor, random *rand.Rand) {
		old, markers := a.Entity(), slices.DeleteFunc(slices.Clone(gameMarkers), func(c donburi.IComponentType) bool { return !a.HasComponent(c) })
		removeFirst := random.IntN(2) == 0
		if removeFirst {
			g.remove(a)
		}
		successor := g.spawn(a.carrier, markers...)
		if g.call(func(p *inbetween.Plugin) { p.TakeOver(successor.Entity(), old) }); !removeFirst {
			g.remove(a)
		}
	},
}
