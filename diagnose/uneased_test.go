package diagnose_test

import (
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/solarlune/resolv"
	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/plain"
)

type (
	game[T any] struct{ it T }
	ball        struct{ x, y, vx, vy, age float64 }
	thing       struct {
		p, q  pair
		count int
	}
	level struct{ cam camera }
	node  struct {
		next, other *node
		pos         vec
	}
)

// Each game returns the fields that are not eased.
var uneasedGames = map[string]func(r *rig) []string{
	"a camera that copies the player": func(r *rig) []string {
		_, player := r.spawn()
		g := hold[level](r)
		r.update(func() { player.LocalPosition.X += 3; g.cam.X, g.cam.zoom = player.LocalPosition.X, g.cam.zoom+0.001 })
		return []string{"level.cam.X", "level.cam.zoom"}
	},
	"a camera component that trails the player": func(r *rig) []string {
		_, player := r.spawn()
		c, _ := own[camera](r)
		r.update(func() { c.X = player.LocalPosition.X; player.LocalPosition.X += 3 })
		return []string{"camera.X"}
	},
	"a slow turn in radians, beside a steady mover": func(r *rig) []string {
		_, player := r.spawn()
		s := r.ship()
		r.update(func() { player.LocalPosition.X += 1.1; s.heading += 0.05 })
		return []string{"ShipData.heading"}
	},
	"a ball, and not its velocity": func(r *rig) []string {
		b, _ := own[ball](r)
		b.vx = 300
		r.update(func() { bounce(&b.x, &b.y, &b.vx, &b.vy); b.age += dt })
		return []string{"ball.x"}
	},
	"the same with no names": func(r *rig) []string {
		b, _ := own[thing](r)
		b.q.A = 300
		r.update(func() { bounce(&b.p.A, &b.p.B, &b.q.A, &b.q.B); b.count++ })
		return []string{"thing.p.A"}
	},
	"single numbers with no names": func(r *rig) []string {
		type mover struct{ a, b, c, d float64 }
		d, _ := own[mover](r)
		r.update(func() { d.b += 9.8 * dt; d.a += d.b * dt; d.c += dt; d.d += 10 })
		return []string{"mover.a", "mover.d"}
	},
	"two components of one vector type": func(r *rig) []string {
		at, speed := donburi.NewComponentType[dmath.Vec2](), donburi.NewComponentType[dmath.Vec2]()
		entry := r.world.Entry(r.world.Create(at, speed))
		r.update(func() { bounce(&at.Get(entry).X, &at.Get(entry).Y, &speed.Get(entry).X, &speed.Get(entry).Y) })
		return []string{"Vec2"}
	},
	"integers, float32 and a small world": func(r *rig) []string {
		type sprite struct {
			X, Y     int16
			posX     float32
			scrollY  int
			at       image.Point
			position [3]float64
			frame    int
		}
		s, _ := own[sprite](r)
		r.update(func() {
			s.X, s.posX, s.scrollY, s.at.Y, s.position[2], s.frame = s.X+2, s.posX+0.004, s.scrollY+1, s.at.Y-3, s.position[2]+0.01, s.frame+1
		})
		return []string{"sprite.X", "sprite.posX", "sprite.scrollY", "sprite.at", "sprite.position[0]"}
	},
	"an angle, a scale and a scroll": func(r *rig) []string {
		type look struct{ Rotation, Scale, bgOffset float64 }
		g := hold[look](r)
		r.update(func() {
			g.Rotation, g.Scale, g.bgOffset = g.Rotation+0.02, 1+0.2*math.Sin(g.Rotation*5), math.Mod(g.bgOffset+7, 320)
		})
		return []string{"look.Rotation", "look.Scale", "look.bgOffset"}
	},
	"an aim, a spin and layers in an array": func(r *rig) []string {
		type look struct {
			aimAngle, spin float64
			layers         [3]struct{ x float64 }
			bgOffset       int
		}
		g := hold[look](r)
		r.update(func() {
			g.aimAngle, g.spin, g.bgOffset = g.aimAngle+0.05, math.Mod(g.spin+11, 360), g.bgOffset+2
			for i := range g.layers {
				g.layers[i].x -= float64(i)
			}
		})
		return []string{"look.aimAngle", "look.spin", "look.layers[i].x", "look.bgOffset"}
	},
	"an orbit round the origin": func(r *rig) []string {
		g := hold[game[dmath.Vec2]](r)
		g.it.X = 50
		r.update(func() { g.it = g.it.Rotate(0.1) })
		return []string{"game.it"}
	},
	"a player who walks in bursts": func(r *rig) []string {
		g := hold[game[vec]](r)
		r.update(func() { g.it.X += []float64{4, 0, -4, 0}[r.steps/9%4] })
		return []string{"game.it"}
	},
	"a mover on a grid": func(r *rig) []string {
		g := hold[game[image.Point]](r)
		r.update(func() { g.it.X = r.steps / 4 * 16 })
		return []string{"game.it"}
	},
	"a scene behind an interface": func(r *rig) []string {
		g, l := hold[game[any]](r), new(level)
		g.it = l
		r.update(func() { l.cam.Y -= 2 })
		return []string{"game.it.(*level).cam.X"}
	},
	"a scene that has a lock": func(r *rig) []string {
		type scene struct {
			sync.Mutex
			cam camera
		}
		g := hold[game[*scene]](r)
		g.it = new(scene)
		r.update(func() { g.it.cam.Y -= 2 })
		return []string{"game.it.cam.X"}
	},
	"pointers in a map": func(r *rig) []string {
		g := hold[game[map[string]*vec]](r)
		g.it = map[string]*vec{"a": {}, "b": {X: 90}, "c": nil}
		r.update(func() { g.it["a"].X += 2; g.it["b"].Y += 3 })
		return []string{"game.it[key]"}
	},
	"values in a map": func(r *rig) []string {
		g := hold[game[map[int]vec]](r)
		g.it = map[int]vec{1: {}, 2: {X: 90}, 3: {Y: 400}}
		r.update(func() {
			for key, v := range g.it {
				g.it[key] = vec{v.X + 2, v.Y}
			}
		})
		return []string{"game.it[key]"}
	},
	"nested arrays": func(r *rig) []string {
		g := hold[game[[10][6]struct{ inner struct{ pos vec } }]](r)
		r.update(func() { g.it[7][5].inner.pos.X += 2 })
		return []string{"game.it[i][j].inner.pos"}
	},
	"a ring of nodes": func(r *rig) []string {
		first, second := hold[game[*node]](r), new(node)
		first.it = &node{next: second, other: second}
		second.next = first.it
		r.update(func() { second.pos.X += 2 })
		return []string{"game.it.next.pos"}
	},
	"sparks that shift in every step": func(r *rig) []string {
		g := hold[game[[]spark]](r)
		fountain(r, &g.it, 1, func() { g.it = slices.DeleteFunc(g.it, expired) })
		for range 100 {
			r.p.Advance(step)
		}
		return []string{"game.it[i].X"}
	},
	"one mover among ten thousand": func(r *rig) []string {
		c := donburi.NewComponentType[ball]()
		all := r.world.CreateMany(10_000, c)
		r.update(func() {
			c.Each(r.world, func(entry *donburi.Entry) { c.Get(entry).age++ })
			c.Get(r.world.Entry(all[7777])).x += 2
		})
		return []string{"ball.x"}
	},
	"a component that is replaced in each step": func(r *rig) []string {
		_, c := own[vec](r)
		entry := c.MustFirst(r.world)
		r.update(func() { c.Set(entry, &vec{X: c.Get(entry).X + 2}) })
		return []string{"vec"}
	},
	"the axis that is left": func(r *rig) []string {
		g := hold[game[vec]](r)
		r.list(func(l *plain.List) { plain.Value(l, &g.it.X) })
		r.update(func() { g.it.X, g.it.Y = g.it.X+1, g.it.Y+2 })
		return []string{"game.it.Y"}
	},
	"a copy that is drawn": func(r *rig) []string {
		type sprite struct{ X, Y float64 }
		c := donburi.NewComponentType[sprite]()
		entry, pose := r.spawn(c)
		r.update(func() { pose.LocalPosition.X += 2; c.Get(entry).X = pose.LocalPosition.X })
		return []string{"sprite"}
	},
	"objects of other modules": func(r *rig) []string {
		type object struct{ *resolv.Object }
		type piece struct{ body *cp.Body }
		o, _ := own[object](r)
		b, _ := own[piece](r)
		space := cp.NewSpace()
		space.SetGravity(cp.Vector{Y: 500})
		o.Object, b.body = resolv.NewObject(0, 0, 8, 8), space.AddBody(cp.NewBody(1, 1))
		r.update(func() { o.X += 2; space.Step(dt) })
		return []string{"object.Object.X", "piece.body.p"}
	},
}

func TestWhatIsNotEasedIsFoundAndNothingElse(t *testing.T) {
	for name, build := range uneasedGames {
		for how, drive := range drivers {
			t.Run(name+" "+how, func(t *testing.T) {
				r := newRig(t, inbetween.Options{InterpolateAll: true})
				want := build(r)
				findings := r.play(drive, 60)

				assert.ElementsMatch(t, want, fields(findings), sentences(findings))
				for _, f := range findings {
					assert.Equal(t, diagnose.NotEased, f.Kind)
				}
			})
		}
	}
}
