package ebitenloop

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/tracks"
)

// GeoM returns the matrix that places an image at an entity: it scales, rotates
// and translates by what donburi's [transform.WorldScale],
// [transform.WorldRotation] (in degrees) and [transform.WorldPosition] return.
// In Draw, those are the eased values. The image's origin is the pivot.
//
// Unlike those functions, GeoM never panics. A removed parent counts as none, and
// so do parents that run in a circle. An entry that is nil, removed or without a
// Transform gives the identity.
func GeoM(entry *donburi.Entry) ebiten.GeoM {
	return geoM(entry, math.Pi/180)
}

// GeoMRadians is [GeoM] for a game that stores radians in its Transforms.
func GeoMRadians(entry *donburi.Entry) ebiten.GeoM {
	return geoM(entry, 1)
}

func geoM(entry *donburi.Entry, radiansPerUnit float64) ebiten.GeoM {
	var g ebiten.GeoM
	if !hasTransform(entry) {
		return g
	}
	pose := worldPose(entry, tracks.LocalPose)
	g.Scale(pose[curves.PoseScale], pose[curves.PoseScale+1])
	g.Rotate(pose[curves.PoseAngle] * radiansPerUnit)
	g.Translate(pose[0], pose[1])
	return g
}

// worldPose composes what local says of a live entry and of its ancestors.
func worldPose(entry *donburi.Entry, local func(*donburi.Entry) curves.Pose) curves.Pose {
	own := local(entry)
	if !hasTransform(entry) {
		return own
	}
	pose := own

	// A landmark that moves up at every power of two is met again only in a circle.
	landmark := entry
	for depth := 1; ; depth++ {
		parent, ok := transform.GetParent(entry)
		if !ok || !hasTransform(parent) {
			return pose
		}
		if parent == landmark {
			return own
		}
		if depth&(depth-1) == 0 {
			landmark = parent
		}
		entry, pose = parent, curves.Under(local(parent), pose)
	}
}

func hasTransform(entry *donburi.Entry) bool {
	return donburi.Valid(entry) && entry.HasComponent(transform.Transform)
}
