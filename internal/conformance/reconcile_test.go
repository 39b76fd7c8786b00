package conformance_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// left returns how much of a correction is left after a time, by default.
func left(after time.Duration) float64 {
	wt := 4.744 * after.Seconds() / 0.2
	return (1 + wt) * math.Exp(-wt)
}

func (s *scene) correct(k int, by float64) *scene {
	s.p.Reconcile(func() { s.add(k, by) })
	return s
}

// once adds to what the game does, for its next step only.
func (s *scene) once(first func()) *scene {
	usual := s.update
	return s.does(func() { s.update = usual; first(); usual() })
}

func TestACorrectionBetweenFramesGlides(t *testing.T) {
	everywhere(t, setup{options: inbetween.Options{SnapDistance: 20}}, func(t *testing.T, s *scene) {
		s.stepTo(0.5).p.Reconcile(func() {
			assert.Equal(t, 10.0, s.read(x), "it sees true values")
			s.add(x, 40)
		})
		assert.Equal(t, []float64{5, 50}, []float64{s.read(x), s.trueX(s.entry)})
		for n, drawn := range s.drawn(x, 30) {
			since := time.Duration(n+1) * frame
			require.InDelta(t, 47.5+2.5*float64(n)-40*left(since), drawn, 1e-4, since)
		}
		assert.Equal(t, 50.0, s.seen[1][x])
		assert.Equal(t, 130.0, s.stepTo(0).stepTo(0).read(x)-10, "exactly nothing is left within a second")
		stats := s.p.Stats()
		assert.Equal(t, []float64{1, 40, 0, 0}, []float64{float64(stats.Corrections), stats.LastCorrection, float64(stats.Snaps), float64(stats.OutsideWrites)})
	})
}

func TestACorrectionInAStepGlidesTheSameAtAnyFrameRate(t *testing.T) {
	assert.InDelta(t, 0.05, left(200*ms), 1e-4)
	for _, frameTime := range []time.Duration{100 * ms, 20 * ms, 5 * ms} {
		everywhere(t, setup{options: inbetween.Options{SnapDistance: 20}}, func(t *testing.T, s *scene) {
			s.stepTo(0).once(func() { s.correct(x, 40) }).stepTo(0)
			assert.Equal(t, 10.0, s.read(x))
			for range 200 * ms / frameTime {
				s.p.Advance(frameTime)
			}
			assert.InDelta(t, 70-40*left(200*ms), s.read(x), 1e-4)
		})
	}
}

func TestACorrectionIsNoMotion(t *testing.T) {
	for _, how := range []setup{estimated, hermiteEstimated, {inbetween.Options{BlendCorrections: true}, estimated.markers}} {
		for _, inStep := range []bool{false, true} {
			corrected, plain := newScene(t, onTransform, how), newScene(t, onTransform, how)
			plain.stepTo(0).stepTo(0).stepTo(0).stepTo(0)
			if corrected.stepTo(0).stepTo(0).stepTo(0); inStep {
				corrected.once(func() { corrected.correct(x, 40) }).stepTo(0)
			} else {
				corrected.stepTo(0).correct(x, 40)
			}
			for n, drawn := range plain.drawn(x, 20) {
				require.InDelta(t, drawn+40-40*left(time.Duration(n+1)*frame), corrected.drawn(x, 1)[0], 1e-9)
			}
		}
	}
}

func TestAStillEntityGlidesWithoutOvershooting(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		assert.Equal(t, 1, s.does(func() {}).stepTo(0.25).correct(y, 40).p.Stats().Eased)
		drawn := s.drawn(y, 40)
		assert.Zero(t, s.p.Stats().Eased)
		assert.True(t, slices.IsSorted(drawn))
		assert.Less(t, drawn[0], 10.0)
		assert.Equal(t, 40.0, drawn[39])
	})
}

func TestReplayingToTheSamePlaceChangesNoFrame(t *testing.T) {
	for _, how := range []setup{{}, estimated, hermiteEstimated, ownCurve} {
		everywhere(t, how, func(t *testing.T, s *scene) {
			plain := newScene(t, s.carrier, how)
			if s.entry.HasComponent(components.NonlinearTranslationEasing) {
				s.easeIn()
				plain.easeIn()
			}
			s.at(schedules.PerFrame, func(schedules.Time) {
				s.p.Reconcile(func() {
					s.add(x, -130)
					s.p.Shift(s.id, vec{X: 100}) // as the steps did the first time
					s.p.Snap(s.id)
					s.add(x, 30)
				})
			})
			assert.Equal(t, plain.drawn(x, 20), s.drawn(x, 20))
			assert.Zero(t, s.p.Stats().Corrections)
		})
	}
}

func TestASecondCorrectionKeepsPositionAndSpeed(t *testing.T) {
	const tick = 10 * time.Microsecond
	s := newScene(t, onTransform, setup{}).stepTo(0.25).correct(x, 40)
	s.p.Advance(frame)
	speed := func() float64 {
		was := s.read(x)
		s.p.Advance(tick)
		return (s.read(x) - was) / tick.Seconds()
	}
	before, at := speed(), s.read(x)
	assert.InDelta(t, at, s.correct(x, -70).read(x), 1e-9)
	assert.InEpsilon(t, before, speed(), 0.002)
}

func TestAnAngleIsCorrectedByTheShorterArc(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.write(angle, 170)
		s.stepTo(0.25).correct(angle, -340)
		for _, drawn := range s.drawn(angle, 40) {
			require.LessOrEqual(t, math.Abs(math.Remainder(drawn-180, 360)), 10.0)
		}
		assert.Equal(t, -170.0, s.read(angle))
	})
}

func TestACorrectionCanBeAJump(t *testing.T) {
	for name, jump := range map[string]func(s *scene){
		"beyond the limit": func(s *scene) { s.correct(y, 101) },
		"Snap inside":      func(s *scene) { s.p.Reconcile(func() { s.p.Snap(s.id); s.add(y, 101) }) },
		"Snap after":       func(s *scene) { s.correct(y, 100).correct(y, 1).p.Snap(s.id) },
		"a write after":    func(s *scene) { s.correct(y, 40).write(y, 101); s.p.Snap(s.id) },
	} {
		everywhere(t, setup{options: inbetween.Options{CorrectionLimit: 100}}, func(t *testing.T, s *scene) {
			jump(s.does(func() {}).stepTo(0.25))
			assert.Equal(t, []float64{101, 101, 101, 101, 101}, s.drawn(y, 5), name)
		})
		everywhere(t, setup{options: inbetween.Options{CorrectionLimit: 100}}, func(t *testing.T, s *scene) {
			s.stepTo(0).once(func() { jump(s) })
			assert.Equal(t, []float64{101, 101, 101, 101}, s.nextStep(y), "%s, in a step", name)
		})
	}
}

func TestANewShiftInACorrectionIsAShift(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0.5)
	s.p.Reconcile(func() { s.add(x, 4); s.p.Shift(s.id, vec{X: -640}) })
	assert.Equal(t, []float64{-635, -626}, []float64{s.read(x), s.trueX(s.entry)})
}

func TestCorrectionsHonourOptOuts(t *testing.T) {
	everywhere(t, setup{markers: with{components.TransformInterpolation, components.NoTranslationYEasing}}, func(t *testing.T, s *scene) {
		unmarked := s.create(s.world)
		s.stepTo(0.5).p.Reconcile(func() { s.add(x, 40); s.add(y, 40); s.set(unmarked, x, 40) })
		assert.Equal(t, []float64{5, 40, 40}, []float64{s.read(x), s.read(y), s.get(unmarked, x)})

		s.entry.AddComponent(components.NoTransformEasing)
		assert.Equal(t, []float64{50}, s.drawn(x, 1))
	})
}

func TestACorrectionFollowsPauseAndSpeed(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0).correct(y, 40)
	s.p.Pause()
	assert.Equal(t, []float64{0, 0, 0}, s.drawn(y, 3))
	s.p.Resume()
	require.NoError(t, s.p.SetSpeed(0.25))
	assert.InDelta(t, 40-40*left(200*ms), s.drawn(y, 32)[31], 1e-9)
	s.p.Rest()
	assert.Equal(t, 40.0, s.read(y))
}

func TestACorrectionGlidesWithOneStepAFrame(t *testing.T) {
	s := newScene(t, onTransform, setup{options: inbetween.Options{Policy: timestep.Variable(), CorrectionTime: 400 * ms}}).stepTo(0)
	assert.InDelta(t, 40-40*left(100*ms), s.correct(y, 40).drawn(y, 8)[7], 1e-9)
}

func TestEveryKindOfTrackIsCorrected(t *testing.T) {
	cell, pose := donburi.NewComponentType[cellData[int32]](), donburi.NewComponentType[vec]()
	s, d := newSolidScene(t, inbetween.Options{}, cell, pose, look, components.TransformInterpolation)
	cells := must(inbetween.TrackPosition(s.p, cell, func(c *cellData[int32]) (_, _ *int32) { return &c.X, &c.Y }))
	body := must(inbetween.ObservePose(s.p, pose, inbetween.Degrees, func(v *vec) (vec, float64) { return *v, 0 }))
	must(inbetween.TrackWrapped(s.p, look, 640, zoomOf))
	look.Get(s.entry).Zoom, d.Facing = 630, quatOf(tilted)

	s.stepTo(0).p.Reconcile(func() {
		cell.Get(s.entry).X, pose.Get(s.entry).X, d.At.Z, look.Get(s.entry).Zoom = 40, 40, 40, 30
		d.Facing = quatOf(rodrigues(slanted, 1).times(tilted))
	})
	for n := range 12 {
		done := 1 - left(time.Duration(n)*frame)
		require.InDeltaSlice(t, []float64{40 * done, 40 * done, 40 * done, math.Round(40 * done), math.Mod(630+40*done, 640)},
			[]float64{ok(cells.Drawn(s.id)).X, ok(body.Drawn(s.id)).Position.X, d.At.Z, float64(cell.Get(s.entry).X), look.Get(s.entry).Zoom}, 1e-9)
		require.Less(t, gap(t, rodrigues(slanted, done).times(tilted), d.Facing), 1e-9)
		require.Equal(t, 40.0, pose.Get(s.entry).X)
		s.p.Advance(frame)
	}
}

func TestAChildFollowsACorrection(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	child := s.spawnAt(3, components.TransformInterpolation)
	transform.AppendChild(s.entry, child, false)
	assert.Equal(t, s.stepTo(0.5).correct(x, 40).drawn(x, 1)[0]+3, transform.WorldPosition(child).X)
}

func TestReplayRunsTheSchedulesWithoutMovingTimeOn(t *testing.T) {
	for _, place := range []schedules.Place{schedules.PreFixed, schedules.FixedPreUpdate} {
		s := newScene(t, onTransform, setup{}).stepTo(0).stepTo(0).stepTo(0.75)
		var replayed []time.Duration
		s.at(schedules.FixedLast, func(now schedules.Time) {
			if now.Replay {
				replayed = append(replayed, now.Elapsed, now.Delta)
			}
		})
		s.at(place, func(now schedules.Time) {
			if !now.Replay && replayed == nil {
				s.p.Reconcile(func() { s.write(x, 50); s.p.Replay(2) })
			}
		})
		s.p.Advance(frame)
		assert.Equal(t, []time.Duration{2 * step, step, 3 * step, step}, replayed, place)
		assert.Equal(t, 80.0, s.trueX(s.entry), place)
		assert.InDelta(t, 30, s.read(x), 40*(1-left(frame))+1e-9, place)
		assert.EqualValues(t, 4, s.p.Stats().Steps, place)
	}
}

func TestMisusingReconcileSaysWhatToDo(t *testing.T) {
	s := newScene(t, onTransform, setup{}).stepTo(0.5)
	assert.PanicsWithValue(t, "inbetween: Reconcile needs a function, not nil", func() { s.p.Reconcile(nil) })
	assert.PanicsWithValue(t, "inbetween: Replay called outside Reconcile; rewind the world and call it inside Reconcile's function", func() { s.p.Replay(1) })
	assert.PanicsWithValue(t, "inbetween: BeginStep called inside Reconcile; call Replay, or run the game's own step without it", func() {
		s.p.Reconcile(func() { s.p.BeginStep(step) })
	})
	s.does(func() { s.p.Reconcile(func() { s.p.Replay(1) }) })
	assert.PanicsWithValue(t, "inbetween: Replay called from a system that is being replayed; return early there if Time.Replay is set", func() { s.p.Advance(step) })
}

func TestAPanicInReconcileLeavesTrueValues(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.5)
		assert.PanicsWithValue(t, "a bug in the game", func() { s.p.Reconcile(func() { s.write(y, 7); panic("a bug in the game") }) })
		assert.Equal(t, [poseSize]float64{10, 7, 0, 1, 1}, s.pose())
		assert.Equal(t, []float64{10, 12.5, 15, 17.5}, s.nextStep(x))
	})
}

func TestEntitiesThatARollbackCreatesAnewTakeOverThePicture(t *testing.T) {
	for _, how := range []setup{{markers: with{components.TransformInterpolation}}, estimated} {
		for _, inStep := range []bool{false, true} {
			everywhere(t, how, func(t *testing.T, s *scene) {
				plain := newScene(t, s.carrier, how)
				second, bystander := s.spawnAt(500, how.markers...), s.spawnAt(900, how.markers...)
				rollBack := func() {
					s.p.Reconcile(func() {
						first, other, at := s.id, second.Entity(), s.read(x)
						s.world.Remove(first)
						s.world.Remove(other)
						s.entry, second = s.spawnAt(at+40, how.markers...), s.spawnAt(500, how.markers...) // with each other's ids
						s.id = s.entry.Entity()
						s.p.TakeOver(s.id, first)
						s.p.TakeOver(second.Entity(), other)
					})
				}
				plain.stepTo(0).stepTo(0)
				if s.stepTo(0); inStep {
					s.once(rollBack).stepTo(0)
				} else {
					s.stepTo(0)
					rollBack()
				}
				for n, drawn := range plain.drawn(x, 12) {
					require.InDelta(t, drawn+40-40*left(time.Duration(n+1)*frame), s.drawn(x, 1)[0], 1e-4)
					require.Equal(t, []float64{500, 900}, []float64{s.get(second, x), s.get(bystander, x)})
				}
			})
		}
	}
}

func TestTheServersBulletTakesOverFromThePredictedOne(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		predicted := s.stepTo(0.5).id
		s.entry = s.spawnAt(4, components.TransformInterpolation)
		s.p.TakeOver(s.entry.Entity(), predicted)
		s.world.Remove(predicted)
		assert.Equal(t, 5.0, s.read(x))
		assert.InDelta(t, 4+6*left(2*frame), s.drawn(x, 2)[1], 1e-5)
		assert.Equal(t, 4.0, s.seen[1][x])
	})
}

func TestASpinningQuaternionCarriesOnFromWhereItIsDrawn(t *testing.T) {
	s, d := newSolidScene(t, inbetween.Options{}, components.TransformInterpolation)
	turn := func(axis vec3, by float64) { d.Facing = quatOf(rodrigues(axis, by).times(matrixOf(d.Facing))) }
	s.does(func() { turn(xAxis, 0.3) }).stepTo(0).stepTo(0.5)
	for range 2 {
		drawn := matrixOf(d.Facing)
		s.p.Reconcile(func() { turn(slanted, 0.7) })
		assert.Less(t, gap(t, drawn, d.Facing), 1e-9)
		s.p.Advance(frame)
	}
}

func TestACorrectionKeepsANudgeAndAnOwnCurve(t *testing.T) {
	everywhere(t, ownCurve, func(t *testing.T, s *scene) {
		s.easeIn().stepTo(0.5).p.Nudge(s.id, vec{X: 1})
		assert.Equal(t, 3.5, s.correct(x, 40).read(x))
	})
}

func TestASuccessorKeepsItsOwnOptOuts(t *testing.T) {
	for _, markers := range []with{nil, {components.TransformInterpolation, components.NoTranslationXEasing}} {
		s := newScene(t, onTransform, setup{}).stepTo(0.5).correct(x, 40)
		successor := s.spawnAt(70, markers...)
		s.p.TakeOver(successor.Entity(), s.id)
		assert.Equal(t, 70.0, s.get(successor, x))
	}
}

func TestAChildStaysPutWhenItsParentIsCreatedAnew(t *testing.T) {
	for _, inStep := range []bool{false, true} {
		s := newScene(t, onTransform, setup{})
		parent := s.spawnAt(100, components.TransformInterpolation)
		transform.AppendChild(parent, s.entry, false)
		rollBack := func() {
			s.p.Reconcile(func() {
				successor := s.spawnAt(130, components.TransformInterpolation)
				transform.ChangeParent(s.entry, successor, false)
				s.add(x, 40)
				s.p.TakeOver(successor.Entity(), parent.Entity())
				parent.Remove()
			})
		}
		if s.stepTo(0); inStep {
			s.once(rollBack).stepTo(0)
		} else {
			s.stepTo(0)
			rollBack()
		}
		assert.Equal(t, 110.0, transform.WorldPosition(s.entry).X, "in a step: %v", inStep)
	}
}

func TestASuccessorUnderAnotherParentIsDrawnWhereItIs(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	transform.AppendChild(s.spawnAt(100), s.entry, false)
	successor := s.stepTo(0.5).spawnAt(110, components.TransformInterpolation)
	s.p.TakeOver(successor.Entity(), s.id)
	assert.Equal(t, 110.0, s.get(successor, x))
}

func TestAScaleThatFlipsEndsItsCorrection(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	assert.Equal(t, -3.0, s.does(func() { s.correct(scaleX, 2).write(scaleX, -3) }).stepTo(0).read(scaleX))
}
