package main

import (
	"math"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

// The rules are all that the server and the client both simulate.
const (
	arenaWidth, arenaHeight  = 480, 420
	tankRadius, pillarRadius = 14, 26

	driveSpeed  = 2    // units a step, at 60 steps a second
	turnSpeed   = 0.04 // radians a step
	reloadSteps = 30
	fullHealth  = 100

	botCount, maxClients = 3, 64
	seats                = botCount + maxClients
	nobody               = -1
)

var pillars = []dmath.Vec2{{X: 130, Y: 120}, {X: 350, Y: 120}, {X: 130, Y: 300}, {X: 350, Y: 300}}

type state uint8

const (
	absent state = iota
	alive
	wrecked
)

// A tank is a player, on the server, in a message and as the client's component.
type tank struct {
	Seat          int
	State         state
	Position      dmath.Vec2
	Heading, Aim  float64 // of the hull and of the gun, in radians
	Health, Kills int
	Reload        int           // steps until it can fire
	Spawned       time.Duration // on the server's clock
}

// An input is what a player does in one step.
type input struct {
	Drive, Turn, Swivel float64 `json:",omitzero"` // from -1 to 1
	Fire                bool    `json:",omitzero"`
	// Seen is the server time that the player was looking at, when firing.
	Seen time.Duration `json:",omitzero"`
}

func (t *tank) step(in input) (fired bool) {
	if t.State != alive {
		return false
	}
	t.Heading = wrap(t.Heading + in.Turn*turnSpeed)
	t.Aim = wrap(t.Aim + in.Swivel*turnSpeed)
	if in.Drive != 0 {
		t.moveTo(ahead(t.Position, t.Heading, in.Drive*driveSpeed))
	}
	t.Reload = max(t.Reload-1, 0)
	if in.Fire && t.Reload == 0 {
		t.Reload = reloadSteps
		return true
	}
	return false
}

// moveTo puts the tank as near to p as the pillars and the walls allow.
func (t *tank) moveTo(p dmath.Vec2) {
	for _, pillar := range pillars {
		if pillar.Distance(p) < pillarRadius+tankRadius {
			p = ahead(pillar, pillar.Angle(p), pillarRadius+tankRadius)
		}
	}
	t.Position.X = min(max(p.X, tankRadius), arenaWidth-tankRadius)
	t.Position.Y = min(max(p.Y, tankRadius), arenaHeight-tankRadius)
}

// trace follows the line of fire to the first pillar or living tank.
func (t *tank) trace(tanks [seats]tank) (end dmath.Vec2, victim int) {
	reach := math.Hypot(arenaWidth, arenaHeight)
	stops := func(center dmath.Vec2, radius float64) bool {
		p := center.Sub(t.Position).Rotate(-t.Aim) // X is along the line, and Y across it
		if p.X < 0 || math.Abs(p.Y) > radius {
			return false
		}
		distance := p.X - math.Sqrt(radius*radius-p.Y*p.Y)
		reach = min(reach, distance)
		return reach == distance
	}
	for _, pillar := range pillars {
		stops(pillar, pillarRadius)
	}
	victim = nobody
	for seat, other := range tanks {
		if seat != t.Seat && other.State == alive && stops(other.Position, tankRadius) {
			victim = seat
		}
	}
	return ahead(t.Position, t.Aim, reach), victim
}

func ahead(from dmath.Vec2, angle, distance float64) dmath.Vec2 {
	return from.Add(dmath.Vec2{X: distance}.Rotate(angle))
}

func wrap(angle float64) float64 { return math.Remainder(angle, 2*math.Pi) }

// axis limits a control to its range.
func axis(v float64) float64 { return min(max(v, -1), 1) }
