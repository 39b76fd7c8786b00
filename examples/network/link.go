package main

import (
	"math/rand/v2"
	"time"
)

// maxInFlight is how many messages a lane holds back; it loses any more.
const maxInFlight = 1024

// A link makes loopback behave like the internet: it delays, reorders and loses
// messages. A real game has no such thing.
type link struct {
	latency, jitter int // milliseconds each way; jitter is an exponential's mean
	loss            int // percent each way
	random          *rand.Rand
}

// A lane holds the messages that are on their way in one direction.
type lane[T any] []parcel[T]

type parcel[T any] struct {
	message T
	left    time.Duration
}

func (l *lane[T]) carry(over *link, message T) {
	if over.random.IntN(100) < over.loss || len(*l) >= maxInFlight {
		return
	}
	milliseconds := float64(over.latency) + over.random.ExpFloat64()*float64(over.jitter)
	*l = append(*l, parcel[T]{message, time.Duration(milliseconds * float64(time.Millisecond))})
}

// step returns the messages that arrive in one step.
func (l *lane[T]) step() (arrived []T) {
	flying := (*l)[:0]
	for _, p := range *l {
		p.left -= interval / stepsPerTick
		if p.left < 0 {
			arrived = append(arrived, p.message)
		} else {
			flying = append(flying, p)
		}
	}
	*l = flying
	return arrived
}
