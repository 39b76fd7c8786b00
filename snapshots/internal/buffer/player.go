package buffer

import (
	"math"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

const (
	// correction is how long it takes to fade onto a path that new knots have moved.
	correction = 50 * time.Millisecond
	// returnTime is how long it takes to return from an extrapolation that nothing followed.
	returnTime = 250 * time.Millisecond

	never = time.Duration(math.MinInt64)
)

// Now is what a frame tells every player.
type Now struct {
	Playhead time.Duration
	Newest   time.Duration // the latest time that the server has told of, about anything
	Interval time.Duration // the time between the server's ticks
	Reach    time.Duration // the longest extrapolation
}

// A Player follows the curve through its knots, and guesses on where they end.
// It is not safe for concurrent use.
type Player[V any] struct {
	at     time.Duration // the time on show
	cursor int           // the knot that piece starts from
	played bool          // at, piece and cursor are set
	stale  bool          // the knots have changed since piece was made
	leap   bool          // the next change is a jump, not a correction
	fading bool          // recovery.fade is not over
	// What is known of the knot that comes next.
	nextIsJump bool // it is a jump
	hasRefused bool // it may follow recovery.refused

	piece piece[V]

	Buffer[V]
	floor         time.Duration // earlier knots are never shown
	cautiousUntil time.Duration
	recovery      *recovery[V]
}

// recovery is what a player needs only once its knots have come late or out of line.
type recovery[V any] struct {
	fade    fade
	giveUp  time.Duration // a guess ends when the server gets here without a new knot
	refused V             // the last value that was refused
}

func (p *Player[V]) needRecovery() *recovery[V] {
	if p.recovery == nil {
		p.recovery = new(recovery[V])
	}
	return p.recovery
}

// NewPlayer returns a player with no knots.
func NewPlayer[V any]() Player[V] { return Player[V]{floor: never, cautiousUntil: never} }

// Blank reports whether there is nothing to show.
func (p *Player[V]) Blank() bool { return !p.played && (len(p.knots) == 0 || p.End() < p.floor) }

// Play moves a player that is not blank on to the playhead. It returns the value
// there, and whether that is extrapolated.
func (p *Player[V]) Play(now *Now, r *Rules[V]) (value V, extrapolated bool) {
	value, extrapolated = p.advance(now, r)
	if p.cursor >= memory { // some knots may no longer shape the curve
		p.drop(min(p.cursor+1, len(p.knots)-1) - memory)
	}
	return value, extrapolated
}

// Peek returns the value that Play would, and leaves the player as it is.
func (p *Player[V]) Peek(now *Now, r *Rules[V]) V {
	var recovery recovery[V]
	if p.recovery != nil {
		recovery = *p.recovery
	}
	twin := *p
	twin.recovery = &recovery
	value, _ := twin.advance(now, r)
	return value
}

// advance changes no knot.
func (p *Player[V]) advance(now *Now, r *Rules[V]) (value V, extrapolated bool) {
	if !p.played {
		p.at, p.cursor = now.Playhead, 0
		p.leap, p.stale, p.played = true, true, true
	}
	if p.stale || p.piece.extrapolated && r.Unchanged.Reaches(p.piece.from+1) {
		p.stale = false
		p.rejoin(correction, now, r)
	}
	p.at = max(p.at, now.Playhead)
	switch {
	case p.piece.extrapolated && now.Newest > p.recovery.giveUp:
		// The server has gone on without it for longer than loss and reordering explain.
		old := p.piece
		p.piece.hold(old.start, forever)
		p.fadeFrom(&old, returnTime, now, r)
	case p.at < p.piece.until:
	case p.piece.extrapolated:
		p.rejoin(returnTime, now, r)
	default:
		p.seek(p.fading, now, r)
	}

	d := p.piece.offset(p.at)
	p.fading = p.fading && !p.leap && p.at-p.recovery.fade.from < p.recovery.fade.span
	if p.fading {
		d = d.Add(p.recovery.fade.offset).Add(p.recovery.fade.path().offset(p.at))
	}
	p.leap = false
	extrapolated = p.piece.extrapolated && p.at > p.piece.from && p.at-p.piece.from < p.piece.span
	return r.value(&p.piece, d), extrapolated
}

// seek moves on to the piece that holds at. If something is to be faded, a jump on the way ends that.
func (p *Player[V]) seek(fading bool, now *Now, r *Rules[V]) {
	for p.cursor+1 < len(p.knots) && p.shownFrom(p.cursor+1, r) <= p.at {
		p.cursor++
		if fading && !p.leap {
			var s survey
			p.survey(p.cursor, r, &s)
			p.leap = s.jump
		}
	}
	last := len(p.knots) - 1
	first := &p.knots[p.cursor]
	switch {
	case p.at < first.Time:
		p.piece.hold(first.Value, first.Time)
	case p.cursor == last:
		p.beyond(now, r)
	case p.between(p.cursor, r, &p.piece):
		p.cautiousUntil = first.Time + cautionTime
	}
}

// rejoin finds the piece that holds at anew, and fades onto it.
func (p *Player[V]) rejoin(over time.Duration, now *Now, r *Rules[V]) {
	old := p.piece
	p.seek(r.Spatial, now, r)
	if r.OnArrival && over == correction {
		p.leap = true
	}
	p.fadeFrom(&old, over, now, r)
}

// A fade is what is left of a correction: an offset that is gone after span.
type fade struct {
	from, span    time.Duration
	offset, drift curves.Vec // at from; drift is per second
}

// path leads from the offset to nothing.
func (f *fade) path() *path {
	move := f.offset.Scale(-1)
	return &path{from: f.from, span: f.span, move: move, bend: curves.Cubic(move, f.drift.Scale(seconds(f.span)), curves.Vec{})}
}

// fadeFrom fades out how the old piece differs, so that neither the value on show
// nor its velocity leaps. A value that must stay between its knots is not faded.
func (p *Player[V]) fadeFrom(old *piece[V], over time.Duration, now *Now, r *Rules[V]) {
	if p.leap || !r.Spatial {
		return
	}
	offset := r.Move(p.piece.start, old.start).Add(old.offset(p.at)).Sub(p.piece.offset(p.at))
	if r.Turn != 0 {
		offset.X = curves.ShorterArc(0, offset.X, r.Turn)
	}
	if offset == (curves.Vec{}) {
		return
	}
	drift := old.velocity(p.at).Sub(p.piece.velocity(p.at))
	f := &p.needRecovery().fade
	if p.fading {
		left := f.path()
		offset, drift = offset.Add(f.offset).Add(left.offset(p.at)), drift.Add(left.velocity(p.at))
	}
	// Carrying on in a direction now known to be wrong is no help to the eye.
	drift = drift.Capped(offset.Length() / seconds(over))
	if drift.Dot(offset) > 0 && p.End()+now.Reach < p.at+over {
		drift = curves.Vec{} // it would outlast the motion that it offsets, and run backwards
	}
	*f = fade{from: p.at, span: over, offset: offset, drift: drift}
	p.fading = true
}

// Redraw finds the path anew, and fades nothing: for a leap of the playhead or a
// new cut. After a leap back, the player waits rather than play anything twice.
func (p *Player[V]) Redraw() {
	if !p.Blank() {
		p.leap, p.stale = true, true
		p.at = min(p.at, p.End())
	}
}

// Forget gives up all knots before t, also those yet to come. The next is shown at once.
func (p *Player[V]) Forget(t time.Duration) {
	p.floor = max(p.floor, t)
	if len(p.knots) > 0 && p.Start() < t {
		i, _ := p.find(t)
		p.drop(min(i, len(p.knots)-1)) // Newest still tells of the last
		p.played = false
	}
}

// Shift moves all that the player holds.
func (p *Player[V]) Shift(by curves.Vec, k *Kind[V]) {
	for i := range p.knots {
		k.Shift(&p.knots[i].Value, by)
	}
	k.Shift(&p.piece.start, by)
	k.Shift(&p.piece.end, by)
	if p.hasRefused {
		k.Shift(&p.recovery.refused, by)
	}
}

func (p *Player[V]) drop(n int) {
	p.remove(0, n)
	p.cursor = max(0, p.cursor-n)
}
