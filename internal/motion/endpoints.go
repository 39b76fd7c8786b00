package motion

// Endpoints is what one part is eased between. An endpoint that is not set reads as zero.
type Endpoints struct {
	Start, End       [4]float64
	HasStart, HasEnd bool
}

// Endpoints fills e with the state of part j.
func (b *Body) Endpoints(j int, e *Endpoints) {
	part := &b.Parts[j]
	*e = Endpoints{HasStart: b.started.Meets(part.Numbers)}
	if b.ended.Meets(part.Numbers) {
		b.endpointsFromLines(part, e)
		return
	}
	if e.HasStart {
		for axis := range part.Width {
			e.Start[axis] = b.Kind.value(b.start[part.First+axis])
		}
	}
	if b.ownEnd.Meets(part.Numbers) {
		end := b.Curve(j).end
		e.End[0], e.End[1], e.HasEnd = end.X, end.Y, true
	}
}

// endpointsFromLines is for a part whose end is recorded. If a snap or a write has left none of it in motion, its state is unset.
func (b *Body) endpointsFromLines(part *Part, e *Endpoints) {
	hasEndpoints := (b.Recorded | b.withState).Meets(part.Numbers)
	cutShort := !hasEndpoints || b.snapped.Meets(part.Numbers)
	inMotion := false
	for axis := range part.Width {
		k := part.First + axis
		line := b.inForce(k)
		if line == nil {
			v := b.Kind.value(b.Kind.load(b.At[k]))
			e.Start[axis], e.End[axis] = v, v
			cutShort = cutShort || b.line(k) != nil // which the game has overwritten
			continue
		}
		origin := b.Kind.origin(line.truth)
		e.Start[axis], e.End[axis] = origin+line.start, origin+line.end
		inMotion = inMotion || line.state == moving
		cutShort = cutShort || line.state == stopped
	}
	e.HasEnd = true
	switch {
	case cutShort && !inMotion:
		*e = Endpoints{}
	case !e.HasStart:
		e.Start = [4]float64{}
	}
}
