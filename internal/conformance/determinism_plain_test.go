package conformance_test

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

// outside is what the random game keeps outside the ECS.
type outside struct {
	things *plain.Things

	camera   gameMote
	integers everyKind
	motes    []gameMote // known by their tags
	pets     map[int]*gameMote
	strays   []*gameMote // once pets, and no longer listed
	names    int

	twice, alsoEntities, hidden bool // how they are listed

	// view decides which motes are off screen, and so left out of the list. At 0 none is.
	view int
	// Since the last frame, the view has changed, or motes have changed places.
	panned, rearranged bool
}

type gameMote struct {
	Name           int
	X, Y           float64
	tag            plain.Tag
	Angle, Stretch float32
	Scroll         int32
	Row            int  // one of so few values that one mote often holds what another shows
	Pinned         bool // always on screen
}

func (g *game) newMote() gameMote {
	g.names++
	return gameMote{
		Name: g.names, Row: g.names % moteRows,
		X: g.next(), Y: g.next(), Angle: float32(g.next()), Stretch: float32(g.next()), Scroll: int32(g.next()),
	}
}

const moteRows = 4

func (g *game) offScreen(m *gameMote) bool { return g.view != 0 && !m.Pinned && m.Name%3 == g.view-1 }

func (g *game) furnish() {
	pet := g.newMote()
	g.camera, g.pets, g.view = g.newMote(), map[int]*gameMote{0: &pet}, 1
	for range 6 {
		g.motes = append(g.motes, g.newMote())
	}
}

func (m *gameMote) list(l *plain.List) {
	plain.Position(l, &m.X, &m.Y)
	plain.Angle(l, inbetween.Degrees, &m.Angle)
	plain.Value(l.SnapBeyond(10), &m.Stretch)
	plain.Wrapped(l, 640, &m.Scroll)
	plain.Value(l, &m.Row)
}

func (g *game) list(l *plain.List) {
	if g.hidden {
		return
	}
	if !g.twice {
		g.camera.list(l)
	} else { // the same numbers, under other names
		plain.Position(l, &g.camera.X, &g.camera.Y)
		plain.Scale(l, &g.camera.Angle, &g.camera.Stretch)
		plain.Value(l, &g.camera.Scroll)
	}
	for _, n := range g.integers.numbers() {
		n.list(l)
	}
	for i := range g.motes {
		m := &g.motes[i]
		if g.offScreen(m) {
			continue
		}
		m.list(l.Of(&m.tag))
		if g.twice {
			m.list(l.Of(&m.tag))
			plain.Value(l.Of(&m.tag), &m.X)
		}
	}
	for _, m := range g.pets {
		m.list(l)
		if g.twice {
			plain.Scale(l, &m.Y, &m.X)
		}
	}
	for _, a := range g.actors {
		if g.alsoEntities && a.component == transform.Transform {
			plain.Value(l, transformNumber(a.Entry, x))
		} else if g.alsoEntities && a.component == boxed {
			plain.Value(l, &boxed.Get(a.Entry).Box.N[y])
		}
	}
}

// listedMotes returns, in a fixed order, those that the list names unless it is hidden.
func (g *game) listedMotes() []*gameMote {
	all := []*gameMote{&g.camera}
	for i := range g.motes {
		if !g.offScreen(&g.motes[i]) {
			all = append(all, &g.motes[i])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(g.pets)) {
		all = append(all, g.pets[key])
	}
	return all
}

// allMotes is listedMotes, and then those that are off screen.
func (g *game) allMotes() []*gameMote {
	all := g.listedMotes()
	for i := range g.motes {
		if g.offScreen(&g.motes[i]) {
			all = append(all, &g.motes[i])
		}
	}
	return all
}

func (g *game) moveOutside() {
	g.moveNumbers("plain integer", 0, g.integers.numbers())
	for _, m := range append(g.allMotes(), g.strays...) {
		for k, v := range []float64{m.X, m.Y, float64(m.Angle), float64(m.Stretch), float64(m.Scroll), float64(m.Row)} {
			g.note("plain", uint64(m.Name), k, v)
		}
		m.X, m.Angle, m.Stretch = stirred(m.X, x), float32(stirred(float64(m.Angle), angle)), float32(stirred(float64(m.Stretch), scaleX))
		m.Row = (m.Row + 1 + m.Name%2) % moteRows
		if m.Name%3 != 0 {
			m.Y, m.Scroll = stirred(m.Y, y), (m.Scroll+211)%640
		}
	}
}

func meddleWith[N inbetween.Number](things *plain.Things, v *N, how int) {
	switch how % 3 {
	case 0:
		was := *v
		*v += 3
		plain.True(things, v)
		plain.Drawn(things, v)
		*v = was
	case 1:
		plain.Nudge(things, v, 7.25)
	default:
		plain.Snap(things, v)
	}
}

func onMote(do func(g *game, m *gameMote, random *rand.Rand)) deed {
	return func(g *game, _ actor, random *rand.Rand) {
		all := g.allMotes()
		do(g, all[random.IntN(len(all))], random)
	}
}

// beforeRearranging keeps the game from both moving a mote and leaving it out of the
// list while it shows eased values, which puts it out of reach.
func (g *game) beforeRearranging() {
	if g.panned {
		g.settle()
	}
	g.rearranged = true
}

// rearrange makes a deed of a change to the slice of motes, which is not empty.
func rearrange(change func(g *game, random *rand.Rand)) deed {
	return func(g *game, _ actor, random *rand.Rand) {
		if len(g.motes) == 0 {
			g.motes = append(g.motes, g.newMote())
		}
		g.beforeRearranging()
		change(g, random)
	}
}

var plainActs = map[string]deed{
	"append":     rearrange(func(g *game, _ *rand.Rand) { g.motes = append(g.motes, g.newMote()) }),
	"reallocate": rearrange(func(g *game, _ *rand.Rand) { g.motes = slices.Clone(g.motes) }),
	"sort": rearrange(func(g *game, random *rand.Rand) {
		salt := random.Uint64() | 1
		slices.SortFunc(g.motes, func(a, b gameMote) int { return cmp.Compare(uint64(a.Name)*salt, uint64(b.Name)*salt) })
	}),
	"swap-remove": rearrange(func(g *game, random *rand.Rand) {
		last := len(g.motes) - 1
		g.motes[random.IntN(last+1)] = g.motes[last]
		g.motes = g.motes[:last]
	}),
	"delete": rearrange(func(g *game, random *rand.Rand) {
		i := random.IntN(len(g.motes))
		g.motes = slices.Delete(g.motes, i, i+1)
	}),
	"drop the last": rearrange(func(g *game, _ *rand.Rand) { g.motes = g.motes[:len(g.motes)-1] }),
	"insert": rearrange(func(g *game, random *rand.Rand) {
		g.motes = slices.Insert(g.motes, random.IntN(len(g.motes)), g.newMote())
	}),
	"pan the view": func(g *game, _ actor, random *rand.Rand) {
		if g.rearranged {
			g.settle() // for the reason that beforeRearranging gives
		}
		g.view, g.panned = random.IntN(4), true
	},
	"copy an element": onMote(func(g *game, m *gameMote, random *rand.Rand) {
		if m.tag == (plain.Tag{}) || g.panned {
			g.settle() // with no tag, the copy would be a write that is computed from eased values
		}
		g.beforeRearranging()
		m.Pinned = true // a copy that is not listed would go on sharing the tag
		twin := *m
		g.names++
		twin.Name, g.copied = g.names, true
		g.motes = slices.Insert(g.motes, random.IntN(len(g.motes)+1), twin)
	}),
	"change the map": func(g *game, _ actor, random *rand.Rand) {
		key, pet := random.IntN(4), g.newMote()
		if old := g.pets[key]; old != nil && len(g.strays) < 8 {
			g.strays = append(g.strays, old)
		}
		g.pets[key] = &pet
		if random.IntN(3) == 0 {
			delete(g.pets, key)
		}
	},
	"change the listing": func(g *game, _ actor, random *rand.Rand) {
		hide := random.IntN(6) == 0
		if hide {
			g.settle() // an element that is copied and then never listed is out of reach
		}
		g.twice, g.alsoEntities, g.hidden = random.IntN(2) == 0, random.IntN(2) == 0, hide
	},
	"write a plain value": onMote(func(g *game, m *gameMote, random *rand.Rand) {
		v := g.next()
		switch random.IntN(4) {
		case 0:
			m.X = v
		case 1:
			m.Y = math.Inf(1)
		case 2:
			m.Angle = float32(v)
		default:
			m.Scroll = int32(v)
		}
	}),
	"write a plain integer": func(g *game, _ actor, random *rand.Rand) { g.writeInteger(g.integers.numbers(), random) },
	"plain.Shift": onMote(func(g *game, m *gameMote, random *rand.Rand) {
		by := random.Float64() * 100
		if g.p != nil && !g.hidden {
			plain.Shift(g.things, &m.X, by)
		} else {
			g.settle()
			m.X += by
		}
	}),
	"meddle with a plain value": onMote(func(g *game, m *gameMote, random *rand.Rand) {
		g.call(func(p *inbetween.Plugin) {
			if g.copied { // a copy gets true values only where it is found with those on show
				p.Settle()
			}
			numbers := g.integers.numbers()
			numbers[random.IntN(len(numbers))].meddle(g.things, random.IntN(3))
			meddleWith(g.things, &m.X, random.IntN(3))
			meddleWith(g.things, &m.Angle, random.IntN(3))
			meddleWith(g.things, &m.Scroll, random.IntN(3))
			plain.Nudge(g.things, &m.Row, float64(random.IntN(3)-1))
		})
	}),
	"SnapAll": func(g *game, _ actor, _ *rand.Rand) { g.call(func(*inbetween.Plugin) { g.things.SnapAll() }) },
}
