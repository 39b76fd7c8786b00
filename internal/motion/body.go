package motion

// A Body is one thing's numbers, as they are now. Its owner fills in At, Style and
// List, and calls Bind, for each use; only the Record lasts.
type Body struct {
	At Fields
	// Now is what the memory held at the last Read. The walks over all bodies work on it.
	Now Words
	*Record
	*Style
	List *List
}

// Bind gives the body its record, less what that says of earlier steps.
func (b *Body) Bind(r *Record) {
	r.renew(b.List.step)
	b.Record = r
}

// Load copies the shape's numbers from their addresses, and leaves the other words as they are.
func (s *Shape) Load(from *Fields, to *Words) {
	kind := s.Kind
	for k, at := range from[:s.Width] {
		to[k] = kind.load(at)
	}
}

// Read fills Now.
func (b *Body) Read() {
	b.Now = Words{}
	b.Load(&b.At, &b.Now)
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
	i := b.List.find(b.At[k])
	if i < 0 || b.List.Lines[i].kind != b.Kind {
		return nil
	}
	return &b.List.Lines[i]
}

// ownLine is line where the step listed it for this body, and nothing else has written its number.
func (b *Body) ownLine(k int) *Line {
	lines := b.List.Lines
	for i := min(int(b.first)+k, len(lines)-1); i >= int(b.first); i-- {
		line := &lines[i]
		if line.at == b.At[k] && line.state != retired && !line.Overwritten() {
			return line
		}
	}
	return nil
}

// inForce is line, but nil also if the game has written the number. It leaves
// that write to be adopted later, since the game may yet take it back.
func (b *Body) inForce(k int) *Line {
	if b.Parts[0].Meaning == Quaternion && b.anyWritten() { // a write to one number counts for all
		return nil
	}
	if line := b.ownLine(k); line != nil {
		return line
	}
	line := b.line(k)
	if line == nil || b.List.written(line) {
		return nil
	}
	return line
}

func (b *Body) anyWritten() bool {
	for k := range b.Width {
		if line := b.line(k); line != nil && b.List.written(line) {
			return true
		}
	}
	return false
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
		line := b.line(k)
		if line == nil {
			continue
		}
		fading := line.has(bent) && !b.List.curveOf(line).fade.Resting(b.List.Frame.now)
		if line.state == moving || fading {
			return true
		}
	}
	return false
}
