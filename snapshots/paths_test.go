package snapshots_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/snapshots"
)

// This file is about what the curve may believe: rounding, walls and rests.

// follow plays a path, and returns where it is drawn in each frame. The snapshots of
// the ticks for which lost says so are left out.
func (s *scene) follow(d time.Duration, path func(seconds float64) dmath.Vec2, lost func() bool) (drawn []dmath.Vec2) {
	s.watch(d, func() {
		if !lost() {
			s.push(s.stamp().WithPosition(path(s.now.Seconds())))
		}
	}, func() float64 {
		drawn = append(drawn, s.transform().LocalPosition)
		return 0
	})
	return drawn
}

func noLoss() bool { return false }

func TestAFlickeringPositionIsNotFlungByLoss(t *testing.T) {
	for pattern := range 64 { // every way in which the last six can flicker
		s := newScene(t, snapshots.Options{})
		path := func(seconds float64) dmath.Vec2 { return x(float64(7 + pattern>>(int(math.Round(seconds*20))%6)&1)) }
		s.follow(3*time.Second, path, noLoss)

		for _, drawn := range s.follow(time.Second, path, func() bool { return s.now < 3*time.Second+4*tick }) {
			require.InDelta(t, 7.5, drawn.X, 6, "pattern %06b", pattern)
		}
	}
}

func TestARoundedStraightWalkNeverTurnsBackNorStrays(t *testing.T) {
	for seed := range seeds(100) {
		random := seeded(seed)
		speed, heading := math.Pow(300, random.Float64()), random.Float64()*math.Pi/2
		truth := func(seconds float64) dmath.Vec2 {
			return dmath.Vec2{X: speed * math.Cos(heading) * seconds, Y: speed * math.Sin(heading) * seconds}
		}
		rounded := func(seconds float64) dmath.Vec2 {
			return dmath.Vec2{X: math.Round(truth(seconds).X), Y: math.Round(truth(seconds).Y)}
		}

		s := newScene(t, snapshots.Options{Delay: 300 * ms})
		drawn := s.follow(5*time.Second, rounded, func() bool { return s.now%(5*tick) != 0 && random.IntN(5) == 0 })
		for i := range drawn[1:] {
			require.True(t, drawn[i+1].X >= drawn[i].X-1e-9 && drawn[i+1].Y >= drawn[i].Y-1e-9, "seed %d, frame %d", seed, i)
		}

		s = newScene(t, snapshots.Options{})
		s.follow(3*time.Second, rounded, noLoss)
		for range 30 {
			drawn = s.follow(frame, rounded, func() bool { return s.now < 3*time.Second+4*tick })
			require.Less(t, drawn[0].Distance(truth(s.playhead().Seconds())), 10.0, "seed %d, extrapolating", seed)
		}
	}
}

func TestAJumperLandsOnTheFloorAndNotInIt(t *testing.T) {
	for seed := range seeds(200) {
		random := seeded(seed)
		start, air := 1+random.Float64(), 0.3+random.Float64()
		run, after := 200.0, 200*float64(random.IntN(5)-2)/2
		bounce := []float64{0, 0, 0.3, 0.8, 1}[random.IntN(5)]
		if bounce > 0 {
			after = run * (0.75 + 0.25*random.Float64())
		}
		path := func(seconds float64) dmath.Vec2 {
			p := dmath.Vec2{X: run*min(seconds, start+air) + after*max(0, seconds-start-air)}
			if a := (seconds - start) / air; a > 0 && a < 1 {
				p.Y = 320 * a * (1 - a)
			} else if a > 1 && a < 1+bounce {
				p.Y = 320 * (a - 1) * (1 + bounce - a)
			}
			return p
		}
		s := newScene(t, snapshots.Options{})
		if seed%2 == 0 {
			s = newScene(t, snapshots.Options{Delay: 200 * ms})
		}
		withVelocities := seed%4 >= 2
		lowest := s.watch(5*time.Second, func() {
			now := s.now.Seconds()
			snapshot := s.stamp().WithPosition(path(now))
			if withVelocities {
				snapshot = snapshot.WithVelocity(path(now + 1e-6).Sub(path(now)).MulScalar(1e6))
			}
			s.push(snapshot)
		}, func() float64 { return s.transform().LocalPosition.Y })

		require.GreaterOrEqual(t, slices.Min(lowest), -0.01, "seed %d", seed)
	}
}

func TestAWalkerSlidesAlongAWallOfAnySlopeAndNotThroughIt(t *testing.T) {
	for seed := range seeds(200) {
		random := seeded(seed)
		facing, incidence, hit := random.Float64()*2*math.Pi, (random.Float64()-0.5)*3*float64(seed%3%2), 1+random.Float64()
		normal := dmath.Vec2{X: math.Cos(facing), Y: math.Sin(facing)}
		along := dmath.Vec2{X: -normal.Y, Y: normal.X}
		path := func(seconds float64) dmath.Vec2 {
			return normal.MulScalar(200 * math.Cos(incidence) * min(0, seconds-hit)).Add(along.MulScalar(200 * math.Sin(incidence) * seconds))
		}

		for _, drawn := range newScene(t, snapshots.Options{}).follow(3*time.Second, path, noLoss) {
			require.Less(t, drawn.Dot(&normal), 0.01, "seed %d", seed)
		}
	}
}

func TestADeclaredRestIsARestHoweverShort(t *testing.T) {
	const interval = time.Second / 15
	for name, declare := range map[string]func(stop time.Duration) []packet{
		"said twice": func(stop time.Duration) []packet {
			return []packet{{stop, at(stop, 800)}, {stop + interval, at(stop+interval, 800)}}
		},
		"with no velocity": func(stop time.Duration) []packet { return []packet{{stop, at(stop, 800).WithVelocity(x(0))}} },
	} {
		for rest := 3 * interval; rest < 12*interval; rest += interval {
			var packets []packet
			for sent := time.Duration(0); sent < 60*interval; sent += interval {
				packets = append(packets, packet{sent, at(sent, 2*travelled(sent))})
			}
			packets = append(packets, declare(60*interval)...)
			leaves := 60*interval + rest
			for since := interval; since < 20*interval; since += interval {
				packets = append(packets, packet{leaves + since, at(leaves+since, 800+2*travelled(since))})
			}

			s := newScene(t, snapshots.Options{MinDelay: 150 * ms})
			s.deliver(packets, time.Second/144, leaves+time.Second, func() {
				if playhead := s.playhead(); playhead >= 60*interval {
					require.InDelta(t, 800+200*max(0, playhead-leaves).Seconds(), s.x(), 1e-3, "%s, for %v", name, rest)
				}
			})
		}
	}
}

func TestSpeedExplainsAGapThatWouldBeAJump(t *testing.T) {
	s := newScene(t, snapshots.Options{SnapDistance: 20, Delay: 300 * ms})
	s.run(2*time.Second, s.cruise)

	drawn := slices.Concat(s.run(250*ms, quiet), s.run(tick, s.cruise), s.run(250*ms, quiet), s.run(time.Second, s.cruise))

	assert.InDelta(t, 1, slices.Min(moves(drawn)), 0.01)
	assert.InDelta(t, 1, slices.Max(moves(drawn)), 0.01)

	s.run(250*ms, quiet)
	drawn = s.run(time.Second, func() { s.push(at(s.now, travelled(s.now)+30)) })
	assert.Greater(t, slices.Max(moves(drawn)), 55.0, "but not a leap on top of it")
}
