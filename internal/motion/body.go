package motion

import "github.com/inbetween/inbetween/internal/storage"

// A Record is what is remembered of a body from one call to the next. The zero value is new.
type Record struct {
	start Words
	more  *extras

	// These describe one step, and are cleared when a later one finds them.
	step      uint32
	first     int32 // where its lines begin in the list, which spares most searches
	started   Mask  // whole parts that have a start
	predicted Mask  // of those, the ones that were to be extrapolated
	ownEnd    Mask  // whole parts whose end, in their Curve, was not the plugin's choice
	ended     Mask  // whole parts that have an end
	snapped   Mask  // snapped
	present   bool  // the start is where the step found it

	placed    Mask // written by a stream
	successor bool // it has taken over a picture, and no stream has placed it since
}

// extras is what few bodies need.
type extras struct {
	curves [MaxParts]*Curve
	cell   *cell
}

func (r *Record) extras() *extras {
	if r.more == nil {
		r.more = new(extras)
	}
	return r.more
}

// Reset makes the record new. It keeps what it has allocated, except for a curve that is
// listed: that may still bend a number which the body shared.
func (r *Record) Reset(l *List) {
	*r = Record{more: r.more}
	if r.more == nil {
		return
	}
	for j, c := range r.more.curves {
		switch {
		case c == nil:
		case c.step == l.step && c.index != 0:
			r.more.curves[j] = nil
		default:
			c.reset()
		}
	}
}

// Renew clears what the record says of earlier steps. It must precede any use of the record.
func (r *Record) Renew(l *List) {
	if r.step != l.step {
		r.step, r.started, r.predicted, r.ownEnd, r.ended, r.snapped, r.present = l.step, 0, 0, 0, 0, 0, false
	}
}

// A Body is one thing's numbers, as they are now. Its owner puts it together for
// each use; only the Record lasts.
type Body struct {
	At Fields
	// Now is what the memory held at the last Read. The passes over all bodies work on it.
	Now Words
	*Record
	*Style
	List *List
	// Saved is what the body held before the Reconcile in progress, if it was there.
	Saved *Saved
	// Listed says that the body has been given lines, whose addresses its owner must check from now on.
	Listed bool
}

// Read fills Now.
func (b *Body) Read() {
	for k, at := range b.At[:b.Width] {
		b.Now[k] = b.Kind.load(at)
	}
}

func (b *Body) words() Words {
	b.Read()
	return b.Now
}

// line returns the line that has the address of number k, or nil.
func (b *Body) line(k int) *Line {
	if line := b.ownLine(k); line != nil {
		return line
	}
	if i := b.List.find(b.At[k]); i >= 0 && b.List.Lines[i].kind == b.Kind {
		return &b.List.Lines[i]
	}
	return nil
}

// ownLine is line where the step listed it for this body, and nothing else has written its number.
func (b *Body) ownLine(k int) *Line {
	lines := b.List.Lines
	for i := min(int(b.first)+k, len(lines)-1); i >= int(b.first); i-- {
		if line := &lines[i]; line.at == b.At[k] && line.state != retired && !line.Overwritten() {
			return line
		}
	}
	return nil
}

// inForce is line, but nil also if the game has written the number. It leaves
// that write to be adopted later, since the game may yet take it back.
func (b *Body) inForce(k int) *Line {
	for n := 0; b.Width == Quaternion.Width && n < b.Width; n++ { // a write to one counts for all
		if line := b.line(n); line != nil && b.List.written(line) {
			return nil
		}
	}
	line := b.ownLine(k)
	if line == nil {
		if line = b.line(k); line != nil && b.List.written(line) {
			return nil
		}
	}
	return line
}

// CatchUp adopts what the game has written to the body. It must precede any change between steps.
func (b *Body) CatchUp() {
	if len(b.List.Lines) == 0 || b.List.Reconciling {
		return
	}
	for _, at := range b.At[:b.Width] {
		if i := b.List.find(at); i >= 0 && b.List.Lines[i].Overwritten() {
			b.List.Adopt(int(i))
		}
	}
}

// listLine returns the index of number k's line between steps, and lists a still one if it has none.
func (b *Body) listLine(k int) int32 {
	i := b.borrowLine(k)
	b.List.lasting = max(b.List.lasting, int(i)+1)
	return i
}

// borrowLine is listLine, but a line that it lists lasts only until [List.DropBorrowed].
func (b *Body) borrowLine(k int) int32 {
	b.Listed = true
	if i := b.List.find(b.At[k]); i >= 0 {
		return i
	}
	at := b.At[k]
	if b.Kind == Blended {
		b.extras().cell = nil // an older line may still use it
		at = storage.PointerTo(b.cell())
	}
	b.List.Lines = append(b.List.Lines, Line{Slot: Slot{at: at, kind: b.Kind}})
	line := &b.List.Lines[len(b.List.Lines)-1]
	line.adopt()
	line.flatten(still)
	return int32(len(b.List.Lines) - 1)
}

// takeAsTrue follows the plugin's own write of true values.
func (b *Body) takeAsTrue(numbers Mask) {
	if len(b.List.Lines) == 0 || b.List.Reconciling {
		return
	}
	for k := range numbers.Each {
		if line := b.line(k); line != nil {
			line.adopt()
			b.List.halt(line)
		}
	}
}

func (b *Body) trueWords() (w Words) {
	w = b.words()
	for k := range b.Width {
		if line := b.inForce(k); line != nil {
			w[k] = line.truth
		}
	}
	return w
}

// True returns the values that the simulation has.
func (b *Body) True() (values Reading) {
	w := b.trueWords()
	return b.Kind.values(&w)
}

// TrueAs returns the true value of number k exactly. N must be of the body's kind.
func TrueAs[N Number](b *Body, k int) N {
	w := b.trueWords()[k]
	if b.Kind.Whole() {
		return N(w)
	}
	return N(b.Kind.value(w))
}

func (k Kind) values(w *Words) (values Reading) {
	for n := range w {
		values[n] = k.value(w[n])
	}
	return values
}

// Drawn returns the values on show. An integer's are not rounded.
func (b *Body) Drawn() (values Reading) {
	for k, at := range b.At[:b.Width] {
		if line := b.inForce(k); line != nil {
			values[k] = line.drawn()
		} else {
			values[k] = b.Kind.value(b.Kind.load(at))
		}
	}
	return values
}

// Moving reports whether any number is on its way between two endpoints, or being corrected.
func (b *Body) Moving() bool {
	for k := range b.Width {
		if line := b.line(k); line != nil && (line.state == moving || line.flags&bent != 0 && !b.List.curveOf(line).fade.Resting(b.List.Frame.now)) {
			return true
		}
	}
	return false
}
