package motion

import (
	"time"

	"github.com/inbetween/inbetween/internal/storage"
)

const stepLength = 100 * time.Millisecond

var interpolated = Rules{Interpolate: AllChannels}

// A rig is the least that an owner of bodies has to do.
type rig struct {
	*List
	bodies  []*Body
	elapsed time.Duration
	steps   int // that moves are drawn over
}

func newRig() *rig { return &rig{List: NewList(Config{CorrectionTime: 2 * stepLength, Turn: 360})} }

func addBody[N Number](r *rig, rules Rules, meaning Meaning, period float64, numbers ...*N) *Body {
	style := NewStyle(NewShape(KindOf[N](), meaning).WithPeriod(period), &rules, 0)
	b := &Body{Record: new(Record), Style: &style, List: r.List}
	for k, v := range numbers {
		b.At[k] = storage.PointerTo(v)
	}
	r.bodies = append(r.bodies, b)
	return b
}

func addValue[N Number](r *rig, v *N) *Body { return addBody(r, interpolated, Value, 0, v) }

// pass writes each line that is in charge of its number.
func (r *rig) pass(write func(*Line)) {
	for i := range r.LinesToWrite() {
		if !r.Lines[i].Overwritten() || r.Adopt(i) {
			write(&r.Lines[i])
		}
	}
}

func (r *rig) restore() { r.pass((*Line).Restore) }

func (r *rig) frame(alpha float64) {
	r.SetFrame(Frame{Alpha: alpha}, false)
	r.pass(r.Draw)
}

func (r *rig) step(move func()) {
	r.restore()
	r.elapsed += stepLength
	r.BeginStep(stepLength, r.elapsed)
	for _, b := range r.bodies {
		b.Bind(b.Record)
		b.Read()
		b.RecordStart()
	}
	move()
	for _, b := range r.bodies {
		b.Read()
		if r.steps > 0 {
			b.SetSteps(r.steps)
		}
		b.RecordEnd()
	}
	r.EndStep()
}

// halves runs a step to each of some values, and returns what is drawn half way through each.
func halves[N Number](r *rig, v *N, values ...N) (drawn []N) {
	for _, to := range values {
		r.step(func() { *v = to })
		r.frame(0.5)
		drawn = append(drawn, *v)
	}
	return drawn
}
