package conformance_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

type lookData struct {
	Zoom float64
	Tint color.RGBA
	Glow [2]float64
}

var look = donburi.NewComponentType[lookData]()

func zoomOf(d *lookData) *float64    { return &d.Zoom }
func tintOf(d *lookData) *color.RGBA { return &d.Tint }

func blendRed(a, b color.RGBA, alpha float64) color.RGBA {
	return color.RGBA{R: uint8(float64(a.R) + (float64(b.R)-float64(a.R))*alpha)}
}

func must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func TestValuesAreEasedWhenTheWholeEntityIs(t *testing.T) {
	for name, c := range map[string]struct {
		how  setup
		want lookData
	}{
		"interpolated": {setup{markers: with{look, components.TransformInterpolation}}, lookData{Zoom: 1.5, Tint: color.RGBA{R: 50}}},
		"extrapolated": {setup{markers: with{look, components.TransformExtrapolation}}, lookData{Zoom: 1.5, Tint: color.RGBA{R: 50}}},
		"by option":    {setup{inbetween.Options{InterpolateAll: true}, with{look}}, lookData{Zoom: 1.5, Tint: color.RGBA{R: 50}}},
		"one channel":  {setup{markers: with{look, components.ScaleInterpolation}}, lookData{Zoom: 2, Tint: color.RGBA{R: 100}}},
		"opted out":    {setup{inbetween.Options{InterpolateAll: true}, with{look, components.NoTransformEasing}}, lookData{Zoom: 2, Tint: color.RGBA{R: 100}}},
	} {
		s := newScene(t, onTransform, c.how)
		must(inbetween.TrackValue(s.p, look, zoomOf))
		must(inbetween.TrackBlended(s.p, look, tintOf, blendRed))
		look.Get(s.entry).Zoom = 1
		s.does(func() { look.SetValue(s.entry, lookData{Zoom: 2, Tint: color.RGBA{R: 100}}) }).stepTo(0.5)
		assert.Equal(t, c.want, look.GetValue(s.entry), name)
	}
}

func TestAValueMayCrossZero(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{look, components.TransformInterpolation}})
	zoom := must(inbetween.TrackValue(s.p, look, zoomOf))
	look.Get(s.entry).Zoom = 1
	s.does(func() { look.Get(s.entry).Zoom = -1 }).stepTo(0.5)
	assert.Equal(t, 0.0, ok(zoom.Drawn(s.id)))
	assert.Equal(t, -1.0, ok(zoom.True(s.id)))
}

// valueRules holds a tracked value, which each step raises by 20, to the rules of a number.
func valueRules[V comparable](t *testing.T, field func(*lookData) *V, of func(n int) V, track func(*inbetween.Plugin) (*inbetween.Track[V], error)) {
	t.Helper()
	var (
		s      *scene
		handle *inbetween.Track[V]
		found  V // by the latest step
	)
	value := func() *V { return field(look.Get(s.entry)) }
	begin := func() {
		s = newScene(t, onTransform, setup{markers: with{look, components.TransformInterpolation}})
		handle = must(track(s.p))
		s.does(func() { found, *value() = *value(), of(20*len(s.seen)) }).stepTo(0.25)
	}
	thenDrawsAndSimulates := func(what string, drawn, simulated int) {
		s.p.Advance(frame)
		assert.Equal(t, of(drawn), *value(), what)
		assert.Equal(t, of(simulated), ok(handle.True(s.id)), what)
		s.stepTo(0)
		assert.Equal(t, of(simulated), found, what)
		begin()
	}

	begin()
	start, end, set := handle.Endpoints(s.id)
	assert.Equal(t, []V{of(0), of(20), of(5)}, []V{start, end, ok(handle.Drawn(s.id))})
	assert.True(t, set)
	assert.Equal(t, 1, s.p.Stats().Eased)
	thenDrawsAndSimulates("left alone", 10, 20)

	*value() = of(77)
	thenDrawsAndSimulates("outside write", 77, 77)
	s.p.Snap(s.id)
	thenDrawsAndSimulates("Snap", 20, 20)
	s.p.SnapChannels(s.id, inbetween.Translation)
	thenDrawsAndSimulates("Snap of another channel", 10, 20)
	handle.Snap(s.id)
	thenDrawsAndSimulates("Snap of the field", 20, 20)
	handle.StartFrom(s.id, of(40))
	thenDrawsAndSimulates("StartFrom", 30, 20)
	s.entry.RemoveComponent(components.TransformInterpolation)
	thenDrawsAndSimulates("marker removed", 20, 20)
	replacement := look.GetValue(s.entry)
	look.Set(s.entry, &replacement)
	thenDrawsAndSimulates("replaced by a copy", 10, 20)
	s.p.Settle()
	assert.Equal(t, of(20), *value())
	thenDrawsAndSimulates("Settle", 10, 20)

	s.does(func() { s.p.Snap(s.id); *value() = of(99) }).stepTo(0.5)
	assert.Equal(t, of(99), *value(), "Snap in a step")

	begin()
	s.at(schedules.Reset, func(schedules.Time) { handle.StartFrom(s.id, of(100)) })
	s.stepTo(0.5)
	start, end, set = handle.Endpoints(s.id)
	assert.Equal(t, []V{of(100), of(40), of(70)}, []V{start, end, *value()}, "StartFrom in the Reset set")
	assert.True(t, set)

	begin()
	s.does(func() {}).stepTo(0.5)
	start, end, set = handle.Endpoints(s.id)
	assert.Equal(t, []V{of(20), of(20)}, []V{start, end}, "standing still")
	assert.True(t, set)

	s.does(func() { *value() = of(60); panic("a bug in the game") })
	require.PanicsWithValue(t, "a bug in the game", func() { s.p.Advance(step) })
	s.p.Ease(0.5)
	assert.Equal(t, of(60), *value(), "a step that never ended")
}

func TestNumbersAndBlendedValuesFollowTheSameRules(t *testing.T) {
	valueRules(t, zoomOf, func(n int) float64 { return float64(n) },
		func(p *inbetween.Plugin) (*inbetween.Track[float64], error) {
			return inbetween.TrackValue(p, look, zoomOf)
		})
	valueRules(t, tintOf, func(n int) color.RGBA { return color.RGBA{R: uint8(n)} },
		func(p *inbetween.Plugin) (*inbetween.Track[color.RGBA], error) {
			return inbetween.TrackBlended(p, look, tintOf, blendRed)
		})
}

func TestABlendThatMakesNaNDoesNotReachTheSimulation(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{look, components.TransformInterpolation}})
	must(inbetween.TrackBlended(s.p, look, func(d *lookData) *[2]float64 { return &d.Glow },
		func(_, _ [2]float64, alpha float64) [2]float64 { return [2]float64{alpha, math.NaN()} }))
	s.does(func() { look.Get(s.entry).Glow[0]++ }).stepTo(0.5).stepTo(0.5).p.Settle()
	assert.Equal(t, [2]float64{2, 0}, look.Get(s.entry).Glow)
}

func TestANilPointerIsSkipped(t *testing.T) {
	s := newScene(t, onBoxed, setup{})
	empty := s.create(s.world, components.TransformInterpolation)
	boxed.Get(empty).Box = nil
	assert.Equal(t, []float64{0, 2.5, 5, 7.5}, s.nextStep(x))
	s.p.Shift(empty.Entity(), vec{X: 1})
	_, found := s.p.TruePose(empty.Entity())
	assert.False(t, found)

	s.does(func() { boxed.Get(empty).Box = &wideData{N: [poseSize]float64{500}} }).stepTo(0.5)
	assert.Equal(t, 500.0, s.get(empty, x), "once it is there, it has no start")
}

func TestAFollowedNilPointerIsCounted(t *testing.T) {
	for name, follow := range map[string]func(p *inbetween.Plugin) error{
		"accessor": onBoxed.track,
		"observer": func(p *inbetween.Plugin) error {
			_, err := inbetween.ObservePose(p, boxed, inbetween.Degrees, func(d *boxedData) (vec, float64) { return vec{}, d.Box.N[angle] })
			return err
		},
		"velocity": func(p *inbetween.Plugin) error {
			return inbetween.UseVelocity(p, boxed, inbetween.PerStep, func(d *boxedData) vec { return vec{X: d.Box.N[x]} })
		},
	} {
		s := newScene(t, onTransform, setup{markers: with{boxed, components.TransformExtrapolation}})
		require.NoError(t, follow(s.p))
		assert.Zero(t, s.p.Stats().NilPointers, "trying the %s out does not count", name)
		assert.NotZero(t, s.stepTo(0.5).p.Stats().NilPointers, name)

		boxed.Get(s.entry).Box = &wideData{}
		counted := s.p.Stats().NilPointers
		assert.Equal(t, counted, s.stepTo(0.5).p.Stats().NilPointers, name)
	}
}

func TestOtherPanicsInAnAccessorAreNotHidden(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{look, components.TransformInterpolation}})
	must(inbetween.TrackValue(s.p, look, func(d *lookData) *float64 { return &d.Glow[int(d.Zoom)] }))
	look.Get(s.entry).Zoom = 9
	assert.PanicsWithError(t, "runtime error: index out of range [9] with length 2", func() { s.p.Advance(step) })
}

func TestTrueValuesSurviveAPanicHalfWayThroughAPass(t *testing.T) {
	places := []schedules.Place{
		schedules.Before(schedules.Reset), schedules.Before(schedules.UpdateStart), schedules.Before(schedules.UpdateEnd), schedules.Before(schedules.Ease),
	}
	for _, place := range places {
		s := newScene(t, onTransform, setup{})
		var victim, broken *lookData
		must(inbetween.TrackValue(s.p, look, func(d *lookData) *float64 {
			if d == broken {
				victim, broken = nil, nil
				panic("a bug in the game")
			}
			return &d.Zoom
		}))
		entities := s.world.CreateMany(200, look, components.TransformInterpolation)
		s.does(func() {
			for e := range look.Iter(s.world) {
				require.Equal(t, float64(len(s.seen)-1), look.Get(e).Zoom, place)
				look.Get(e).Zoom++
			}
		}).stepTo(0.25)
		victim = look.Get(s.world.Entry(entities[100]))
		s.at(place, func(schedules.Time) { broken = victim })
		require.PanicsWithValue(t, "a bug in the game", func() { s.drawn(x, 4) })
		s.stepTo(0.5).stepTo(0.5)
	}
}

func TestAnObjectThatAnEntityLetsGoOfIsLeftTrue(t *testing.T) {
	for name, letGo := range map[string]func(e *donburi.Entry){
		"entity removed":    func(e *donburi.Entry) { e.Remove() },
		"component removed": func(e *donburi.Entry) { e.RemoveComponent(boxed) },
		"pointer cleared":   func(e *donburi.Entry) { boxed.Get(e).Box = nil },
		"pointer replaced":  func(e *donburi.Entry) { boxed.Get(e).Box = &wideData{} },
	} {
		s := newScene(t, onBoxed, setup{})
		other := s.create(s.world, components.TransformInterpolation)
		object := boxed.Get(other).Box
		s.does(func() { object.N[x] += 10 }).stepTo(0.5)
		letGo(other)
		s.does(func() { assert.Equal(t, 10.0, object.N[x], name) }).p.Advance(step)
	}
}

func TestEntitiesMayShareAnObject(t *testing.T) {
	s := newScene(t, onBoxed, setup{})
	boxed.Get(s.create(s.world, components.TransformInterpolation)).Box = boxed.Get(s.entry).Box
	assert.Equal(t, []float64{0, 2.5, 5, 7.5}, s.nextStep(x))
	s.p.ShiftAll(vec{X: 100})
	assert.Equal(t, []float64{110, 112.5, 115, 117.5}, s.nextStep(x))
}

func TestTrackingMayBeginInTheMiddleOfAStep(t *testing.T) {
	s := newScene(t, onTransform, setup{markers: with{look, components.TransformInterpolation}})
	s.does(func() { must(inbetween.TrackValue(s.p, look, zoomOf)); look.Get(s.entry).Zoom = 2 }).stepTo(0.5)
	assert.Equal(t, 2.0, look.Get(s.entry).Zoom)
	s.does(func() { look.Get(s.entry).Zoom = 4 }).stepTo(0.5)
	assert.Equal(t, 3.0, look.Get(s.entry).Zoom)
}

func TestBadRegistrationsAreRefused(t *testing.T) {
	s := newScene(t, onBoxed, setup{})
	must(inbetween.TrackBlended(s.p, look, func(d *lookData) *[2]float64 { return &d.Glow }, func(a, _ [2]float64, _ float64) [2]float64 { return a }))
	refused := func(want string) func(any, error) {
		return func(_ any, err error) { assert.ErrorContains(t, err, want) }
	}

	refused("boxedData is tracked twice")(inbetween.TrackValue(s.p, boxed, func(d *boxedData) *float64 { return &d.Box.N[y] }))
	refused("tracked twice")(inbetween.TrackValue(s.p, look, func(d *lookData) *float64 { return &d.Glow[1] }))
	refused("tracked twice")(inbetween.TrackPosition(s.p, look, func(d *lookData) (_, _ *float64) { return &d.Zoom, &d.Zoom }))
	refused("tracked twice")(inbetween.TrackValue(s.p, transform.Transform, func(d *transform.TransformData) *float64 { return &d.LocalRotation }))
	refused("address of a copy")(inbetween.TrackValue(s.p, look, func(d *lookData) *float64 { zoom := d.Zoom; return &zoom }))
	refused("TrackValue: a function argument is nil")(inbetween.TrackValue[lookData, float64](s.p, look, nil))
	refused("TrackBlended: a function argument is nil")(inbetween.TrackBlended(s.p, look, tintOf, nil))
	refused("component is nil")(inbetween.TrackValue(s.p, nil, zoomOf))
	refused("plugin is nil")(inbetween.TrackValue(nil, look, zoomOf))
	refused("Degrees or Radians")(inbetween.TrackRotation(s.p, look, 9, zoomOf))

	_, err := inbetween.TrackValue(s.p, look, zoomOf)
	require.NoError(t, err, "a refusal claims nothing")
	s.p.Close()
	refused("closed")(inbetween.TrackBlended(s.p, look, tintOf, blendRed))
}

func TestAnObservedPoseIsEasedButNeverWritten(t *testing.T) {
	s := newScene(t, newCarrier("observed", boxed, func(e *donburi.Entry, k int) *float64 { return &boxed.Get(e).Box.N[k] }), setup{})
	body := must(inbetween.ObservePose(s.p, boxed, inbetween.Degrees, func(d *boxedData) (vec, float64) {
		return vec{X: d.Box.N[x], Y: d.Box.N[y]}, d.Box.N[angle]
	}))
	drawnX := func() float64 { return ok(body.Drawn(s.id)).Position.X }

	s.does(func() { s.add(x, 10); s.add(angle, 350) }).stepTo(0.5)
	assert.Equal(t, inbetween.Pose{Position: vec{X: 5}, Rotation: -5, Scale: vec{X: 1, Y: 1}}, ok(body.Drawn(s.id)))
	assert.Equal(t, 5.0, ok(s.p.DrawnPose(s.id)).Position.X)
	s.p.SetPose(s.id, inbetween.Pose{}, inbetween.AllChannels)
	assert.Equal(t, 10.0, s.read(x))

	s.add(x, 100)
	s.p.Shift(s.id, vec{X: 100})
	assert.Equal(t, []float64{105, 110}, []float64{drawnX(), s.read(x)}, "shifted between steps")

	s.does(func() { s.p.Shift(s.id, vec{X: 100}); s.add(x, 110) }).stepTo(0.5)
	assert.Equal(t, 215.0, drawnX(), "shifted in a step")
	s.p.Rest()
	assert.Equal(t, 220.0, drawnX())

	s.write(x, 900)
	s.p.Advance(frame)
	assert.Equal(t, 900.0, drawnX(), "teleported between steps")

	s.does(func() { s.add(x, 10) }).stepTo(0.5).entry.RemoveComponent(components.TransformInterpolation)
	assert.Equal(t, 910.0, drawnX(), "no longer marked")
}

func TestNoMethodOrKindOfTrackAllocates(t *testing.T) {
	s, d := newSolidScene(t, inbetween.Options{SnapDistance: 100}, look, components.TransformInterpolation, components.NonlinearTranslationEasing)
	tint := must(inbetween.TrackBlended(s.p, look, tintOf, blendRed))
	s.easeIn().does(func() {
		s.seen = s.seen[:0]
		s.add(x, 10)
		look.Get(s.entry).Tint.R += 10
		d.Facing.X, d.Facing.W = d.Facing.W, d.Facing.X
	})
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		s.p.Advance(130 * ms)
		s.p.Stats()
		s.p.TruePose(s.id)
		tint.Drawn(s.id)
		s.p.Shift(s.id, vec{X: 1})
		s.p.Settle()
		s.p.StartFrom(s.id, vec{})
		s.p.SetPose(s.id, inbetween.Pose{}, inbetween.Rotation)
		s.p.Snap(s.id)
	}))
}
