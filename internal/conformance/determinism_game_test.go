package conformance_test

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
)

type gameGridData struct{ N [poseSize]int32 }

var (
	gameGrid     = donburi.NewComponentType[gameGridData]()
	gameIntegers = donburi.NewComponentType[everyKind]()
	gameObserved = donburi.NewComponentType[wideData]()

	onGameGrid = carrier{
		name: "int32", component: gameGrid,
		get: func(e *donburi.Entry, k int) float64 { return float64(gameGrid.Get(e).N[k]) },
		set: func(e *donburi.Entry, k int, v float64) { gameGrid.Get(e).N[k] = int32(math.Floor(v + 0.5)) },
		track: func(p *inbetween.Plugin) error {
			must(inbetween.TrackPosition(p, gameGrid, func(d *gameGridData) (_, _ *int32) { return &d.N[x], &d.N[y] }))
			must(inbetween.TrackRotation(p, gameGrid, inbetween.Degrees, func(d *gameGridData) *int32 { return &d.N[angle] }))
			_, err := inbetween.TrackScale(p, gameGrid, func(d *gameGridData) (_, _ *int32) { return &d.N[scaleX], &d.N[scaleY] })
			return err
		},
	}
	// The plugin never writes these numbers.
	onGameObserved = newCarrier("observed", gameObserved, func(e *donburi.Entry, k int) *float64 { return &gameObserved.Get(e).N[k] })

	gameCarriers = []carrier{onTransform, onWide, onNarrow, onBoxed, onGameGrid, onGameObserved}
	gameMarkers  = with{
		components.TransformInterpolation, components.TransformExtrapolation, components.TransformHermiteEasing,
		components.TranslationInterpolation, components.RotationExtrapolation, components.NonlinearTranslationEasing,
		components.LiteralRotation, components.NoTransformEasing, components.NoTranslationXEasing, components.NoRotationEasing,
		components.TranslationEasingState, components.RotationEasingState, components.ScaleEasingState,
		components.Velocity, components.EaseOver, components.SnapshotInterpolation, spare, look, solid, gameIntegers,
	}
)

// A game is a random game. With no plugin it does what the plugin's calls stand for.
type game struct {
	world  donburi.World
	query  *donburi.Query
	actors []actor
	outside

	p       *inbetween.Plugin
	getters []func(donburi.Entity)

	found               []finding
	fresh               float64
	inStep, reconciling bool
	// Since the last frame, an integer has been written, or an object copied or traded.
	touched, copied, traded bool
}

type actor struct {
	carrier
	*donburi.Entry
}

// A finding is one number as a step found it.
type finding struct {
	What  string
	Owner uint64
	Index int
	Bits  uint64
	Value float64 // for the reader of a failure; zero for NaN
}

func newGame() *game {
	g := &game{world: donburi.NewWorld(), query: donburi.NewQuery(filter.And())}
	for i, c := range append(gameCarriers, onBoxed, onTransform) {
		g.spawn(c, gameMarkers[i%3], with{look, solid, gameIntegers, components.EaseOver}[i%4])
	}
	g.furnish()
	return g
}

// next returns a value that nothing has held, and so is never on show.
func (g *game) next() float64 {
	g.fresh += 1234.5678
	return g.fresh
}

func (g *game) spawn(c carrier, markers ...donburi.IComponentType) actor {
	a := actor{c, c.create(g.world)}
	for k := range poseSize {
		a.set(a.Entry, k, g.next())
	}
	for _, marker := range markers {
		g.mark(a, marker)
	}
	g.actors = append(g.actors, a)
	return a
}

// mark adds a component. Taking one off and putting it back is a write like any
// other, which cannot be seen if it is of the very value on show.
func (g *game) mark(a actor, marker donburi.IComponentType) {
	if a.HasComponent(marker) {
		return
	}
	if marker == gameIntegers {
		g.settle()
	}
	a.AddComponent(marker)
	switch fresh := g.next(); marker {
	case look:
		d := look.Get(a.Entry)
		d.Zoom, d.Tint.A, d.Tint.G = fresh, uint8(int(fresh))|1, uint8(int(fresh)>>8)
	case solid:
		solid.Get(a.Entry).Facing = quat{X: 0.28, Y: fresh}
	case gameIntegers:
		for _, n := range gameIntegers.Get(a.Entry).numbers() {
			n.scramble(math.Float64bits(fresh))
		}
	case components.EaseOver:
		components.EaseOver.SetValue(a.Entry, int(fresh)%5)
	case components.Velocity:
		components.Velocity.SetValue(a.Entry, components.VelocityData{Linear: vec{X: 70, Y: -3}, Angular: 900})
	}
}

func readsOf[V any](track *inbetween.Track[V], err error) func(donburi.Entity) {
	must(0, err)
	return func(e donburi.Entity) {
		track.True(e)
		track.Drawn(e)
		track.Endpoints(e)
	}
}

func (g *game) plug(options inbetween.Options) {
	g.p = must(inbetween.New(g.world, options))
	for _, c := range gameCarriers {
		must(0, c.track(g.p))
	}
	g.getters = append(trackEveryKind(g.p),
		readsOf(inbetween.TrackValue(g.p, look, zoomOf)),
		readsOf(inbetween.TrackBlended(g.p, look, tintOf, blendRed)),
		readsOf(inbetween.TrackWrapped(g.p, look, 64, func(d *lookData) *float64 { return &d.Glow[0] })),
		readsOf(inbetween.TrackQuaternion(g.p, solid, facingOf)),
		readsOf(inbetween.ObservePose(g.p, gameObserved, inbetween.Degrees, func(d *wideData) (vec, float64) {
			return vec{X: d.N[x], Y: d.N[y]}, d.N[angle]
		})),
	)
	g.things = must(plain.Track(g.p, g.list))
	g.p.AddSystem(schedules.Ease, func(_ donburi.World, now schedules.Time) {
		for _, a := range g.actors {
			if a.HasComponent(components.NonlinearTranslationEasing) && a.component != gameObserved {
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

func (g *game) settle() { g.call((*inbetween.Plugin).Settle) }

// seesTruth reports whether the world is promised to hold true values.
func (g *game) seesTruth() bool { return g.inStep || g.reconciling }

func (g *game) step(acts []act) {
	g.inStep = true
	g.move()
	g.do(acts)
	g.inStep = false
}

func (g *game) note(what string, owner uint64, index int, v float64) {
	f := finding{what, owner, index, math.Float64bits(v), v}
	if math.IsNaN(v) {
		f.Value = 0
	}
	g.found = append(g.found, f)
}

// stirred is a rule of movement that amplifies any difference.
func stirred(v float64, k int) float64 { return v + 20*math.Sin(v*7+float64(k)+1) }

// move notes the world in query order, and moves most of it.
func (g *game) move() {
	for e := range g.query.Iter(g.world) {
		id := uint64(e.Entity())
		g.note("components", id, 0, float64(len(e.Archetype().ComponentTypes())))
		a := g.actors[slices.IndexFunc(g.actors, func(a actor) bool { return a.Entity() == e.Entity() })]
		for k := range poseSize {
			v := a.get(e, k)
			if g.note(a.name, id, k, v); (int(e.Id())+k)%4 != 0 {
				a.set(e, k, stirred(v, k))
			}
		}
		if e.HasComponent(look) {
			d := look.Get(e)
			for k, v := range []float64{d.Zoom, float64(d.Tint.R), d.Glow[0]} {
				g.note("look", id, k, v)
			}
			d.Zoom, d.Tint.R, d.Glow[0] = d.Zoom+0.1, d.Tint.R+40, math.Mod(d.Glow[0]+23.1, 64)
		}
		if e.HasComponent(solid) {
			q := &solid.Get(e).Facing
			for k, v := range []float64{q.X, q.Y, q.Z, q.W} {
				g.note("quaternion", id, k, v)
			}
			q.X, q.W = q.X*0.8+q.W*0.6, q.W*0.8-q.X*0.6
		}
		if e.HasComponent(gameIntegers) {
			g.moveNumbers("tracked integer", id, gameIntegers.Get(e).numbers())
		}
	}
	g.moveOutside()
}

func (g *game) moveNumbers(what string, owner uint64, numbers []anyNumber) {
	for k, n := range numbers {
		g.found = append(g.found, finding{What: what, Owner: owner, Index: k, Bits: n.bits()})
		n.stir()
	}
}

// everyKind has an integer of each type.
type everyKind struct {
	I   int
	I8  int8
	I16 int16
	I32 int32
	I64 int64
	U   uint
	U8  uint8
	U16 uint16
	U32 uint32
	U64 uint64
	Ptr uintptr
}

func (d *everyKind) numbers() []anyNumber {
	return []anyNumber{
		integerAt(&d.I), integerAt(&d.I8), integerAt(&d.I16), integerAt(&d.I32), integerAt(&d.I64),
		integerAt(&d.U), integerAt(&d.U8), integerAt(&d.U16), integerAt(&d.U32), integerAt(&d.U64), integerAt(&d.Ptr),
	}
}

func trackEveryKind(p *inbetween.Plugin) []func(donburi.Entity) {
	c := gameIntegers
	return []func(donburi.Entity){
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *int { return &d.I })),
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *int8 { return &d.I8 })),
		readsOf(inbetween.TrackRotation(p, c, inbetween.Degrees, func(d *everyKind) *int16 { return &d.I16 })),
		readsOf(inbetween.TrackWrapped(p, c, 640, func(d *everyKind) *int32 { return &d.I32 })),
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *int64 { return &d.I64 })),
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *uint { return &d.U })),
		readsOf(inbetween.TrackWrapped(p, c, 256, func(d *everyKind) *uint8 { return &d.U8 })),
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *uint16 { return &d.U16 })),
		readsOf(inbetween.TrackRotation(p, c, inbetween.Radians, func(d *everyKind) *uint32 { return &d.U32 })),
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *uint64 { return &d.U64 })),
		readsOf(inbetween.TrackValue(p, c, func(d *everyKind) *uintptr { return &d.Ptr })),
	}
}

// anyNumber is the address of an integer of any type.
type anyNumber interface {
	bits() uint64
	stir()
	// scramble writes a value anywhere in the type's range, and often near an end.
	scramble(seed uint64)
	list(l *plain.List)
	// meddle snaps or nudges the number, or reads it while it is changed for a moment.
	meddle(things *plain.Things, how int)
}

type anyInteger interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

type gameInteger[N anyInteger] struct{ at *N }

func integerAt[N anyInteger](at *N) anyNumber { return gameInteger[N]{at} }

func (n gameInteger[N]) bits() uint64       { return uint64(*n.at) }
func (n gameInteger[N]) stir()              { *n.at += N(n.bits()*0x9e3779b97f4a7c15>>58) - 30 }
func (n gameInteger[N]) list(l *plain.List) { plain.Value(l, n.at) }

func (n gameInteger[N]) scramble(seed uint64) {
	seed *= 0x9e3779b97f4a7c15
	*n.at = N([]uint64{seed, seed >> 59, 1<<63 - seed>>59, 1<<31 - seed>>59}[seed>>40%4])
}

func (n gameInteger[N]) meddle(things *plain.Things, how int) { meddleWith(things, n.at, how) }
