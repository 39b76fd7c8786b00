package tracks

import (
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Source reads the velocity of one kind of part from a component.
type Source struct {
	Component donburi.IComponentType
	Part      Part
	// Per is the unit of time, or zero for one step.
	Per  time.Duration
	Read func(component storage.Pointer) curves.Vec

	readyMade bool
}

func readyMadeSources() []Source {
	flat, solid := storage.As[components.VelocityData], storage.As[components.Velocity3DData]
	source := func(c donburi.IComponentType, p Part, read func(storage.Pointer) curves.Vec) Source {
		return Source{Component: c, Part: p, Per: time.Second, Read: read, readyMade: true}
	}
	return []Source{
		source(components.Velocity, Position2, func(c storage.Pointer) curves.Vec { return curves.Vec{X: flat(c).Linear.X, Y: flat(c).Linear.Y} }),
		source(components.Velocity, Angle, func(c storage.Pointer) curves.Vec { return curves.Vec{X: flat(c).Angular} }),
		source(components.Velocity3D, Position3, func(c storage.Pointer) curves.Vec { return curves.Vec(solid(c).Linear) }),
		source(components.Velocity3D, Quaternion, func(c storage.Pointer) curves.Vec { return curves.Vec(solid(c).Angular) }),
	}
}

// AddSource adds a source that beats the ready-made ones, and yields to those added before.
func (s *Set) AddSource(source Source) error {
	if s.phase == closed {
		return ErrClosed
	}
	named := slices.IndexFunc(s.sources, func(other Source) bool { return other.readyMade })
	for _, other := range s.sources[:named] {
		if other.Component == source.Component && other.Part == source.Part {
			return fmt.Errorf("%s is already a source of this velocity; name it once", source.Component.Name())
		}
	}
	s.sources = slices.Insert(s.sources, named, source)
	for _, t := range s.numbers {
		for _, a := range t.wanted {
			for j := range t.parts {
				s.bindSource(&t.tables[a].plan.parts[j], t.parts[j].Part, t.tables[a].archetype)
			}
		}
	}
	return nil
}

func (s *Set) bindSource(pp *partPlan, p Part, a storage.Archetype) {
	for n := range s.sources {
		if source := &s.sources[n]; pp.first && source.Part == p && a.Has(source.Component) {
			pp.source, pp.velocity = source, s.world.Column(a, source.Component)
			return
		}
	}
}

// velocity returns the move that part j of member i would make in one step at
// the velocity that its source reports, if it has one.
func (t *Numbers) velocity(i, j int) (move curves.Vec, known bool) {
	pp := &t.planOf(i).parts[j]
	if pp.source == nil {
		return move, false
	}
	defer skipNil(&known)
	v := pp.source.Read(pp.velocity.At(int(t.members[i].row)))
	step, per := float64(t.set.step), float64(pp.source.Per)
	perStep := func(v float64) float64 {
		if per != 0 {
			v = v * step / per
		}
		if !curves.Finite(v) {
			return 0
		}
		return v
	}
	return curves.Vec{X: perStep(v.X), Y: perStep(v.Y), Z: perStep(v.Z)}, true
}
