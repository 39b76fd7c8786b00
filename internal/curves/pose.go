package curves

// A Pose is a Transform's numbers: x, y, the angle, and the scale's x and y.
type Pose = [5]float64

// Where the angle and the scale are in a Pose.
const (
	PoseAngle = 2
	PoseScale = 3
)

// Under composes poses as donburi does: positions and rotations add, and scales
// multiply. A parent's rotation and scale do not move its child.
func Under(parent, child Pose) Pose {
	for k := range child {
		if k < PoseScale {
			child[k] += parent[k]
		} else {
			child[k] *= parent[k]
		}
	}
	return child
}

// Within is the inverse of Under: it returns the child, given the composition.
func Within(parent, world Pose) Pose {
	for k := range world {
		if k < PoseScale {
			world[k] -= parent[k]
		} else {
			world[k] /= parent[k]
		}
	}
	return world
}
