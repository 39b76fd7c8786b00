package snapshots_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

const (
	ms    = time.Millisecond
	frame = 10 * ms
	tick  = 50 * ms
)

// A scene is a client with one marked entity, frames of 10 ms, and a server that
// ticks every 50 ms over a perfect link.
type scene struct {
	t      testing.TB
	world  donburi.World
	plugin *inbetween.Plugin
	stream *snapshots.Stream
	entity donburi.Entity

	now   time.Duration
	epoch time.Duration // the server's clock less now
}

func newScene(tb testing.TB, options snapshots.Options, extra ...donburi.IComponentType) *scene {
	tb.Helper()
	s := &scene{t: tb, world: donburi.NewWorld()}
	var err error
	s.plugin, err = inbetween.New(s.world, inbetween.Options{})
	require.NoError(tb, err)
	s.stream, err = snapshots.New(s.plugin, options)
	require.NoError(tb, err)
	s.entity = s.spawn(extra...)
	return s
}

func (s *scene) spawn(extra ...donburi.IComponentType) donburi.Entity {
	return s.world.Create(append(extra, transform.Transform, components.SnapshotInterpolation)...)
}

func (s *scene) transformOf(e donburi.Entity) *transform.TransformData {
	return transform.Transform.Get(s.world.Entry(e))
}

func (s *scene) transform() *transform.TransformData { return s.transformOf(s.entity) }

func (s *scene) x() float64 { return s.transform().LocalPosition.X }

func (s *scene) pushTo(e donburi.Entity, snapshot snapshots.Snapshot) {
	s.t.Helper()
	require.NoError(s.t, s.stream.Push(e, snapshot))
}

func (s *scene) push(all ...snapshots.Snapshot) {
	s.t.Helper()
	for _, snapshot := range all {
		s.pushTo(s.entity, snapshot)
	}
}

// stamp returns an empty snapshot of the server's present.
func (s *scene) stamp() snapshots.Snapshot { return snapshots.At(s.epoch + s.now) }

// cruise is a server whose entity runs along x at 100 a second, so 1 a frame.
func (s *scene) cruise() { s.push(s.stamp().WithPosition(x(travelled(s.now)))) }

func travelled(d time.Duration) float64 { return float64(d) / float64(frame) }

func quiet() {}

func (s *scene) advance(d time.Duration) {
	s.now += d
	s.plugin.Advance(d)
}

// run lets time pass, calls server at each of its ticks, and returns x in each frame.
func (s *scene) run(d time.Duration, server func()) []float64 {
	return s.watch(d, server, s.x)
}

func (s *scene) watch(d time.Duration, server func(), read func() float64) (seen []float64) {
	for end := s.now + d; s.now < end; {
		if s.now%tick == 0 {
			server()
		}
		s.advance(frame)
		seen = append(seen, read())
	}
	return seen
}

// playhead is on the scene's clock, whatever the epoch.
func (s *scene) playhead() time.Duration {
	s.t.Helper()
	playhead, ok := s.stream.Playhead()
	require.True(s.t, ok, "there is a playhead")
	return playhead - s.epoch
}

// seek brings the playhead of a stream with a pinned delay to the given time.
func (s *scene) seek(to time.Duration) {
	s.t.Helper()
	s.advance(0)
	s.advance(to - s.playhead())
	require.Equal(s.t, to, s.playhead())
}

// requireSmooth cruises for a second, and requires even, accurate and timely playback.
func (s *scene) requireSmooth() {
	s.t.Helper()
	for _, move := range moves(s.run(time.Second, s.cruise)) {
		require.InDelta(s.t, 1, move, 0.11)
	}
	require.InDelta(s.t, travelled(s.playhead()), s.x(), 0.01)
	require.InDelta(s.t, 55, (s.now - s.playhead()).Milliseconds(), 25, "delay in ms")
}

func moves(positions []float64) (all []float64) {
	for i := 1; i < len(positions); i++ {
		all = append(all, positions[i]-positions[i-1])
	}
	return all
}

func x(value float64) dmath.Vec2 { return dmath.Vec2{X: value} }

func at(t time.Duration, position float64) snapshots.Snapshot {
	return snapshots.At(t).WithPosition(x(position))
}

// recorded is for snapshots pushed all at once, the last of them at 100 ms: the
// playhead then starts at zero.
var recorded = snapshots.Options{Delay: 100 * ms, Linear: true}

// seeds returns how many seeds a property test tries: n, or a tenth with -short, as under the race detector.
func seeds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}
