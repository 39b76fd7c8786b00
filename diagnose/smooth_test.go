package diagnose_test

import (
	"container/list"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/solarlune/resolv"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
	"github.com/inbetween/inbetween/timestep"
)

type (
	vec    struct{ X, Y float64 }
	pair   struct{ A, B float64 }
	camera struct{ X, Y, zoom float64 }
	spark  struct {
		X, Y, VX, VY float64
		life         int
		tag          plain.Tag
	}
)

// bounce moves a ball under gravity, with friction, in units a second.
func bounce(x, y, vx, vy *float64) {
	*vx, *vy = *vx*0.98, *vy+900*dt
	*x, *y = *x+*vx*dt, *y+*vy*dt
	if *y > 400 {
		*y, *vy = 400, -0.8**vy
	}
}

// fountain adds a spark in every few steps, moves them all, and removes the old ones.
func fountain(r *rig, sparks *[]spark, every int, remove func()) {
	*sparks = make([]spark, 0, 1000)
	r.update(func() {
		for i := range *sparks {
			s := &(*sparks)[i]
			s.X, s.Y, s.VY, s.life = s.X+s.VX, s.Y+s.VY, s.VY+0.1, s.life-1
		}
		remove()
		if r.steps%every == 0 {
			*sparks = append(*sparks, spark{X: 300, Y: 200, VX: 8*r.random.Float64() - 4, VY: -6 * r.random.Float64(), life: 30 + r.random.IntN(20)})
		}
	})
}

func expired(s spark) bool { return s.life <= 0 }

var smoothGames = map[string]func(r *rig){
	"timers, counters and scores": func(r *rig) {
		g := hold[struct {
			time, cooldown, health, fuel, volume, opacity, timeLeft, distance, oxygen float64
			frame, score, animIndex, ticks, lives, pos, offset, frameX                int
			seed                                                                      uint64
			elapsed                                                                   time.Duration
			timer                                                                     struct{ value float32 }
		}](r)
		r.update(func() {
			g.time, g.cooldown, g.health, g.fuel = g.time+dt, math.Mod(g.cooldown+2-dt, 2), g.health+0.7, g.fuel-1.3
			g.volume, g.opacity, g.timeLeft, g.distance, g.oxygen = math.Sin(g.time), math.Cos(g.time), g.timeLeft-dt, g.distance+3.5, g.oxygen-2.5
			g.frame, g.score, g.animIndex, g.ticks, g.lives = g.frame+1, g.score+10, g.frame/5%4, g.ticks+1, g.frame/100
			g.pos, g.offset, g.frameX = g.pos+735, g.offset+4, g.frame/4%8*16
			g.seed, g.elapsed, g.timer.value = g.seed*6364136223846793005+1, g.elapsed+step, g.timer.value+2.5
		})
	},
	"the same with no names": func(r *rig) {
		d, _ := own[struct {
			a, b, c, e, f, g, h float64
			i, j                int
			k                   uint32
			l                   pair
			m                   [2]float32
		}](r)
		r.update(func() {
			d.a, d.b, d.c, d.e, d.f, d.g, d.h = d.a+dt, d.b-dt, d.c+1, d.e+1000*dt, d.f+10*dt, d.g+0.05, 100*r.random.Float64()
			d.i, d.j, d.k = d.i+1, d.j+25, d.k*1664525+1013904223
			d.l.A, d.l.B, d.m[0], d.m[1] = d.l.A+dt, d.l.B-dt, d.m[0]+1, d.m[1]-dt
		})
	},
	"velocities with and without names": func(r *rig) {
		velocity, nameless := donburi.NewComponentType[dmath.Vec2](), donburi.NewComponentType[struct{ p, q, r float64 }]()
		for i := range 50 {
			entry, pose := r.spawn(velocity, components.Velocity)
			v := velocity.Get(entry)
			v.X = 100 * float64(i)
			other, its := r.spawn(nameless)
			w := nameless.Get(other)
			w.p = 333
			r.update(func() {
				bounce(&pose.LocalPosition.X, &pose.LocalPosition.Y, &v.X, &v.Y)
				components.Velocity.Get(entry).Linear = *v
				bounce(&its.LocalPosition.X, &its.LocalPosition.Y, &w.p, &w.q)
			})
		}
	},
	"a velocity under substeps, and a type that names one": func(r *rig) {
		type VelocityData struct{ X, Y, Max float64 }
		type Oxygen struct{ Value float64 }
		v, _ := own[VelocityData](r)
		o, _ := own[Oxygen](r)
		g := hold[struct{ at, u vec }](r)
		r.list(func(l *plain.List) { plain.Position(l, &g.at.X, &g.at.Y) })
		r.update(func() {
			for range 4 {
				g.u.Y += 900 * dt / 4
				g.at.Y += g.u.Y * dt / 4
			}
			v.Y, o.Value = v.Y+9.8, o.Value-2.5
		})
	},
	"nameless fields in a camera": func(r *rig) {
		type Camera struct{ X, Y, U, K float64 }
		d, c := own[Camera](r)
		r.ok(inbetween.TrackPosition(r.p, c, func(c *Camera) (x, y *float64) { return &c.X, &c.Y }))
		r.update(func() { d.U += 0.7; d.X, d.K = d.X+d.U, d.K+dt })
	},
	"a velocity that grows against a wall": func(r *rig) {
		g := hold[struct {
			at, u vec
			vx    float32
		}](r)
		r.list(func(l *plain.List) { plain.Position(l, &g.at.X, &g.at.Y) })
		r.update(func() { g.u.X, g.vx = g.u.X+0.1, g.vx+0.7; g.at.X = min(g.at.X+g.u.X, 40) })
	},
	"a spring, an aim and random shake": func(r *rig) {
		g := hold[struct{ at, u, w, gun, shake vec }](r)
		g.at = vec{100, 50}
		r.list(func(l *plain.List) { plain.Position(l, &g.at.X, &g.at.Y) })
		r.update(func() {
			g.w = vec{-9 * g.at.X, -4 * g.at.Y}
			g.u = vec{g.u.X + g.w.X*dt, g.u.Y + g.w.Y*dt}
			g.at = vec{g.at.X + g.u.X*dt, g.at.Y + g.u.Y*dt}
			g.gun.Y, g.gun.X = math.Sincos(float64(r.steps) / 20)
			g.shake = vec{r.random.NormFloat64(), r.random.NormFloat64()}
		})
	},
	"copies of the step before, and a hitbox": func(r *rig) {
		type memory struct {
			prevX, prevY float64
			was, box     vec
			path         [8]dmath.Vec2
			rect         image.Rectangle
		}
		c := donburi.NewComponentType[memory]()
		entry, pose := r.spawn(c)
		m, at := c.Get(entry), &pose.LocalPosition
		g := hold[struct{ before vec }](r)
		r.update(func() {
			m.prevX, m.prevY, m.was, g.before = at.X, at.Y, vec(*at), vec(*at)
			copy(m.path[1:], m.path[:])
			m.path[0] = *at
			at.X, at.Y = at.X+3, 50*math.Sin(at.X/40)
			m.box, m.rect = vec{at.X - 8, at.Y - 8}, image.Rect(int(at.X), int(at.Y), int(at.X)+8, int(at.Y)+8)
		})
	},
	"the phase of an orbit": func(r *rig) {
		c := donburi.NewComponentType[struct{ angle float64 }]()
		entry, pose := r.spawn(c)
		r.update(func() {
			c.Get(entry).angle += 0.05
			pose.LocalPosition = dmath.Vec2{X: 300}.Rotate(c.Get(entry).angle)
		})
	},
	"children, opt-outs and a wrapped angle": func(r *rig) {
		parent, pose := r.spawn()
		child, _ := r.spawn()
		transform.AppendChild(parent, child, false)
		c := donburi.NewComponentType[vec]()
		out, outPose := r.spawn(components.NoTransformEasing, c)
		_, half := r.spawn(components.NoTranslationXEasing)
		r.game = &struct{ alias *vec }{c.Get(out)}
		r.update(func() {
			pose.LocalPosition.X, pose.LocalRotation = pose.LocalPosition.X+3, math.Mod(pose.LocalRotation+7, 360)
			outPose.LocalPosition.X, c.Get(out).X = math.Mod(outPose.LocalPosition.X+3, 300), c.Get(out).X+2
			half.LocalPosition.X, half.LocalPosition.Y = math.Mod(half.LocalPosition.X+3, 300), half.LocalPosition.Y+1
		})
		r.draw = func() { outPose.LocalPosition.Y++ }
	},
	"a camera that follows in every frame": func(r *rig) {
		_, player := r.spawn()
		_, eye := r.spawn()
		_, named := r.spawn(donburi.NewTag("Camera"))
		g := hold[struct{ camera, view camera }](r)
		r.list(func(l *plain.List) { plain.Position(l, &g.view.X, &g.view.Y) })
		r.update(func() { player.LocalPosition.X += 3 })
		r.play(at144, 1) // The system comes after Watch.
		r.at(schedules.PerFrame, func() {
			eye.LocalPosition.X += 0.1 * (player.LocalPosition.X - eye.LocalPosition.X)
			g.camera.X, g.view.X = player.LocalPosition.X, player.LocalPosition.X
		})
		r.draw = func() { named.LocalPosition = player.LocalPosition }
	},
	"nudges, shifts, snaps and corrections between steps": func(r *rig) {
		var entries [5]*donburi.Entry
		var poses [5]*transform.TransformData
		for i := range entries {
			entries[i], poses[i] = r.spawn()
		}
		g := hold[struct{ a, b vec }](r)
		things := r.list(func(l *plain.List) { plain.Position(l, &g.a.X, &g.a.Y); plain.Position(l, &g.b.X, &g.b.Y) })
		r.update(func() {
			for _, pose := range poses {
				pose.LocalPosition.X += 3
			}
			g.a.X, g.b.X = g.a.X+2, g.b.X+2
		})
		r.draw = func() {
			r.p.Nudge(entries[0].Entity(), dmath.Vec2{X: r.random.Float64(), Y: 40 * r.random.Float64()})
			r.p.Shift(entries[1].Entity(), dmath.Vec2{Y: 1})
			r.p.Reconcile(func() { poses[2].LocalPosition.Y += 50 * r.random.Float64() })
			poses[3].LocalPosition.Y++
			r.p.Snap(entries[3].Entity())
			was := poses[4].LocalPosition
			poses[4].LocalPosition.Y += 3
			poses[4].LocalPosition = was
			plain.Nudge(things, &g.a.Y, 2)
			plain.Shift(things, &g.b.Y, 2)
		}
	},
	"jumps that the plugin is told of": func(r *rig) {
		a, first := r.spawn()
		b, second := r.spawn()
		c, third := r.spawn()
		late := false
		r.update(func() {
			first.LocalPosition.X, second.LocalPosition.X, third.LocalPosition.X = first.LocalPosition.X+3, second.LocalPosition.X+3, third.LocalPosition.X+3
			switch r.steps % 50 {
			case 10:
				r.p.ShiftAll(dmath.Vec2{X: -500})
			case 20:
				r.p.Reconcile(func() { first.LocalPosition.X += 200; r.p.Replay(0) })
			case 30:
				first.LocalPosition.X = 900
				r.p.Snap(a.Entity())
			case 40:
				transform.AppendChild(a, b, true)
			case 45:
				transform.RemoveParent(b, true)
				third.LocalPosition.Y, late = third.LocalPosition.Y+300, true
			}
		})
		r.at(schedules.After(schedules.UpdateEnd), func() {
			if late {
				r.p.Snap(c.Entity())
			}
			late = false
		})
	},
	"a platformer's starts, stops and jumps": func(r *rig) {
		_, pose := r.spawn()
		var run, fall float64
		r.update(func() {
			at := &pose.LocalPosition
			if r.random.IntN(6) == 0 {
				run = 6 * float64(r.random.IntN(3)-1)
			}
			if at.Y == 0 && r.random.IntN(20) == 0 {
				fall = -29
			}
			fall += 3.4
			at.X, at.Y = at.X+run, min(at.Y+fall, 0)
			if run != 0 {
				pose.LocalScale.X, pose.LocalRotation = run/6, 90+15*run
			}
		})
	},
	"turns on a board": func(r *rig) {
		_, pose := r.spawn()
		r.update(func() {
			if r.random.IntN(40) == 0 {
				pose.LocalPosition.X += 64
			}
		})
	},
	"bullets that come and go": func(r *rig) {
		r.update(func() {
			_, pose := r.spawn()
			pose.LocalPosition = dmath.Vec2{Y: 500 * r.random.Float64()}
			for _, entry := range slices.Collect(transform.Transform.Iter(r.world)) {
				at := &transform.Transform.Get(entry).LocalPosition
				if at.X += 25; at.X > 640 {
					entry.Remove()
				}
			}
		})
	},
	"tagged sparks that are sorted and removed": func(r *rig) {
		g := hold[struct{ sparks []spark }](r)
		fountain(r, &g.sparks, 1, func() { g.sparks = slices.DeleteFunc(g.sparks, expired) })
		r.list(func(l *plain.List) {
			for i := range g.sparks {
				plain.Position(l.Of(&g.sparks[i].tag), &g.sparks[i].X, &g.sparks[i].Y)
			}
		})
		r.draw = func() { slices.SortFunc(g.sparks, func(a, b spark) int { return int(a.Y - b.Y) }) }
	},
	"a crowd and a snake that keep their places": func(r *rig) {
		g := hold[struct{ crowd, snake []vec }](r)
		g.crowd, g.snake = make([]vec, 500), make([]vec, 20)
		for i := range g.crowd {
			g.crowd[i] = vec{100 * r.random.Float64(), 100 * r.random.Float64()}
		}
		r.list(func(l *plain.List) {
			for _, all := range [][]vec{g.crowd, g.snake} {
				for i := range all {
					plain.Position(l, &all[i].X, &all[i].Y)
				}
			}
		})
		r.update(func() {
			for i := range g.crowd {
				g.crowd[i].X, g.crowd[i].Y = g.crowd[i].X+r.random.NormFloat64(), g.crowd[i].Y+r.random.NormFloat64()
			}
			copy(g.snake[1:], g.snake)
			*[]*float64{&g.snake[0].X, &g.snake[0].Y}[r.random.IntN(2)] += 8
		})
	},
	"a blended value": func(r *rig) {
		d, c := own[struct{ pos vec }](r)
		r.ok(inbetween.TrackBlended(r.p, c, func(d *struct{ pos vec }) *vec { return &d.pos }, func(a, _ vec, _ float64) vec { return a }))
		r.update(func() { d.pos.X, d.pos.Y = d.pos.X+2, d.pos.Y+3 })
	},
	"an entity that a stream plays": func(r *rig) {
		stream, err := snapshots.New(r.p, snapshots.Options{})
		require.NoError(r, err)
		entry, _ := r.spawn(components.SnapshotInterpolation)
		r.update(func() {
			require.NoError(r, stream.Push(entry.Entity(), snapshots.At(time.Duration(r.steps)*step).WithPosition(dmath.Vec2{X: float64(r.steps % 100 * 5)})))
		})
		r.game = &struct{ stream *snapshots.Stream }{stream}
	},
	"observed and copied physics bodies": func(r *rig) {
		type piece struct {
			body  *cp.Body
			shape *cp.Shape
		}
		g := hold[struct {
			space  *cp.Space
			bodies []*cp.Body
		}](r)
		g.space = cp.NewSpace()
		g.space.SetGravity(cp.Vector{X: 1, Y: 9.8})
		observed, copied := donburi.NewComponentType[piece](), donburi.NewComponentType[piece]()
		r.ok(inbetween.ObservePose(r.p, observed, inbetween.Radians, func(p *piece) (dmath.Vec2, float64) {
			return dmath.Vec2(p.body.Position()), p.body.Angle()
		}))
		drop := func(x float64) piece {
			body := g.space.AddBody(cp.NewBody(1, 1))
			body.SetPosition(cp.Vector{X: x})
			body.SetAngularVelocity(2)
			g.bodies = append(g.bodies, body)
			return piece{body, g.space.AddShape(cp.NewCircle(body, 1, cp.Vector{}))}
		}
		observed.SetValue(r.world.Entry(r.world.Create(observed)), drop(0))
		entry, pose := r.spawn(copied)
		copied.SetValue(entry, drop(50))
		pose.LocalPosition.X = 50 * 32
		r.update(func() {
			g.space.Step(dt)
			pose.LocalPosition = dmath.Vec2(copied.Get(entry).body.Position()).MulScalar(32)
		})
	},
	"a camera and a body that are drawn from eased copies": func(r *rig) {
		g := hold[struct {
			camera     *camera
			body       *cp.Body
			view, ship vec
		}](r)
		space := cp.NewSpace()
		space.SetGravity(cp.Vector{X: 50})
		g.camera, g.body = new(camera), space.AddBody(cp.NewBody(1, 1))
		r.list(func(l *plain.List) { plain.Position(l, &g.view.X, &g.view.Y); plain.Position(l, &g.ship.X, &g.ship.Y) })
		r.update(func() {
			space.Step(dt)
			g.ship = vec(g.body.Position())
			g.camera.X += 0.1 * (g.ship.X - g.camera.X)
			g.view = vec{g.camera.X + 320, g.camera.Y + 240}
		})
	},
	"tracked resolv objects": func(r *rig) {
		type body struct{ *resolv.Object }
		g := hold[struct {
			space  *resolv.Space
			player *resolv.Object
		}](r)
		d, c := own[body](r)
		g.space, g.player = resolv.NewSpace(640, 480, 8, 8), resolv.NewObject(0, 0, 16, 16)
		d.Object = g.player
		d.SetShape(resolv.NewRectangle(0, 0, 16, 16))
		g.space.Add(d.Object)
		r.ok(inbetween.TrackPosition(r.p, c, func(b *body) (x, y *float64) { return &b.X, &b.Y }))
		r.update(func() { d.X++; d.Update() })
	},
	"a game that holds everything": func(r *rig) {
		type everything struct {
			sync.Mutex
			plugin *inbetween.Plugin
			world  donburi.World
			ecs    *ecs.ECS
			entry  *donburi.Entry
			image  *image.RGBA
			ink    color.RGBA
			random *rand.Rand
			queue  *list.List
			now    time.Time
			self   *everything
			any    any
			table  map[string]any
			events chan vec
			call   func()
			tiles  [][]int
			pixels []byte
		}
		g := hold[everything](r)
		entry, pose := r.spawn()
		*g = everything{
			plugin: r.p, world: r.world, ecs: ecs.NewECS(r.world), entry: entry, image: image.NewRGBA(image.Rect(0, 0, 999, 999)),
			events: make(chan vec), call: func() {}, random: r.random, queue: list.New(), self: g, any: g, tiles: slices.Repeat([][]int{make([]int, 1000)}, 1000), pixels: make([]byte, 1<<22),
		}
		g.table = map[string]any{"game": g, "nil": nil, "pose": pose}
		g.table["table"] = g.table
		r.update(func() {
			g.ecs.Update()
			pose.LocalPosition.X += 2 + g.random.Float64()
			g.ink.A, g.now, g.table["score"] = g.ink.A+1, g.now.Add(step), float64(r.steps)*2.5
		})
	},
	"NaN and infinity": func(r *rig) {
		g := hold[struct{ pos vec }](r)
		_, pose := r.spawn()
		r.update(func() { g.pos = vec{math.NaN(), math.Inf(r.steps%2 - 1)}; pose.LocalPosition = dmath.Vec2(g.pos) })
	},
}

func TestSmoothGamesHaveNoFindings(t *testing.T) {
	for name, build := range smoothGames {
		for how, drive := range drivers {
			t.Run(name+" "+how, func(t *testing.T) {
				r := newRig(t, easeAll)
				build(r)
				for range 12 {
					require.Empty(t, sentences(r.play(drive, 50)), "after %d steps", r.steps)
				}
			})
		}
	}
}

func TestNothingStuttersWithAStepInEachFrame(t *testing.T) {
	r := newRig(t, inbetween.Options{Policy: timestep.Variable()})
	_, pose := r.spawn()
	r.update(func() { pose.LocalPosition.X += 3 })

	assert.Empty(t, r.play(at144, 100))
}
