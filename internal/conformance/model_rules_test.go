package conformance_test

import (
	"math"
	"time"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
)

// A model is the rules for one entity, written plainly. It is told of every
// write, where the plugin has to find out.
type model struct {
	actor
	numbers   [poseSize]modelNumber
	over      int    // its EaseOver, or zero
	stepsLeft [3]int // of the move of its position, angle and scale
	bend      curves.Bend
	snapped   bool // in this step
	remarked  bool // since the plugin last ran
}

type modelNumber struct {
	truth, start, end float64
	started, easing   bool
	lag               float64    // of the end behind the truth
	moves             [3]float64 // the latest last, and NaN where there was a jump
	corrections       []modelCorrection
}

type modelCorrection struct {
	by float64
	at time.Duration
}

var (
	modelMarkers = with{
		components.TransformInterpolation, components.TranslationExtrapolation, components.NoTranslationYEasing,
		components.NoScaleEasing, components.NoTransformEasing, spare,
	}
	modelParts = [...][]int{{x, y}, {angle}, {scaleX, scaleY}}
)

func (m *model) optedOut(k int) bool {
	has := m.HasComponent
	return has(components.NoTransformEasing) || k == y && has(components.NoTranslationYEasing) || k >= scaleX && has(components.NoScaleEasing)
}

func (m *model) cubic(k int) bool {
	return k <= y && m.HasComponent(components.TranslationHermiteEasing)
}

// mode says where a number's endpoints come from: "" for nowhere, "interpolate", "extrapolate" or "state".
func (m *model) mode(k int) string {
	switch {
	case m.optedOut(k):
		return ""
	case k <= y && m.HasComponent(components.TranslationExtrapolation):
		return "extrapolate"
	case m.HasComponent(components.TransformInterpolation):
		return "interpolate"
	case m.states:
		return "state"
	case m.over > 0 || m.cubic(k):
		return "interpolate"
	}
	return ""
}

func (m *model) beginStep() {
	m.snapped = false
	for k := range m.numbers {
		n := &m.numbers[k]
		n.start, n.started, n.easing = n.truth, m.mode(k) != "" && m.mode(k) != "state", false
	}
}

func (m *model) endStep() {
	for k := range m.numbers {
		n := &m.numbers[k]
		n.end, n.easing = n.truth, n.started && (k < scaleX || n.start*n.truth >= 0)
		for k == angle && math.Abs(n.end-n.start) > 180 {
			n.end -= math.Copysign(360, n.end-n.start)
		}
		if n.moves = [3]float64{n.moves[1], n.moves[2], n.end - n.start}; !n.easing {
			m.stop(k)
		}
		if m.snapped || m.mode(k) == "" {
			n.corrections = nil
		}
	}
	m.bend = curves.Bend{}
	switch {
	case m.over > 0:
		m.spread()
	case m.mode(x) == "extrapolate":
		for _, k := range modelParts[0] {
			n := &m.numbers[k]
			n.start, n.end = n.truth, 2*n.truth-n.start
		}
	case m.cubic(x):
		move := func(i int) curves.Vec { return curves.Vec{X: m.numbers[x].moves[i], Y: m.numbers[y].moves[i]} }
		latest := move(2)
		if !m.numbers[y].easing {
			latest.Y = 0
		}
		from, to := curves.Tangents(move(0), move(1), latest)
		m.bend = curves.Hermite(latest, from, to)
	}
}

// spread starts each part from its picture, and covers an equal share of what is left.
func (m *model) spread() {
	for j, part := range modelParts {
		for _, k := range part {
			if n := &m.numbers[k]; n.easing && n.start != n.end {
				m.stepsLeft[j] = m.over
			}
		}
		m.stepsLeft[j] = max(m.stepsLeft[j]-1, 0)
		for _, k := range part {
			if n := &m.numbers[k]; n.easing {
				n.start += n.lag
				n.lag = (n.start - n.end) * float64(m.stepsLeft[j]) / float64(m.stepsLeft[j]+1)
				n.end += n.lag
			}
		}
	}
}

func (m *model) drawn(k int, alpha float64, now time.Duration) float64 {
	n := &m.numbers[k]
	v := n.truth
	if n.easing {
		v = n.start + (n.end-n.start)*alpha
	}
	if n.easing && k <= y {
		v += m.bend.OffsetOn(k, alpha)
	}
	for _, c := range n.corrections {
		v -= c.by * (1 - faded(now-c.at))
	}
	return v
}

// stop ends a number's motion, and forgets it.
func (m *model) stop(k int) {
	n := &m.numbers[k]
	n.started, n.easing, n.lag, n.moves = false, false, 0, [3]float64{math.NaN(), math.NaN(), math.NaN()}
}

// jump is stop, and also ends its corrections.
func (m *model) jump(k int) {
	m.stop(k)
	m.numbers[k].corrections = nil
}

func (m *model) shift(k int, by float64) {
	n := &m.numbers[k]
	n.truth, n.start, n.end = n.truth+by, n.start+by, n.end+by
}

// give is the game's writing of the translation's state, between steps.
func (m *model) give(start, end vec) {
	m.bend = curves.Bend{}
	for k, ends := range [][2]float64{{start.X, end.X}, {start.Y, end.Y}} {
		m.stop(k)
		n := &m.numbers[k]
		n.start, n.end, n.easing = ends[0], ends[1], !m.optedOut(k)
	}
}
