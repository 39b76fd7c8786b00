package motion

// A Record is what is remembered of a body from one call to the next. The zero value is new.
type Record struct {
	start Words
	more  *extras

	step  uint32 // the one that the marks describe
	first int32  // where that step listed the body's lines, which spares most searches
	marks

	placed     Mask  // written by a stream
	successor  bool  // it has taken over a picture, and no stream has placed it since
	saved      bool  // its checkpoint has its own values, and has not been used up
	curving    bool  // a curve of its own may have something to do in this step
	checkpoint int32 // its place in the list's, if that holds this record
}

// marks is what has happened to a body in one step.
type marks struct {
	started   Mask // whole parts that have a start
	predicted Mask // of those, the ones that were to be extrapolated
	ownEnd    Mask // whole parts whose end is in their Curve, and not where the step leaves them
	ended     Mask // whole parts that have an end
	snapped   Mask // numbers that are drawn at their true values
	found     bool // the start is where the step found it
	listed    bool // it has been given lines
	_         byte // eight bytes are copied as one word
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
	*r = Record{more: r.more, checkpoint: r.checkpoint}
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

// renew clears what the record says of earlier steps.
func (r *Record) renew(step uint32) {
	if r.step != step {
		r.step, r.marks = step, marks{}
	}
}

// Listed reports whether the body has been given lines since the step began. Its owner
// must then check their addresses.
func (r *Record) Listed() bool { return r.listed }

// HasCurves reports whether the body can have been drawn anywhere but on its lines.
func (r *Record) HasCurves() bool { return r.more != nil }

func (r *Record) markStarted(s *Style) {
	r.started |= s.Recorded
	r.predicted = s.Predicted
	r.found = true
}

// markOwnStart is for whole parts whose start is not where the step found them.
func (r *Record) markOwnStart(s *Style, parts Mask) {
	r.started |= parts
	r.predicted &^= parts
	r.predicted |= parts & s.Predicted
}

func (r *Record) markEnded(s *Style) { r.ended = s.Recorded | r.started&r.ownEnd }

// New reports whether this step did not find the body, and no start has been declared for it.
func (r *Record) New() bool { return !r.found && r.started == 0 }

// These three are written out, since a loop or a whole array costs several times as much.

func copyWords(to, from *Words) {
	to[0], to[1], to[2], to[3], to[4] = from[0], from[1], from[2], from[3], from[4]
}

func sameWords(a, b *Words) bool {
	return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3] && a[4] == b[4]
}

// differences returns the numbers in which two readings differ.
func differences(a, b *Words) Mask {
	return differ(a[0], b[0]) | differ(a[1], b[1])<<1 | differ(a[2], b[2])<<2 | differ(a[3], b[3])<<3 | differ(a[4], b[4])<<4
}

func differ(a, b Word) Mask {
	if a != b {
		return 1
	}
	return 0
}
