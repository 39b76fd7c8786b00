package conformance_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

type cellData[N any] struct{ X, Y N }

// A cellScene is a scene whose entity also has a position of type N, which its steps move to each of path in turn.
type cellScene[N inbetween.Number] struct {
	*scene
	cell  *cellData[N]
	track *inbetween.Track[vec]
}

func newCellScene[N inbetween.Number](t *testing.T, how setup, from N, path ...N) cellScene[N] {
	t.Helper()
	c := donburi.NewComponentType[cellData[N]]()
	s := cellScene[N]{scene: newScene(t, onTransform, how)}
	s.entry.AddComponent(c)
	s.cell, s.track = c.Get(s.entry), must(inbetween.TrackPosition(s.p, c, func(d *cellData[N]) (_, _ *N) { return &d.X, &d.Y }))
	s.cell.X = from
	s.does(func() {
		if n := len(s.seen) - 1; n < len(path) {
			require.Equal(t, append([]N{from}, path...)[n], s.cell.X, "what the step finds")
			s.cell.X = path[n]
		}
	})
	return s
}

func (s cellScene[N]) nextStep() (drawn []N) {
	for s.stepTo(0); ; s.p.Advance(frame) {
		if drawn = append(drawn, s.cell.X); len(drawn) == 4 {
			return drawn
		}
	}
}

func holdsTheNearest[N inbetween.Number](t *testing.T) {
	t.Helper()
	s := newCellScene[N](t, setup{}, 0, 7, 3)
	s.stepTo(0.25)
	assert.Equal(t, []float64{2, 1.75, 7}, []float64{float64(s.cell.X), ok(s.track.Drawn(s.id)).X, ok(s.track.True(s.id)).X})
	assert.Equal(t, []N{7, 6, 5, 4}, s.nextStep())

	s.p.Shift(s.id, vec{X: 100})
	assert.Equal(t, N(104), s.cell.X)
	s.p.Snap(s.id)
	assert.Equal(t, N(103), s.cell.X)
}

func TestAnIntegerHoldsTheNearestAndDrawnIsUnrounded(t *testing.T) {
	type fixed26_6 int32
	for _, test := range []func(*testing.T){
		holdsTheNearest[int], holdsTheNearest[int8], holdsTheNearest[int16], holdsTheNearest[int32], holdsTheNearest[int64],
		holdsTheNearest[uint], holdsTheNearest[uint8], holdsTheNearest[uint16], holdsTheNearest[uint32], holdsTheNearest[uint64],
		holdsTheNearest[uintptr], holdsTheNearest[fixed26_6],
	} {
		test(t)
	}
}

func TestIntegersBeyondAFloatsReachAreEasedAndRestoredExactly(t *testing.T) {
	const big, top = 1<<60 + 1, math.MaxUint64
	assert.Equal(t, []int64{big, big + 2, big + 4, big + 6}, newCellScene[int64](t, setup{}, big, big+8, 0).nextStep())
	assert.Equal(t, []int64{-big, -big - 2, -big - 4, -big - 6}, newCellScene[int64](t, setup{}, -big, -big-8, 0).nextStep())
	s := newCellScene[uint64](t, setup{}, top, top-8, top-9)
	assert.Equal(t, []uint64{top, top - 2, top - 4, top - 6}, s.nextStep())
	s.stepTo(0)
}

func TestAPredictedIntegerStopsAtTheEndOfItsRange(t *testing.T) {
	assert.Equal(t, []uint8{10, 0, 0, 0}, newCellScene[uint8](t, estimated, 50, 10).nextStep())
	assert.Equal(t, []int8{100, 125, 127, 127}, newCellScene[int8](t, estimated, 0, 100).nextStep())
}

// trackAnyFloat is generic code as it was written when only floats could be tracked.
func trackAnyFloat[F inbetween.Float](p *inbetween.Plugin, c *donburi.ComponentType[[12]F]) []error {
	errorOf := func(_ any, err error) error { return err }
	var explicit func(*inbetween.Plugin, *donburi.ComponentType[[12]F], func(*[12]F) *F) (*inbetween.Track[float64], error) = inbetween.TrackValue[[12]F, F] //nolint:staticcheck // the type is the test
	return []error{
		errorOf(inbetween.TrackPosition(p, c, func(d *[12]F) (_, _ *F) { return &d[0], &d[1] })),
		errorOf(inbetween.TrackRotation(p, c, inbetween.Degrees, func(d *[12]F) *F { return &d[2] })),
		errorOf(inbetween.TrackScale(p, c, func(d *[12]F) (_, _ *F) { return &d[3], &d[4] })),
		errorOf(explicit(p, c, func(d *[12]F) *F { return &d[5] })),
		errorOf(inbetween.TrackPosition3D(p, c, func(d *[12]F) (_, _, _ *F) { return &d[6], &d[7], &d[8] })),
		errorOf(inbetween.TrackScale3D(p, c, func(d *[12]F) (_, _, _ *F) { return &d[9], &d[10], &d[11] })),
	}
}

func TestGenericCodeWrittenAgainstFloatStillCompiles(t *testing.T) {
	p := must(inbetween.New(donburi.NewWorld(), inbetween.Options{}))
	assert.Equal(t, make([]error, 6), trackAnyFloat(p, donburi.NewComponentType[[12]float32]()))
}

func wrappedPath[N inbetween.Number](t *testing.T, from, to N, alphas ...float64) (drawn []N) {
	t.Helper()
	c := donburi.NewComponentType[N]()
	s := newScene(t, onTransform, setup{markers: with{c, components.TransformInterpolation}})
	must(inbetween.TrackWrapped(s.p, c, 640, func(v *N) *N { return v }))
	c.SetValue(s.entry, from)
	s.does(func() { c.SetValue(s.entry, to) }).stepTo(0)
	for _, alpha := range alphas {
		s.p.Ease(alpha)
		drawn = append(drawn, c.GetValue(s.entry))
	}
	s.p.Settle()
	require.Equal(t, to, c.GetValue(s.entry))
	return drawn
}

func TestAWrappedValueGoesTheShortWayAndStaysInItsPeriod(t *testing.T) {
	quarters := []float64{0, 0.25, 0.5, 0.75, 1}
	assert.Equal(t, []float64{638, 639, 0, 1, 2}, wrappedPath(t, 638.0, 2, quarters...))
	assert.Equal(t, []float64{2, 1, 0, 639, 638}, wrappedPath(t, 2.0, 638, quarters...))
	assert.Equal(t, []float64{636, 637, 638, 639, 0}, wrappedPath(t, 636.0, 0, quarters...))
	assert.Equal(t, []float64{-638, -639, 0, -1, -2}, wrappedPath(t, -638.0, -2, quarters...), "in a game that counts down")
	assert.Equal(t, []uint16{638, 639, 0, 1, 2}, wrappedPath[uint16](t, 638, 2, quarters...))
	assert.Equal(t, []int{0}, wrappedPath(t, 638, 2, 0.45), "where 639.8 would round to the period")
	assert.Equal(t, []float32{0}, wrappedPath[float32](t, 638, 2, 0.4999999))
}

func TestABadPeriodOrLimitIsAnError(t *testing.T) {
	s := newScene(t, onTransform, setup{})
	for _, bad := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		_, err := inbetween.TrackWrapped(s.p, look, bad, zoomOf)
		require.ErrorContains(t, err, "positive and finite")
	}
	require.ErrorContains(t, must(inbetween.TrackValue(s.p, look, zoomOf)).SnapBeyond(-1), "SnapBeyond is -1")
	require.ErrorContains(t, must(inbetween.TrackBlended(s.p, look, tintOf, blendRed)).SnapBeyond(1), "no distance")
}

func TestATurnOrAScaleBeyondItsLimitIsDrawnAtOnce(t *testing.T) {
	everywhere(t, setup{options: inbetween.Options{SnapAngle: 90, SnapScale: 2}}, func(t *testing.T, s *scene) {
		s.does(func() { s.add(x, 10); s.add(angle, 166); s.add(scaleX, 2) })
		assert.Equal(t, [poseSize]float64{5, 0, 166, 2, 1}, s.stepTo(0.5).pose())
		s.does(func() { s.write(angle, -170); s.add(scaleX, 3) })
		assert.Equal(t, [poseSize]float64{10, 0, 178, 6, 1}, s.stepTo(0.5).pose(), "an angle is measured by the shorter arc")
		assert.EqualValues(t, 2, s.p.Stats().Snaps)
	})

	s, d := newSolidScene(t, inbetween.Options{SnapAngle: 90}, components.TransformInterpolation)
	s.does(func() { d.Facing = quatOf(rodrigues(zAxis, 2)) }).stepTo(0.5)
	assert.Equal(t, quatOf(rodrigues(zAxis, 2)), d.Facing)
}

func TestAValueMayHaveALimitOfItsOwn(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{look, components.TransformInterpolation}})
	require.NoError(t, must(inbetween.TrackValue(s.p, look, zoomOf)).SnapBeyond(5))
	zoom := &look.Get(s.entry).Zoom
	s.does(func() { s.add(x, 10); *zoom += 4 }).stepTo(0.5)
	assert.Equal(t, 2.0, *zoom)
	s.does(func() { s.add(x, 10); *zoom += 6 }).stepTo(0.5)
	assert.Equal(t, []float64{10, 15}, []float64{*zoom, s.read(x)})
}

// periodicPath returns what a step from one value to another shows at each quarter.
func periodicPath[N inbetween.Number](t *testing.T, marker donburi.IComponentType, period float64, from, to N) (drawn []N) {
	t.Helper()
	c := donburi.NewComponentType[N]()
	s := newScene(t, onTransform, setup{markers: with{c, marker}})
	if period == 0 {
		must(inbetween.TrackRotation(s.p, c, inbetween.Degrees, func(v *N) *N { return v }))
	} else {
		must(inbetween.TrackWrapped(s.p, c, period, func(v *N) *N { return v }))
	}
	c.SetValue(s.entry, from)
	s.does(func() { c.SetValue(s.entry, to) }).stepTo(0)
	for _, alpha := range []float64{0, 0.25, 0.5, 0.75} {
		s.p.Ease(alpha)
		drawn = append(drawn, c.GetValue(s.entry))
	}
	s.p.Settle()
	require.Equal(t, to, c.GetValue(s.entry))
	return drawn
}

func TestAnIntegerThatCannotHoldAnAngleShowsItATurnAway(t *testing.T) {
	const degrees = 0
	between, ahead := components.TransformInterpolation, components.TransformExtrapolation
	assert.Equal(t, []uint16{20, 10, 0, 350}, periodicPath[uint16](t, between, degrees, 20, 340))
	assert.Equal(t, []uint64{20, 10, 0, 350}, periodicPath[uint64](t, between, degrees, 20, 340))
	assert.Equal(t, []uint{10, 0, 350, 340}, periodicPath[uint](t, ahead, degrees, 50, 10))
	assert.Equal(t, []uint16{350, 355, 360, 365}, periodicPath[uint16](t, between, degrees, 350, 10), "what it can hold stays")
	assert.Equal(t, []int16{20, 10, 0, -10}, periodicPath[int16](t, between, degrees, 20, 340))
}

func TestAWrappedIntegerMayFillItsWholeRange(t *testing.T) {
	between := components.TransformInterpolation
	assert.Equal(t, []uint8{252, 254, 0, 2}, periodicPath[uint8](t, between, 256, 252, 4))
	assert.Equal(t, []uint8{255, 255, 0, 0}, periodicPath[uint8](t, between, 256, 255, 0))
	assert.Equal(t, []int8{124, 126, -128, -126}, periodicPath[int8](t, between, 256, 124, -124))
	assert.Equal(t, []int8{-4, -2, 0, 2}, periodicPath[int8](t, between, 256, -4, 4))
}

func TestShiftTakesAnIntegerRoundItsRangeAsASumWould(t *testing.T) {
	between := newCellScene[uint8](t, setup{}, 248, 252)
	between.stepTo(0.5).p.Shift(between.id, vec{X: 8})
	assert.Equal(t, []float64{2, 4}, []float64{float64(between.cell.X), ok(between.track.True(between.id)).X})

	inside := newCellScene[uint8](t, setup{}, 248)
	inside.does(func() { inside.cell.X += 4; inside.p.Shift(inside.id, vec{X: 8}) })
	assert.Equal(t, []uint8{0, 1, 2, 3}, inside.nextStep(), "with no streak")

	signed := newCellScene[int8](t, setup{}, -126)
	signed.p.Shift(signed.id, vec{X: -4})
	assert.Equal(t, int8(126), signed.cell.X)
}
