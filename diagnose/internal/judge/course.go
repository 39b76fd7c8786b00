package judge

import (
	"math"
	"slices"

	"github.com/inbetween/inbetween/internal/curves"
)

// This file measures motion, whatever it is of.

const (
	leastMove    = 1e-4 // what is less is the tail of a decay
	likeness     = 0.6  // of the longer of two moves, by which they may differ and still be one motion
	leastStrides = 3    // moves show a cadence, since any two are evenly spaced
	strideSpread = 1.5  // times its shortest stride is more than a mover on a grid takes, even diagonally
	leapRatio    = 4    // times the moves round it makes a leap, where a jump or a dash is less
	exact        = 2e-3 // the relative error that float32 leaves in a move
	roughly      = 0.02 // the same for a turn that is measured while the speed changes
)

func near(v, want, tolerance float64) bool { return math.Abs(v-want) <= tolerance*math.Abs(want) }

// alike reports whether one move goes on from another.
func alike(a, b curves.Vec) bool { return a.Sub(b).Length() < likeness*max(a.Length(), b.Length()) }

// periodOf returns where a number wraps, if its move to landed leaps back between two that go on
// from each other. It returns zero unless that is a whole turn, or a steady speed makes it exact.
func periodOf(before, move, after curves.Vec, landed float64) float64 {
	period := math.Abs(move.X - (before.X+after.X)/2)
	leapsBack := alike(before, after) && move.X*before.X < 0 && move.Length() > leapRatio*max(before.Length(), after.Length())
	if !leapsBack || max(math.Abs(landed), math.Abs(landed-move.X)) > (1+roughly)*period {
		return 0
	}
	if near(after.X, before.X, exact) {
		return period
	}
	for _, turn := range []float64{360, 2 * math.Pi} {
		if near(period, turn, roughly) {
			return turn
		}
	}
	return 0
}

// A course sums up how the axes of a sample that are not eased have moved.
type course struct {
	Pace
	moves  [window]curves.Vec
	moving int // in how many steps
	smooth int // how many of those went on from the step before
}

func (s *sample) course() (c course) {
	var lengths []float64
	var steps []int
	for t := range window {
		for axis := range s.Numbers {
			if !s.settled.Has(axis) {
				c.moves[t] = c.moves[t].With(axis, s.move(t).At(axis))
			}
		}
		if c.moves[t].Length() > leastMove {
			lengths, steps = append(lengths, c.moves[t].Length()), append(steps, t)
			if t > 0 && alike(c.moves[t-1], c.moves[t]) {
				c.smooth++
			}
		}
	}
	c.moving = len(lengths)
	if c.moving == 0 {
		return c
	}
	slices.Sort(lengths)
	c.Speed = lengths[c.moving/2]
	strides := c.moving >= leastStrides && lengths[c.moving-1] < strideSpread*lengths[0]
	// A window has room for only two strides of a slow mover, so those must be equal.
	slowStrides := c.moving == 2 && steps[1]-steps[0] > window/leastStrides && near(lengths[1], lengths[0], exact)
	if strides || slowStrides {
		c.Cadence = c.cadence(steps)
	}
	for t := 1; t < window-1 && len(s.Numbers) == 1; t++ {
		c.Period = max(c.Period, periodOf(c.moves[t-1], c.moves[t], c.moves[t+1], s.after[t].X))
	}
	return c
}

// cadence returns the gap between the steps that moved, if it is even, over 1, and no move turns back.
func (c *course) cadence(steps []int) int {
	gap := steps[1] - steps[0]
	for i := 1; i < len(steps); i++ {
		if gap == 1 || steps[i]-steps[i-1] != gap || c.moves[steps[i]].Dot(c.moves[steps[i-1]]) < 0 {
			return 0
		}
	}
	return gap
}

// mostly reports whether test holds in most of the steps that changed one axis of the sample, and in at least so many.
func (s *sample) mostly(axis, least int, test func(t int) bool) bool {
	passed, steps := 0, 0
	for t := range window {
		if s.move(t).At(axis) != 0 {
			steps++
			if test(t) {
				passed++
			}
		}
	}
	return passed >= least && 2*passed > steps
}

// leastMatches is how many steps must agree, and what share of them at least, since a bounce or a wall breaks a row.
const leastMatches = 4

// factor returns k if y is k times x in a row of the steps that changed one axis of the sample, and otherwise zero.
func (s *sample) factor(axis int, pair func(t int) (x, y float64)) float64 {
	var k, best float64
	steps, row, longest := 0, 0, 0
	for t := range window {
		x, y := pair(t)
		if x == 0 || s.move(t).At(axis) == 0 {
			continue
		}
		steps++
		row++
		if y == 0 || !near(y/x, k, exact) {
			k, row = y/x, 1
		}
		if row > longest {
			best, longest = k, row
		}
	}
	if longest < leastMatches || leastMatches*longest < steps {
		return 0
	}
	return best
}
