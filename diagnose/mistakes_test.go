package diagnose_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
)

type ShipData struct {
	Pos             dmath.Vec2
	heading, scroll float32
	Scale           *vec
	at              struct{ X, Y, Z int }
	Zoom            *float64
}

var (
	Ship         = donburi.NewComponentType[ShipData]()
	vecComponent = donburi.NewComponentType[vec]()
)

type stage struct {
	camera camera
	sparks []spark
	scroll float64
	aim    struct{ angle float64 }
	scene  any
	layers [3]struct{ offset float64 }
	clouds []struct{ offset float64 }
	motes  []struct {
		id   plain.Tag
		X, Y float64
	}
}

func (r *rig) ship() *ShipData { return Ship.Get(r.world.Entry(r.world.Create(Ship))) }

// listSparks lists a stage's sparks, with or without their tags.
func listSparks(r *rig, g *stage, tagged bool) {
	r.list(func(l *plain.List) {
		for i := range g.sparks {
			if tagged {
				plain.Position(l.Of(&g.sparks[i].tag), &g.sparks[i].X, &g.sparks[i].Y)
			} else {
				plain.Position(l, &g.sparks[i].X, &g.sparks[i].Y)
			}
		}
	})
}

// A mistake is a game that has one finding, and none once it is cured.
type mistake struct {
	name  string
	kind  diagnose.Kind
	build func(r *rig, p *inbetween.Plugin, cured bool)
}

var mistakes = []mistake{
	{"an untracked position", diagnose.NotEased, func(r *rig, p *inbetween.Plugin, cured bool) {
		s := r.ship()
		r.update(func() { s.Pos.X += 3 })
		if cured {
			r.ok(inbetween.TrackPosition(p, Ship, func(c *ShipData) (x, y *float64) { return &c.Pos.X, &c.Pos.Y }))
		}
	}},
	{"a component that is a vector", diagnose.NotEased, func(r *rig, p *inbetween.Plugin, cured bool) {
		v := vecComponent.Get(r.world.Entry(r.world.Create(vecComponent)))
		r.update(func() { v.Y += 3 })
		if cured {
			r.ok(inbetween.TrackPosition(p, vecComponent, func(c *vec) (x, y *float64) { return &c.X, &c.Y }))
		}
	}},
	{"integers in three dimensions", diagnose.NotEased, func(r *rig, p *inbetween.Plugin, cured bool) {
		s := r.ship()
		r.update(func() { s.at.Z += 3 })
		if cured {
			r.ok(inbetween.TrackPosition3D(p, Ship, func(c *ShipData) (x, y, z *int) { return &c.at.X, &c.at.Y, &c.at.Z }))
		}
	}},
	{"an angle in degrees", diagnose.NotEased, func(r *rig, p *inbetween.Plugin, cured bool) {
		s := r.ship()
		r.update(func() { s.heading = float32(r.steps * 7 % 360) })
		if cured {
			r.ok(inbetween.TrackRotation(p, Ship, inbetween.Degrees, func(c *ShipData) *float32 { return &c.heading }))
		}
	}},
	{"a scale behind a pointer", diagnose.NotEased, func(r *rig, p *inbetween.Plugin, cured bool) {
		s := r.ship()
		s.Scale = &vec{1, 1}
		r.update(func() { s.Scale.X += 0.01 })
		if cured {
			r.ok(inbetween.TrackScale(p, Ship, func(c *ShipData) (x, y *float64) { return &c.Scale.X, &c.Scale.Y }))
		}
	}},
	{"a pointer to a number", diagnose.NotEased, func(r *rig, p *inbetween.Plugin, cured bool) {
		s := r.ship()
		s.Zoom = new(float64)
		r.update(func() { *s.Zoom += 0.01 })
		if cured {
			r.ok(inbetween.TrackValue(p, Ship, func(c *ShipData) *float64 { return c.Zoom }))
		}
	}},
	{"a forgotten camera", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		r.update(func() { g.camera.X += 3 })
		if cured {
			r.list(func(l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) })
		}
	}},
	{"a camera in a scene", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g, scene := hold[stage](r), new(level)
		g.scene = scene
		r.update(func() { scene.cam.X += 3 })
		if cured {
			r.list(func(l *plain.List) { plain.Position(l, &g.scene.(*level).cam.X, &g.scene.(*level).cam.Y) })
		}
	}},
	{"a plain angle in radians", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		r.update(func() { g.aim.angle = math.Mod(g.aim.angle+0.5, 2*math.Pi) })
		if cured {
			r.list(func(l *plain.List) { plain.Angle(l, inbetween.Radians, &g.aim.angle) })
		}
	}},
	{"a plain scroll", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		r.update(func() { g.scroll = math.Mod(g.scroll-7, 640) })
		if cured {
			r.list(func(l *plain.List) { plain.Wrapped(l, 640, &g.scroll) })
		}
	}},
	{"sparks that are not listed", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		if fountain(r, &g.sparks, 3, func() { g.sparks = slices.DeleteFunc(g.sparks, expired) }); cured {
			listSparks(r, g, true)
		}
	}},
	{"the elements of an array, which need no tag", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g, i := hold[stage](r), 1
		r.update(func() { g.layers[i].offset = math.Mod(g.layers[i].offset+7, 120) })
		if cured {
			r.list(func(l *plain.List) { plain.Wrapped(l, 120, &g.layers[i].offset) })
		}
	}},
	{"an element whose tag has another name", diagnose.NotEased, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g, i := hold[stage](r), 0
		g.motes = slices.Grow(g.motes, 1)[:1]
		r.update(func() { g.motes[i].X += 3 })
		if cured {
			r.list(func(l *plain.List) { plain.Position(l.Of(&g.motes[i].id), &g.motes[i].X, &g.motes[i].Y) })
		}
	}},
	{"a scroll in an element that has no tag", diagnose.Streak, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g, i := hold[stage](r), 0
		g.clouds = slices.Grow(g.clouds, 1)[:1]
		r.update(func() { g.clouds[i].offset = math.Mod(g.clouds[i].offset+7, 320) })
		r.list(func(l *plain.List) {
			if cured {
				plain.Wrapped(l, 320, &g.clouds[i].offset)
			} else {
				plain.Value(l, &g.clouds[i].offset)
			}
		})
	}},
	{"a respawn", diagnose.Streak, func(r *rig, p *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.update(func() {
			if pose.LocalPosition.X += 3; r.steps == 70 {
				pose.LocalPosition = dmath.Vec2{X: 20, Y: 100}
				if e := entry.Entity(); cured {
					p.Snap(e)
				}
			}
		})
	}},
	{"a teleport from a standstill", diagnose.Streak, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		things := r.list(func(l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) })
		r.update(func() {
			if r.steps%40 == 20 {
				if g.camera.X = 500 - g.camera.X; cured {
					plain.Snap(things, &g.camera.X)
				}
			}
		})
	}},
	{"regular teleports", diagnose.Streak, func(r *rig, p *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.update(func() {
			if e := entry.Entity(); r.steps%25 == 9 {
				if pose.LocalPosition.X += 500; cured {
					p.Snap(e)
				}
			}
		})
	}},
	{"a wrap round the screen", diagnose.Streak, func(r *rig, p *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.update(func() {
			pose.LocalPosition = pose.LocalPosition.Add(dmath.Vec2{X: 9, Y: 1})
			if e := entry.Entity(); pose.LocalPosition.X >= 640 && cured {
				p.Shift(e, dmath.Vec2{X: -640})
			}
			pose.LocalPosition.X = math.Mod(pose.LocalPosition.X, 640)
		})
	}},
	{"a plain wrap in a small world", diagnose.Streak, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		things := r.list(func(l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) })
		r.update(func() {
			if g.camera.Y += 0.013; g.camera.Y >= 1 && cured {
				plain.Shift(things, &g.camera.Y, -1)
			}
			g.camera.Y = math.Mod(g.camera.Y, 1)
		})
	}},
	{"a scroll that is tracked as a value", diagnose.Streak, func(r *rig, p *inbetween.Plugin, cured bool) {
		s := r.ship()
		r.update(func() { s.scroll = float32(r.steps * 6 % 320) })
		if cured {
			r.ok(inbetween.TrackWrapped(p, Ship, 320, func(c *ShipData) *float32 { return &c.scroll }))
		} else {
			r.ok(inbetween.TrackValue(p, Ship, func(c *ShipData) *float32 { return &c.scroll }))
		}
	}},
	{"radians in a Transform", diagnose.Streak, func(r *rig, _ *inbetween.Plugin, cured bool) {
		if cured {
			r.start(inbetween.Options{InterpolateAll: true, RotationUnit: inbetween.Radians})
		}
		_, pose := r.spawn()
		r.update(func() { pose.LocalRotation = math.Mod(pose.LocalRotation+0.1, 2*math.Pi) })
	}},
	{"a mover on a grid", diagnose.SkipsSteps, func(r *rig, _ *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn(components.EaseOver)
		r.update(func() { pose.LocalPosition.X = float64(r.steps / 4 * 40) })
		if cured {
			components.EaseOver.SetValue(entry, 4)
		}
	}},
	{"long strides", diagnose.SkipsSteps, func(r *rig, _ *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn(components.EaseOver)
		r.update(func() { pose.LocalPosition.Y = float64(r.steps / 2 * 128) })
		if cured {
			components.EaseOver.SetValue(entry, 2)
		}
	}},
	{"long waits", diagnose.SkipsSteps, func(r *rig, _ *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn(components.EaseOver)
		r.update(func() { pose.LocalPosition.Y = float64(r.steps / 20 * 8) })
		if cured {
			components.EaseOver.SetValue(entry, 20)
		}
	}},
	{"a bob in PerFrame, with nothing to follow", diagnose.WrittenOutside, func(r *rig, p *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.at(schedules.PerFrame, func() {
			if e, by := entry.Entity(), (dmath.Vec2{Y: r.random.Float64()}); cured {
				p.Nudge(e, by)
			} else {
				pose.LocalPosition.Y = by.Y
			}
		})
	}},
	{"a plain mover on a grid", diagnose.SkipsSteps, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		r.list(func(l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) })
		r.update(func() {
			if r.steps%4 == 0 {
				g.camera.X += 16
			}
		})
		if cured { // It is drawn through Smooth.
			r.watch = diagnose.Watch(r.p, g)
			r.watch.Ignore("stage.camera.X")
		}
	}},
	{"a bob in Draw on a still axis", diagnose.WrittenOutside, func(r *rig, p *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.update(func() { pose.LocalPosition.X += 3 })
		r.draw = func() {
			if e, by := entry.Entity(), (dmath.Vec2{Y: r.random.Float64()}); cured {
				p.Nudge(e, by)
			} else {
				pose.LocalPosition.Y += by.Y
			}
		}
	}},
	{"a shake in Draw of what never moves", diagnose.WrittenOutside, func(r *rig, p *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.draw = func() {
			if e, by := entry.Entity(), (dmath.Vec2{X: r.random.Float64()}); cured {
				p.Nudge(e, by)
			} else {
				pose.LocalPosition.X += by.X
			}
		}
	}},
	{"rounding in PerFrame", diagnose.WrittenOutside, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		things := r.list(func(l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) })
		r.update(func() { g.camera.Y += 1.3 })
		r.at(schedules.PerFrame, func() {
			if by := math.Round(g.camera.Y) - g.camera.Y; cured {
				plain.Nudge(things, &g.camera.Y, by)
			} else {
				g.camera.Y += by
			}
		})
	}},
	{"aiming in Draw", diagnose.WrittenOutside, func(r *rig, _ *inbetween.Plugin, cured bool) {
		entry, pose := r.spawn()
		r.draw = func() { pose.LocalRotation++ }
		if cured {
			entry.AddComponent(components.NoRotationEasing)
		}
	}},
	{"swap and remove", diagnose.Swapped, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		listSparks(r, g, cured)
		fountain(r, &g.sparks, 2, func() {
			for i, s := range slices.Backward(g.sparks) {
				if last := len(g.sparks) - 1; expired(s) {
					g.sparks[i], g.sparks = g.sparks[last], g.sparks[:last]
				}
			}
		})
	}},
	{"a slice that shifts in every step", diagnose.Swapped, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		listSparks(r, g, cured)
		fountain(r, &g.sparks, 1, func() { g.sparks = slices.DeleteFunc(g.sparks, expired) })
	}},
	{"a slice that is sorted in the step", diagnose.Swapped, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		listSparks(r, g, cured)
		fountain(r, &g.sparks, 5, func() { slices.SortFunc(g.sparks, func(a, b spark) int { return int(a.Y - b.Y) }) })
	}},
	{"a slice that is sorted in Draw", diagnose.Swapped, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		listSparks(r, g, cured)
		fountain(r, &g.sparks, 5, func() {})
		r.draw = func() { slices.SortFunc(g.sparks, func(a, b spark) int { return int(a.Y - b.Y) }) }
	}},
	{"a slice that is reversed in every step", diagnose.Swapped, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		g.sparks = []spark{{Y: 0}, {Y: 200}}
		listSparks(r, g, cured)
		r.update(func() { g.sparks[0].X += 10; g.sparks[1].X += 10; slices.Reverse(g.sparks) })
	}},
	{"a queue of bullets", diagnose.Swapped, func(r *rig, _ *inbetween.Plugin, cured bool) {
		g := hold[stage](r)
		g.sparks = make([]spark, 0, 100)
		listSparks(r, g, cured)
		r.update(func() {
			for i := range g.sparks {
				g.sparks[i].X += 8
			}
			if g.sparks = slices.DeleteFunc(g.sparks, func(s spark) bool { return s.X > 400 }); r.steps%10 == 0 {
				g.sparks = append(g.sparks, spark{})
			}
		})
	}},
}

// pasted_test.go compiles and runs the cures as they are given.
func TestEachMistakeIsFoundUntilItIsCured(t *testing.T) {
	for _, m := range mistakes {
		for how, drive := range drivers {
			t.Run(m.name+" "+how, func(t *testing.T) {
				r := newRig(t, easeAll)
				m.build(r, r.p, false)
				findings := r.play(drive, 200)
				require.Len(t, findings, 1, sentences(findings))
				assert.Equal(t, m.kind, findings[0].Kind, findings[0])
				assert.Contains(t, findings[0].String(), findings[0].Cure)

				r = newRig(t, easeAll)
				m.build(r, r.p, true)
				assert.Empty(t, sentences(r.play(drive, 200)))
			})
		}
	}
}

func TestWaitsThatVaryAreCuredByTheirMean(t *testing.T) {
	for phase := range 12 {
		r := newRig(t, easeAll)
		_, pose := r.spawn()
		r.update(func() {
			if slices.Contains([]int{0, 2, 5, 9}, (r.steps+phase)%12) { // 2, 3, 4 and 3 steps apart
				pose.LocalPosition.X += 6
			}
		})

		findings := r.play(at144, 100)
		require.Len(t, findings, 1)
		assert.Contains(t, findings[0].Cure, "EaseOver.SetValue(entry, 3)")
	}
}

func TestAMissingMarkerIsNamed(t *testing.T) {
	r := newRig(t, inbetween.Options{})
	enemy, pose := r.spawn(donburi.NewTag("Enemy"))
	_, marked := r.spawn(components.TransformInterpolation)
	ship := r.world.Entry(r.world.Create(Ship))
	r.update(func() { pose.LocalPosition.X += 3; marked.LocalPosition.Y += 2; Ship.Get(ship).Pos.Y++ })

	findings := r.play(at144, 30)
	require.Equal(t, []string{"ShipData.Pos", "Transform.LocalPosition"}, fields(findings))
	assert.Contains(t, findings[0].String(), "and give the entity inbetween.TransformInterpolation")
	assert.Contains(t, findings[1].String(), "on an entity with Enemy")
	assert.Equal(t, "entry.AddComponent(inbetween.TransformInterpolation)", findings[1].Cure)

	enemy.AddComponent(components.TransformInterpolation)
	ship.AddComponent(components.TransformInterpolation)
	r.ok(inbetween.TrackPosition(r.p, Ship, func(c *ShipData) (x, y *float64) { return &c.Pos.X, &c.Pos.Y }))
	r.watch.Reset()
	assert.Empty(t, r.play(at144, 60))
}

func TestAnObservedBodyWithNoMarkerIsNamed(t *testing.T) {
	r := newRig(t, inbetween.Options{})
	body, c := own[ball](r)
	r.ok(inbetween.ObservePose(r.p, c, inbetween.Radians, func(b *ball) (dmath.Vec2, float64) { return dmath.Vec2{X: b.x, Y: b.y}, 0 }))
	r.update(func() { bounce(&body.x, &body.y, &body.vx, &body.vy) })

	findings := r.play(at144, 30)
	require.Len(t, findings, 1)
	assert.Equal(t, "entry.AddComponent(inbetween.TransformInterpolation)", findings[0].Cure)

	c.MustFirst(r.world).AddComponent(components.TransformInterpolation)
	r.watch.Reset()
	assert.Empty(t, r.play(at144, 60))
}
