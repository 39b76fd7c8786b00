package conformance_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/components"
)

var (
	hermite          = setup{markers: with{components.TransformInterpolation, components.TransformHermiteEasing, components.Velocity}}
	hermiteEstimated = setup{markers: hermite.markers[:2:2]}
)

// A path gives a position and a velocity for a time in seconds.
type path func(seconds float64) (position, velocity vec)

// A thrown ball whose highest point falls exactly between two steps.
func thrown(t float64) (position, velocity vec) {
	return vec{X: 30 * t, Y: 440*t - 400*t*t}, vec{X: 30, Y: 440 - 800*t}
}

// orbit makes a turn in ten steps.
func orbit(phase float64) path {
	return func(t float64) (position, velocity vec) {
		sin, cos := math.Sincos(2*math.Pi*t + phase)
		return vec{X: 100 * cos, Y: 100 * sin}, vec{X: -sin, Y: cos}.MulScalar(200 * math.Pi)
	}
}

// worstError runs the entity along a path, and returns how far from it the
// picture gets in two seconds, after a number of steps to settle.
func (s *scene) worstError(along path, warmUp int) (worst float64) {
	place := func() {
		position, velocity := along(float64(len(s.seen)) * step.Seconds())
		s.write(x, position.X)
		s.write(y, position.Y)
		if s.entry.HasComponent(components.Velocity) {
			s.goes(velocity, 0)
		}
	}
	place()
	s.does(place)
	for range warmUp + 1 {
		s.stepTo(0)
	}
	for n := 1; n <= 200; n++ {
		s.p.Advance(10 * ms)
		want, _ := along(float64(warmUp)*step.Seconds() + float64(n)/100)
		worst = max(worst, want.Distance(vec{X: s.read(x), Y: s.read(y)}))
	}
	return worst
}

func TestHermiteIsExactOnAParabola(t *testing.T) {
	assert.Less(t, newScene(t, onTransform, hermite).worstError(thrown, 0), 1e-9)
	assert.Less(t, newScene(t, onTransform, hermiteEstimated).worstError(thrown, 2), 1e-9, "with estimated tangents")
	everywhere(t, hermite, func(t *testing.T, s *scene) { assert.Less(t, s.worstError(thrown, 0), 1e-3) })
}

func TestHermiteHugsAnOrbit(t *testing.T) {
	for phase := 0.0; phase < 0.63; phase += math.Pi / 30 {
		chord := newScene(t, onTransform, setup{}).worstError(orbit(phase), 0)
		assert.Less(t, newScene(t, onTransform, hermite).worstError(orbit(phase), 0), chord/100)
		assert.Less(t, newScene(t, onTransform, hermiteEstimated).worstError(orbit(phase), 2), chord/5)
	}
}

func TestHermiteDoesNotWobbleAtAWall(t *testing.T) {
	for name, along := range map[string]path{
		"held":              func(float64) (vec, vec) { return vec{}, vec{X: 100} },
		"pushed ever more":  func(t float64) (vec, vec) { return vec{}, vec{X: 500 * t} },
		"sliding":           func(t float64) (vec, vec) { return vec{Y: 50 * t}, vec{X: 100, Y: 50} },
		"sliding on a bias": func(t float64) (vec, vec) { return vec{X: 50 * t, Y: 50 * t}, vec{X: 100} },
		"jumping along it": func(t float64) (vec, vec) {
			position, velocity := thrown(t)
			return vec{Y: position.Y}, vec{X: 100, Y: velocity.Y}
		},
	} {
		assert.Less(t, newScene(t, onTransform, hermite).worstError(along, 0), 1e-9, name)
	}
}

func TestHermiteStaysOutOfAWallThatItTurnsFrom(t *testing.T) {
	for _, away := range []float64{0, -10} {
		everywhere(t, hermite, func(t *testing.T, s *scene) {
			s.goes(vec{X: 100}, 0).does(func() {}).stepTo(0)
			s.does(func() { s.goes(vec{X: -100}, 0).add(x, away) })
			assert.Equal(t, []float64{0, away / 4, away / 2, away * 3 / 4}, s.nextStep(x))
		})
	}
}

func TestHermiteTakesAVelocityFirstSetInAStep(t *testing.T) {
	everywhere(t, hermite, func(t *testing.T, s *scene) {
		s.does(func() { s.goes(vec{X: 100}, 7200).add(x, 10) })
		assert.Equal(t, [poseSize]float64{2.5, 0, 180, 1, 1}, s.stepTo(0.25).pose())

		s.does(func() { s.goes(vec{}, 0) })
		assert.Equal(t, []float64{0, 0, 0, 0}, s.nextStep(angle), "a dead stop")

		s.does(func() { s.goes(vec{}, 4000).add(angle, 400) })
		assert.Equal(t, []float64{0, 100, 200, 300}, s.nextStep(angle), "a sudden start")
	})
}

func TestHermiteDoesNotOvershootAStop(t *testing.T) {
	for _, how := range []setup{hermite, hermiteEstimated} {
		for _, wall := range []float64{40, 42, 49} {
			s := newScene(t, onTransform, how)
			s.does(func() {
				s.write(x, min(s.read(x)+10, wall))
				if s.entry.HasComponent(components.Velocity) {
					s.goes(vec{X: 100 * min(1, wall-s.read(x))}, 0)
				}
			})
			last := 0.0
			for _, drawn := range s.drawn(x, 40) {
				require.True(t, last <= drawn && drawn <= wall, "%v after %v, with a wall at %v", drawn, last, wall)
				last = drawn
			}
		}
	}
}

func TestHermiteRecoversWholeTurns(t *testing.T) {
	everywhere(t, hermite, func(t *testing.T, s *scene) {
		assert.Equal(t, []float64{0, 180, 360, 540}, s.goes(vec{}, 7200).nextStep(angle))
		assert.Equal(t, 0.0, s.nextStepSees(angle))

		s.stepTo(0.75).goes(vec{}, -6300).does(func() { s.write(angle, 90) })
		assert.Equal(t, -315.0, s.stepTo(0.5).read(angle))
	})
}

func TestHermiteWithNoVelocityIsEased(t *testing.T) {
	everywhere(t, hermiteEstimated, func(t *testing.T, s *scene) {
		for from := 0.0; from < 50; from += 10 {
			assert.Equal(t, []float64{from, from + 2.5, from + 5, from + 7.5}, s.nextStep(x))
		}
	})
}

func TestHermiteIsChosenPerChannel(t *testing.T) {
	for n, want := range [][poseSize]float64{{2.5, 0, 5, 1, 1}, {5, 0, 2.5, 1, 1}} {
		marker := with{components.TranslationHermiteEasing, components.RotationHermiteEasing}[n]
		everywhere(t, setup{markers: with{components.TransformInterpolation, components.Velocity, marker}}, func(t *testing.T, s *scene) {
			s.does(func() { s.add(x, 10); s.add(angle, 10); s.goes(vec{X: 200}, 200) })
			assert.Equal(t, want, s.stepTo(0.5).pose())
		})
	}
}

func TestASnappedStepIsNotTakenForStandingStill(t *testing.T) {
	everywhere(t, hermiteEstimated, func(t *testing.T, s *scene) {
		s.does(func() { s.write(x, 500); s.p.Snap(s.id) }).stepTo(0)
		s.does(func() { s.add(x, 4) }).stepTo(0)
		assert.Equal(t, []float64{504, 506, 508, 510}, s.does(func() { s.add(x, 8) }).nextStep(x))
	})
}

func TestAStateWrittenBetweenStepsIsNotTakenForAMove(t *testing.T) {
	s := newScene(t, onTransform.withStates(), hermiteEstimated)
	*s.stepTo(0.25).translation() = components.Between(vec{X: 10}, vec{X: 11})
	s.does(func() { s.add(x, 4) }).stepTo(0)
	assert.Equal(t, []float64{14, 16, 18, 20}, s.does(func() { s.add(x, 8) }).nextStep(x))
}
