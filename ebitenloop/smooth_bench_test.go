package ebitenloop_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"
)

type poses struct{ previous, current transform.TransformData }

var posesComponent = donburi.NewComponentType[poses]()

func setPose(to, from *transform.TransformData) {
	to.LocalPosition, to.LocalRotation, to.LocalScale = from.LocalPosition, from.LocalRotation, from.LocalScale
}

// newBaseline returns a frame of the root package's baseline: one query each to restore, to record and to blend.
func newBaseline(n int) func(steps int, alpha float64) {
	world := donburi.NewWorld()
	world.CreateMany(n, transform.Transform, posesComponent)
	query := donburi.NewQuery(filter.Contains(transform.Transform, posesComponent))
	return func(steps int, alpha float64) {
		for range steps {
			query.Each(world, func(e *donburi.Entry) {
				p := posesComponent.Get(e)
				setPose(transform.Transform.Get(e), &p.current)
				p.previous = p.current
			})
			query.Each(world, func(e *donburi.Entry) { setPose(&posesComponent.Get(e).current, transform.Transform.Get(e)) })
		}
		query.Each(world, func(e *donburi.Entry) {
			p, to := posesComponent.Get(e), transform.Transform.Get(e)
			from, end := &p.previous, &p.current
			turn := end.LocalRotation - from.LocalRotation
			if turn > 180 {
				turn -= 360
			} else if turn < -180 {
				turn += 360
			}
			to.LocalPosition = from.LocalPosition.Add(end.LocalPosition.Sub(from.LocalPosition).MulScalar(alpha))
			to.LocalRotation = from.LocalRotation + turn*alpha
			to.LocalScale = from.LocalScale.Add(end.LocalScale.Sub(from.LocalScale).MulScalar(alpha))
		})
	}
}

// timeCycle times the twelve frames in which five steps come, at 144 Hz, after as many to fill the caches.
func timeCycle(frame func(steps int, alpha float64)) time.Duration {
	var began time.Time
	for i := 1; i <= 24; i++ {
		if i == 13 {
			began = time.Now()
		}
		frame(i*5/12-(i-1)*5/12, float64(i*5%12)/12)
	}
	return time.Since(began)
}

// BenchmarkSmooth reports one call, among 10,000 keys that all move, over what the baseline
// spends on an entity in a frame. The two run in turns.
func BenchmarkSmooth(b *testing.B) {
	const n = 10_000
	type ship struct{ x, y float64 }
	sprite := kinds["Sprite"]
	for name, call := range map[string]func(s *script, ship *ship, i int, at float64){
		"pointer":  func(s *script, ship *ship, _ int, at float64) { ship.x, ship.y = s.Smooth(ship).Position(at, at) },
		"shuffled": func(s *script, ship *ship, _ int, at float64) { ship.x, ship.y = s.Smooth(ship).Position(at, at) },
		"id":       func(s *script, ship *ship, i int, at float64) { ship.x, ship.y = s.Smooth(i).Position(at, at) },
		"sprite":   func(s *script, ship *ship, _ int, at float64) { ship.x = sprite(s.Smooth(ship), at) },
	} {
		b.Run(name, func(b *testing.B) {
			s, ships, at := newScript(b), make([]ship, n), 0.0
			order := make([]int, n)
			for i := range order {
				order[i] = i
			}
			smooth := func(steps int, alpha float64) {
				at += float64(steps)
				s.frame(steps, alpha, func() {
					for _, i := range order {
						call(s, &ships[i], i, at)
					}
				})
			}
			smooth(1, 0)
			if name == "shuffled" { // as a map would have them
				order = rand.New(rand.NewPCG(1, 1)).Perm(n)
			}
			baseline := newBaseline(n)
			var ours, theirs []time.Duration
			for b.Loop() {
				ours, theirs = append(ours, timeCycle(smooth)), append(theirs, timeCycle(baseline))
			}
			slices.Sort(ours)
			slices.Sort(theirs)
			median := len(ours) / 2
			b.ReportMetric(float64(ours[median])/(12*n), "ns/call")
			b.ReportMetric(float64(ours[median])/float64(theirs[median]), "x-baseline")
			b.ReportMetric(0, "ns/op")
		})
	}
}
