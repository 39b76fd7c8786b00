package smooth

import (
	"reflect"
	"slices"

	"github.com/inbetween/inbetween/internal/storage"
)

// MaxKeys is how many keys a table holds. The values of any more pass through.
const MaxKeys = 1 << 20

// A value that changed between steps is eased again after as many frames in which it did not, up
// to maxDoubt, since a moving cursor can stand still for a few. If every frame has a step, it takes doubtSteps.
const maxDoubt, doubtSteps = 8, 12

// A Value is a kind of thing that can be eased.
type Value[V any] interface {
	comparable
	// Mix returns the value a fraction t of the way to another, for t in [0, 1).
	Mix(to V, t float64) V
	// Distance is what a limit on jumps is compared with.
	Distance(to V) float64
}

// A Call is what Draw says about a value.
type Call struct {
	Key any
	// Over is how many steps a move is drawn over, if that is more than one.
	Over int
	// Limit is the longest move in a step that is eased, or zero for no limit.
	Limit float64
}

// A Table holds the values of one kind that the last frame drew. Its zero value is ready to use.
type Table[V Value[V]] struct {
	index   map[any]int32
	entries []entry[V]
	drawn   int // how many of them this frame has asked for
}

// An entry is a key's latest move, which takes the steps from began to began+length.
type entry[V Value[V]] struct {
	key           any
	from, to      V
	began, length uint64

	frame, step uint64 // in which it was last drawn
	doubtEnds   uint64 // the last step that doubt holds for
	restart     bool   // the next frame's value is to be drawn at once
	doubt       uint8  // above zero while the value seems to change between steps
}

// Ease returns what to draw for a key whose true value is now.
func (t *Table[V]) Ease(c *Clock, call Call, now V) V {
	from, progress := t.Locate(c, call, now)
	if progress >= 1 {
		return now
	}
	return from.Mix(now, progress)
}

// Locate is Ease without the mixing: it returns where the move began, and how much of it is done.
func (t *Table[V]) Locate(c *Clock, call Call, now V) (from V, progress float64) {
	if !c.Drawing {
		return now, 1
	}
	e := t.find(call.Key)
	switch {
	case e == nil:
		t.add(c, call.Key, now)
		return now, 1
	case c.Preview:
		preview := *e
		preview.update(c, call, now)
		return preview.from, preview.progress(&c.Frame)
	case e.frame != c.Frames:
		e.update(c, call, now)
		t.drawn++
	case !same(e.to, now):
		c.count(&c.SharedKeys, call.Key)
		e.restart = true
		return now, 1
	}
	return e.from, e.progress(&c.Frame)
}

func (t *Table[V]) find(key any) *entry[V] {
	if kind := reflect.TypeOf(key); kind != nil && !kind.Comparable() {
		panic("ebitenloop: the key of Smooth is a " + kind.String() + ", which is not comparable; use a pointer, an id or a string")
	}
	if i, found := t.index[key]; found {
		return &t.entries[i]
	}
	return nil
}

func (t *Table[V]) add(c *Clock, key any, now V) {
	isNaN := key != key //nolint:gocritic // a map could never find it again
	switch {
	case c.Preview:
	case isNaN || len(t.entries) == MaxKeys:
		c.count(&c.Refused, key)
	default:
		if t.index == nil {
			t.index = map[any]int32{}
		}
		t.index[key] = int32(len(t.entries))
		t.entries = append(t.entries, entry[V]{key: key, from: now, to: now, frame: c.Frames, step: c.Step})
		t.drawn++
	}
}

// Snap has a key drawn at its true value, up to the next frame that asks for it.
func (t *Table[V]) Snap(c *Clock, key any) {
	inPreview := c.Drawing && c.Preview
	if e := t.find(key); e != nil && !inPreview {
		e.jump(e.to)
		e.restart = e.restart || e.frame != c.Frames
	}
}

// Len returns how many keys the table holds.
func (t *Table[V]) Len() int { return len(t.entries) }

// EndFrame forgets the keys that the frame has not drawn.
func (t *Table[V]) EndFrame(c *Clock) {
	for i := len(t.entries) - 1; len(t.entries) > t.drawn; i-- {
		if t.entries[i].frame != c.Frames {
			t.remove(i)
		}
	}
	t.drawn = 0

	const worthFreeing = 1024
	if cap(t.entries) > max(4*len(t.entries), worthFreeing) {
		t.shrink()
	}
}

func (t *Table[V]) remove(i int) {
	last := len(t.entries) - 1
	t.index[t.entries[last].key] = int32(i)
	delete(t.index, t.entries[i].key)
	t.entries[i] = t.entries[last]
	t.entries = slices.Delete(t.entries, last, last+1)
}

// shrink gives back the memory of a crowd that has gone, which a map would keep.
func (t *Table[V]) shrink() {
	t.entries = slices.Clone(t.entries)
	t.index = make(map[any]int32, len(t.entries))
	for i := range t.entries {
		t.index[t.entries[i].key] = int32(i)
	}
}

// update takes the first value that a frame gives.
func (e *entry[V]) update(c *Clock, call Call, now V) {
	steps, changed := c.Step-e.step, !same(e.to, now)
	if c.Step > e.doubtEnds {
		e.doubt = 0
	}
	switch {
	case e.restart:
		e.jump(now)
	case steps == 0 && changed:
		c.count(&c.BetweenSteps, call.Key)
		e.doubt, e.doubtEnds = min(e.doubt+1, maxDoubt), c.Step+doubtSteps
		e.jump(now)
	case steps == 0:
		e.doubt = max(e.doubt, 1) - 1
	case !changed:
	case e.doubt > 0, call.Limit > 0 && e.to.Distance(now) > call.Limit*float64(steps):
		e.jump(now)
	default:
		e.move(now, max(steps, uint64(max(call.Over, 1))))
	}
	e.frame, e.step, e.restart = c.Frames, c.Step, false
}

func (e *entry[V]) jump(to V) { e.from, e.to, e.length = to, to, 0 }

// move starts from where the picture was at the end of the step in which the entry was last drawn.
func (e *entry[V]) move(to V, length uint64) {
	from := e.to
	if progress := e.progress(&Frame{Step: e.step, Alpha: 1}); progress < 1 {
		from = e.from.Mix(e.to, progress)
	}
	e.from, e.to = from, to
	e.began, e.length = e.step+1, length
}

// progress returns how much of the move a frame shows: 1 or more for all of it.
func (e *entry[V]) progress(f *Frame) float64 {
	if e.length == 0 || f.Resting {
		return 1
	}
	return (float64(f.Step-e.began) + f.Alpha) / float64(e.length)
}

// same is ==, except that a NaN is the same as itself.
func same[V comparable](a, b V) bool { return a == b || storage.SameBits(&a, &b) }
