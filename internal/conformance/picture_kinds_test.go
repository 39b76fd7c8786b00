package conformance_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/schedules"
)

// A medley has one of each kind of track that a puppet lacks.
type medley struct {
	At      [3]float32
	Facing  curves.Quat
	Size    [2]float64
	Heading float64 // in radians, and wrapped by the game
	Scroll  uint16  // up to 640
	Count   int8
}

var medleyComponent = donburi.NewComponentType[medley]()

func (d *medley) change(by place) {
	for k, v := range by {
		d.At[k] += float32(v)
	}
	d.Facing = d.Facing.Rotate(curves.Vec{X: by[0], Y: by[1], Z: by[2]}.Scale(0.02))
	d.Size[0] *= math.Exp(by[x] / 100)
	d.Heading = math.Remainder(d.Heading+by[angle]/10, 2*math.Pi)
	d.Scroll = uint16((int(d.Scroll) + 640 + 9*int(by[y])) % 640)
	d.Count += int8(by[x])
}

// trackMedley returns a function that gives an entity's picture, as numbers that do not wrap.
func trackMedley(p *inbetween.Plugin) func(*donburi.Entry) []float64 {
	c := medleyComponent
	must(inbetween.TrackPosition3D(p, c, func(d *medley) (_, _, _ *float32) { return &d.At[0], &d.At[1], &d.At[2] }))
	must(inbetween.TrackQuaternion(p, c, func(d *medley) (_, _, _, _ *float64) { return &d.Facing[0], &d.Facing[1], &d.Facing[2], &d.Facing[3] }))
	must(inbetween.TrackScale(p, c, func(d *medley) (_, _ *float64) { return &d.Size[0], &d.Size[1] }))
	must(inbetween.TrackRotation(p, c, inbetween.Radians, func(d *medley) *float64 { return &d.Heading }))
	scroll := must(inbetween.TrackWrapped(p, c, 640, func(d *medley) *uint16 { return &d.Scroll }))
	count := must(inbetween.TrackValue(p, c, func(d *medley) *int8 { return &d.Count }))
	return func(e *donburi.Entry) []float64 {
		d, turn := c.Get(e), ok(scroll.Drawn(e.Entity()))*2*math.Pi/640
		picture := []float64{
			float64(d.At[0]), float64(d.At[1]), float64(d.At[2]), d.Size[0], ok(count.Drawn(e.Entity())),
			math.Sin(d.Heading), math.Cos(d.Heading), math.Sin(turn), math.Cos(turn),
		}
		for _, row := range matrixOf(quat{X: d.Facing[0], Y: d.Facing[1], Z: d.Facing[2], W: d.Facing[3]}) {
			picture = append(picture, row[:]...)
		}
		return picture
	}
}

func TestNoKindOfTrackMovesAtTheMomentOfACorrection(t *testing.T) {
	markers := with{
		components.TransformExtrapolation, components.TransformHermiteEasing, components.EaseOver,
		components.RotationEasingState, components.ScaleEasingState, components.NonlinearTranslationEasing,
	}
	rapid.Check(t, func(t *rapid.T) {
		world := donburi.NewWorld()
		p := must(inbetween.New(world, inbetween.Options{InterpolateAll: true, BlendCorrections: true}))
		picture, chosen := trackMedley(p), rapid.IntRange(0, 1<<len(markers)-1).Draw(t, "markers")
		create := func(from medley) *donburi.Entry {
			e := world.Entry(world.Create(medleyComponent))
			for i, marker := range markers {
				if chosen>>i&1 == 1 {
					e.AddComponent(marker)
				}
			}
			if medleyComponent.SetValue(e, from); e.HasComponent(components.EaseOver) {
				components.EaseOver.SetValue(e, 3)
			}
			return e
		}
		e := create(medley{Facing: curves.Quat{3: 1}, Size: [2]float64{1, 1}})
		custom := e.HasComponent(components.NonlinearTranslationEasing)
		p.AddSystem(schedules.Ease, func(_ donburi.World, now schedules.Time) {
			if custom {
				medleyComponent.Get(e).At[y] += float32(now.Alpha * (1 - now.Alpha))
			}
		})
		correct := func() {
			by, anew := places(30).Draw(t, "correction"), rapid.Bool().Draw(t, "anew")
			p.Reconcile(func() {
				if old := e; anew {
					e = create(medleyComponent.GetValue(old))
					p.TakeOver(e.Entity(), old.Entity())
					old.Remove()
				}
				medleyComponent.Get(e).change(by)
			})
		}
		actions := map[string]func(){"correct": correct, "nothing": func() {}, "move": func() {
			if !custom { // whose curve does not ease a move
				medleyComponent.Get(e).change(places(9).Draw(t, "move"))
			}
		}}
		for range rapid.IntRange(1, 8).Draw(t, "steps") {
			p.Ease(1)
			want := picture(e)
			p.BeginStep(step)
			for range 3 {
				actions[rapid.SampledFrom([]string{"nothing", "move", "correct"}).Draw(t, "action")]()
			}
			p.EndStep()
			p.Ease(0)
			require.InDeltaSlice(t, want, picture(e), 1e-3, "across a step")

			if p.Ease(0.5); rapid.Bool().Draw(t, "between frames") {
				want, old := picture(e), e.Entity()
				if correct(); !custom || e.Entity() == old { // the game's curve first draws a successor in the next frame
					require.InDeltaSlice(t, want, picture(e), 1e-3, "at once")
				}
				p.Ease(0.5)
				require.InDeltaSlice(t, want, picture(e), 1e-3, "in the same frame, drawn again")
			}
		}
	})
}
