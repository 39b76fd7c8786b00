package snapshots_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/snapshots"
)

// newCrowd returns a function that runs one frame, at 144 a second, of entities
// whose position and rotation come 20 times a second. The buffers are warm.
func newCrowd(tb testing.TB, size int) (runFrame func()) {
	tb.Helper()
	s := newScene(tb, snapshots.Options{})
	entities := make([]donburi.Entity, size)
	for i := range entities {
		entities[i] = s.spawn()
	}
	var sent time.Duration
	runFrame = func() {
		for ; sent <= s.now; sent += tick {
			sin, cos := math.Sincos(sent.Seconds())
			snapshot := snapshots.At(sent).WithPosition(dmath.Vec2{X: 200 * cos, Y: 200 * sin}).WithRotation(90 * sin)
			for _, e := range entities {
				if err := s.stream.Push(e, snapshot); err != nil {
					tb.Fatal(err)
				}
			}
		}
		s.advance(time.Second / 144)
	}
	for range 144 {
		runFrame()
	}
	return runFrame
}

func TestPlaybackAllocatesNothing(t *testing.T) {
	runFrame := newCrowd(t, 20)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			runFrame()
		}
	}))
}

// newBaseline is newCrowd for what a user would write by hand for local entities: one
// component, and a query each to restore, to record and to blend.
func newBaseline(size int) (runFrame func()) {
	type ends struct{ previous, current inbetween.Pose }
	saved, world := donburi.NewComponentType[ends](), donburi.NewWorld()
	world.CreateMany(size, transform.Transform, saved)
	query := donburi.NewQuery(filter.Contains(transform.Transform, saved))
	frames := 0
	return func() {
		frames++
		if frames*60/144 > (frames-1)*60/144 {
			query.Each(world, func(e *donburi.Entry) {
				d, s := transform.Transform.Get(e), saved.Get(e)
				d.LocalPosition, d.LocalRotation, d.LocalScale = s.current.Position, s.current.Rotation, s.current.Scale
				s.previous = s.current
			})
			query.Each(world, func(e *donburi.Entry) {
				d := transform.Transform.Get(e)
				saved.Get(e).current = inbetween.Pose{Position: d.LocalPosition, Rotation: d.LocalRotation, Scale: d.LocalScale}
			})
		}
		alpha := float64(frames*60%144) / 144
		query.Each(world, func(e *donburi.Entry) {
			d, s := transform.Transform.Get(e), saved.Get(e)
			d.LocalPosition = s.previous.Position.Add(s.current.Position.Sub(s.previous.Position).MulScalar(alpha))
			d.LocalRotation = curves.Lerp(s.previous.Rotation, curves.ShorterArc(s.previous.Rotation, s.current.Rotation, 360), alpha)
			d.LocalScale = s.previous.Scale.Add(s.current.Scale.Sub(s.previous.Scale).MulScalar(alpha))
		})
	}
}

// BenchmarkPlayback includes Push, and the writes at 60 steps a second. The stream and
// the hand-written loop take turns, and each is judged by its best quarter of a second of play.
func BenchmarkPlayback(b *testing.B) {
	const frames = 36 // after which frames, steps and snapshots are in phase again
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			before := liveBytes()
			stream := newCrowd(b, size)
			bytes := liveBytes() - before
			rivals, times := [2]func(){stream, newBaseline(size)}, [2][]float64{}
			for b.Loop() {
				for i, runFrame := range rivals {
					began := time.Now()
					for range frames {
						runFrame()
					}
					times[i] = append(times[i], float64(time.Since(began))/frames/float64(size))
				}
			}
			b.ReportMetric(slices.Min(times[0]), "ns/entity")
			b.ReportMetric(slices.Min(times[0])/slices.Min(times[1]), "x-by-hand")
			b.ReportMetric(float64(bytes/size), "B/entity")
		})
	}
}
