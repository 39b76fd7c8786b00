package motion

import "github.com/inbetween/inbetween/internal/curves"

// Endpoints is what a body is eased between. An endpoint that is not set reads as zero.
type Endpoints struct {
	Start, End Reading
	// HasStart and HasEnd hold whole parts.
	HasStart, HasEnd Mask
}

// Endpoints fills e, which must be zero, with the body's state.
func (b *Body) Endpoints(e *Endpoints) {
	e.HasStart, e.HasEnd = b.started, b.given
	for k := range b.started.Each {
		e.Start[k] = b.Kind.value(b.start[k])
	}
	for j := 0; b.given != 0 && j < len(b.Parts); j++ {
		for k := range (b.Parts[j].Numbers & b.given).Each {
			e.End[k] = b.Curve(j).end.At(k - b.Parts[j].First)
		}
	}
	if b.List.InStep {
		return
	}

	e.HasEnd |= b.ended
	var inMotion Mask
	halted := b.held | b.ended&^b.Recorded&^b.stated
	for k := range b.ended.Each {
		line := b.inForce(k)
		if line == nil {
			e.End[k] = b.Kind.value(b.Kind.load(b.At[k]))
			e.Start[k] = e.End[k]
			if b.line(k) != nil {
				halted |= bit(k)
			}
			continue
		}
		origin := b.Kind.origin(line.truth)
		e.Start[k], e.End[k] = origin+line.start, origin+line.end
		if line.state == moving {
			inMotion |= bit(k)
		} else if line.state == stopped {
			halted |= bit(k)
		}
	}
	// A part that was cut short, and has nothing left moving, is unset.
	unset := b.whole(halted) &^ b.whole(inMotion)
	e.HasStart, e.HasEnd = e.HasStart&^unset, e.HasEnd&^unset
	for k := range b.Width {
		if !e.HasStart.Has(k) {
			e.Start[k] = 0
		}
		if !e.HasEnd.Has(k) {
			e.End[k] = 0
		}
	}
}

// SetEndpoints honours what the game has written into the state of part j.
func (b *Body) SetEndpoints(j int, start, end curves.Vec, hasStart, hasEnd bool) {
	part := &b.Parts[j]
	b.started, b.given = b.started&^part.Numbers, b.given&^part.Numbers
	if hasStart {
		b.started |= part.Numbers
		b.predicted = b.predicted&^part.Numbers | b.Predicted&part.Numbers
		for k := range part.Numbers.Each {
			b.start[k] = b.Kind.word(start.At(k-part.First), 0)
		}
	}
	if hasEnd {
		b.given |= part.Numbers
		b.Curve(j).end = end
	}
	switch {
	case b.List.InStep:
	case hasStart && hasEnd:
		b.held &^= part.Numbers
		b.reconnect(part.Numbers)
	default:
		b.held, b.ended = b.held&^part.Numbers, b.ended&^part.Numbers
		b.stop(part.Numbers)
	}
}
