package linksim

import (
	"math"
	"math/rand/v2"
	"sort"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

// Speed is that of every path, in units a second.
const Speed = 200

// A Path gives an entity's true position at a server time.
type Path func(time.Duration) dmath.Vec2

// Circle returns a circle of radius 200, run at one radian a second.
func Circle(time.Duration, *rand.Rand) Path {
	return func(t time.Duration) dmath.Vec2 { return heading(t.Seconds()) }
}

// Zigzag returns straight runs of 300 to 1200 ms, joined by instant turns of 90
// to 180 degrees to either side.
func Zigzag(length time.Duration, random *rand.Rand) Path {
	type run struct {
		start          time.Duration
		from, velocity dmath.Vec2
	}
	angle := random.Float64() * 2 * math.Pi
	runs := []run{{velocity: heading(angle)}}
	for last := runs[0]; last.start < length; last = runs[len(runs)-1] {
		span := 300*time.Millisecond + time.Duration(random.Int64N(int64(900*time.Millisecond)))
		angle += (1 + random.Float64()) * math.Pi / 2 * float64(1-2*random.IntN(2))
		runs = append(runs, run{last.start + span, last.from.Add(last.velocity.MulScalar(span.Seconds())), heading(angle)})
	}
	return func(t time.Duration) dmath.Vec2 {
		r := runs[max(0, sort.Search(len(runs), func(i int) bool { return runs[i].start > t })-1)]
		return r.from.Add(r.velocity.MulScalar((t - r.start).Seconds()))
	}
}

func heading(angle float64) dmath.Vec2 {
	return dmath.Vec2{X: Speed * math.Cos(angle), Y: Speed * math.Sin(angle)}
}
