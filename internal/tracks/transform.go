package tracks

import (
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/storage"
)

// trackTransform adds the first track. All that sets Transform apart is that
// its entities can have parents.
func (s *Set) trackTransform() error {
	t, err := s.AddNumbers(transform.Transform, Shape{
		Parts:  []Part{Position2, Angle, Scale2},
		Inline: true,
		Turn:   s.config.Turn,
		Locate: oneField(func(component storage.Pointer) storage.Pointer { return component }),
	})
	if err == nil {
		t.family = &family{}
	}
	return err
}

// A pose is a Transform's numbers, in the order of its track.
type pose = Reading

const angleOfPose, firstScale = 2, 3

func poseOf(d *transform.TransformData) pose {
	return pose{d.LocalPosition.X, d.LocalPosition.Y, d.LocalRotation, d.LocalScale.X, d.LocalScale.Y}
}

// under composes poses as donburi does: positions and rotations add, scales multiply.
func under(parent, child pose) pose {
	for k := range child {
		if k < firstScale {
			child[k] += parent[k]
		} else {
			child[k] *= parent[k]
		}
	}
	return child
}

// within is the inverse of under: it returns the child, given the composition.
func within(parent, world pose) pose {
	for k := range world {
		if k < firstScale {
			world[k] -= parent[k]
		} else {
			world[k] /= parent[k]
		}
	}
	return world
}
