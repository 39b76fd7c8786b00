package ebitenloop_test

import (
	"math"
	"time"
)

// A tickModel is a model of when Ebitengine 2.10 runs ticks, after its
// internal/clock. It rounds to the nearest, holds a pattern when frames and ticks
// nearly divide each other, and gives up on a long backlog.
type tickModel struct {
	owed      float64 // seconds; negative after an early tick
	usual     usualFrame
	sinceTick int
	// An odd frame suspends a pattern of several frames a tick until rounding runs a tick.
	suspended bool
}

func (m *tickModel) ticks(frame time.Duration, tps int) (n int) {
	if !m.usual.add(frame.Seconds()) {
		m.suspended = true
	}
	switch {
	case tps > 0:
		n = m.spend(frame.Seconds(), 1/float64(tps))
	case tps == 0:
		m.owed = 0
	default: // SyncWithFPS
		n = 1
	}
	if m.sinceTick++; n > 0 {
		m.sinceTick = 0
	}
	return n
}

func (m *tickModel) spend(frame, tick float64) int {
	backlog := max(5*tick, 5.0/60)
	m.owed = min(m.owed+frame, backlog)

	n, held := m.pattern(frame/tick, m.usual.mean/tick, m.owed/tick)
	if !held || n*tick > backlog {
		n = max(math.Floor(m.owed/tick+0.5), 0)
		m.suspended = m.suspended && n == 0
	}
	m.owed -= n * tick
	return int(n)
}

// pattern returns the ticks that would keep the rhythm, and whether they leave the
// game near enough to the real time. Its arguments are in ticks.
func (m *tickModel) pattern(frame, usual, owed float64) (n float64, held bool) {
	const fit = 1.0 / 16
	if m.usual.count < 3 {
		return 0, false
	}
	if n := math.Round(frame); n >= 1 && math.Abs(usual-n) < fit && math.Abs(owed-n) < 1 {
		return n, true
	}
	k := math.Round(1 / usual)
	if m.suspended || k < 2 || k > 4 || math.Abs(k*usual-1) >= fit {
		return 0, false
	}
	if float64(m.sinceTick+1) >= k {
		n = 1
	}
	return n, math.Abs(owed-n) < (1+1/k)/2
}

// A usualFrame is a running mean of frame times, in seconds, that leaves out odd ones.
type usualFrame struct {
	mean, deviation float64
	count           int // up to memory
	mayOmit         int // how many more odd frames in a row
}

// add reports whether the frame was counted.
func (u *usualFrame) add(frame float64) bool {
	const memory = 8
	miss := math.Abs(frame - u.mean)
	odd := miss > max(u.mean/4, 6*u.deviation) || u.mayOmit < memory && frame < u.mean/2

	switch {
	case u.count < memory:
		if frame > 2*u.mean || frame < u.mean/2 {
			u.count = 0
		}
	case !odd:
		u.mayOmit = memory
	case u.mayOmit > 0:
		u.mayOmit--
		return false
	}
	u.count = min(u.count+1, memory)
	u.mean += (frame - u.mean) / float64(u.count)
	u.deviation += (miss - u.deviation) / float64(u.count)
	return true
}
