package systems

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// readyMadeVelocities makes components.Velocity and Velocity3D sources of velocity.
var readyMadeVelocities = []tracks.Source{
	perSecond(components.Velocity, motion.Position2, func(c storage.Pointer) (curves.Vec, bool) {
		v := storage.As[components.VelocityData](c).Linear
		return curves.Vec{X: v.X, Y: v.Y}, true
	}),
	perSecond(components.Velocity, motion.Angle, func(c storage.Pointer) (curves.Vec, bool) {
		return curves.Vec{X: storage.As[components.VelocityData](c).Angular}, true
	}),
	perSecond(components.Velocity3D, motion.Position3, func(c storage.Pointer) (curves.Vec, bool) {
		return curves.Vec(storage.As[components.Velocity3DData](c).Linear), true
	}),
	perSecond(components.Velocity3D, motion.Quaternion, func(c storage.Pointer) (curves.Vec, bool) {
		return curves.Vec(storage.As[components.Velocity3DData](c).Angular), true
	}),
}

func perSecond(c donburi.IComponentType, m motion.Meaning, read func(storage.Pointer) (curves.Vec, bool)) tracks.Source {
	return tracks.Source{Component: c, Meaning: m, Per: time.Second, Read: read}
}

// readVelocities hands the curves of some parts the velocities that their sources report.
func readVelocities(row *tracks.Row, parts motion.Mask, set func(*motion.Curve, curves.Vec)) {
	for i := range row.Table.Velocities {
		source := &row.Table.Velocities[i]
		if !parts.Meets(source.Numbers) {
			continue
		}
		if move, known := row.Velocity(source); known {
			set(row.Curve(source.Part), move)
		}
	}
}

// backdate starts each part of a new entity whose velocity is known one step's travel back.
func backdate(row *tracks.Row) {
	for i := range row.Table.Velocities {
		source := &row.Table.Velocities[i]
		if move, known := row.Velocity(source); known {
			row.Backdate(source.Part, move)
		}
	}
}
