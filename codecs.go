package inbetween

import (
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
)

// Vec3 is a position, scale or velocity in three dimensions.
type Vec3 = components.Vec3

// Quat is a rotation in three dimensions, as a quaternion whose real part is W.
type Quat struct{ X, Y, Z, W float64 }

// These convert between the types that games see and a track's numbers.
var (
	numberCodec = &host.Codec[float64]{
		Encode: func(v float64) motion.Reading { return motion.Reading{v} },
		Decode: func(r motion.Reading) float64 { return r[0] },
	}
	vec2Codec = &host.Codec[dmath.Vec2]{
		Encode: func(v dmath.Vec2) motion.Reading { return motion.Reading{v.X, v.Y} },
		Decode: func(r motion.Reading) dmath.Vec2 { return dmath.Vec2{X: r[0], Y: r[1]} },
	}
	vec3Codec = &host.Codec[Vec3]{
		Encode: func(v Vec3) motion.Reading { return motion.Reading{v.X, v.Y, v.Z} },
		Decode: func(r motion.Reading) Vec3 { return Vec3{X: r[0], Y: r[1], Z: r[2]} },
	}
	quatCodec = &host.Codec[Quat]{
		Encode: func(q Quat) motion.Reading { return motion.Reading{q.X, q.Y, q.Z, q.W} },
		Decode: func(r motion.Reading) Quat { return Quat{r[0], r[1], r[2], r[3]} },
	}
	poseCodec = &host.Codec[Pose]{
		Encode: func(p Pose) motion.Reading {
			return motion.Reading{p.Position.X, p.Position.Y, p.Rotation, p.Scale.X, p.Scale.Y}
		},
		Decode: func(r motion.Reading) Pose {
			return Pose{Position: dmath.Vec2{X: r[0], Y: r[1]}, Rotation: r[2], Scale: dmath.Vec2{X: r[3], Y: r[4]}}
		},
	}
	unscaledPoseCodec = &host.Codec[Pose]{
		Encode: poseCodec.Encode,
		Decode: func(r motion.Reading) Pose { return poseCodec.Decode(motion.Reading{r[0], r[1], r[2], 1, 1}) },
	}
)
