package inbetween_test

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
}

type gameMote struct {
	Name           int
	X, Y           float64
	tag            plain.Tag
	Angle, Stretch float32
	Scroll         int32
}

func (g *game) newMote() gameMote {
	g.names++
	return gameMote{Name: g.names, X: g.next(), Y: g.next(), Angle: float32(g.next()), Stretch: float32(g.next()), Scroll: int32(g.next())}
}

func (g *game) furnish() {
	pet := g.newMote()
	g.camera, g.motes, g.pets = g.newMote(), []gameMote{g.newMote(), g.newMote(), g.newMote()}, map[int]*gameMote{0: &pet}
}

func (m *gameMote) list(l *plain.List) {
	plain.Position(l, &m.X, &m.Y)
	plain.Angle(l, inbetween.Degrees, &m.Angle)
	plain.Value(l.SnapBeyond(10), &m.Stretch)
	plain.Wrapped(l, 640, &m.Scroll)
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
		if m.list(l.Of(&m.tag)); g.twice {
			m.list(l.Of(&m.tag))
			plain.Value(l.Of(&m.tag), &m.X)
		}
	}
	for _, m := range g.pets {
		if m.list(l); g.twice {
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
		all = append(all, &g.motes[i])
	}
	for _, key := range slices.Sorted(maps.Keys(g.pets)) {
		all = append(all, g.pets[key])
	}
	return all
}

func (g *game) moveOutside() {
	g.moveNumbers("plain integer", 0, g.integers.numbers())
	for _, m := range append(g.listedMotes(), g.strays...) {
		for k, v := range []float64{m.X, m.Y, float64(m.Angle), float64(m.Stretch), float64(m.Scroll)} {
			g.note("plain", uint64(m.Name), k, v)
		}
		m.X, m.Angle, m.Stretch = stirred(m.X, x), float32(stirred(float64(m.Angle), angle)), float32(stirred(float64(m.Stretch), scaleX))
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
		all := g.listedMotes()
		do(g, all[random.IntN(len(all))], random)
	}
}

var plainActs = map[string]deed{
	"append":     func(g *game, _ actor, _ *rand.Rand) { g.motes = append(g.motes, g.newMote()) },
	"reallocate": func(g *game, _ actor, _ *rand.Rand) { g.motes = slices.Clone(g.motes) },
	"sort": func(g *game, _ actor, random *rand.Rand) {
		salt := random.Uint64() | 1
		slices.SortFunc(g.motes, func(a, b gameMote) int { return cmp.Compare(uint64(a.Name)*salt, uint64(b.Name)*salt) })
	},
	"swap-remove": func(g *game, _ actor, random *rand.Rand) {
		if last := len(g.motes) - 1; last >= 0 {
			g.motes[random.IntN(last+1)] = g.motes[last]
			g.motes = g.motes[:last]
		}
	},
	"delete": func(g *game, _ actor, random *rand.Rand) {
		if len(g.motes) > 0 {
			i := random.IntN(len(g.motes))
			g.motes = slices.Delete(g.motes, i, i+1)
		}
	},
	"copy an element": onMote(func(g *game, m *gameMote, random *rand.Rand) {
		if m.tag == (plain.Tag{}) {
			g.settle() // with no tag, the copy would be a write that is computed from eased values
		}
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
		if g.pets[key] = &pet; random.IntN(3) == 0 {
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
		switch v := g.next(); random.IntN(4) {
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
		if by := random.Float64() * 100; g.p != nil && !g.hidden {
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
		})
	}),
	"SnapAll": func(g *game, _ actor, _ *rand.Rand) { g.call(func(*inbetween.Plugin) { g.things.SnapAll() }) },
}
