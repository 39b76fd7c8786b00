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
	for l.Lines[i].flags&follows != 0 {
		i--
	}
	cutShort := false
	for next := true; next; next = i < len(l.Lines) && l.Lines[i].flags&follows != 0 {
		if line := &l.Lines[i]; l.written(line) {
			cutShort = cutShort || line.state == moving
			l.adopt(line)
		}
		i++
	}
	if cutShort && !l.Reconciling {
		l.OutsideWrites++
	}
	return true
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
	if line.flags&custom != 0 {
		line.keep() // the game's own curve drew it
		return false
	}
	return true
}

// AdoptQuaternions must precede a pass that writes: a write to one number of a
// quaternion counts for all, and so has to be known before the first is touched.
func (l *List) AdoptQuaternions() {
	for _, i := range l.quaternion {
		if l.Lines[i].Overwritten() {
			l.Adopt(int(i))
		}
	}
}

// BeginCustomCurve hands the body's Custom numbers, at their true values, to the game's own curve.
func (b *Body) BeginCustomCurve() {
	for k := range b.Custom.Each {
		i := b.listLine(k)
		line := &b.List.Lines[i]
		line.Restore()
		if line.flags |= custom; b.optedOut.Has(k) {
			line.flags |= overruled
		}
		b.List.custom = append(b.List.custom, i)
	}
}

// InCustomCurves reports whether the game's own curves hold any number.
func (l *List) InCustomCurves() bool { return len(l.custom) > 0 }

// EndCustomCurves keeps what the game's own curves drew, and adds any correction to it.
// Where the picture is at rest, or a marker opts out, the true value is drawn after all.
func (l *List) EndCustomCurves() {
	for _, i := range l.custom {
		line := &l.Lines[i]
		if line.flags&custom != 0 && line.state != retired {
			line.keep()
			switch c := l.curveOf(line); {
			case line.flags&overruled != 0 || !l.Showing || l.Frame.Resting || l.Frame.Exact:
				line.Restore()
			case c != nil && c.part.Meaning != Quaternion && !c.fade.Resting(l.Frame.now):
				line.Show(line.shown + c.fade.At(l.Frame.now).At(int(line.axis)))
			}
			l.adjust(i)
		}
		line.flags &^= custom | overruled
	}
	l.custom = l.custom[:0]
}
