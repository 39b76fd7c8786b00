package conformance_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

type (
	vec3      = inbetween.Vec3
	quat      = inbetween.Quat
	solidData struct {
		At, Size vec3
		Facing   quat
	}
)

var solid = donburi.NewComponentType[solidData](solidData{Facing: quat{W: 1}})

func facingOf(d *solidData) (_, _, _, _ *float64) {
	return &d.Facing.X, &d.Facing.Y, &d.Facing.Z, &d.Facing.W
}

func newSolidScene(t *testing.T, options inbetween.Options, markers ...donburi.IComponentType) (*scene, *solidData) {
	t.Helper()
	s := newScene(t, onWide, setup{options, append(with{solid}, markers...)})
	must(inbetween.TrackPosition3D(s.p, solid, func(d *solidData) (_, _, _ *float64) { return &d.At.X, &d.At.Y, &d.At.Z }))
	must(inbetween.TrackScale3D(s.p, solid, func(d *solidData) (_, _, _ *float64) { return &d.Size.X, &d.Size.Y, &d.Size.Z }))
	must(inbetween.TrackQuaternion(s.p, solid, facingOf))
	return s, solid.Get(s.entry)
}

// The expected rotations are worked out with matrices, which share nothing with the code under test.
type matrix [3][3]float64

func (a matrix) times(b matrix) (c matrix) {
	for i := range 3 {
		for j := range 3 {
			c[i][j] = a[i][0]*b[0][j] + a[i][1]*b[1][j] + a[i][2]*b[2][j]
		}
	}
	return c
}

// rodrigues returns the rotation by angle about a unit axis.
func rodrigues(u vec3, angle float64) (r matrix) {
	k := matrix{{0, -u.Z, u.Y}, {u.Z, 0, -u.X}, {-u.Y, u.X, 0}}
	kk := k.times(k)
	for i := range 3 {
		for j := range 3 {
			r[i][j] = math.Sin(angle)*k[i][j] + (1-math.Cos(angle))*kk[i][j]
		}
		r[i][i]++
	}
	return r
}

func matrixOf(q quat) matrix {
	return matrix{
		{1 - 2*(q.Y*q.Y+q.Z*q.Z), 2 * (q.X*q.Y - q.Z*q.W), 2 * (q.X*q.Z + q.Y*q.W)},
		{2 * (q.X*q.Y + q.Z*q.W), 1 - 2*(q.X*q.X+q.Z*q.Z), 2 * (q.Y*q.Z - q.X*q.W)},
		{2 * (q.X*q.Z - q.Y*q.W), 2 * (q.Y*q.Z + q.X*q.W), 1 - 2*(q.X*q.X+q.Y*q.Y)},
	}
}

// quatOf loses precision within a hair of half a turn, which the tests avoid.
func quatOf(m matrix) quat {
	w := math.Sqrt(1+m[0][0]+m[1][1]+m[2][2]) / 2
	return quat{X: (m[2][1] - m[1][2]) / (4 * w), Y: (m[0][2] - m[2][0]) / (4 * w), Z: (m[1][0] - m[0][1]) / (4 * w), W: w}
}

func gap(t *testing.T, want matrix, got quat) (worst float64) {
	t.Helper()
	require.InDelta(t, 1, got.X*got.X+got.Y*got.Y+got.Z*got.Z+got.W*got.W, 1e-9, "unit length")
	for i, row := range matrixOf(got) {
		for j, v := range row {
			worst = max(worst, math.Abs(v-want[i][j]))
		}
	}
	return worst
}

func scaled(v vec3, k float64) vec3 { return vec3{X: v.X * k, Y: v.Y * k, Z: v.Z * k} }

var (
	xAxis, zAxis = vec3{X: 1}, vec3{Z: 1}
	slanted      = vec3{X: 2.0 / 7, Y: 3.0 / 7, Z: 6.0 / 7}
	tilted       = rodrigues(xAxis, 1)
)

func TestSlerpMatchesTheSineFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() (q [4]float64) {
		q = [4]float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
		size := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
		return [4]float64{q[0] / size, q[1] / size, q[2] / size, q[3] / size}
	}
	as := func(q [4]float64) quat { return quat{X: q[0], Y: q[1], Z: q[2], W: q[3]} }
	s, d := newSolidScene(t, inbetween.Options{}, components.TransformInterpolation)
	for range 200 {
		from, to := pick(), pick()
		d.Facing = as(from)
		s.does(func() { d.Facing = as(to) }).stepTo(0.25)

		dot := from[0]*to[0] + from[1]*to[1] + from[2]*to[2] + from[3]*to[3]
		arc := math.Acos(math.Abs(dot))
		var want [4]float64
		for k := range want {
			want[k] = (math.Sin(0.75*arc)*from[k] + math.Copysign(math.Sin(0.25*arc), dot)*to[k]) / math.Sin(arc)
		}
		require.Less(t, gap(t, matrixOf(as(want)), d.Facing), 1e-9)
		s.p.Settle()
		require.Equal(t, as(to), d.Facing)
	}
}

func TestEqualOppositeAndBrokenQuaternionsAreLeftAlone(t *testing.T) {
	q := quatOf(tilted)
	for _, markers := range []with{{components.TransformInterpolation}, hermiteEstimated.markers, estimated.markers} {
		for _, to := range []quat{q, {X: -q.X, Y: -q.Y, Z: -q.Z, W: -q.W}, {}, {X: math.Inf(1), W: 1}} {
			s, d := newSolidScene(t, inbetween.Options{}, markers...)
			d.Facing = q
			s.does(func() { d.Facing = to }).stepTo(0.5)
			assert.Equal(t, to, d.Facing)
			s.does(func() { d.Facing = q }).stepTo(0.5)
			assert.Equal(t, q, d.Facing)
		}
	}
}

func TestAWriteToPartOfAQuaternionCountsForAll(t *testing.T) {
	for _, alpha := range []float64{0.25, 0.75} { // so that a frame finds the write, or a step
		s, d := newSolidScene(t, inbetween.Options{}, components.TransformInterpolation)
		s.does(func() { d.Facing = quatOf(tilted) }).stepTo(alpha)
		d.Facing.X = -d.Facing.X
		written := d.Facing
		s.does(func() {}).stepTo(0.5)
		assert.Equal(t, written, d.Facing)
	}
}

func TestASteadySpinIsFollowedInWorldSpace(t *testing.T) {
	for name, c := range map[string]struct {
		markers with
		options inbetween.Options
		lag     float64 // in steps
		rates   []float64
	}{
		"extrapolated":      {with{components.TransformExtrapolation, components.Velocity3D}, inbetween.Options{}, 0, []float64{0.5, 4.5, -9}},
		"with corrections":  {with{components.TransformExtrapolation, components.Velocity3D}, inbetween.Options{BlendCorrections: true}, 0, []float64{0.5, 4.5, -9}},
		"from the estimate": {estimated.markers, inbetween.Options{}, 0, []float64{0.5, -2}},
		"Hermite":           {append(with{components.Velocity3D}, hermiteEstimated.markers...), inbetween.Options{}, 1, []float64{0.5, 4.5, -9, 4 * math.Pi}},
	} {
		for _, rate := range c.rates { // radians a step
			s, d := newSolidScene(t, c.options, c.markers...)
			if s.entry.HasComponent(components.Velocity3D) {
				components.Velocity3D.Get(s.entry).Angular = scaled(slanted, rate/step.Seconds())
			}
			at := func(steps float64) matrix { return rodrigues(slanted, rate*steps).times(tilted) }
			d.Facing = quatOf(at(0))
			s.does(func() { d.Facing = quatOf(at(float64(len(s.seen)))) }).stepTo(0).stepTo(0)
			for n := 1.0; n <= 12; n++ {
				s.p.Advance(frame)
				require.Less(t, gap(t, at(2+n/4-c.lag), d.Facing), 1e-9, "%s at %v a step", name, rate)
			}
		}
	}
}

func TestHermiteFollowsATumble(t *testing.T) {
	const spin, precession = 0.6, 0.4 // radians a step, about axes that do not commute
	at := func(steps float64) matrix {
		return rodrigues(zAxis, precession*steps).times(rodrigues(xAxis, spin*steps))
	}
	worst := func(markers ...donburi.IComponentType) (worst float64) {
		s, d := newSolidScene(t, inbetween.Options{}, markers...)
		require.NoError(t, inbetween.UseAngularVelocity3D(s.p, solid, inbetween.PerStep, func(*solidData) vec3 {
			sin, cos := math.Sincos(precession * float64(len(s.seen)))
			return vec3{X: spin * cos, Y: spin * sin, Z: precession}
		}))
		s.does(func() { d.Facing = quatOf(at(float64(len(s.seen)))) }).stepTo(0)
		for n := 1.0; n < 16; n++ {
			s.p.Advance(frame)
			worst = max(worst, gap(t, at(n/4), d.Facing))
		}
		return worst
	}
	assert.Less(t, worst(hermiteEstimated.markers...), worst(components.TransformInterpolation)/100)
}

func TestPositionsAndScalesHaveAThirdAxis(t *testing.T) {
	s, d := newSolidScene(t, inbetween.Options{SnapDistance: 100}, components.TransformInterpolation, components.NoScaleYEasing)
	d.Size = vec3{X: 1, Y: 1, Z: 1}
	s.does(func() { d.At, d.Size = vec3{X: 2, Y: 4, Z: 6}, vec3{X: -1, Y: 3, Z: 3} }).stepTo(0.5)
	assert.Equal(t, []vec3{{X: 1, Y: 2, Z: 3}, {X: -1, Y: 3, Z: 2}}, []vec3{d.At, d.Size})

	s.p.Shift3D(s.id, vec3{Z: 10})
	s.p.ShiftAll3D(vec3{Z: 10})
	assert.Equal(t, 23.0, d.At.Z)
	s.does(func() { d.At.Z = 500 }).stepTo(0.5)
	assert.Equal(t, 500.0, d.At.Z)

	s.entry.AddComponent(components.TranslationExtrapolation)
	require.NoError(t, inbetween.UseVelocity3D(s.p, solid, inbetween.PerSecond, func(*solidData) vec3 { return vec3{Z: 100} }))
	s.stepTo(0.5)
	assert.Equal(t, 505.0, d.At.Z)
}
