package track

import (
	"cmp"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

const (
	// correction is how long it takes to fade onto a path that new knots have moved.
	correction = 50 * time.Millisecond
	// homecoming is how long it takes to return from an extrapolation that nothing followed.
	homecoming = 250 * time.Millisecond
	// lossRun is the most knots in a row that are taken to be lost while other news comes.
	lossRun = 5
)

// A Sample is a track's state at the playhead.
type Sample struct {
	Value        dmath.Vec2
	Stepped      dmath.Vec2 // the last knot's value, for numbers that are not eased
	Extrapolated bool
}

// Play moves on to the playhead. Newest is the latest time that the server has
// told of, about any entity.
func (t *Track) Play(playhead, newest time.Duration, r *Rules) Sample {
	if !t.played {
		t.at, t.cursor, t.cut, t.stale, t.played = playhead, 0, true, true, true
	}
	if t.stale {
		t.revise(r)
	}
	t.at = max(t.at, playhead)
	if t.at >= t.curve.until {
		t.advance(r)
	}
	if t.curve.guess {
		t.heedSilence(newest, r)
	}
	if t.cut {
		t.fade, t.cut = piece{}, false
	}

	stepped := t.curve.c[0]
	value := t.curve.value(t.at)
	if t.fading() {
		value = value.Add(t.fade.value(t.at))
	}
	if r.KeepSign {
		next := t.knots[min(t.cursor+1, len(t.knots)-1)].Value
		value.X = sameSign(value.X, cmp.Or(stepped.X, next.X))
		value.Y = sameSign(value.Y, cmp.Or(stepped.Y, next.Y))
	}
	if !finite(value) { // finite knots can still be too far apart to subtract
		value, t.fade = stepped, piece{}
	}
	return Sample{value, stepped, t.curve.guess && t.at > t.curve.from && t.at-t.curve.from < t.curve.span}
}

func (t *Track) fading() bool { return t.fade.span > 0 && t.at < t.fade.until }

// revise takes in new knots, at the time last shown.
func (t *Track) revise(r *Rules) {
	t.stale = false
	t.noteGap(r)
	t.seek(r)
	if next := t.pieceAt(t.at, r); r.Stamped {
		t.curve, t.fade = next, piece{}
	} else {
		t.switchTo(next, correction, r)
	}
}

// advance goes on to the piece that holds at.
func (t *Track) advance(r *Rules) {
	t.seek(r)
	if next := t.pieceAt(t.at, r); t.curve.guess {
		t.switchTo(next, homecoming, r)
	} else {
		t.curve = next
	}
}

// seek moves the cursor to the last knot that is not after at.
func (t *Track) seek(r *Rules) {
	for t.cursor+1 < len(t.knots) && t.knots[t.cursor+1].Time <= t.at {
		t.cut = t.cut || r.jumps(&t.knots[t.cursor], &t.knots[t.cursor+1])
		t.cursor++
	}
	if t.cursor >= memory {
		t.forget(t.cursor + 1 - memory)
	}
}

// switchTo changes the curve, and fades out the difference so that neither the
// value on show nor its velocity leaps.
func (t *Track) switchTo(next piece, over time.Duration, r *Rules) {
	offset := r.shortest(t.curve.value(t.at).Sub(next.value(t.at)))
	drift := t.curve.velocity(t.at).Sub(next.velocity(t.at))
	t.curve = next
	if offset.IsZero() {
		return
	}
	if t.fading() {
		offset, drift = offset.Add(t.fade.value(t.at)), drift.Add(t.fade.velocity(t.at))
	}
	// Carrying on in a direction now known to be wrong is no help to the eye.
	drift = capped(drift, length(offset)/seconds(over))
	if dot(drift, offset) > 0 && t.End()+r.Reach < t.at+over {
		drift = dmath.Vec2{} // it would outlast the motion that it offsets, and run backwards
	}
	t.fade = hermite(t.at, over, offset, offset.MulScalar(-1), drift, dmath.Vec2{})
}

// noteGap learns how often knots come.
func (t *Track) noteGap(r *Rules) {
	if n := len(t.knots); n >= 2 && !r.silent(&t.knots[n-2], &t.knots[n-1]) {
		gap := t.knots[n-1].Time - t.knots[n-2].Time
		if t.usualGap > 0 {
			gap = min(gap, 2*t.usualGap) // one short rest is not the rule
		}
		t.usualGap = max(gap, t.usualGap-t.usualGap/256)
	}
}

// heedSilence gives up an extrapolation early when the server has gone on without
// mentioning this value for longer than loss and reordering explain.
func (t *Track) heedSilence(newest time.Duration, r *Rules) {
	if t.usualGap > 0 && !r.Stamped && newest-t.curve.from > max(lossRun*t.usualGap, r.Patience/2) {
		t.switchTo(hold(t.curve.c[0], forever), homecoming, r)
	}
}

// sameSign returns x if it has the sign of like, and otherwise zero.
func sameSign(x, like float64) float64 {
	if cmp.Compare(x, 0) != cmp.Compare(like, 0) {
		return 0
	}
	return x
}
