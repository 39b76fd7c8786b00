package motion

import "github.com/inbetween/inbetween/internal/curves"

// Endpoints is what one part is eased between. An endpoint that is not set reads as zero.
type Endpoints struct {
	Start, End       [4]float64
	HasStart, HasEnd bool
}

// Endpoints fills e with the state of part j.
func (b *Body) Endpoints(j int, e *Endpoints) {
	part := &b.Parts[j]
	*e = Endpoints{}
	if b.ended&part.Numbers == 0 {
		if e.HasStart = b.started&part.Numbers != 0; e.HasStart {
			for axis := range part.Width {
				e.Start[axis] = b.Kind.value(b.start[part.First+axis])
			}
		}
		if e.HasEnd = b.ownEnd&part.Numbers != 0; e.HasEnd {
			end := b.Curve(j).end
			copy(e.End[:part.Width], []float64{end.X, end.Y})
		}
		return
	}

	inMotion, cutShort := false, part.Numbers&(b.snapped|^(b.Recorded|b.withState)) != 0
	for axis := range part.Width {
		k := part.First + axis
		if line := b.inForce(k); line != nil {
			origin := b.Kind.origin(line.truth)
			e.Start[axis], e.End[axis] = origin+line.start, origin+line.end
			inMotion, cutShort = inMotion || line.state == moving, cutShort || line.state == stopped
		} else {
			e.End[axis] = b.Kind.value(b.Kind.load(b.At[k]))
			e.Start[axis], cutShort = e.End[axis], cutShort || b.line(k) != nil
		}
	}
	switch e.HasStart, e.HasEnd = b.started&part.Numbers != 0, true; {
	case cutShort && !inMotion:
		*e = Endpoints{}
	case !e.HasStart:
		e.Start = [4]float64{}
	}
}

// SetEndpoints honours what the game has written into the state of part j.
func (b *Body) SetEndpoints(j int, start, end curves.Vec, hasStart, hasEnd bool) {
	part := &b.Parts[j]
	b.started, b.ownEnd = b.started&^part.Numbers, b.ownEnd&^part.Numbers
	if hasStart {
		b.started |= part.Numbers
		b.predicted = b.predicted&^part.Numbers | b.Predicted&part.Numbers
		for k := range part.Numbers.Each {
			b.start[k] = b.Kind.word(start.At(k-part.First), 0)
		}
	}
	if hasEnd {
		b.ownEnd |= part.Numbers
		b.Curve(j).end = end
	}
	switch {
	case b.List.InStep:
	case hasStart && hasEnd:
		b.snapped &^= part.Numbers
		b.reconnect(part.Numbers)
	default:
		b.snapped, b.ended = b.snapped&^part.Numbers, b.ended&^part.Numbers
		b.stop(part.Numbers)
	}
}
