package conformance_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

const (
	ms    = time.Millisecond
	step  = 100 * ms
	frame = 25 * ms
)

type (
	vec  = dmath.Vec2
	with = []donburi.IComponentType
)

// The numbers of a pose, in the order that carriers hold them.
const (
	x = iota
	y
	angle
	scaleX
	scaleY
	poseSize
)

type (
	wideData   struct{ N [poseSize]float64 }
	narrowData struct{ N [poseSize]float32 }
	boxedData  struct{ Box *wideData }
)

var (
	wide   = donburi.NewComponentType[wideData]()
	narrow = donburi.NewComponentType[narrowData]()
	boxed  = donburi.NewComponentType[boxedData]()
	spare  = donburi.NewTag("spare")
)

// A carrier is one way for a game to store a pose. Every rule must hold for each.
type carrier struct {
	name      string
	component donburi.IComponentType
	states    bool
	get       func(e *donburi.Entry, k int) float64
	set       func(e *donburi.Entry, k int, v float64)
	track     func(p *inbetween.Plugin) error
}

func transformNumber(e *donburi.Entry, k int) *float64 {
	d := transform.Transform.Get(e)
	return [...]*float64{&d.LocalPosition.X, &d.LocalPosition.Y, &d.LocalRotation, &d.LocalScale.X, &d.LocalScale.Y}[k]
}

func newCarrier[F inbetween.Float](name string, c donburi.IComponentType, number func(*donburi.Entry, int) *F) carrier {
	return carrier{
		name: name, component: c,
		get:   func(e *donburi.Entry, k int) float64 { return float64(*number(e, k)) },
		set:   func(e *donburi.Entry, k int, v float64) { *number(e, k) = F(v) },
		track: func(*inbetween.Plugin) error { return nil },
	}
}

func ownCarrier[T any, F inbetween.Float](name string, c *donburi.ComponentType[T], numbers func(*T) *[poseSize]F) carrier {
	own := newCarrier(name, c, func(e *donburi.Entry, k int) *F { return &numbers(c.Get(e))[k] })
	own.track = func(p *inbetween.Plugin) error {
		if _, err := inbetween.TrackPosition(p, c, func(d *T) (_, _ *F) { return &numbers(d)[x], &numbers(d)[y] }); err != nil {
			return err
		}
		if _, err := inbetween.TrackRotation(p, c, inbetween.Degrees, func(d *T) *F { return &numbers(d)[angle] }); err != nil {
			return err
		}
		_, err := inbetween.TrackScale(p, c, func(d *T) (_, _ *F) { return &numbers(d)[scaleX], &numbers(d)[scaleY] })
		return err
	}
	return own
}

func (c carrier) withStates() carrier {
	c.name, c.states = c.name+" with state components", true
	return c
}

// create returns a new entity at the origin, with a scale of one.
func (c carrier) create(w donburi.World, markers ...donburi.IComponentType) *donburi.Entry {
	list := append(with{c.component}, markers...)
	if c.states {
		list = components.Require(list...)
	}
	// One component at a time: donburi panics on creating a layout that was first reached by adding.
	e := w.Entry(w.Create(list[0]))
	for _, component := range list[1:] {
		e.AddComponent(component)
	}
	if c.component == boxed {
		boxed.Get(e).Box = &wideData{}
	}
	c.set(e, scaleX, 1)
	c.set(e, scaleY, 1)
	return e
}

var (
	onTransform = newCarrier("Transform", transform.Transform, transformNumber)
	onWide      = ownCarrier("float64", wide, func(d *wideData) *[poseSize]float64 { return &d.N })
	onNarrow    = ownCarrier("float32", narrow, func(d *narrowData) *[poseSize]float32 { return &d.N })
	onBoxed     = ownCarrier("behind a pointer", boxed, func(d *boxedData) *[poseSize]float64 { return &d.Box.N })
	carriers    = []carrier{onTransform, onTransform.withStates(), onWide, onWide.withStates(), onNarrow, onBoxed}
)

// A scene is one entity that moves x += 10 in steps of 100 ms, drawn every 25 ms.
type scene struct {
	t *testing.T
	carrier
	world donburi.World
	p     *inbetween.Plugin
	entry *donburi.Entry
	id    donburi.Entity

	update func()              // the game's step
	seen   [][poseSize]float64 // what each step found
}

// setup changes a scene before it starts.
type setup struct {
	options inbetween.Options
	markers with // nil means TransformInterpolation
}

func newScene(t *testing.T, c carrier, how setup) *scene {
	t.Helper()
	if how.options.Policy == nil {
		how.options.Policy = timestep.Fixed(step)
	}
	if how.markers == nil {
		how.markers = with{components.TransformInterpolation}
	}
	s := &scene{t: t, carrier: c, world: donburi.NewWorld()}
	var err error
	s.p, err = inbetween.New(s.world, how.options)
	require.NoError(t, err)
	require.NoError(t, c.track(s.p))
	s.entry = c.create(s.world, how.markers...)
	s.id = s.entry.Entity()
	s.update = func() { s.add(x, 10) }
	s.p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		s.seen = append(s.seen, s.pose())
		s.update()
	})
	return s
}

// everywhere runs a scenario once for each carrier.
func everywhere(t *testing.T, how setup, scenario func(t *testing.T, s *scene)) {
	t.Helper()
	for _, c := range carriers {
		t.Run(c.name, func(t *testing.T) { scenario(t, newScene(t, c, how)) })
	}
}

func (s *scene) read(k int) float64     { return s.get(s.entry, k) }
func (s *scene) write(k int, v float64) { s.set(s.entry, k, v) }
func (s *scene) add(k int, v float64)   { s.write(k, s.read(k)+v) }

func (s *scene) pose() (pose [poseSize]float64) {
	for k := range pose {
		pose[k] = s.read(k)
	}
	return pose
}

// does replaces the game's step.
func (s *scene) does(update func()) *scene {
	s.update = update
	return s
}

// stepTo runs frames until one more step has run, and then up to the given alpha.
func (s *scene) stepTo(alpha float64) *scene {
	for steps := len(s.seen); len(s.seen) == steps; {
		s.p.Advance(frame)
	}
	for range int(alpha * 4) {
		s.p.Advance(frame)
	}
	return s
}

// drawn returns one number in each of the next frames.
func (s *scene) drawn(k, frames int) (values []float64) {
	for range frames {
		s.p.Advance(frame)
		values = append(values, s.read(k))
	}
	return values
}

// nextStep returns one number in the four frames of the next step.
func (s *scene) nextStep(k int) []float64 {
	return append([]float64{s.stepTo(0).read(k)}, s.drawn(k, 3)...)
}

func (s *scene) nextStepSees(k int) float64 {
	s.stepTo(0)
	return s.seen[len(s.seen)-1][k]
}

func (s *scene) state() inbetween.State {
	state, _ := s.p.State(s.id)
	return state
}

func (s *scene) at(place schedules.Place, do func(now schedules.Time)) {
	s.p.AddSystem(place, func(_ donburi.World, now schedules.Time) { do(now) })
}

// ok returns a value that must be there.
func ok[V any](v V, found bool) V {
	if !found {
		panic("not found")
	}
	return v
}
