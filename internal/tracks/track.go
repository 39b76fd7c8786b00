package tracks

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// An Observer reads numbers that must never be written, and reports whether there are any.
type Observer func(component storage.Pointer) (motion.Reading, bool)

// A Track is one tracked field of one component type, in every entity that has it.
type Track struct {
	Field
	Shape *motion.Shape
	// Observe, if set, stands in for Locate. The slots are then in the entity's record.
	Observe Observer
	// IsTransform says that this is Transform's track, whose numbers move only with the component.
	IsTransform bool

	// Tables is by archetype index, and nil where the component is missing. Of those,
	// Active ones are eased in some way, WithStates ones have state components, and
	// Custom ones a curve of the game's own.
	Tables, Active, WithStates, Custom []*Table
	Movers                             []Mover
	// Saved is the entities as they were before the Reconcile in progress.
	Saved []Saved

	set       *Set
	newcomers map[donburi.Entity]*motion.Saved
	records   paged[Record]
	copies    paged[copies]
	fields    []motion.Fields // by mover, unless the track is IsTransform
	cursor    Body            // what Look and Edit open, so that they allocate nothing
	scanning  Body            // and what Table.Bodies yields

	// These stand in for an entity that needs no record of its own.
	blank       Record
	blankCopies copies
}

// transformTrack is one track like any other, except that its entities can have parents.
func transformTrack(turn float64) *Track {
	return &Track{
		Field:       Field{transform.Transform, storage.TransformFields, storage.SizeOf[float64]()},
		Shape:       motion.NewShape(motion.Float64, motion.Position2, motion.Angle, motion.Scale2).WithPeriod(turn),
		IsTransform: true,
	}
}

// Add starts tracking a field, from the next step on.
func (s *Set) Add(t *Track) error {
	if s.World == nil {
		return ErrClosed
	}
	if t.Observe == nil {
		if err := s.check(&t.Field); err != nil {
			return err
		}
	}
	s.add(t)
	return nil
}

func (s *Set) add(t *Track) {
	t.set, s.Tracks = s, append(s.Tracks, t)
	s.List.Limit(t.Shape)
	for index := range s.rules {
		t.plan(index)
		s.layOutPose(index)
	}
}

func (t *Track) inMotion(e donburi.Entity) bool {
	if !t.isMover(t.recordOf(e)) {
		return false
	}
	b := t.LookAt(e)
	return b != nil && b.Eased|b.Corrected != 0 && b.Moving()
}
