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

// styles caches the style of each form.
type styles struct {
	byForm map[form]*motion.Style
	// The latest that was asked for, which most loops ask for again.
	lastForm  form
	lastStyle *motion.Style
}

func (t *Things) styleOf(f form) (*motion.Style, error) {
	if t.lastStyle != nil && t.lastForm == f {
		return t.lastStyle, nil
	}
	style := t.byForm[f]
	if style == nil {
		if err := f.check(); err != nil {
			return nil, err
		}
		if t.byForm == nil || len(t.byForm) >= maxStyles {
			t.byForm = map[form]*motion.Style{}
		}
		style = f.newStyle(&t.set.List.Config)
		t.byForm[f] = style
	}
	t.lastForm, t.lastStyle = f, style
	return style, nil
}

func (f form) check() error {
	switch {
	case f.sort == angle && f.period == 0:
		return errors.New("plain: Angle: the unit must be Degrees or Radians")
	case f.sort == wrapped && (!curves.Finite(f.period) || f.period <= 0):
		return fmt.Errorf("plain: Wrapped: the period is %v; it must be positive and finite", f.period)
	case !(f.limit >= 0):
		return fmt.Errorf("plain: SnapBeyond: the limit is %v; it must be positive, or 0 for the plugin's", f.limit)
	}
	return nil
}

func (f form) newStyle(config *motion.Config) *motion.Style {
	shape := config.Limit(motion.NewShape(f.kind, meanings[f.sort]).WithPeriod(f.period))
	if f.limit != 0 {
		shape.SetLimit(0, f.limit)
	}
	rules := config.ForAll
	rules.Interpolate = motion.AllChannels // to be listed is to be opted in
	style := motion.NewStyle(shape, &rules, 0)
	return &style
}
