package snapshots_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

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

// BenchmarkPlayback includes Push, and the writes at 60 steps a second.
func BenchmarkPlayback(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			before := liveBytes()
			runFrame := newCrowd(b, size)
			bytes := liveBytes() - before
			b.ReportAllocs()
			for b.Loop() {
				runFrame()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(size), "ns/entity")
			b.ReportMetric(float64(bytes/size), "B/entity")
		})
	}
}
