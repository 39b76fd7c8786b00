package curves

import "math"

// A Quat is a rotation as x, y, z, w. The rotation vectors that go with it are
// an axis in world space times an angle in radians.
type Quat [4]float64

// Unit returns q at length one, and false if q is zero or not finite.
func (q Quat) Unit() (Quat, bool) {
	size := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
	return Quat{q[0] / size, q[1] / size, q[2] / size, q[3] / size}, size > 0 && Finite(size)
}

func (q Quat) vector() Vec { return Vec{q[0], q[1], q[2]} }

// Then returns the rotation q followed by r.
func (q Quat) Then(r Quat) Quat {
	u, v := r.vector(), q.vector()
	w := v.Scale(r[3]).Add(u.Scale(q[3])).Add(u.Cross(v))
	return Quat{w.X, w.Y, w.Z, r[3]*q[3] - u.Dot(v)}
}

// Inverse returns the rotation that undoes q, which has length one.
func (q Quat) Inverse() Quat { return Quat{-q[0], -q[1], -q[2], q[3]} }

// Rotate returns q turned further by a rotation vector.
func (q Quat) Rotate(by Vec) Quat {
	angle := by.Length()
	if angle == 0 {
		return q
	}
	sin, cos := math.Sincos(angle / 2)
	v := by.Scale(sin / angle)
	return q.Then(Quat{v.X, v.Y, v.Z, cos})
}

// To returns the shortest rotation vector that turns q into r. It is zero if
// they are equal or opposite.
func (q Quat) To(r Quat) Vec {
	if q == r || q == (Quat{-r[0], -r[1], -r[2], -r[3]}) {
		return Vec{} // exactly, also where multiplications are fused
	}
	d := q.Inverse().Then(r)
	sin := d.vector().Length()
	if sin == 0 {
		return Vec{}
	}
	return d.vector().Scale(math.Copysign(2*math.Atan2(sin, math.Abs(d[3]))/sin, d[3]))
}

// RotationRate returns how fast the rotation vector at must change for the
// rotation that it stands for to have angular velocity spin. The two differ
// unless they share an axis. This is the inverse left Jacobian of SO(3).
func RotationRate(at, spin Vec) Vec {
	angle := at.Length()
	k := 1.0 / 12 // the limit at zero, where the formula cancels badly
	if angle > 1e-3 {
		k = (1 - angle/2/math.Tan(angle/2)) / (angle * angle)
	}
	cross := at.Cross(spin)
	return spin.Sub(cross.Scale(0.5)).Add(at.Cross(cross).Scale(k))
}
