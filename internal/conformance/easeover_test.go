package conformance_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/timestep"
)

var slow = setup{markers: with{components.TransformInterpolation, components.EaseOver}}

// moves has the entity's moves drawn over some steps, and makes one in each step that is listed.
func (s *scene) moves(over int, byStep map[int]func()) *scene {
	components.EaseOver.SetValue(s.entry, over)
	return s.does(func() {
		if move := byStep[len(s.seen)]; move != nil {
			move()
		}
	})
}

func TestAMoveInEveryFourthStepIsDrawnEvenly(t *testing.T) {
	for _, markers := range []with{slow.markers, {components.EaseOver}, {components.EaseOver, components.TransformExtrapolation}} {
		everywhere(t, setup{markers: markers}, func(t *testing.T, s *scene) {
			move := func() { s.add(x, 40) }
			s.moves(4, map[int]func(){1: move, 5: move, 9: move}).stepTo(0)
			for n, drawn := range s.drawn(x, 60) {
				require.Equal(t, min(2.5*float64(n+1), 120), drawn)
			}
			assert.Equal(t, 40.0, s.seen[2][x])
			assert.Zero(t, s.p.Stats().Eased)
		})
	}
}

func TestAnEarlyMoveStartsFromWhereTheEntityIsDrawn(t *testing.T) {
	everywhere(t, slow, func(t *testing.T, s *scene) {
		s.moves(4, map[int]func(){1: func() { s.add(x, 40) }, 3: func() { s.add(y, 40) }}).stepTo(0).stepTo(0)
		assert.Equal(t, [poseSize]float64{20, 0, 0, 1, 1}, s.stepTo(0).pose())
		assert.Equal(t, [poseSize]float64{30, 20, 0, 1, 1}, s.stepTo(0).stepTo(0).pose())
		assert.Equal(t, [poseSize]float64{40, 40, 0, 1, 1}, s.stepTo(0).stepTo(0).pose())
	})
}

func TestFewerThanTwoStepsMeansOne(t *testing.T) {
	for _, over := range []int{-3, 0, 1} {
		s := newScene(t, onTransform, slow)
		assert.Equal(t, []float64{0, 10, 20, 30}, s.moves(over, map[int]func(){1: func() { s.add(x, 40) }}).nextStep(x))
	}
}

func TestJumpsWorkInTheMiddleOfALongMove(t *testing.T) {
	for name, c := range map[string]struct {
		jump func(s *scene)
		want []float64
	}{
		"Snap":          {func(s *scene) { s.p.Snap(s.id) }, []float64{40, 40, 40, 40}},
		"outside write": {func(s *scene) { s.write(x, 7) }, []float64{7, 7, 7, 7}},
		"Shift":         {func(s *scene) { s.p.Shift(s.id, vec{X: 100}) }, []float64{110, 112.5, 115, 117.5}},
		"Settle":        {func(s *scene) { s.p.Settle() }, []float64{10, 12.5, 15, 17.5}},
	} {
		everywhere(t, slow, func(t *testing.T, s *scene) {
			c.jump(s.moves(4, map[int]func(){1: func() { s.add(x, 40) }}).stepTo(0.5))
			assert.Equal(t, c.want, s.nextStep(x), name)
		})
	}
}

func TestEveryKindOfTrackMovesOverSeveralSteps(t *testing.T) {
	s, d := newSolidScene(t, inbetween.Options{}, look, components.TransformInterpolation, components.EaseOver)
	must(inbetween.TrackValue(s.p, look, zoomOf))
	must(inbetween.TrackBlended(s.p, look, tintOf, blendRed))
	s.write(angle, 160)
	s.moves(4, map[int]func(){1: func() {
		s.write(angle, -160)
		look.SetValue(s.entry, lookData{Zoom: 8, Tint: color.RGBA{R: 160}})
		d.Facing = quatOf(rodrigues(slanted, 2))
	}}).stepTo(0).stepTo(0).stepTo(0.5)

	assert.Equal(t, -175.0, s.read(angle))
	assert.Equal(t, lookData{Zoom: 5, Tint: color.RGBA{R: 100}}, look.GetValue(s.entry))
	assert.Less(t, gap(t, rodrigues(slanted, 1.25), d.Facing), 1e-9)
}

func TestALongMoveIsSpreadWithOneStepAFrameToo(t *testing.T) {
	s := newScene(t, onTransform, setup{inbetween.Options{Policy: timestep.Variable()}, slow.markers})
	assert.Equal(t, []float64{10, 20, 30, 40, 40}, s.moves(4, map[int]func(){1: func() { s.add(x, 40) }}).drawn(x, 5))
}
