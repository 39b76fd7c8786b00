package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// A quaternion is eased as the rotation vector that leads from its start, so
// that the cubics, predictions and springs of the other parts serve it too.

type rotationCurve struct {
	span, turns curves.Vec // the shorter way to the end, and whole turns besides
	drawn       curves.Quat
}

var identity = curves.Quat{3: 1}

// rotation returns a body's quaternion at length one, and false if it is zero or not finite.
func (b *Body) rotation(w *Words) (curves.Quat, bool) {
	values := b.Kind.values(w)
	return curves.Quat(values[:4]).Unit()
}

func (b *Body) setRotation(w *Words, q curves.Quat) {
	for k, v := range q {
		w[k] = b.Kind.word(v, 0)
	}
}

func (c *Curve) endRotations(l *List) (start, end curves.Quat, valid bool) {
	for axis, i := range c.lines {
		start[axis], end[axis] = l.Lines[i].start, l.Lines[i].end
	}
	start, startValid := start.Unit()
	end, endValid := end.Unit()
	return start, end, startValid && endValid
}

func (c *Curve) setEndRotations(l *List, start, end curves.Quat, apart bool) {
	for axis, i := range c.lines {
		line := &l.Lines[i]
		line.start, line.end = start[axis], end[axis]
		if apart {
			line.flags |= endsApart
		}
	}
}

func (c *Curve) predictRotation(l *List, lead curves.Vec, blend bool, live Mask) {
	if live == 0 {
		return
	}
	if !curves.Finite(lead.Length()) {
		lead = curves.Vec{}
	}
	before, now, _ := c.endRotations(l)
	start, end := now, now.Rotate(lead)
	if blend {
		start = before.Rotate(c.lead)
	}
	c.setEndRotations(l, start, end, true)
	c.lead = lead
	c.rotation.turns = curves.HiddenTurns(start.To(end), lead, 2*math.Pi)
}

func (c *Curve) spreadRotation(l *List, behind float64, live Mask) {
	if live == 0 {
		return
	}
	start, end, _ := c.endRotations(l)
	start = start.Rotate(c.lag)
	c.lag = end.To(start).Scale(behind)
	c.setEndRotations(l, start, end.Rotate(c.lag), behind != 0)
}

// shapeRotation is shape for a quaternion.
func (c *Curve) shapeRotation(l *List, live Mask) {
	r, none := c.rotation, curves.Vec{}
	r.span = none
	moves := false
	if live != 0 {
		start, end, _ := c.endRotations(l)
		r.span = start.To(end)
		if c.role == bends {
			c.bend = curves.Hermite(r.span, c.from.Sub(r.turns), curves.RotationRate(r.span, c.to.Sub(r.turns)))
		}
		moves = r.span != none || r.turns != none || c.lead != none || c.bend != curves.Bend{}
	}
	for _, i := range c.lines {
		line := &l.Lines[i]
		if moves {
			line.flags |= bent
		} else if line.state == moving {
			line.flatten(still)
		}
	}
}

// rotationAt returns the quaternion to draw in the list's frame.
func (c *Curve) rotationAt(l *List) (q curves.Quat) {
	f, r := &l.Frame, c.rotation
	for axis, i := range c.lines {
		q[axis] = l.Lines[i].point(f)
	}
	moves := l.Lines[c.lines[0]].state == moving
	if moves && f.Exact {
		q = q.Rotate(c.lag)
	} else if moves && f.Alpha < 1 {
		start, _, _ := c.endRotations(l)
		soFar := r.span.Scale(f.Alpha).Add(c.bend.Offset(f.Alpha))
		q = start.Rotate(soFar).Rotate(r.turns.Scale(f.Alpha))
	}
	if c.fading {
		// The offset is about the body's own axes, so that a correction leaves its spin in the world as it is.
		q = identity.Rotate(c.fade.At(f.now)).Then(q)
	}
	return q
}
