// Package game has the scenes whose state is in a Game or a Transform.
package game

import (
	"maps"
	"math"
	"slices"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/components"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/level"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/play"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/units"
	"github.com/inbetween/inbetween/plain"
)

type spark struct {
	id           plain.Tag
	X, Y, VX, VY float64
}

type Game struct {
	camera units.Point
	scroll float64
	angle  float32
	boss   *units.Point
	scene  any
	sparks []spark
	rows   *[][]*units.Point
	rooms  map[string]map[int]*units.Point
}

// pose returns a scene in which one entity's Transform moves.
func pose(entry *donburi.Entry, move func(t *transform.TransformData, step int)) play.Scene {
	return play.Scene{Update: func(step int) any {
		move(transform.Transform.Get(entry), step)
		return *transform.Transform.Get(entry)
	}}
}

// listed returns a scene of a Game that package plain lists.
func listed(list func(g *Game, l *plain.List), update func(g *Game, things *plain.Things, step int) any) play.Start {
	return func(p *inbetween.Plugin) play.Scene {
		g := new(Game)
		things, _ := plain.Track(p, func(l *plain.List) { list(g, l) })
		return play.Scene{Game: g, Update: func(step int) any { return update(g, things, step) }}
	}
}

func listCamera(g *Game, l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) }

func listByAddress(g *Game, l *plain.List) {
	for i := range g.sparks {
		plain.Position(l, &g.sparks[i].X, &g.sparks[i].Y)
	}
}

func shoot(g *Game, _ *plain.Things, step int) any {
	var xs []float64
	for i := range g.sparks {
		g.sparks[i].X += g.sparks[i].VX
		xs = append(xs, g.sparks[i].X)
	}
	g.sparks = slices.DeleteFunc(g.sparks, func(s spark) bool { return s.X > 400 })
	if step%10 == 0 {
		g.sparks = append(slices.Grow(g.sparks, 100), spark{VX: 8})
	}
	return xs
}

// Scenes returns those of every package.
func Scenes() map[string]play.Start {
	all := maps.Clone(scenes)
	maps.Copy(all, components.Scenes)
	return all
}

var scenes = map[string]play.Start{
	"no marker": func(p *inbetween.Plugin) play.Scene {
		entry := p.World().Entry(p.World().Create(transform.Transform))
		// cure: no marker
		return pose(entry, func(t *transform.TransformData, _ int) { t.LocalPosition.X += 3 })
	},
	"a mover that skips steps": func(p *inbetween.Plugin) play.Scene {
		entry := play.Spawn(p, transform.Transform)
		// cure: a mover that skips steps
		return pose(entry, func(t *transform.TransformData, step int) { t.LocalPosition.X = float64(step / 4 * 40) })
	},
	"a wrap to zero": func(p *inbetween.Plugin) play.Scene {
		entry := play.Spawn(p, transform.Transform)
		wrapped := func(e donburi.Entity) {
			// cure: a wrap to zero
		}
		return pose(entry, func(t *transform.TransformData, step int) {
			t.LocalPosition.X += 17 + float64(step)/50
			if t.LocalPosition.X > 800 {
				t.LocalPosition.X = 0
				wrapped(entry.Entity())
			}
		})
	},
	"a bob in Draw": func(p *inbetween.Plugin) play.Scene {
		entry := play.Spawn(p, transform.Transform)
		bob := func(e donburi.Entity, by dmath.Vec2) {
			transform.Transform.Get(entry).LocalPosition.Y += by.Y // cure: a bob in Draw
		}
		scene := pose(entry, func(t *transform.TransformData, _ int) { t.LocalPosition.X += 3 })
		scene.Draw = func() { bob(entry.Entity(), dmath.Vec2{Y: 2}) }
		return scene
	},
	"an aim in Draw": func(p *inbetween.Plugin) play.Scene {
		entry := play.Spawn(p, transform.Transform)
		// cure: an aim in Draw
		return play.Scene{Update: func(int) any { return nil }, Draw: func() { transform.Transform.Get(entry).LocalRotation++ }}
	},
	"a camera": listed(func(g *Game, l *plain.List) {
		// cure: a camera
	}, func(g *Game, _ *plain.Things, _ int) any { g.camera.X += 3; return g.camera }),
	"a scroll": listed(func(g *Game, l *plain.List) {
		// cure: a scroll
	}, func(g *Game, _ *plain.Things, _ int) any { g.scroll = math.Mod(g.scroll-7, 640); return g.scroll }),
	"degrees": listed(func(g *Game, l *plain.List) {
		// cure: degrees
	}, func(g *Game, _ *plain.Things, step int) any { g.angle = float32(step * 7 % 360); return g.angle }),
	"radians that are listed as degrees": listed(func(g *Game, l *plain.List) {
		plain.Angle(l, inbetween.Degrees, &g.angle) // cure: radians that are listed as degrees
	}, func(g *Game, _ *plain.Things, _ int) any {
		g.angle = float32(math.Mod(float64(g.angle)+0.1, 2*math.Pi))
		return g.angle
	}),
	"a boss that comes late": listed(func(g *Game, l *plain.List) {
		// cure: a boss that comes late
	}, func(g *Game, _ *plain.Things, step int) any {
		if step <= 50 {
			g.boss = map[bool]*units.Point{true: {}}[step == 50]
			return nil
		}
		g.boss.X += 2
		return *g.boss
	}),
	"a scene of another package": listed(func(g *Game, l *plain.List) {
		// cure: a scene of another package
	}, func(g *Game, _ *plain.Things, step int) any {
		cave, inCave := g.scene.(*level.Cave)
		if !inCave || step > 150 {
			g.scene = map[bool]any{true: new(level.Cave), false: "the menu"}[step == 20]
			return nil
		}
		cave.Camera.X += 2
		return cave.Camera
	}),
	"sparks": listed(func(g *Game, l *plain.List) {
		// cure: sparks
	}, shoot),
	"sparks that change places": listed(func(g *Game, l *plain.List) {
		listByAddress(g, l) // cure: sparks that change places
	}, shoot),
	"slices in a slice behind a pointer": listed(func(g *Game, l *plain.List) {
		// cure: slices in a slice behind a pointer
	}, func(g *Game, _ *plain.Things, step int) any {
		if step == 0 {
			g.rows = &[][]*units.Point{nil, {nil, {}}}
		}
		(*g.rows)[1][1].Y += 2
		return *(*g.rows)[1][1]
	}),
	"maps in a map": listed(func(g *Game, l *plain.List) {
		// cure: maps in a map
	}, func(g *Game, _ *plain.Things, step int) any {
		if step == 0 {
			g.rooms = map[string]map[int]*units.Point{"hall": {1: {}, 2: nil}}
		}
		g.rooms["hall"][1].Y += 2
		return *g.rooms["hall"][1]
	}),
	"a cut": listed(listCamera, func(g *Game, things *plain.Things, step int) any {
		g.camera.X += 2
		if step == 90 {
			g.camera.X = 900
			// cure: a cut
		}
		return g.camera
	}),
	"a shake in Draw": func(p *inbetween.Plugin) play.Scene {
		g := new(Game)
		things, _ := plain.Track(p, func(l *plain.List) { listCamera(g, l) })
		shake := func(things *plain.Things, by float64) {
			g.camera.Y += units.Pixels(by) // cure: a shake in Draw
		}
		return play.Scene{Game: g, Update: func(int) any { g.camera.X += 2; return g.camera }, Draw: func() { shake(things, 3) }}
	},
}
