package tracks

import (
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Source reads the velocity of one kind of part from a component.
type Source struct {
	Component donburi.IComponentType
	Meaning   motion.Meaning
	// Per is the unit of time, or zero for one step.
	Per time.Duration
	// Read reports false if the entity has no velocity after all.
	Read func(component storage.Pointer) (curves.Vec, bool)

	readyMade bool
}

func readyMadeSources() []Source {
	source := func(c donburi.IComponentType, m motion.Meaning, read func(storage.Pointer) (curves.Vec, bool)) Source {
		return Source{Component: c, Meaning: m, Per: time.Second, Read: read, readyMade: true}
	}
	return []Source{
		source(components.Velocity, motion.Position2, func(c storage.Pointer) (curves.Vec, bool) {
			v := storage.As[components.VelocityData](c).Linear
			return curves.Vec{X: v.X, Y: v.Y}, true
		}),
		source(components.Velocity, motion.Angle, func(c storage.Pointer) (curves.Vec, bool) {
			return curves.Vec{X: storage.As[components.VelocityData](c).Angular}, true
		}),
		source(components.Velocity3D, motion.Position3, func(c storage.Pointer) (curves.Vec, bool) {
			return curves.Vec(storage.As[components.Velocity3DData](c).Linear), true
		}),
		source(components.Velocity3D, motion.Quaternion, func(c storage.Pointer) (curves.Vec, bool) {
			return curves.Vec(storage.As[components.Velocity3DData](c).Angular), true
		}),
	}
}

// AddSource adds a source that beats the ready-made ones, and yields to those added before.
func (s *Set) AddSource(source Source) error {
	if s.World == nil {
		return ErrClosed
	}
	named := slices.IndexFunc(s.sources, func(other Source) bool { return other.readyMade })
	for _, other := range s.sources[:named] {
		if other.Component == source.Component && other.Meaning == source.Meaning {
			return fmt.Errorf("%s is already a source of this velocity; name it once", source.Component.Name())
		}
	}
	s.sources = slices.Insert(s.sources, named, source)
	for _, t := range s.Tracks {
		for _, table := range t.Active {
			s.bindSources(table)
		}
	}
	return nil
}

// A VelocityColumn is the source of one part's velocity.
type VelocityColumn struct {
	storage.Column
	Source
	// Part is the part's index, and Numbers its numbers.
	Part    int
	Numbers motion.Mask
}

func (s *Set) bindSources(table *Table) {
	table.Velocities = nil
	for j, part := range table.Style.Parts {
		n := slices.IndexFunc(s.sources, func(source Source) bool { return source.Meaning == part.Meaning && table.Has(source.Component) })
		if n >= 0 && part.Numbers&table.First != 0 {
			column := storage.ColumnOf(s.World, table.index, s.sources[n].Component)
			table.Velocities = append(table.Velocities, VelocityColumn{column, s.sources[n], j, part.Numbers})
		}
	}
}

// Velocity returns the move that a body from Table.Bodies would make in this step
// at the velocity that a source reports, if the source has one.
func (b *Body) Velocity(c *VelocityColumn) (move curves.Vec, known bool) {
	move, known = c.Read(c.At(b.row))
	if step, per := float64(b.List.Length()), float64(c.Per); per != 0 {
		move = curves.Vec{X: move.X * step / per, Y: move.Y * step / per, Z: move.Z * step / per}
	}
	for axis := 0; !curves.Finite(move.X+move.Y+move.Z) && axis < curves.Axes; axis++ {
		if !curves.Finite(move.At(axis)) {
			move = move.With(axis, 0)
		}
	}
	return move, known
}
