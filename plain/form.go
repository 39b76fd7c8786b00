package plain

import (
	"errors"
	"fmt"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// A sort is which function listed a thing.
type sort uint8

const (
	position2 sort = iota
	position3
	angle
	scale
	value
	wrapped
)

var meanings = [...]motion.Meaning{motion.Position2, motion.Position3, motion.Angle, motion.Scale2, motion.Value, motion.Value}

// A form is all that decides how a thing is eased.
type form struct {
	sort          sort
	kind          motion.Kind
	period, limit float64
}

// maxStyles is how many styles are cached. A game may compute a period or a limit anew in each step.
const maxStyles = 256

func (t *Things) styleOf(f form) (*motion.Style, error) {
	if n := len(t.last) - 1; n >= 0 && t.last[n].form == f { // as in most loops
		return t.things[n].Style, nil
	}
	switch style := t.styles[f]; {
	case style != nil:
		return style, nil
	case f.sort == angle && f.period == 0:
		return nil, errors.New("plain: Angle: the unit must be Degrees or Radians")
	case f.sort == wrapped && (!curves.Finite(f.period) || f.period <= 0):
		return nil, fmt.Errorf("plain: Wrapped: the period is %v; it must be positive and finite", f.period)
	case !(f.limit >= 0):
		return nil, fmt.Errorf("plain: SnapBeyond: the limit is %v; it must be positive, or 0 for the plugin's", f.limit)
	}
	config := &t.set.List.Config
	shape := config.Limit(motion.NewShape(f.kind, meanings[f.sort]).WithPeriod(f.period))
	if f.limit != 0 {
		shape.SetLimit(0, f.limit)
	}
	style := motion.NewStyle(shape, &motion.Rules{Interpolate: motion.AllChannels, Extrapolate: config.Extrapolate}, 0)
	if t.styles == nil || len(t.styles) >= maxStyles {
		t.styles = map[form]*motion.Style{}
	}
	t.styles[f] = &style
	return &style, nil
}
