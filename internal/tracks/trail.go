package tracks

import (
	"math"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

// A trail is what extrapolation, Hermite easing and quaternions need beyond the
// cells, for each part that can have them: a position, a rotation, or both.
type trail [2]motion

// A motion is one part's recent past and its present curve. Velocities are
// moves per step, and NaN on an axis where they are not known.
type motion struct {
	from, to curves.Vec // the velocities at the two endpoints
	bend     curves.Bend

	last, beforeLast curves.Vec    // the moves of the latest two steps
	step             time.Duration // how long those were
	promised         curves.Vec    // the source's velocity after the latest step
	lead             curves.Vec    // how far the latest prediction lies ahead

	// A quaternion turns by span, the shorter way to its end, and by whole turns.
	span, turns curves.Vec
}

var unknown = curves.Vec{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}

func (t *Numbers) newTrail() *trail {
	var tr *trail
	if last := len(t.spareTrails) - 1; last >= 0 {
		tr, t.spareTrails = t.spareTrails[last], t.spareTrails[:last]
	} else {
		tr = new(trail)
	}
	for j := range tr {
		tr[j] = motion{from: unknown, to: unknown, last: unknown, beforeLast: unknown}
	}
	return tr
}

func (t *Numbers) releaseTrail(r *row) {
	if r.trail != nil {
		t.spareTrails, r.trail = append(t.spareTrails, r.trail), nil
	}
}

// forgetMotion makes sure that a jump of some numbers never counts as velocity.
func (t *Numbers) forgetMotion(i int, numbers mask) {
	tr := t.rowOf(i).trail
	if tr == nil || numbers == 0 {
		return
	}
	for j := range min(len(t.parts), len(tr)) {
		part, m := &t.parts[j], &tr[j]
		for axis := range min(part.Width, curves.Axes) {
			if !numbers.has(part.first + axis) {
				continue
			}
			for _, v := range [...]*curves.Vec{&m.from, &m.to, &m.last, &m.beforeLast} {
				*v = v.With(axis, math.NaN())
			}
			for _, v := range [...]*curves.Vec{&m.lead, &m.bend.Bow, &m.bend.Sway} {
				*v = v.With(axis, 0)
			}
		}
	}
}

func (t *Numbers) recordStartVelocities(block []int32) {
	for _, n := range block {
		i := int(n)
		for j := range t.parts {
			if t.planOf(i).parts[j].hermite {
				m := &t.rowOf(i).trail[j]
				var known bool
				if m.from, known = t.velocity(i, j); !known {
					m.from = unknown
				}
			}
		}
	}
}

// follow takes in the step that part j of member i has just made: it finds the
// velocities for its curve, or predicts its next step. Only live numbers moved
// in a way that counts.
func (t *Numbers) follow(i, j int, live mask) {
	pp, part, m := &t.planOf(i).parts[j], &t.parts[j], &t.rowOf(i).trail[j]
	first := m.step == 0
	if m.step != t.set.step {
		m.last, m.beforeLast, m.step = unknown, unknown, t.set.step
	}
	velocity, sourced := t.velocity(i, j)
	promised := m.promised
	m.promised, m.turns = velocity, curves.Vec{}
	if pp.ends == ownEnds {
		if m.to = velocity; !sourced {
			m.to = unknown
		}
		t.forgetMotion(i, part.numbers&^live)
		return
	}

	move, turns := t.move(i, j, live), curves.Vec{}
	if sourced && part.Channel == Rotation && live != 0 && (pp.hermite || pp.ends == extrapolated) {
		turns = t.hiddenTurns(i, j, move, velocity)
	}
	switch {
	case pp.ends == extrapolated && sourced:
		t.predict(i, j, live, turns, curves.Unblocked(move.Add(turns), promised, velocity))
	case pp.ends == extrapolated:
		t.predict(i, j, live, turns, move)
	case sourced:
		m.from, m.to = curves.Departure(m.from, velocity, m.last, move.Add(turns), first || turns != curves.Vec{}), velocity
		t.addTurns(i, j, turns)
	case pp.hermite:
		m.from, m.to = curves.Tangents(m.beforeLast, m.last, move)
	}
	m.beforeLast, m.last = m.last, move
	t.forgetMotion(i, part.numbers&^live)
}

// move returns how far part j moved in the step; for a rotation, the shorter way.
func (t *Numbers) move(i, j int, live mask) (move curves.Vec) {
	part, cells := &t.parts[j], t.cellsOf(i)
	if part.Part == Quaternion && live != 0 {
		start, end := endRotations(cells)
		return start.To(end)
	}
	for k := range live.each {
		move = move.With(k-part.first, cells.of(k).end-cells.of(k).start)
	}
	return move
}

// hiddenTurns returns the whole turns that the velocity says a rotation made besides move.
func (t *Numbers) hiddenTurns(i, j int, move, velocity curves.Vec) curves.Vec {
	r, p, part := t.rowOf(i), t.planOf(i), &t.parts[j]
	if part.Part == Angle && (p.literal || r.hasEnd&part.numbers != 0) {
		return curves.Vec{}
	}
	turns, from := curves.HiddenTurns(move, velocity, t.shape.Turn), r.trail[j].from
	still := curves.Vec{}
	sudden := (from == still || velocity == still) && curves.Makes(velocity, move.Add(turns))
	if !p.parts[j].hermite || !curves.Finite(from.X) || sudden {
		return turns
	}
	return curves.HiddenTurns(move, velocity.Add(from).Scale(0.5), t.shape.Turn)
}

func (t *Numbers) addTurns(i, j int, turns curves.Vec) {
	switch part := &t.parts[j]; part.Part {
	case Angle:
		t.cellsOf(i).of(part.first).end += turns.X
	case Quaternion:
		t.rowOf(i).trail[j].turns = turns
	}
}

// predict moves part j's endpoints on by a step: from the truth, or from where
// the last prediction left the picture, to the truth plus lead.
func (t *Numbers) predict(i, j int, live mask, turns, lead curves.Vec) {
	r, part, cells := t.rowOf(i), &t.parts[j], t.cellsOf(i)
	m := &r.trail[j]
	blend := t.set.config.BlendCorrections || r.stage == reparented
	if part.Part == Quaternion {
		if live != 0 {
			m.predictRotation(cells, lead, blend)
		}
		return
	}
	for k := range live.each {
		c, axis := cells.of(k), k-part.first
		if r.hasEnd.has(k) { // the game's own prediction
			c.start, m.lead = c.truth, m.lead.With(axis, 0)
			continue
		}
		wrapped := c.truth - c.end - turns.At(axis) // nothing, unless an angle went round
		if c.start += wrapped + m.lead.At(axis); !blend {
			c.start = c.truth
		}
		c.end, m.lead = c.truth+lead.At(axis), m.lead.With(axis, lead.At(axis))
	}
}

// bend works out the curves of some parts from their endpoints and velocities.
// It returns the numbers that those set in motion, even between equal endpoints.
func (t *Numbers) bend(i int, parts mask) (moving mask) {
	r, p, cells := t.rowOf(i), t.planOf(i), t.cellsOf(i)
	for j := range t.parts {
		part, pp := &t.parts[j], &p.parts[j]
		switch {
		case part.numbers&parts&r.hasStart&r.hasEnd == 0:
		case part.Part == Quaternion && pp.trailed:
			if r.trail[j].bendRotation(cells, pp.hermite) {
				moving |= part.numbers
			}
		case pp.hermite:
			m := &r.trail[j]
			m.bend = curves.Hermite(t.move(i, j, part.numbers), m.from, m.to)
			for axis := range part.Width {
				if !m.bend.Straight(axis) {
					moving |= bit(part.first + axis)
				}
			}
		}
	}
	return moving
}
