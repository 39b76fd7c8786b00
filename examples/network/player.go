package main

import (
	"errors"
	"fmt"
	"time"
)

// maxBurst is how many commands a client may send beyond two a tick. An honest
// one sends one a tick, and a stall of the whole timeout piles up 100.
const maxBurst = 200

// A player is the server's record of what one client, or bot, has sent.
type player struct {
	seat    int
	bot     *bot // nil for a client
	heard   time.Duration
	queue   []input // those that follow the applied ones
	applied int
	owed    int // steps that have passed without an input
	burst   int
}

func (p *player) take(c command) error {
	p.burst++
	if p.burst > maxBurst {
		return errors.New("too many commands")
	}
	if c.First > p.applied {
		return fmt.Errorf("a command begins at input %d, but %d is next", c.First, p.applied)
	}
	p.heard = max(p.heard, c.Heard)
	if c.First+len(c.Inputs) > p.applied+len(p.queue) {
		p.queue = c.Inputs[p.applied-c.First:]
	}
	return nil
}

// tick returns the inputs to apply now. A short queue evens out jitter, and a long
// one is halved. No client gets more steps than have passed, however many it sends.
func (p *player) tick() []input {
	p.burst = max(p.burst-2, 0)
	p.owed = min(p.owed+stepsPerTick, maxInputs)
	n := min(max(stepsPerTick, len(p.queue)/2), len(p.queue), p.owed)
	inputs := p.queue[:n]
	p.queue, p.applied, p.owed = p.queue[n:], p.applied+n, p.owed-n
	return inputs
}
