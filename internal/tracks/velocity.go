package tracks

import (
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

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
}

// AddSource adds a source that beats the ready-made ones, and yields to those added before.
func (s *Set) AddSource(source Source) error {
	if s.World == nil {
		return ErrClosed
	}
	for _, other := range s.sources {
		if other.Component == source.Component && other.Meaning == source.Meaning {
			return fmt.Errorf("%s is already a source of this velocity; name it once", source.Component.Name())
		}
	}
	s.sources = append(s.sources, source)
	for _, t := range s.Tracks {
		for _, table := range t.active {
			table.bindSources()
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

// bindSources finds the best source that the archetype has for each part.
func (t *Table) bindSources() {
	sources := slices.Concat(t.set.sources, t.set.Components.Velocities)
	t.Velocities = nil
	for j, part := range t.Style.Parts {
		n := slices.IndexFunc(sources, func(s Source) bool { return s.Meaning == part.Meaning && t.Has(s.Component) })
		if n >= 0 && t.first.Meets(part.Numbers) {
			column := storage.ColumnOf(t.set.World, t.index, sources[n].Component)
			t.Velocities = append(t.Velocities, VelocityColumn{column, sources[n], j, part.Numbers})
		}
	}
}

// Velocity returns the move that a row of a walk would make in this step at the
// velocity that a source reports, if the source has one. An axis that is not finite stands still.
func (r *Row) Velocity(c *VelocityColumn) (move curves.Vec, known bool) {
	move, known = c.Read(c.At(r.row))
	if c.Per != 0 {
		step, per := float64(r.List.Length()), float64(c.Per)
		move = curves.Vec{X: move.X * step / per, Y: move.Y * step / per, Z: move.Z * step / per}
	}
	if curves.Finite(move.X + move.Y + move.Z) {
		return move, known
	}
	for axis := range curves.Axes {
		if !curves.Finite(move.At(axis)) {
			move = move.With(axis, 0)
		}
	}
	return move, known
}
