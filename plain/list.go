package plain

import (
	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// A List takes the names of what moves. It is good only during the call that it is given to.
//
// A value is known by its address, unless it is listed through [List.Of]. Listing
// an address twice is harmless, and a nil address is skipped. A list holds up to
// 4,194,304 positions, angles, scales and values, repeats included; more is an error
// in [Things.Err].
type List struct {
	things *Things
	tag    *Tag
	limit  float64
}

// Of returns a list whose values are known by tag, wherever they move. They must
// lie in the same struct as the tag. With a nil tag they are known by their addresses.
//
// Between steps, do not both move an element and stop listing it, as a Draw may that
// sorts a slice whose list leaves out what is off screen. Nothing tells where the
// element went, so it keeps its eased values. Call [inbetween.Plugin.Settle] before the
// move, or list every element.
func (l *List) Of(tag *Tag) *List { return &List{l.things, tag, l.limit} }

// SnapBeyond returns a list whose values have a limit of their own, in place of
// [inbetween.Options.SnapDistance] and its kin: a longer move in one step is drawn
// at once. Zero leaves the plugin's limit, whereas in [inbetween.Track.SnapBeyond] it turns
// the limit off. Here infinity does that.
func (l *List) SnapBeyond(limit float64) *List { return &List{l.things, l.tag, limit} }

// Position lists a position. [inbetween.Plugin.ShiftAll] moves it, so list one that
// is fixed to the screen as two values.
func Position[N inbetween.Number](l *List, x, y *N) {
	if x != nil && y != nil {
		l.add(position2, motion.KindOf[N](), 0, storage.PointerTo(x), storage.PointerTo(y), storage.Pointer{})
	}
}

// Position3D lists a position in three dimensions.
func Position3D[N inbetween.Number](l *List, x, y, z *N) {
	if x != nil && y != nil && z != nil {
		l.add(position3, motion.KindOf[N](), 0, storage.PointerTo(x), storage.PointerTo(y), storage.PointerTo(z))
	}
}

// Angle lists an angle, which goes by the shorter arc. On the way it may pass a full
// turn: from 350 to 10 it is drawn as 365. Wrap it before you use it as an index.
func Angle[N inbetween.Number](l *List, unit inbetween.AngleUnit, a *N) {
	one(l, angle, curves.Turn(unit), a) // a turn of 0 is reported as an unknown unit
}

// Scale lists a scale. An axis that changes sign flips at once. For one number
// that scales both axes, use [Value].
func Scale[N inbetween.Number](l *List, x, y *N) {
	if x != nil && y != nil {
		l.add(scale, motion.KindOf[N](), 0, storage.PointerTo(x), storage.PointerTo(y), storage.Pointer{})
	}
}

// Value lists any other number, such as a zoom or an opacity.
func Value[N inbetween.Number](l *List, v *N) { one(l, value, 0, v) }

// Wrapped lists a number that starts again at period, as [inbetween.TrackWrapped]
// describes. A period that is not positive and finite is an error in [Things.Err].
func Wrapped[N inbetween.Number](l *List, period float64, v *N) { one(l, wrapped, period, v) }

func one[N inbetween.Number](l *List, what sort, period float64, v *N) {
	if v != nil {
		l.add(what, motion.KindOf[N](), period, storage.PointerTo(v), storage.Pointer{}, storage.Pointer{})
	}
}

// add takes one entry. While the entries are those of the last listing, it only counts them.
func (l *List) add(what sort, kind motion.Kind, period float64, x, y, z storage.Pointer) {
	r, id := &l.things.roll, uint64(0)
	if l.tag != nil {
		id = l.tag.id
	}
	if len(r.entries) == 0 && r.unchanged < len(r.last) {
		was := &r.last[r.unchanged]
		if was.at[0] == x && was.at[1] == y && was.at[2] == z && was.tag == l.tag && was.id == id &&
			was.sort == what && was.kind == kind && was.period == period && was.limit == l.limit {
			r.unchanged++
			return
		}
	}
	if r.unchanged+len(r.entries) <= maxThings { // and one more, to tell of it
		r.entries = append(r.entries, entry{form{what, kind, period, l.limit}, l.tag, id, addresses{x, y, z}})
	}
}
