package inbetween_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/plain"
)

type (
	vec  = dmath.Vec2
	with = []donburi.IComponentType
)

var (
	predicted = with{components.TransformExtrapolation, components.Velocity}
	hermite   = with{components.TransformInterpolation, components.TransformHermiteEasing, components.Velocity}
	tint      = donburi.NewComponentType[color.RGBA]()
)

func blendRed(a, b color.RGBA, alpha float64) color.RGBA {
	return color.RGBA{R: uint8(float64(a.R) + (float64(b.R)-float64(a.R))*alpha)}
}

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

// An easer is one way of smoothing a crowd: the plugin, or one of its two rivals.
type easer interface {
	BeginStep(step time.Duration)
	EndStep()
	Ease(alpha float64)
}

// blend is the arithmetic of both rivals.
func blend(to *transform.TransformData, from, end *benchPose, alpha float64) {
	turn := end.rotation - from.rotation
	if turn > 180 {
		turn -= 360
	} else if turn < -180 {
		turn += 360
	}
	to.LocalPosition = from.position.Add(end.position.Sub(from.position).MulScalar(alpha))
	to.LocalRotation = from.rotation + turn*alpha
	to.LocalScale = from.scale.Add(end.scale.Sub(from.scale).MulScalar(alpha))
}

type benchPose struct {
	position, scale vec
	rotation        float64
}

type historyData struct{ previous, current benchPose }

func (h *historyData) restore(d *transform.TransformData) {
	d.LocalPosition, d.LocalRotation, d.LocalScale = h.current.position, h.current.rotation, h.current.scale
	h.previous = h.current
}

func (h *historyData) record(d *transform.TransformData) {
	h.current = benchPose{d.LocalPosition, d.LocalScale, d.LocalRotation}
}

var history = donburi.NewComponentType[historyData]()

// baseline is what a user would write by hand: one component, and a query for each of three passes.
type baseline struct {
	world donburi.World
	query *donburi.Query
}

func (b baseline) BeginStep(time.Duration) {
	b.query.Each(b.world, func(e *donburi.Entry) { history.Get(e).restore(transform.Transform.Get(e)) })
}

func (b baseline) EndStep() {
	b.query.Each(b.world, func(e *donburi.Entry) { history.Get(e).record(transform.Transform.Get(e)) })
}

func (b baseline) Ease(alpha float64) {
	b.query.Each(b.world, func(e *donburi.Entry) {
		h := history.Get(e)
		blend(transform.Transform.Get(e), &h.previous, &h.current, alpha)
	})
}

// limit is the baseline's arithmetic on flat slices, with no ECS.
type limit struct {
	transforms []transform.TransformData
	histories  []historyData
}

func (l limit) BeginStep(time.Duration) {
	for i := range l.histories {
		l.histories[i].restore(&l.transforms[i])
	}
}

func (l limit) EndStep() {
	for i := range l.histories {
		l.histories[i].record(&l.transforms[i])
	}
}

func (l limit) Ease(alpha float64) {
	for i := range l.histories {
		blend(&l.transforms[i], &l.histories[i].previous, &l.histories[i].current, alpha)
	}
}

// A load is a kind of crowd. Its zero value is every entity moving, with only the marker.
type load struct {
	name     string
	markers  with // nil means TransformInterpolation
	tenth    bool // only every tenth entity moves
	churned  bool // twice the count is removed and created at random first
	spread   bool // over 50 archetypes
	turnover bool // 1% are removed and created in each step
	children bool // nine in ten are children of the tenth
	tracked  bool // the plugin eases a position of the game's own
	plain    bool // the plugin eases tagged positions in a slice
	curving  bool // velocities change in every step
}

var loads = []load{
	{name: "moving"},
	{name: "tenth", tenth: true},
	{name: "churned", churned: true},
	{name: "archetypes", spread: true},
	{name: "turnover", turnover: true},
	{name: "states", markers: components.Require(components.TransformInterpolation)},
	{name: "tracked", tracked: true},
	{name: "tracked-tenth", tracked: true, tenth: true},
	{name: "children", children: true},
	{name: "extrapolation", markers: predicted},
	{name: "hermite", markers: hermite},
	{name: "curving", markers: hermite, curving: true},
	{name: "plain", plain: true},
}

var (
	position = donburi.NewComponentType[vec]()
	kinds    = func() (tags [50]donburi.IComponentType) {
		for i := range tags {
			tags[i] = donburi.NewTag()
		}
		return tags
	}()
)

// A crowd is a world under a load, with its easer.
type crowd struct {
	load
	easer
	world    donburi.World
	layout   with
	entities []donburi.Entity
	moves    []*transform.TransformData // or positions, by entity
	places   []*vec
	random   *rand.Rand
	frames   int
	steps    int
}

func newCrowd(l load, n int, layout with) *crowd {
	c := &crowd{load: l, world: donburi.NewWorld(), layout: layout, random: rand.New(rand.NewPCG(7, 7))}
	c.entities, c.moves, c.places = make([]donburi.Entity, n), make([]*transform.TransformData, n), make([]*vec, n)
	for i := range n {
		c.spawn(i)
		if l.children && i%10 != 0 {
			transform.AppendChild(c.world.Entry(c.entities[i-i%10]), c.world.Entry(c.entities[i]), false)
		}
	}
	for i := 0; l.churned && i < 2*n; i++ {
		c.replaceOne()
		if i%(n/4) == 0 {
			runtime.GC() // so that new components land in the gaps, as they do in a long game
		}
	}
	return c
}

func plainCrowd(n int) *crowd {
	sparks := make([]struct {
		at  vec
		tag plain.Tag
	}, n)
	p := must(plain.New(inbetween.Options{}))
	must(plain.Track(p, func(l *plain.List) {
		for i := range sparks {
			s := &sparks[i]
			plain.Position(l.Of(&s.tag), &s.at.X, &s.at.Y)
		}
	}))
	c := &crowd{easer: p, moves: make([]*transform.TransformData, n)}
	for i := range sparks {
		c.places = append(c.places, &sparks[i].at)
	}
	return c
}

func pluginCrowd(l load, n int) *crowd {
	if l.plain {
		return plainCrowd(n)
	}
	layout := with{transform.Transform, components.TransformInterpolation}
	if l.markers != nil {
		layout = append(layout[:1], l.markers...)
	}
	if l.tracked {
		layout[0] = position
	}
	c := newCrowd(l, n, layout)
	p := must(inbetween.New(c.world, inbetween.Options{}))
	if l.tracked {
		must(inbetween.TrackPosition(p, position, func(v *vec) (_, _ *float64) { return &v.X, &v.Y }))
	}
	c.easer = p
	return c
}

func baselineCrowd(l load, n int) *crowd {
	c := newCrowd(l, n, with{transform.Transform, history})
	c.easer = baseline{c.world, donburi.NewQuery(filter.Contains(transform.Transform, history))}
	return c
}

func limitCrowd(l load, n int) *crowd {
	flat := limit{make([]transform.TransformData, n), make([]historyData, n)}
	c := &crowd{load: load{tenth: l.tenth}, easer: flat}
	for i := range n {
		c.moves, c.places = append(c.moves, &flat.transforms[i]), append(c.places, &flat.transforms[i].LocalPosition)
	}
	return c
}

func (c *crowd) spawn(i int) {
	layout := c.layout
	if c.spread {
		layout = append(slices.Clip(layout), kinds[i%len(kinds)])
	}
	c.entities[i] = c.world.Create(layout...)
	e := c.world.Entry(c.entities[i])
	if e.HasComponent(position) {
		c.places[i] = position.Get(e)
		return
	}
	c.moves[i] = transform.Transform.Get(e)
	c.places[i] = &c.moves[i].LocalPosition
	if e.HasComponent(components.Velocity) {
		components.Velocity.SetValue(e, components.VelocityData{Linear: vec{X: 60, Y: 30}, Angular: 120})
	}
}

func (c *crowd) replaceOne() {
	i := c.random.IntN(len(c.entities))
	c.world.Remove(c.entities[i])
	c.spawn(i)
}

// play is the game's own step.
func (c *crowd) play() {
	stride := 1
	if c.tenth {
		stride = 10
	}
	for i := 0; i < len(c.places); i += stride {
		*c.places[i] = c.places[i].Add(vec{X: 1, Y: 0.5})
		if d := c.moves[i]; d != nil {
			d.LocalRotation += 2
		}
	}
	for i := 0; c.curving && c.world.Entry(c.entities[0]).HasComponent(components.Velocity) && i < len(c.entities); i++ {
		swing := float64(c.steps%2*2 - 1)
		components.Velocity.SetValue(c.world.Entry(c.entities[i]), components.VelocityData{Linear: vec{X: 60 + 6*swing, Y: 30 + 3*swing}, Angular: 120 + 12*swing})
	}
	for i := 0; c.turnover && i < len(c.entities)/100; i++ {
		c.replaceOne()
	}
}

// At 144 frames and 60 steps a second, the pattern repeats after 12 frames and 5 steps.
const cycleFrames, cycleSteps = 12, 5

// cycle runs that pattern, and returns the time that it took without the game's own steps.
func (c *crowd) cycle() time.Duration {
	began, playing := time.Now(), time.Duration(0)
	for range cycleFrames {
		c.frames++
		if due := c.frames * cycleSteps / cycleFrames; due > c.steps {
			c.steps++
			c.BeginStep(time.Second / 60)
			before := time.Now()
			c.play()
			playing += time.Since(before)
			c.EndStep()
		}
		c.Ease(float64(c.frames*cycleSteps%cycleFrames) / cycleFrames)
	}
	return time.Since(began) - playing
}

// BenchmarkEasing runs the plugin, the baseline and the limit in turns, so that
// all three meet the same machine. It reports the median nanoseconds per entity
// and frame of each, and the plugin's ratio to the other two.
func BenchmarkEasing(b *testing.B) {
	for _, l := range loads {
		for _, n := range []int{1_000, 10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", l.name, n), func(b *testing.B) {
				crowds := []*crowd{pluginCrowd(l, n), baselineCrowd(l, n), limitCrowd(l, n)}
				runtime.GC()
				times := make([][]time.Duration, len(crowds))
				for b.Loop() {
					for i, c := range crowds {
						c.cycle() // to fill the caches, which the others have just used
						times[i] = append(times[i], c.cycle())
					}
				}
				var ns [3]float64
				for i, name := range []string{"plugin", "baseline", "limit"} {
					slices.Sort(times[i])
					ns[i] = float64(times[i][len(times[i])/2]) / float64(n*cycleFrames)
					b.ReportMetric(ns[i], name+"-ns")
				}
				b.ReportMetric(ns[0]/ns[1], "x-baseline")
				b.ReportMetric(ns[0]/ns[2], "x-limit")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// BenchmarkIdle shows what entities cost that give the plugin nothing to do,
// beside a hundred that move: per frame with no step for still ones, and per
// step and frame for those that are not opted in. Neither should grow with their number.
func BenchmarkIdle(b *testing.B) {
	for _, n := range []int{0, 1_000_000} {
		b.Run(fmt.Sprintf("still/%d", n), func(b *testing.B) {
			c := pluginCrowd(load{}, 100)
			c.world.CreateMany(n, c.layout...)
			c.cycle()
			for b.Loop() {
				c.Ease(0.5)
			}
		})
		b.Run(fmt.Sprintf("unmarked/%d", n), func(b *testing.B) {
			c := pluginCrowd(load{}, 100)
			c.world.CreateMany(n, transform.Transform)
			for b.Loop() {
				c.BeginStep(time.Second / 60)
				c.play()
				c.EndStep()
				c.Ease(0.5)
			}
		})
	}
}

// BenchmarkNoise shows that a frame with no step costs what a hundred movers cost,
// whatever else the world holds or the game does.
func BenchmarkNoise(b *testing.B) {
	for name, prepare := range map[string]func(c *crowd){
		"none": func(*crowd) {},
		"blended": func(c *crowd) {
			must(inbetween.TrackBlended(c.easer.(*inbetween.Plugin), tint, func(c *color.RGBA) *color.RGBA { return c }, blendRed))
			c.world.CreateMany(100_000, tint, components.TransformInterpolation)
		},
		"archetypes": func(c *crowd) {
			for i := range 2000 {
				tags := with{kinds[i%13], kinds[13+i%15], kinds[28+i%22]}
				c.world.Remove(c.world.Create(append(tags, c.layout...)...))
			}
		},
		"removed": func(c *crowd) { c.world.CreateMany(100_000, c.layout...) },
	} {
		b.Run(name, func(b *testing.B) {
			c := pluginCrowd(load{}, 100)
			prepare(c)
			c.cycle()
			if name == "removed" {
				c.world.Remove(c.entities[50])
			}
			for b.Loop() {
				c.Ease(0.5)
			}
		})
	}
}

// BenchmarkReconcile reports a call that changes nothing, and one that corrects
// every entity, over the plugin's part of a step.
func BenchmarkReconcile(b *testing.B) {
	for _, name := range []string{"unchanged", "corrected"} {
		b.Run(name, func(b *testing.B) {
			c := pluginCrowd(load{}, 10_000)
			rewrite := map[string]func(){"unchanged": func() {}, "corrected": c.play}[name]
			var steps, calls []time.Duration
			for b.Loop() {
				began := time.Now()
				c.BeginStep(time.Second / 60)
				first := time.Since(began)
				c.play()
				began = time.Now()
				c.EndStep()
				steps = append(steps, first+time.Since(began))
				c.Ease(0.5)
				began = time.Now()
				c.easer.(*inbetween.Plugin).Reconcile(rewrite)
				calls = append(calls, time.Since(began))
			}
			slices.Sort(steps)
			slices.Sort(calls)
			b.ReportMetric(float64(calls[len(calls)/2])/float64(steps[len(steps)/2]), "x-step")
			b.ReportMetric(0, "ns/op")
		})
	}
}
