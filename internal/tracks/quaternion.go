package tracks

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// A quaternion is eased as the rotation vector that leads from its start, so
// that the lines and cubics of the other parts serve it too.

func (t *Numbers) isQuaternion() bool { return t.parts[0].Part == Quaternion }

func quaternions(cells cellRow) (start, end curves.Quat) {
	for k := range start {
		start[k], end[k] = cells.of(k).start, cells.of(k).end
	}
	return start, end
}

func validRotations(cells cellRow) bool {
	start, end := quaternions(cells)
	_, startValid := start.Unit()
	_, endValid := end.Unit()
	return startValid && endValid
}

// endRotations returns valid endpoints at length one.
func endRotations(cells cellRow) (start, end curves.Quat) {
	start, end = quaternions(cells)
	start, _ = start.Unit()
	end, _ = end.Unit()
	return start, end
}

func (m *motion) predictRotation(cells cellRow, lead curves.Vec, blend bool) {
	if !curves.Finite(lead.Length()) {
		lead = curves.Vec{}
	}
	before, now := endRotations(cells)
	start, end := now, now.Rotate(lead)
	if blend {
		start = before.Rotate(m.lead)
	}
	for k := range start {
		cells.of(k).start, cells.of(k).end = start[k], end[k]
	}
	m.lead, m.turns = lead, curves.HiddenTurns(start.To(end), lead, 2*math.Pi)
}

// bendRotation works out the curve, and reports whether it goes anywhere.
func (m *motion) bendRotation(cells cellRow, hermite bool) bool {
	if !validRotations(cells) {
		return false
	}
	start, end := endRotations(cells)
	m.span, m.bend = start.To(end), curves.Bend{}
	if hermite {
		m.bend = curves.Hermite(m.span, m.from.Sub(m.turns), curves.RotationRate(m.span, m.to.Sub(m.turns)))
	}
	still := curves.Vec{}
	return m.span != still || m.turns != still || m.lead != still || m.bend != curves.Bend{}
}

func (m *motion) rotationAt(cells cellRow, alpha float64) curves.Quat {
	start, _ := quaternions(cells)
	start, _ = start.Unit()
	return start.Rotate(m.span.Scale(alpha).Add(m.bend.Offset(alpha))).Rotate(m.turns.Scale(alpha))
}
