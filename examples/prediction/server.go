package main

import (
	"math/rand/v2"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

const (
	width, height = 720, 420
	radius        = 16

	step        = time.Second / 30
	walkSpeed   = 6 // pixels a step
	mostLatency = 9 // steps, one way

	shoveEvery    = 50 // steps
	shoveDistance = 80
)

var start = dmath.Vec2{X: width / 2, Y: 100}

// move is the rule that the client and the server share.
func move(position, direction dmath.Vec2) dmath.Vec2 {
	position = position.Add(direction.Normalized().MulScalar(walkSpeed))
	return dmath.Vec2{X: min(max(position.X, radius), width-radius), Y: min(max(position.Y, radius), height-radius)}
}

// The messages. A state is where the player was after the input of that tick.
type (
	input struct {
		tick      int
		direction dmath.Vec2
	}
	state struct {
		tick     int
		position dmath.Vec2
	}
)

// A server answers each input with a state, which the link holds back for a round
// trip. To the client that looks the same as half the delay each way.
type server struct {
	position dmath.Vec2
	latency  int // steps, one way
	inFlight []state
	random   *rand.Rand
}

func newServer() *server {
	return &server{position: start, latency: 3, random: rand.New(rand.NewPCG(1, 2))}
}

func (s *server) send(in input) {
	if in.tick%shoveEvery == 0 {
		inwards := dmath.Vec2{X: width / 2, Y: height / 2}.Sub(s.position).Normalized()
		s.position = s.position.Add(inwards.Rotate(2*s.random.Float64() - 1).MulScalar(shoveDistance))
	}
	s.position = move(s.position, in.direction)
	s.inFlight = append(s.inFlight, state{in.tick, s.position})
}

// newestState returns the newest of the states that reach the client at a tick.
func (s *server) newestState(now int) (newest state, ok bool) {
	for len(s.inFlight) > 0 && s.inFlight[0].tick+2*s.latency <= now {
		newest, s.inFlight, ok = s.inFlight[0], s.inFlight[1:], true
	}
	return newest, ok
}
