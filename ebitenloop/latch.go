package ebitenloop

// A latch holds the presses and releases of one control until steps take them.
// Presses and releases alternate, so a count is all the queue that they need.
type latch struct {
	down  bool // the control, as of the latest frame
	owed  bool // a press was queued, and its release was not yet
	edges int  // presses and releases that wait
	taken bool // the last edge that a step took was a press

	x, y int     // where a touch was last
	seen reading // by the current step
}

// record accounts for one frame. While muted, presses are not queued.
func (l *latch) record(r reading, muted bool) {
	if r.Pressed {
		l.x, l.y = r.x, r.y
	}
	switch {
	case r.JustPressed && r.JustReleased:
		// Both within one frame: it left its place and came back.
		l.move(!l.down, muted)
		l.move(!l.down, muted)
	case r.JustPressed:
		l.move(false, muted)
		l.move(true, muted)
	default:
		// Ebitengine calls a modifier key pressed in the frame of its release.
		l.move(r.Pressed && !r.JustReleased, muted)
	}
}

func (l *latch) move(down, muted bool) {
	if down == l.down {
		return
	}
	l.down = down
	if down && !muted || !down && l.owed {
		l.owed = down
		l.edges++
	}
}

// step hands the next step at most one press and one release.
func (l *latch) step() {
	var b Button
	for range min(l.edges, 2) {
		l.edges--
		l.taken = !l.taken
		b.JustPressed = b.JustPressed || l.taken
		b.JustReleased = b.JustReleased || !l.taken
	}
	b.Pressed = l.taken || b.JustPressed || l.down && l.edges == 0
	l.seen = reading{b, l.x, l.y}
}

func (l *latch) idle() bool { return !l.down && l.edges == 0 && l.seen.Button == Button{} }
