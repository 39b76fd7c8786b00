package main

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"
)

// A path gives a body's position and velocity at any time, in pixels and
// seconds. Knowing the truth between steps is what lets each lane be measured.
type path struct {
	name string
	at   func(t float64) (position, velocity dmath.Vec2)
}

// Indices into paths.
const (
	straight = iota
	orbit
	bounce
)

var paths = [...]path{
	straight: {"straight", straightAt},
	orbit:    {"orbit", orbitAt},
	bounce:   {"bounce", bounceAt},
}

// Every motion repeats within loopSeconds, so that the animation has no seam.
const (
	loopSeconds = 4.8

	straightSpeed = 800 / loopSeconds
	spin          = 720 / loopSeconds // degrees a second, on every path

	orbitRadius  = 40
	orbitSeconds = loopSeconds / 4

	hopSpeed   = 480 / loopSeconds
	hopHeight  = 72
	hopSeconds = loopSeconds / 5
	floorY     = 24
)

func straightAt(t float64) (position, velocity dmath.Vec2) {
	return dmath.Vec2{X: straightSpeed * t}, dmath.Vec2{X: straightSpeed}
}

func orbitAt(t float64) (position, velocity dmath.Vec2) {
	const rate = 2 * math.Pi / orbitSeconds
	return dmath.Vec2{X: orbitRadius}.Rotate(rate * t), dmath.Vec2{Y: orbitRadius * rate}.Rotate(rate * t)
}

func bounceAt(t float64) (position, velocity dmath.Vec2) {
	hops := t/hopSeconds + 0.37 // out of line with the steps, as real impacts are
	part := hops - math.Floor(hops)
	return dmath.Vec2{X: hopSpeed * t, Y: floorY - 4*hopHeight*part*(1-part)},
		dmath.Vec2{X: hopSpeed, Y: -4 * hopHeight * (1 - 2*part) / hopSeconds}
}
