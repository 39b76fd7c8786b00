package conformance_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

func TestWhatEachMarkerAndOptionEases(t *testing.T) {
	const eased, exact, ahead = 6, 11, 16 // half way through a step from 1 to 11
	all := components.TransformInterpolation
	type pose = [poseSize]float64
	marked := func(markers ...donburi.IComponentType) setup { return setup{markers: markers} }
	option := func(o inbetween.Options, markers ...donburi.IComponentType) setup {
		return setup{o, append(with{}, markers...)}
	}
	for name, c := range map[string]struct {
		how  setup
		want pose
	}{
		"nothing":                   {option(inbetween.Options{}), pose{exact, exact, exact, exact, exact}},
		"a curve alone":             {marked(components.TransformHermiteEasing), pose{eased, eased, eased, exact, exact}},
		"TransformInterpolation":    {marked(all), pose{eased, eased, eased, eased, eased}},
		"TranslationInterpolation":  {marked(components.TranslationInterpolation), pose{eased, eased, exact, exact, exact}},
		"RotationInterpolation":     {marked(components.RotationInterpolation), pose{exact, exact, eased, exact, exact}},
		"ScaleInterpolation":        {marked(components.ScaleInterpolation), pose{exact, exact, exact, eased, eased}},
		"TransformExtrapolation":    {marked(components.TransformExtrapolation), pose{ahead, ahead, ahead, exact, exact}},
		"TranslationExtrapolation":  {marked(all, components.TranslationExtrapolation), pose{ahead, ahead, eased, eased, eased}},
		"RotationExtrapolation":     {marked(all, components.RotationExtrapolation), pose{eased, eased, ahead, eased, eased}},
		"NoTransformEasing":         {marked(all, components.NoTransformEasing), pose{exact, exact, exact, exact, exact}},
		"NoTranslationEasing":       {marked(all, components.NoTranslationEasing), pose{exact, exact, eased, eased, eased}},
		"NoTranslationXEasing":      {marked(all, components.NoTranslationXEasing), pose{exact, eased, eased, eased, eased}},
		"NoTranslationYEasing":      {marked(all, components.NoTranslationYEasing), pose{eased, exact, eased, eased, eased}},
		"NoRotationEasing":          {marked(all, components.NoRotationEasing), pose{eased, eased, exact, eased, eased}},
		"NoScaleEasing":             {marked(all, components.NoScaleEasing), pose{eased, eased, eased, exact, exact}},
		"NoScaleXEasing":            {marked(all, components.NoScaleXEasing), pose{eased, eased, eased, exact, eased}},
		"NoScaleYEasing":            {marked(all, components.NoScaleYEasing), pose{eased, eased, eased, eased, exact}},
		"InterpolateAll":            {option(inbetween.Options{InterpolateAll: true}), pose{eased, eased, eased, eased, eased}},
		"InterpolateAllTranslation": {option(inbetween.Options{InterpolateAllTranslation: true}), pose{eased, eased, exact, exact, exact}},
		"InterpolateAllRotation":    {option(inbetween.Options{InterpolateAllRotation: true}), pose{exact, exact, eased, exact, exact}},
		"InterpolateAllScale":       {option(inbetween.Options{InterpolateAllScale: true}), pose{exact, exact, exact, eased, eased}},
		"ExtrapolateAll":            {option(inbetween.Options{ExtrapolateAll: true}, all), pose{ahead, ahead, ahead, eased, eased}},
		"ExtrapolateAllTranslation": {option(inbetween.Options{ExtrapolateAllTranslation: true}), pose{ahead, ahead, exact, exact, exact}},
		"ExtrapolateAllRotation":    {option(inbetween.Options{ExtrapolateAllRotation: true}), pose{exact, exact, ahead, exact, exact}},
		"an opt-out beats an option": {
			option(inbetween.Options{ExtrapolateAll: true}, components.NoTranslationYEasing), pose{ahead, exact, ahead, exact, exact},
		},
	} {
		t.Run(name, func(t *testing.T) {
			everywhere(t, c.how, func(t *testing.T, s *scene) {
				fill := func(v float64) {
					for k := range poseSize {
						s.write(k, v)
					}
				}
				fill(1)
				assert.Equal(t, c.want, s.does(func() { fill(11) }).stepTo(0.5).pose())
			})
		})
	}
}

func TestEasingStopsWithTheFrameAfterItIsTurnedOff(t *testing.T) {
	for name, turnOff := range map[string]func(e *donburi.Entry){
		"marker removed": func(e *donburi.Entry) { e.RemoveComponent(components.TransformInterpolation) },
		"opt-out added":  func(e *donburi.Entry) { e.AddComponent(components.NoTransformEasing) },
		"axis opted out": func(e *donburi.Entry) { e.AddComponent(components.NoTranslationXEasing) },
	} {
		t.Run(name, func(t *testing.T) {
			everywhere(t, setup{}, func(t *testing.T, s *scene) {
				turnOff(s.stepTo(0.25).entry)
				assert.Equal(t, []float64{10, 10, 20, 20}, s.drawn(x, 4))
			})
			everywhere(t, setup{}, func(t *testing.T, s *scene) {
				turnOff(s.stepTo(0.75).entry)
				assert.Equal(t, 10.0, s.nextStepSees(x), "with no frame in between")
			})
		})
	}
}

func TestEasingStartsWithTheStepAfterItIsTurnedOn(t *testing.T) {
	everywhere(t, setup{markers: with{components.TransformInterpolation, components.NoTransformEasing}}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).entry.RemoveComponent(components.NoTransformEasing)
		assert.Equal(t, []float64{10, 10, 10, 12.5}, s.drawn(x, 4))
	})
}

func TestAMarkerOnAnEntityThatHasStoppedKeepsItStill(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.stepTo(0.25).entry.RemoveComponent(components.TransformInterpolation)
		s.stepTo(0).does(func() {}).stepTo(0.25).entry.AddComponent(components.TransformInterpolation)
		assert.Equal(t, []float64{20, 20, 20, 20, 20}, s.drawn(x, 5))
	})
}

func TestOtherComponentsComeAndGoUnnoticed(t *testing.T) {
	everywhere(t, setup{}, func(t *testing.T, s *scene) {
		s.does(func() { s.add(x, 10); s.entry.AddComponent(spare) }).stepTo(0.25)
		s.entry.RemoveComponent(spare)
		assert.Equal(t, []float64{5, 7.5, 10, 12.5}, s.drawn(x, 4))
	})
}

func TestRotationTakesTheShorterArc(t *testing.T) {
	for _, c := range []struct{ from, to, half, end float64 }{
		{170, -170, 180, 190}, {-170, 170, -180, -190}, {0, 270, -45, -90}, {0, 180, 90, 180}, {10, 750, 20, 30},
	} {
		everywhere(t, setup{}, func(t *testing.T, s *scene) {
			s.write(angle, c.from)
			assert.Equal(t, c.half, s.does(func() { s.write(angle, c.to) }).stepTo(0.5).read(angle))
			assert.Equal(t, components.Between(c.from, c.end), s.state().Rotation)
			s.p.Ease(1)
			assert.Equal(t, c.to, s.read(angle))
		})
	}
}

func TestRotationInRadians(t *testing.T) {
	s := newScene(t, onTransform, setup{options: inbetween.Options{RotationUnit: inbetween.Radians}})
	s.write(angle, 3)
	assert.InDelta(t, math.Pi, s.does(func() { s.write(angle, -3) }).stepTo(0.5).read(angle), 1e-12)
	assert.Equal(t, 2*math.Pi, s.p.FullTurn(s.id))
}

func TestLiteralRotationGoesTheLongWay(t *testing.T) {
	everywhere(t, setup{markers: with{components.TransformInterpolation, components.LiteralRotation}}, func(t *testing.T, s *scene) {
		assert.Equal(t, 135.0, s.does(func() { s.add(angle, 270) }).stepTo(0.5).read(angle))
	})
}

func TestOptedOutReportsTheMarkers(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{components.NoTranslationYEasing, components.NoScaleEasing}})
	assert.Equal(t, inbetween.TranslationY|inbetween.Scale, s.p.OptedOut(s.id))
}
