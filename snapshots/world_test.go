package snapshots_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/snapshots"
	"github.com/inbetween/inbetween/timestep"
)

func TestEveryStepSeesWhatThePlayerSeesAndCannotChangeIt(t *testing.T) {
	s := newScene(t, snapshots.Options{}, components.TransformExtrapolation)
	require.NoError(t, s.plugin.SetPolicy(timestep.Fixed(4*ms)))
	s.run(time.Second, s.cruise)
	drawn, steps := s.x(), 0
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		assert.Equal(t, drawn, s.x())
		assert.InDelta(t, travelled(s.playhead()), s.x(), 1e-6)
		s.transform().LocalPosition.X = -5
		steps++
	})
	s.plugin.AddSystem(schedules.PerFrame, func(donburi.World, schedules.Time) { drawn = s.x() })

	s.requireSmooth()
	assert.Equal(t, 250, steps)
}

func TestAChannelThatIsNotSentGoesOnBeingEasedLocally(t *testing.T) {
	s := newScene(t, snapshots.Options{}, components.TransformInterpolation)
	require.NoError(t, s.plugin.SetPolicy(timestep.Fixed(100*ms)))
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { s.transform().LocalRotation += 10 })

	s.run(150*ms, s.cruise)

	assert.InDelta(t, 5, s.transform().LocalRotation, 1e-9)
	assert.Equal(t, dmath.Vec2{X: 1, Y: 1}, s.transform().LocalScale)
	assert.InDelta(t, travelled(s.playhead()), s.x(), 1e-6)
}

func TestChannelsMayComeAtDifferentTimes(t *testing.T) {
	s := newScene(t, recorded)
	s.transform().LocalRotation = 7
	s.push(at(0, 0), snapshots.At(40*ms).WithRotation(20), snapshots.At(100*ms).WithRotation(80), at(100*ms, 10))

	s.seek(30 * ms)
	assert.Equal(t, 7.0, s.transform().LocalRotation, "not yet")
	s.seek(50 * ms)
	assert.InDelta(t, 30, s.transform().LocalRotation, 1e-9)
	assert.InDelta(t, 5, s.x(), 1e-9)
	assert.Zero(t, s.stream.Stats().Dropped)
}

func TestAnOptedOutNumberSteps(t *testing.T) {
	s := newScene(t, recorded, components.NoTranslationYEasing, components.NoRotationEasing)
	s.push(at(0, 0).WithRotation(1), snapshots.At(100*ms).WithPosition(dmath.Vec2{X: 10, Y: 10}).WithRotation(90))

	s.seek(50 * ms)
	assert.InDelta(t, 5, s.x(), 1e-9)
	assert.Equal(t, []float64{0, 1}, []float64{s.transform().LocalPosition.Y, s.transform().LocalRotation})
	s.seek(130 * ms)
	assert.Equal(t, []float64{10, 90}, []float64{s.transform().LocalPosition.Y, s.transform().LocalRotation})
}

func TestATrackedPositionIsPlayed(t *testing.T) {
	type point struct{ X, Y float64 }
	position := donburi.NewComponentType[point]()
	s := newScene(t, recorded)
	_, err := inbetween.TrackPosition(s.plugin, position, func(p *point) (x, y *float64) { return &p.X, &p.Y })
	require.NoError(t, err)
	s.entity = s.world.Create(position, components.SnapshotInterpolation)

	s.push(at(0, 0).WithRotation(3), at(100*ms, 10))
	s.seek(50 * ms)

	assert.InDelta(t, 5, position.Get(s.world.Entry(s.entity)).X, 1e-9)
}

func TestRotationFollowsThePluginsUnit(t *testing.T) {
	s := newScene(t, recorded)
	s.plugin.Close()
	var err error
	s.plugin, err = inbetween.New(s.world, inbetween.Options{RotationUnit: inbetween.Radians})
	require.NoError(t, err)
	s.stream, err = snapshots.New(s.plugin, recorded)
	require.NoError(t, err)

	s.push(snapshots.At(0).WithRotation(3), snapshots.At(100*ms).WithRotation(-3))
	s.seek(50 * ms)

	assert.InDelta(t, math.Pi, s.transform().LocalRotation, 1e-9)
}

func TestALoopDrivenByHandPlaysToo(t *testing.T) {
	s := newScene(t, recorded)
	s.push(at(0, 0), at(100*ms, 10))
	for _, frame := range []time.Duration{0, 25 * ms} {
		s.plugin.BeginFrame(frame)
		s.plugin.BeginStep(16 * ms)
		s.plugin.EndStep()
		s.plugin.Ease(0.9)
	}
	assert.InDelta(t, 2.5, s.x(), 1e-9)

	s.plugin.BeginFrame(25 * ms)
	s.plugin.Rest()
	assert.InDelta(t, 5, s.x(), 1e-9)
}

func TestOnlyAMarkedEntityIsWritten(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)

	s.world.Entry(s.entity).RemoveComponent(components.SnapshotInterpolation)
	s.transform().LocalPosition.X = -1
	s.run(time.Second, s.cruise)
	assert.Equal(t, -1.0, s.x())
	assert.Equal(t, 1, s.stream.Stats().Unmarked)

	s.world.Entry(s.entity).AddComponent(components.SnapshotInterpolation)
	s.requireSmooth()
	assert.Zero(t, s.stream.Stats().Unmarked)
}

func TestSnapshotsOfTheDeadReachNoOneAndAreFreed(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)
	dead := s.entity
	s.world.Remove(dead)
	s.entity = s.spawn()
	require.Equal(t, dead.Id(), s.entity.Id(), "the id is reused")

	for _, e := range []donburi.Entity{dead, donburi.Null, donburi.Entity(1<<60 | 1<<24)} {
		s.pushTo(e, at(s.now, 999))
	}
	s.run(tick, quiet)

	assert.Zero(t, s.x())
	assert.Equal(t, snapshots.Drops{Dead: 3}, s.stream.Stats().Dropped)
	assert.Zero(t, s.stream.Stats().Entities)
	_, known := s.stream.Newest(dead)
	assert.False(t, known)
}

func TestANewEntityIsShownAtItsFirstSnapshotHoweverOld(t *testing.T) {
	s := newScene(t, snapshots.Options{})
	s.run(time.Second, s.cruise)
	fresh, old := s.spawn(), s.spawn()
	s.pushTo(fresh, at(s.now, 3))
	s.pushTo(old, at(-24*time.Hour, 4))

	s.advance(frame)

	assert.Equal(t, x(3), s.transformOf(fresh).LocalPosition)
	assert.Equal(t, x(4), s.transformOf(old).LocalPosition)
}

func TestTwoStreamsKeepTheirOwnClocksAndCloseAlone(t *testing.T) {
	a := newScene(t, snapshots.Options{})
	b := *a
	b.entity, b.epoch = a.spawn(), time.Hour
	var err error
	b.stream, err = snapshots.New(a.plugin, snapshots.Options{Delay: 300 * ms})
	require.NoError(t, err)
	a.run(time.Second, func() { a.cruise(); b.now = a.now; b.cruise() })
	assert.InDelta(t, 69, b.x(), 1e-6)

	b.stream.Close()
	b.stream.Close()

	a.requireSmooth()
	assert.InDelta(t, 69, b.x(), 1e-6)
	require.ErrorIs(t, b.stream.Push(b.entity, at(0, 0)), snapshots.ErrClosed)
	_, playing := b.stream.Playhead()
	assert.False(t, playing)
}

func TestAnUnsignedAngleIsPlayedThroughZero(t *testing.T) {
	heading := donburi.NewComponentType[uint16]()
	s := newScene(t, recorded, heading)
	track, err := inbetween.TrackRotation(s.plugin, heading, inbetween.Degrees, func(a *uint16) *uint16 { return a })
	require.NoError(t, err)
	channel, err := snapshots.Bind(s.stream, track)
	require.NoError(t, err)
	require.NoError(t, channel.Push(s.entity, 0, 20))
	require.NoError(t, channel.Push(s.entity, 100*ms, 340))

	s.seek(75 * ms)
	assert.Equal(t, uint16(350), heading.GetValue(s.world.Entry(s.entity)))
}
