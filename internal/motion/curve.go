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
	ownEnd   bool // the end is the one below, and not the plugin's choice
	literal  bool
	sourced  bool       // the velocity is known
	rebased  bool       // the body has changed parents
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
	end  curves.Vec // if it is given
	sign float64    // which side of zero a wrapped value is drawn on
	fade curves.Spring
}

var unknown = curves.Vec{X: math.NaN(), Y: math.NaN(), Z: math.NaN()}

func (c *Curve) reset() {
	*c = Curve{rotation: c.rotation, from: unknown, to: unknown, last: unknown, beforeLast: unknown}
}

// Curve returns the curve of part j, ready for this step.
func (b *Body) Curve(j int) *Curve {
	m, step := b.extras(), b.List.step
	c := m.curves[j]
	if c == nil {
		c = new(Curve)
		m.curves[j] = c
	}
	// One that was turned off when the latest step ended has lost track.
	ended := step
	if b.List.InStep {
		ended--
	}
	if c.part == nil || c.kept != ended && c.kept != step {
		c.reset()
		c.kept = ended
	}
	if c.step != step {
		c.step, c.index, c.steps, c.sourced, c.rebased, c.from, c.bend = step, 0, 0, false, false, unknown, curves.Bend{}
		if part := &b.Parts[j]; c.part != part {
			c.part, c.wraps = part, part.wraps
		}
	}
	return c
}

// existingCurve is Curve, but nil if the part has never had one.
func (b *Body) existingCurve(j int) *Curve {
	if b.more == nil || b.more.curves[j] == nil {
		return nil
	}
	return b.Curve(j)
}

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
		if b.Parts[j].Numbers&b.Recorded != 0 {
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
	c.bend = curves.Bend{Bow: c.bend.Bow.With(axis, 0), Sway: c.bend.Sway.With(axis, 0)}
}

// activeCurves returns the parts that need their curves listed in this step. The rest stand still.
func (b *Body) activeCurves(moved Mask) (active Mask) {
	for j := range b.Parts {
		part := &b.Parts[j]
		if part.Numbers&b.curved == 0 && (b.more == nil || b.more.curves[j] == nil) {
			continue
		}
		c := b.Curve(j)
		if c.kept = c.step; c.fading {
			for k := range (part.Numbers & (b.snapped | ^b.Corrected)).Each {
				c.stopFading(k - part.First)
			}
			c.fading = !c.fade.Resting(b.List.Frame.now)
		}
		switch {
		case c.fading || part.Numbers&(b.ownEnd|b.curved&moved) != 0 || part.Numbers&b.curved != 0 && !c.calm():
			active |= part.Numbers
		case part.Numbers&b.curved != 0:
			c.beforeLast, c.last, c.lastVelocity, c.length = c.last, curves.Vec{}, curves.Vec{}, b.List.length
			for k := range (part.Numbers &^ b.live()).Each { // which is not known to have stood still
				c.forget(k - part.First)
			}
		default:
			c.last, c.beforeLast, c.lead, c.lag = unknown, unknown, curves.Vec{}, curves.Vec{}
		}
	}
	return active
}

func (c *Curve) stopFading(axis int) {
	if axis < curves.Axes {
		c.fade.Stop(axis)
	}
}

// calm reports whether nothing but a move could set the part in motion.
func (c *Curve) calm() bool {
	still := curves.Vec{}
	return c.lead == still && c.lag == still && (!c.sourced || c.velocity == still) &&
		!(c.last.Dot(c.last) > 0) && !(c.from.Dot(c.from) > 0) // which may be unknown
}

// attachCurves lists the curves of some parts, whose lines have just been listed.
func (b *Body) attachCurves(parts, listed Mask) {
	for j := range b.Parts {
		if part := &b.Parts[j]; part.Numbers&parts != 0 {
			c, first := b.more.curves[j], b.first+int32(listed.below(part.First))
			c.lines[0], c.lines[1], c.lines[2], c.lines[3] = first, first+1, first+2, first+3
			b.List.attach(c)
			b.prepare(c)
		}
	}
}

// attachBetweenSteps lists the curve of part j, and any of its lines that are missing.
func (b *Body) attachBetweenSteps(j int) *Curve {
	c := b.Curve(j)
	for axis := range c.part.Width {
		c.lines[axis] = b.listLine(c.part.First + axis)
	}
	b.List.attach(c)
	return c
}

func (l *List) attach(c *Curve) {
	if c.index == 0 {
		l.Curves = append(l.Curves, c)
		c.index = int32(len(l.Curves))
	}
	if c.part.Width == Quaternion.Width {
		l.quaternion = append(l.quaternion, c.lines[:]...)
		if c.rotation == nil {
			c.rotation = new(rotationCurve)
		}
	}
	for axis, i := range c.lines[:c.part.Width] {
		line := &l.Lines[i]
		if line.curve, line.axis = c.index, uint8(axis); c.fading {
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
