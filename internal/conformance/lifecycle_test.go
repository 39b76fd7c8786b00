package conformance_test

import (
	"math"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

func TestFramesAreDrawnBetweenSteps(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		assert.Equal(t, []float64{0, 2.5, 5, 7.5}, s.nextStep(x))
		assert.Equal(t, 10.0, s.nextStepSees(x))
	})
}

func TestALongFrameRunsSeveralSteps(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.p.Advance(250 * ms)
		assert.Len(t, s.seen, 2)
		assert.Equal(t, 15.0, s.read(x))
	})
}

func TestFramesNeedNotDivideAStep(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		var drawn []float64
		for range 8 {
			s.p.Advance(40 * ms)
			drawn = append(drawn, s.read(x))
		}
		assert.InDeltaSlice(t, []float64{0, 0, 2, 6, 10, 14, 18, 22}, drawn, 1e-9)
	})
}

func TestAHitchLeavesNoBacklog(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	s.p.Advance(5 * time.Second)
	assert.Equal(t, 15.0, s.read(x))
	assert.Equal(t, []float64{17.5, 20}, s.drawn(x, 2))
	assert.Equal(t, 4750*ms, s.p.Stats().Dropped)
}

func TestANegativeFrameCountsForNothing(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0.5)
	s.p.Advance(-time.Hour)
	assert.Equal(t, 5.0, s.read(x))
	assert.Equal(t, []float64{7.5}, s.drawn(x, 1))
}

func TestAFrameBeforeAnyStepDrawsTheValueAsCreated(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.write(x, 42)
		assert.Equal(t, []float64{42, 42, 42}, s.drawn(x, 3))
	})
}

func TestPauseFreezesThePicture(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Pause()
		for _, drawn := range s.drawn(x, 80) {
			require.Equal(t, 5.0, drawn)
		}
		s.p.Resume()
		assert.Equal(t, []float64{7.5, 10}, s.drawn(x, 2))
	})
}

func TestSlowMotionKeepsTheStep(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0)
	require.NoError(t, s.p.SetSpeed(0.1))
	for i, drawn := range s.drawn(x, 80) {
		require.InDelta(t, 0.25*float64(i+1), drawn, 1e-9)
	}
	assert.Len(t, s.seen, 3)
}

func TestDrivingByHand(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.p.BeginStep(step)
		s.add(y, 4) // the game's own step
		s.p.EndStep()
		for alpha, want := range map[float64]float64{0.5: 5, -1: 0, 1: 10, 7: 10, math.NaN(): 10} {
			s.p.Ease(alpha)
			assert.Equal(t, want, s.read(x), "alpha %v", alpha)
			assert.Equal(t, want*0.4, s.read(y), "alpha %v", alpha)
		}
	})
}

func TestRestAndPauseByHandShowTheTruthNotAPrediction(t *testing.T) {
	everywhere(t, setup{markers: with{components.TransformExtrapolation}}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Rest()
		assert.Equal(t, 10.0, s.read(x))

		s.p.Pause()
		s.p.BeginStep(step)
		s.p.EndStep()
		s.p.Ease(0.5)
		assert.Equal(t, 20.0, s.read(x), "the step still ran")

		s.p.Resume()
		s.p.Ease(0.5)
		assert.Equal(t, 25.0, s.read(x))
	})
}

func TestOneStepAFrameDrawsTheTruth(t *testing.T) {
	how := setup{inbetween.Options{Policy: timestep.Variable()}, with{components.TransformExtrapolation}}
	assert.Equal(t, []float64{10, 20, 30}, newScene(t, onTransform, how).drawn(x, 3))
}

func TestChangingThePolicyNeverDrawsBackwards(t *testing.T) {
	policies := []timestep.Policy{
		timestep.Fixed(step), timestep.Fixed(60 * ms), timestep.Fixed(10 * ms), timestep.Fixed(time.Second), timestep.Variable(),
	}
	for _, how := range []setup{{}, estimated} {
		for _, from := range policies {
			for _, to := range policies {
				if how.markers != nil && to == timestep.Variable() {
					continue // which draws true values, and so withdraws the prediction
				}
				how.options.Policy = from
				s := newScene(t, onTransform, how).does(func() {})
				s.at(schedules.FixedUpdate, func(now schedules.Time) {
					require.Equal(t, float64((now.Elapsed-now.Delta)/ms), s.read(x))
					s.add(x, float64(now.Delta/ms))
				})
				last := s.stepTo(0.5).read(x)
				require.NoError(t, s.p.SetPolicy(to))
				for range 300 {
					s.p.Advance(5 * ms)
					require.GreaterOrEqual(t, s.read(x), last, "%v to %v", from, to)
					last = s.read(x)
				}
			}
		}
	}
}

func TestEveryFixedScheduleSeesTrueValuesAndIsEased(t *testing.T) {
	s := newScene(t, onTransform, setup{}).does(func() {})
	for label := schedules.FixedFirst; label <= schedules.FixedLast; label++ {
		s.at(label, func(schedules.Time) {
			assert.Equal(t, math.Trunc(s.read(x)), s.read(x))
			s.add(x, 1)
		})
	}
	assert.Equal(t, []float64{0, 1.25, 2.5, 3.75}, s.nextStep(x))
	assert.Equal(t, []float64{5, 6.25, 7.5, 8.75}, s.nextStep(x))
}

func TestEachSetDoesItsPart(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.75)
		type view struct {
			x     float64
			state components.EasingState[vec]
		}
		var views []view
		for _, place := range []schedules.Place{
			schedules.Before(schedules.Reset), schedules.Reset, schedules.UpdateStart,
			schedules.Before(schedules.UpdateEnd), schedules.UpdateEnd, schedules.Ease,
		} {
			s.at(place, func(schedules.Time) { views = append(views, view{s.read(x), s.state().Translation}) })
		}
		s.p.Advance(50 * ms)

		begun, done := components.EasingState[vec]{Start: vec{X: 10}, HasStart: true}, components.Between(vec{X: 10}, vec{X: 20})
		assert.Equal(t, []view{
			{7.5, components.Between(vec{}, vec{X: 10})}, {x: 10}, {10, begun}, {20, begun}, {20, done}, {12.5, done},
		}, views)
	})
}

func TestCloseRestoresAndStops(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Close()
		assert.Equal(t, []float64{10, 10, 10, 10}, s.drawn(x, 4))

		s.p.Close()
		s.p.EndStep()
		s.p.Settle()
		s.p.Shift(s.id, vec{X: 1})
		s.p.ShiftAll(vec{X: 1})
		assert.Equal(t, 10.0, s.read(x))
		assert.Nil(t, s.p.World())
		assert.Zero(t, s.p.Stats().Eased)
	})
}

func TestCloseFromASystemEndsTheFrame(t *testing.T) {
	for label := schedules.PreFixed; label <= schedules.PerFrame; label++ {
		s := newScene(t, onTransform, setup{}).stepTo(0.5)
		s.at(label, func(schedules.Time) { s.p.Close() })
		s.p.Advance(250 * ms)
		assert.Equal(t, 10*float64(len(s.seen)), s.read(x), label)
	}
}

func TestAWorldIsCollectedOnceItsPluginIsClosedOrDropped(t *testing.T) {
	for _, closed := range []bool{true, false} {
		s := newScene(t, onWide, setup{}).stepTo(0.5)
		track, err := inbetween.TrackValue(s.p, narrow, func(d *narrowData) *float32 { return &d.N[0] })
		require.NoError(t, err)
		p, data := s.p, weak.Make(wide.Get(s.entry))
		if closed {
			p.Close()
		} else {
			p, track = nil, nil
		}
		runtime.GC()
		assert.Nil(t, data.Value(), "closed: %v", closed)
		runtime.KeepAlive(p)
		runtime.KeepAlive(track)
	}
}

func TestThePluginSurvivesAPanicAnywhere(t *testing.T) {
	places := []schedules.Place{schedules.Before(schedules.Reset), schedules.Reset, schedules.UpdateStart, schedules.UpdateEnd, schedules.Ease}
	for label := schedules.PreFixed; label <= schedules.PerFrame; label++ {
		places = append(places, label)
	}
	for _, place := range places {
		t.Run(place.String(), func(t *testing.T) {
			everywhere(t, setup{}, func(t *testing.T, s *scene) {
				s.stepTo(0.75)
				armed := true
				s.at(place, func(schedules.Time) {
					if armed {
						panic("a bug in the game")
					}
				})
				require.PanicsWithValue(t, "a bug in the game", func() { s.p.Advance(50 * ms) })
				armed = false

				truth := 10 * float64(len(s.seen))
				assert.Equal(t, truth, ok(s.p.TruePose(s.id)).Position.X)
				assert.Equal(t, []float64{truth, truth + 2.5, truth + 5, truth + 7.5}, s.nextStep(x))
			})
		})
	}
}

func TestStepsThatAPanicCutsOffCountAsDropped(t *testing.T) {
	s := newScene(t, onTransform, setup{options: inbetween.Options{MaxFrameTime: time.Second}}).does(func() { panic("a bug in the game") })
	require.PanicsWithValue(t, "a bug in the game", func() { s.p.Advance(10 * step) })
	assert.Equal(t, 9*step, s.p.Stats().Dropped)
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, options := range map[string]inbetween.Options{
		"SnapDistance is -1":    {SnapDistance: -1},
		"SnapDistance is NaN":   {SnapDistance: math.NaN()},
		"SnapDistance is +Inf":  {SnapDistance: math.Inf(1)},
		"MaxFrameTime is -1s":   {MaxFrameTime: -time.Second},
		"SnapAngle is -1":       {SnapAngle: -1},
		"SnapScale is NaN":      {SnapScale: math.NaN()},
		"CorrectionLimit is -1": {CorrectionLimit: -1},
		"CorrectionTime is -1s": {CorrectionTime: -time.Second},
		"RotationUnit is 7":     {RotationUnit: 7},
		"Policy":                {Policy: timestep.Fixed(0)},
	} {
		_, err := inbetween.New(donburi.NewWorld(), options)
		require.ErrorContains(t, err, want)
	}
	_, err := inbetween.New(nil, inbetween.Options{})
	require.ErrorContains(t, err, "world is nil")
}

func TestTheZeroOptionsStepSixtyTimesASecond(t *testing.T) {
	p, err := inbetween.New(donburi.NewWorld(), inbetween.Options{})
	require.NoError(t, err)
	for range 100 {
		p.Advance(100 * ms)
	}
	assert.EqualValues(t, 600, p.Stats().Steps)
}

func TestDeadNullAndForeignEntitiesAreIgnored(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	dead := s.create(s.world, components.TransformInterpolation).Entity()
	s.world.Remove(dead)
	successor := s.create(s.world, components.TransformInterpolation)
	foreign := donburi.NewWorld().CreateMany(1000, spare)[999]
	s.does(func() { s.set(successor, x, 10) }).stepTo(0.25)

	for _, e := range []donburi.Entity{dead, donburi.Null, foreign} {
		s.p.Snap(e)
		s.p.Shift(e, vec{X: 1})
		s.p.StartFrom(e, vec{X: 1})
		s.p.SetPose(e, inbetween.Pose{}, inbetween.AllChannels)
		_, hasPose := s.p.TruePose(e)
		_, hasState := s.p.State(e)
		assert.False(t, hasPose || hasState || s.p.Alive(e))
	}
	s.p.Advance(frame)
	assert.True(t, successor.Valid())
	assert.Equal(t, 5.0, s.get(successor, x))
}

func TestMethodsMayBeCalledInsideAQuery(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	s.world.OnCreate(func(_ donburi.World, e donburi.Entity) { s.p.Snap(e) })
	s.world.OnRemove(func(_ donburi.World, e donburi.Entity) { s.p.Snap(e) })
	s.world.Remove(s.create(s.world, components.TransformInterpolation).Entity())
	for e := range transform.Transform.Iter(s.world) {
		s.stepTo(0.25)
		s.p.Settle()
		s.p.Shift(e.Entity(), vec{X: 100})
		s.p.ShiftAll(vec{X: 100})
	}
	assert.Equal(t, []float64{205}, s.drawn(x, 1))
}

func TestStatsSayWhatIsGoingOn(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.create(s.world, components.TransformInterpolation) // still, so not counted
		s.does(func() { s.add(x, 10); s.add(angle, 10) }).stepTo(0.25)
		assert.Equal(t, inbetween.Stats{Frames: 5, Steps: 1, Step: step, Alpha: 0.25, Eased: 1}, s.p.Stats())
		for e := range s.p.EasedEntities() {
			assert.Equal(t, s.id, e)
			s.write(x, 3)
			s.p.Snap(e)
		}
		assert.Equal(t, inbetween.Stats{Frames: 5, Steps: 1, Step: step, Alpha: 0.25, OutsideWrites: 1, Snaps: 1}, s.p.Stats())
	})
}
