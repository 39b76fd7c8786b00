package motion

// This file decides what a write by the game, outside a step, means.

// Adopt settles line i, which is overwritten. What the game wrote becomes the
// truth, and stops easing. It reports false if the line must leave its number
// alone, because it was another line with the same address that wrote it.
func (l *List) Adopt(i int) (inCharge bool) {
	l.indexAll()
	if l.Lines[i].state == retired {
		return false
	}
	// One write by the game, to several numbers of a body, counts once.
	cutShort := false
	siblings := l.linesOfSameBody(i)
	for n := range siblings {
		line := &siblings[n]
		if l.written(line) {
			cutShort = cutShort || line.state == moving
			l.adopt(line)
		}
	}
	if cutShort && !l.Simulating() {
		l.OutsideWrites++
	}
	return true
}

// linesOfSameBody returns the lines that a step listed along with line i.
func (l *List) linesOfSameBody(i int) []Line {
	first, end := i, i+1
	for l.Lines[first].has(follows) {
		first--
	}
	for end < len(l.Lines) && l.Lines[end].has(follows) {
		end++
	}
	return l.Lines[first:end]
}

func (l *List) adopt(line *Line) {
	l.Interrupted = true
	c := l.curveOf(line)
	take := func(line *Line) {
		line.adopt()
		l.halt(line)
		if c != nil {
			c.stopFading(int(line.axis))
		}
	}
	if c == nil || c.part.Meaning != Quaternion {
		take(line)
		return
	}
	for _, i := range c.lines { // whose numbers mean nothing apart
		if l.Lines[i].state != retired {
			take(&l.Lines[i])
		}
	}
}

// written reports whether the game has teleported a line's number.
func (l *List) written(line *Line) bool {
	if line.state == retired || !line.Overwritten() {
		return false
	}
	if line.has(custom) {
		line.keep() // a custom curve drew it
		return false
	}
	return true
}

// LinesToWrite returns the lines, for a loop that writes each in turn. A write by the game
// to one number of a quaternion counts for all four, so it adopts those first.
func (l *List) LinesToWrite() []Line {
	for _, i := range l.quaternion {
		if l.Lines[i].Overwritten() {
			l.Adopt(int(i))
		}
	}
	return l.Lines
}

// AdoptWrites adopts what the game has written to the body outside a step.
func (b *Body) AdoptWrites() {
	if len(b.List.Lines) == 0 || b.List.Simulating() {
		return
	}
	for _, at := range b.At[:b.Width] {
		if i := b.List.find(at); i >= 0 && b.List.Lines[i].Overwritten() {
			b.List.Adopt(int(i))
		}
	}
}

// takeAsTrue follows the plugin's own write of true values.
func (b *Body) takeAsTrue(numbers Mask) {
	if len(b.List.Lines) == 0 || b.List.Simulating() {
		return
	}
	for k := range numbers.Each {
		if line := b.line(k); line != nil {
			line.adopt()
			b.List.halt(line)
		}
	}
}
