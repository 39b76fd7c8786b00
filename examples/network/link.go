package main

import (
	"math/rand/v2"
	"sync"
	"time"
)

// maxInFlight is how many messages a link holds back; it loses any more.
const maxInFlight = 1024

// conditions are in milliseconds, milliseconds (an exponential's mean) and percent.
type conditions struct{ latency, jitter, loss int }

// A link makes loopback behave like the internet: it delays, reorders and loses
// messages after they have been read.
type link struct {
	mu         sync.Mutex
	conditions conditions
	inFlight   int
}

func (l *link) get() conditions {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conditions
}

func (l *link) set(c conditions) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conditions = conditions{min(max(c.latency, 0), 1000), min(max(c.jitter, 0), 200), min(max(c.loss, 0), 50)}
}

// carry calls deliver later, on another goroutine, or never.
func (l *link) carry(deliver func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if rand.IntN(100) < l.conditions.loss || l.inFlight >= maxInFlight {
		return
	}
	l.inFlight++
	milliseconds := float64(l.conditions.latency) + rand.ExpFloat64()*float64(l.conditions.jitter)
	time.AfterFunc(time.Duration(milliseconds*float64(time.Millisecond)), func() {
		deliver()
		l.mu.Lock()
		defer l.mu.Unlock()
		l.inFlight--
	})
}
