package track

import (
	"math"
	"time"

	"github.com/inbetween/inbetween/internal/curves"
)

const (
	// correction is how long it takes to fade onto a path that new knots have moved.
	correction = 50 * time.Millisecond
	// homecoming is how long it takes to return from an extrapolation that nothing followed.
	homecoming = 250 * time.Millisecond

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
	played bool          // at, piece and cursor are set
	stale  bool          // the knots have changed since piece was made
	leap   bool          // the next change is a jump, not a correction
	fading bool          // trouble.fade is not over
	// What is known of the knot that comes next.
	severed bool // it is a jump
	strayed bool // it may follow trouble.stray

	piece piece[V]

	Buffer[V]
	cursor    int           // the knot that piece starts from
	floor     time.Duration // earlier knots are never shown
	waryUntil time.Duration
	trouble   *trouble[V]
}

// trouble is what a player needs only once its knots have come late or out of line.
type trouble[V any] struct {
	fade   fade
	giveUp time.Duration // a guess ends when the server gets here without a new knot
	stray  V             // the last value that was refused
}

func (p *Player[V]) troubled() *trouble[V] {
	if p.trouble == nil {
		p.trouble = new(trouble[V])
	}
	return p.trouble
}

// NewPlayer returns a player with no knots.
func NewPlayer[V any]() Player[V] { return Player[V]{floor: never, waryUntil: never} }

// Blank reports whether there is nothing to show.
func (p *Player[V]) Blank() bool { return !p.played && (len(p.knots) == 0 || p.End() < p.floor) }

// Play moves a player that is not blank on to the playhead. It returns the value
// there, and whether that is extrapolated.
func (p *Player[V]) Play(now *Now, r *Rules[V]) (value V, extrapolated bool) {
	if !p.played {
		p.at, p.cursor, p.leap, p.stale, p.played = now.Playhead, 0, true, true, true
	}
	if p.stale || p.piece.guess && r.Unchanged.Reaches(p.piece.from+1) {
		p.stale = false
		p.rejoin(correction, now, r)
	}
	p.at = max(p.at, now.Playhead)
	switch {
	case p.piece.guess && now.Newest > p.trouble.giveUp:
		// The server has gone on without it for longer than loss and reordering explain.
		old := p.piece
		p.piece.hold(old.start, forever)
		p.fadeFrom(&old, homecoming, now, r)
	case p.at < p.piece.until:
	case p.piece.guess:
		p.rejoin(homecoming, now, r)
	default:
		p.seek(p.fading, now, r)
	}

	d := p.piece.offset(p.at)
	if p.fading = p.fading && !p.leap && p.at-p.trouble.fade.from < p.trouble.fade.span; p.fading {
		d = d.Add(p.trouble.fade.offset).Add(p.trouble.fade.path().offset(p.at))
	}
	p.leap = false
	return r.value(&p.piece, d), p.piece.guess && p.at > p.piece.from && p.at-p.piece.from < p.piece.span
}

// seek moves on to the piece that holds at. If something is to be faded, a jump on the way ends that.
func (p *Player[V]) seek(fading bool, now *Now, r *Rules[V]) {
	for p.cursor+1 < len(p.knots) && p.knots[p.cursor+1].Time <= p.at {
		p.cursor++
		if fading && !p.leap {
			var s survey
			p.survey(p.cursor, r, &s)
			p.leap = s.jump
		}
	}
	last := len(p.knots) - 1
	switch first := &p.knots[p.cursor]; {
	case p.at < first.Time:
		p.piece.hold(first.Value, first.Time)
	case p.cursor == last:
		p.beyond(now, r)
	case p.between(p.cursor, r, &p.piece):
		p.waryUntil = first.Time + wariness
	}
	if spent := min(p.cursor+1, last) - memory; spent > 0 {
		p.drop(spent)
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
	f := &p.troubled().fade
	if p.fading {
		left := f.path()
		offset, drift = offset.Add(f.offset).Add(left.offset(p.at)), drift.Add(left.velocity(p.at))
	}
	// Carrying on in a direction now known to be wrong is no help to the eye.
	drift = drift.Capped(offset.Length() / seconds(over))
	if drift.Dot(offset) > 0 && p.End()+now.Reach < p.at+over {
		drift = curves.Vec{} // it would outlast the motion that it offsets, and run backwards
	}
	*f, p.fading = fade{from: p.at, span: over, offset: offset, drift: drift}, true
}

// Redraw finds the path anew, and fades nothing: for a leap of the playhead or a
// new cut. After a leap back, the player waits rather than play anything twice.
func (p *Player[V]) Redraw() {
	if !p.Blank() {
		p.leap, p.stale, p.at = true, true, min(p.at, p.End())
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
	if p.strayed {
		k.Shift(&p.trouble.stray, by)
	}
}

func (p *Player[V]) drop(n int) {
	p.remove(0, n)
	p.cursor = max(0, p.cursor-n)
}
