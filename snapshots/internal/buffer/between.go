package buffer

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
)

// between sets p to the piece from knot i to the next, and reports whether it turns a corner.
func (b *Buffer[V]) between(i int, r *Rules[V], p *piece[V]) (corner bool) {
	from, to := &b.knots[i], &b.knots[i+1]
	p.hold(from.Value, b.shownFrom(i+1, r))
	if r.Move == nil {
		return false
	}
	var s survey
	b.survey(i+1, r, &s)
	if s.jump {
		return false
	}
	p.end = to.Value
	p.from, p.span, p.move = s.from, to.Time-s.from, s.move
	if r.Linear || !r.Spatial || s.count == 0 {
		return false
	}

	span := seconds(p.span)
	if from.HasVelocity && to.HasVelocity {
		v0, v1 := curves.Inside(p.move, r.Vec(b.velocity(i)).Scale(span), r.Vec(b.velocity(i+1)).Scale(span))
		p.bend = curves.Hermite(p.move, v0, v1)
		return s.cornered()
	}
	if m := new(motion); s.bending(m) {
		v0, v1 := m.velocityAfter(-span/2).Scale(span), m.velocityAfter(span/2).Scale(span)
		p.bend = curves.Cubic(p.move, curves.Onward(p.move, v0), curves.Onward(p.move, v1))
		return false
	}
	if !s.cornered() {
		return false
	}
	onward := s.back(1).velocity.Scale(span)
	if turn := float32(cornerAt(onward, p.move)); turn > 0 && turn < 1 {
		p.corner, p.bend.Bow = turn, onward.Sub(p.move)
	}
	return true
}

// cornerAt returns for what fraction of a piece the value carried on as before,
// which would have made the move onward. Two knots cannot tell when a corner came, so
// it takes the earliest that a wall would explain, and the curve stays out of that wall.
func cornerAt(onward, move curves.Vec) float64 {
	normal := onward.Sub(move)
	if normal.Dot(onward) <= 0 {
		return 0 // it sped up
	}
	fraction := normal.Dot(move) / normal.Dot(onward) // if it slid along the wall
	if fraction < 0 && slanted(normal, onward) {
		// It came back, and not off a floor or a side: more likely a turn of its own.
		rebound := min(1, -8*fraction)
		fraction = (rebound + fraction) / (1 + rebound)
	}
	for axis := range curves.Axes { // friction hides which way a wall faces
		if v := onward.At(axis); v != 0 && v*move.At(axis) >= 0 {
			fraction = min(fraction, move.At(axis)/v)
		}
	}
	return fraction
}

// slanted reports whether a change of velocity is on several axes, by more than
// friction and gravity explain.
func slanted(change, velocity curves.Vec) bool {
	changed := 0
	for axis := range curves.Axes {
		if math.Abs(change.At(axis)) > max(0.3*math.Abs(velocity.At(axis)), 0.1*change.Length()) {
			changed++
		}
	}
	return changed > 1
}
