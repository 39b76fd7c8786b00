package diagnose_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
)

const (
	step = time.Second / 60
	dt   = 1.0 / 60
)

// A rig runs a small game under a watcher.
type rig struct {
	*testing.T
	p      *inbetween.Plugin
	world  donburi.World
	random *rand.Rand
	game   any
	draw   func()
	steps  int
	watch  *diagnose.Watcher
}

func newRig(t *testing.T, options inbetween.Options) *rig {
	t.Helper()
	r := &rig{T: t, world: donburi.NewWorld(), random: rand.New(rand.NewPCG(1, 2)), draw: func() {}}
	r.start(options)
	return r
}

// start gives the rig a new plugin.
func (r *rig) start(options inbetween.Options) {
	var err error
	r.p, err = inbetween.New(r.world, options)
	require.NoError(r, err)
	r.p.AddSystem(schedules.FixedLast, func(donburi.World, schedules.Time) { r.steps++ })
}

var easeAll = inbetween.Options{InterpolateAll: true}

func (r *rig) update(f func()) { r.at(schedules.FixedUpdate, f) }

func (r *rig) at(place schedules.Place, f func()) {
	r.p.AddSystem(place, func(donburi.World, schedules.Time) { f() })
}

func (r *rig) list(f func(l *plain.List)) *plain.Things {
	things, err := plain.Track(r.p, f)
	require.NoError(r, err)
	return things
}

func (r *rig) ok(_ any, err error) { require.NoError(r, err) }

// spawn returns a new entity with a Transform, and that Transform.
func (r *rig) spawn(others ...donburi.IComponentType) (*donburi.Entry, *transform.TransformData) {
	entry := r.world.Entry(r.world.Create(append(others, transform.Transform)...))
	return entry, transform.Transform.Get(entry)
}

// own returns the data of a new entity, whose component type is new too.
func own[T any](r *rig, others ...donburi.IComponentType) (*T, *donburi.ComponentType[T]) {
	c := donburi.NewComponentType[T]()
	return c.Get(r.world.Entry(r.world.Create(append(others, c)...))), c
}

// hold returns a new T, which is the game.
func hold[T any](r *rig) *T {
	g := new(T)
	r.game = g
	return g
}

// A driver runs one frame.
type driver func(p *inbetween.Plugin, frame int)

func at144(p *inbetween.Plugin, _ int) { p.Advance(time.Second / 144) }

var drivers = map[string]driver{
	"at 144 Hz": at144,
	"at 25 Hz":  func(p *inbetween.Plugin, _ int) { p.Advance(time.Second / 25) },
	"by hand": func(p *inbetween.Plugin, frame int) {
		if frame%2 == 0 {
			p.BeginStep(step)
			p.EndStep()
		}
		p.Ease(0.25 + 0.5*float64(frame%2))
	},
}

// play runs so many steps more, and returns all the findings.
func (r *rig) play(drive driver, steps int) []diagnose.Finding {
	if r.watch == nil {
		r.watch = diagnose.Watch(r.p, r.game)
	}
	for frame, end := 0, r.steps+steps; r.steps < end; frame++ {
		drive(r.p, frame)
		r.draw()
	}
	return r.watch.Findings()
}

// fields returns the fields of some findings.
func fields(findings []diagnose.Finding) (names []string) {
	for _, f := range findings {
		names = append(names, f.Field)
	}
	return names
}

func sentences(findings []diagnose.Finding) (text string) {
	for _, f := range findings {
		text += fmt.Sprintln(f)
	}
	return text
}
