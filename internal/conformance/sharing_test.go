package conformance_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

// These tests are about memory that more than one entity, component or track leads to.

func (s *scene) trueX(e *donburi.Entry) float64 { return ok(s.p.TruePose(e.Entity())).Position.X }

func TestEntitiesFarApartMayShareAnObject(t *testing.T) {
	for name, markers := range map[string]with{
		"eased alike":       {components.TransformInterpolation},
		"eased differently": {components.TransformExtrapolation},
		"not eased":         nil,
	} {
		for _, alpha := range []float64{0, 0.5} {
			s := newScene(t, onBoxed, setup{})
			for range 63 {
				s.create(s.world, components.TransformInterpolation)
			}
			twin := s.create(s.world, markers...)
			boxed.Get(twin).Box = boxed.Get(s.entry).Box
			s.stepTo(alpha)
			assert.Equal(t, []float64{10, 10}, []float64{s.trueX(s.entry), s.trueX(twin)}, name)

			s.p.Shift(twin.Entity(), vec{X: 100})
			assert.Equal(t, 110.0, s.nextStepSees(x), name)
			assert.Zero(t, s.p.Stats().OutsideWrites, name)
		}
	}
}

func TestEntitiesMaySwapObjects(t *testing.T) {
	for _, otherStart := range []float64{100, -10} { // the second ends just where the first is drawn
		s := newScene(t, onBoxed, setup{})
		other := s.spawnAt(otherStart, components.TransformInterpolation)
		a, b := boxed.Get(s.entry), boxed.Get(other)
		s.does(func() { a.Box.N[x] += 10; b.Box.N[x] += 10 }).stepTo(0)
		a.Box, b.Box = b.Box, a.Box

		s.p.Shift(s.id, vec{X: 1000})
		s.p.Settle()
		assert.Equal(t, []float64{otherStart + 1010, 10}, []float64{a.Box.N[x], b.Box.N[x]})
	}
}

func TestATrackedPointerMayLeadIntoTheTransform(t *testing.T) {
	type anchorData struct{ At *vec }
	anchor := donburi.NewComponentType[anchorData]()
	s := newScene(t, onTransform, setup{markers: with{anchor, components.TransformInterpolation}})
	anchor.Get(s.entry).At = &transform.Transform.Get(s.entry).LocalPosition
	must(inbetween.TrackPosition(s.p, anchor, func(d *anchorData) (_, _ *float64) { return &d.At.X, &d.At.Y }))

	s.stepTo(0.5).p.Shift(s.id, vec{X: 100})
	assert.Equal(t, []float64{110, 112.5, 115, 117.5}, s.nextStep(x))
	s.does(func() { s.add(x, 10); s.p.Shift(s.id, vec{X: 100}) })
	assert.Equal(t, []float64{220, 222.5, 225, 227.5}, s.nextStep(x), "in a step")
	s.p.Nudge(s.id, vec{X: 1})
	assert.Equal(t, 228.5, s.read(x))
	assert.Zero(t, s.p.Stats().OutsideWrites)
}

func TestEntitiesMayShareATransform(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	for range 20 {
		transform.Transform.Set(s.create(s.world, components.TransformInterpolation), transform.Transform.Get(s.entry))
	}
	s.stepTo(0.5).p.ShiftAll(vec{X: 100})
	assert.Equal(t, 105.0, s.read(x))
	assert.Equal(t, 110.0, s.nextStepSees(x))
}

func TestFieldsChosenByAnIndexAreToldApart(t *testing.T) {
	type rigData struct {
		Joints     [2]vec
		Head, Hand int
	}
	rig := donburi.NewComponentType[rigData](rigData{Hand: 1})
	p := must(inbetween.New(donburi.NewWorld(), inbetween.Options{}))
	_, err := inbetween.TrackPosition(p, rig, func(r *rigData) (_, _ *float64) { return &r.Joints[r.Head].X, &r.Joints[r.Head].Y })
	require.NoError(t, err)
	_, err = inbetween.TrackPosition(p, rig, func(r *rigData) (_, _ *float64) { return &r.Joints[r.Hand].X, &r.Joints[r.Hand].Y })
	require.NoError(t, err)
}

func TestAFieldTrackedTwiceUnnoticedActsAsTrackedOnce(t *testing.T) {
	type chainData struct{ Links []vec }
	chain := donburi.NewComponentType[chainData]()
	s := newScene(t, onTransform, setup{})
	for range 2 {
		must(inbetween.TrackPosition(s.p, chain, func(c *chainData) (_, _ *float64) { return &c.Links[0].X, &c.Links[0].Y }))
	}
	e, links := s.world.Create(chain, components.TransformInterpolation), []vec{{}}
	chain.Get(s.world.Entry(e)).Links = links

	s.does(func() { links[0].X += 10 }).stepTo(0.5).p.Shift(e, vec{X: 100})
	assert.Equal(t, 105.0, links[0].X)
	s.p.Settle()
	assert.Equal(t, 110.0, links[0].X)
	assert.Zero(t, s.p.Stats().OutsideWrites)
}

type (
	placed     interface{ Place() vec }
	fixedPlace struct{ at vec }
)

func (f *fixedPlace) Place() vec { return f.at }

func TestAnAccessorThatReturnsACopyIsCounted(t *testing.T) {
	type holderData struct{ Thing placed }
	holder := donburi.NewComponentType[holderData]()
	s := newScene(t, onTransform, setup{})
	must(inbetween.TrackPosition(s.p, holder, func(h *holderData) (_, _ *float64) { at := h.Thing.Place(); return &at.X, &at.Y }))
	thing := &fixedPlace{}
	holder.Get(s.world.Entry(s.world.Create(holder, components.TransformInterpolation))).Thing = thing

	s.does(func() { thing.at.X += 10 }).stepTo(0).stepTo(0.5)
	assert.EqualValues(t, 2, s.p.Stats().Copies)
	assert.Zero(t, s.p.Stats().Eased)
}

func TestAGetterChangesNothingAfterASwapOfObjects(t *testing.T) {
	s := newScene(t, onBoxed, setup{})
	other := onBoxed.create(s.world, components.TransformInterpolation)
	onBoxed.set(other, x, 100)
	s.does(func() { s.add(x, 10); boxed.Get(other).Box.N[x] += 10 }).stepTo(0.5)
	boxed.Get(s.entry).Box, boxed.Get(other).Box = boxed.Get(other).Box, boxed.Get(s.entry).Box

	s.add(x, 3)
	s.p.TruePose(s.id)
	s.p.TruePose(other.Entity())
	s.add(x, -3)
	assert.Equal(t, 110.0, s.nextStepSees(x))
}

func TestAGetterChangesNothingInAnObjectThatOnlyItsSecondOwnerEases(t *testing.T) {
	s := newScene(t, onBoxed, setup{markers: with{components.TransformInterpolation, components.NoTranslationXEasing, components.TranslationEasingState}})
	boxed.Get(s.create(s.world, components.TransformInterpolation, spare)).Box = boxed.Get(s.entry).Box
	saved := s.stepTo(0).read(x)
	s.add(x, 3)
	s.p.TruePose(s.id)
	s.write(x, saved)
	assert.Equal(t, 10.0, s.nextStepSees(x))
}

func TestALineMayOutliveTheEntityWhoseCurveBendsIt(t *testing.T) {
	s := newScene(t, onBoxed, estimated)
	other := s.create(s.world, estimated.markers...)
	boxed.Get(other).Box = boxed.Get(s.entry).Box
	s.stepTo(0.25)
	copied := *boxed.Get(other).Box
	boxed.Get(other).Box = &copied
	s.p.Ease(0.25)

	s.entry.Remove()
	s.p.TruePose(s.create(s.world, estimated.markers...).Entity()) // which has the removed one's id
	copied.N[x] = 77
	s.p.Ease(0.5)
	assert.Equal(t, 77.0, ok(s.p.TruePose(other.Entity())).Position.X)
}

func TestAnObjectThatChangesHandsDuringAWriteThatIsTakenBackIsLeftTrue(t *testing.T) {
	s := newScene(t, onBoxed, setup{})
	object := boxed.Get(s.entry).Box
	tint := donburi.NewComponentType[*color.RGBA]()
	s.entry.AddComponent(tint)
	red := &color.RGBA{}
	tint.SetValue(s.entry, red)
	track := must(inbetween.TrackBlended(s.p, tint, func(c **color.RGBA) *color.RGBA { return *c }, blendRed))
	s.does(func() { s.add(x, 10); red.R = 100 }).stepTo(0.5)

	boxed.Get(s.entry).Box = &wideData{}
	tint.SetValue(s.entry, &color.RGBA{})
	object.N[x], red.R = 8, 53
	s.p.TruePose(s.id)
	track.True(s.id)
	object.N[x], red.R = 5, 50

	s.p.Settle()
	assert.Equal(t, []float64{10, 100}, []float64{object.N[x], float64(red.R)})
}
