package tracks

import (
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Track is one tracked field of one component type, in every entity that has it.
type Track struct {
	Field
	Shape *motion.Shape
	// Observe, if set, stands in for Locate; see observed.go.
	Observe Observer
	// IsTransform says that this is Transform's track, whose numbers move only with the component.
	IsTransform bool

	// Tables is by archetype index, and nil where the component is missing. Of those,
	// WithStates have state components, and Custom a curve of the game's own.
	Tables, WithStates, Custom []*Table
	active                     []*Table // those that are eased in some way

	set     *Set
	records paged[entityRecord]
	blank   entityRecord // stands in for an entity that needs no record of its own
	states  paged[stateCopy]
	mirrors paged[mirror]

	movers    []Mover
	addresses []motion.Fields // by mover, unless the track is Transform's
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
	t.set = s
	s.Tracks = append(s.Tracks, t)
	s.List.Limit(t.Shape)
	for index := range s.archetypes {
		t.addTable(index)
		s.layOutPose(index)
	}
}

// locate fills at with the addresses of a component's numbers, or with none if the
// accessor gives none or follows a nil pointer.
func (t *Track) locate(component storage.Pointer, at *motion.Fields) {
	if t.IsTransform {
		at[0], at[1], at[2], at[3], at[4] = storage.TransformFields(component)
		return
	}
	*at = motion.Fields{}
	returned := false
	defer t.set.SkipNil(&returned)
	at[0], at[1], at[2], at[3], at[4] = t.Locate(component)
	returned = true
}

func (t *Track) isPosition() bool { return t.Shape.Parts[0].Channel == motion.Translation }
