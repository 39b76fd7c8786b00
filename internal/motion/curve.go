package motion

import (
	"math"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

// A Curve bends the lines of one part of a body, and remembers the part's recent
// past. Velocities are moves per step, and NaN on an axis where they are not known.
type Curve struct {
	// What frames read, which is kept together.
	rotation *rotationCurve // for a quaternion
	fading   bool
	wraps    bool
	bend     curves.Bend

	// What holds for one step.
	part     *Part
	step     uint32
	index    int32 // one more than its place in the list, or zero
	lines    [4]int32
	role     role
	ownEnd   bool       // the end is the one below, and not where the step left the body
	literal  bool       // a difference is not taken by the shorter arc
	sourced  bool       // the velocity is known
	rebased  bool       // the body is now measured from somewhere else
	steps    int        // how many a move is drawn over
	velocity curves.Vec // after the step
	from, to curves.Vec // the velocities at the two endpoints

	// What later steps need.
	kept             uint32        // the latest step whose end it saw
	last, beforeLast curves.Vec    // the moves of the latest two steps
	length           time.Duration // how long those steps were
	lastVelocity     curves.Vec    // the velocity after the latest step
	lead             curves.Vec    // how far the latest prediction lies ahead
	lag              curves.Vec    // how far the end is short of the truth, in a move over several steps
	stepsLeft        int           // of such a move

	// What few curves need.
	end  curves.Vec // if it has its own
	sign float64    // which side of zero a wrapped value is drawn on
	fade curves.Spring
}

var unknown = curves.Vec{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}

func (c *Curve) reset() {
	*c = Curve{rotation: c.rotation, from: unknown, to: unknown, last: unknown, beforeLast: unknown}
}

// Curve returns the curve of part j, ready for this step.
func (b *Body) Curve(j int) *Curve {
	m, list := b.extras(), b.List
	b.curving = true
	if m.curves[j] == nil {
		m.curves[j] = new(Curve)
	}
	c := m.curves[j]
	lostTrack := c.kept != list.lastEnded && c.kept != list.step // it was turned off when the latest step ended
	if c.part == nil || lostTrack {
		c.reset()
		c.kept = list.lastEnded
	}
	if c.step != list.step {
		c.renew(list.step, &b.Parts[j])
	}
	return c
}

// renew clears what held for an earlier step.
func (c *Curve) renew(step uint32, part *Part) {
	c.step, c.index, c.steps = step, 0, 0
	c.sourced, c.rebased = false, false
	c.from, c.bend = unknown, curves.Bend{}
	if c.part != part {
		c.part, c.wraps = part, part.wraps
	}
}

// existingCurve is Curve, but nil if the part has never had one.
func (b *Body) existingCurve(j int) *Curve {
	if !b.hasCurve(j) {
		return nil
	}
	return b.Curve(j)
}

func (r *Record) hasCurve(j int) bool { return r.more != nil && r.more.curves[j] != nil }

// ahead returns how far the picture of part j was from its true value when the last step ended.
func (b *Body) ahead(j int) curves.Vec {
	if c := b.existingCurve(j); c != nil {
		return c.lead.Add(c.lag)
	}
	return curves.Vec{}
}

// SetStartVelocity gives the velocity before the step, as a move per step.
func (c *Curve) SetStartVelocity(v curves.Vec) { c.from = v }

// SetEndVelocity gives the velocity after the step.
func (c *Curve) SetEndVelocity(v curves.Vec) { c.velocity, c.sourced = v, true }

// SetSteps says over how many steps the body's moves are drawn.
func (b *Body) SetSteps(steps int) {
	for j := range b.Parts {
		if b.Recorded.Meets(b.Parts[j].Numbers) {
			b.Curve(j).steps = steps
		}
	}
}

// forget makes sure that a jump on one axis never counts as velocity.
func (c *Curve) forget(axis int) {
	if axis >= curves.Axes {
		return
	}
	nan := math.NaN()
	c.from, c.to = c.from.With(axis, nan), c.to.With(axis, nan)
	c.last, c.beforeLast = c.last.With(axis, nan), c.beforeLast.With(axis, nan)
	c.lead, c.lag = c.lead.With(axis, 0), c.lag.With(axis, 0)
	c.bend.Straighten(axis)
}

// activeCurves returns the parts that need their curves listed in this step. The rest stand still.
func (b *Body) activeCurves(moved Mask) (active Mask) {
	for j := range b.Parts {
		numbers := b.Parts[j].Numbers
		curved := b.curved.Meets(numbers)
		if !curved && !b.hasCurve(j) {
			continue
		}
		c := b.Curve(j)
		c.kept = c.step
		if c.fading {
			b.stopFading(numbers & (b.snapped | ^b.Corrected))
			c.fading = !c.fade.Resting(b.List.Frame.now)
		}
		inMotion := curved && (moved.Meets(numbers) || !c.calm())
		switch {
		case inMotion || c.fading || b.ownEnd.Meets(numbers):
			active |= numbers
		case curved:
			b.standStill(c)
		default:
			c.last, c.beforeLast = unknown, unknown
			c.lead, c.lag = curves.Vec{}, curves.Vec{}
		}
	}
	return active
}

// standStill adds a step with no move to a curve's past.
func (b *Body) standStill(c *Curve) {
	c.beforeLast, c.last = c.last, curves.Vec{}
	c.lastVelocity = curves.Vec{}
	c.length = b.List.length
	for k := range (c.part.Numbers &^ b.live()).Each { // which is not known to have stood still
		c.forget(k - c.part.First)
	}
}

func (c *Curve) stopFading(axis int) {
	if axis < curves.Axes {
		c.fade.Stop(axis)
	}
}

// calm reports whether nothing but a move could set the part in motion.
func (c *Curve) calm() bool {
	none := curves.Vec{}
	offset := c.lead != none || c.lag != none
	hasVelocity := c.sourced && c.velocity != none
	wasMoving := c.last.Dot(c.last) > 0 || c.from.Dot(c.from) > 0 // which is false where they are unknown
	return !offset && !hasVelocity && !wasMoving
}

// attachCurves lists the curves of some parts, whose lines have just been listed.
func (b *Body) attachCurves(parts, listed Mask) {
	for j := range b.Parts {
		part := &b.Parts[j]
		if !parts.Meets(part.Numbers) {
			continue
		}
		c := b.more.curves[j]
		first := b.first + int32(listed.below(part.First))
		c.lines = [4]int32{first, first + 1, first + 2, first + 3}
		b.List.attach(c)
		b.shapeCurve(c, ^b.Recorded)
	}
}

func (l *List) attach(c *Curve) {
	if c.index == 0 {
		l.Curves = append(l.Curves, c)
		c.index = int32(len(l.Curves))
	}
	if c.part.Meaning == Quaternion {
		l.quaternion = append(l.quaternion, c.lines[:]...)
		if c.rotation == nil {
			c.rotation = new(rotationCurve)
		}
	}
	for axis, i := range c.lines[:c.part.Width] {
		line := &l.Lines[i]
		line.curve, line.axis = c.index, uint8(axis)
		if c.fading {
			line.flags |= bent
		}
	}
}

// at returns what a bent line shows in the list's frame.
func (c *Curve) at(line *Line, l *List) float64 {
	f, axis := &l.Frame, int(line.axis)
	if c.rotation != nil {
		if axis == 0 { // the four are drawn in order
			c.rotation.drawn = c.rotationAt(l)
		}
		return c.rotation.drawn[axis]
	}
	v := line.point(f)
	if f.Exact {
		v += c.lag.At(axis)
	} else if f.Alpha < 1 {
		v += c.bend.OffsetOn(axis, f.Alpha)
	}
	if c.fading {
		v += c.fade.At(f.now).At(axis)
	}
	if c.wraps && (v != line.actual() || c.fading) {
		v = c.wrapped(line, v)
	}
	return v
}

// wrapped brings a value into its period, also as the slot will round it, and a value
// or an angle into the range of its field.
func (c *Curve) wrapped(line *Line, v float64) float64 {
	period := c.part.Period
	if c.part.Channel == Values {
		origin, sign := line.kind.origin(line.truth), math.Copysign(1, c.sign)
		v = sign*curves.Wrap(sign*(origin+v), period) - origin
		if math.Abs(line.kind.Round(origin+v)) >= period {
			v = -origin
		}
	}
	return line.kind.intoRange(v, line.truth, period)
}
