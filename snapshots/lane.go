package snapshots

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

// A lane is one channel of every entity: a part of the pose, or a field that was
// bound. Channels differ only in their rules and traits.
type lane[V any] struct {
	stream      *Stream
	rules       buffer.Rules[V]
	entries     []*entry[V] // by slot; nil, or beyond the end, until the entity is pushed
	quarantined []quarantinedSample[V]
	layout      *tracks.PoseLayout // what rules were last adapted to
	traits
}

// traits say what a lane's values mean to the world.
type traits struct {
	channels motion.Channels // what opt-outs call its axes
	turn     float64         // an angle's period; zero for that of the entity's pose
	angle    bool
	spatial  bool
	bound    bool // it is a channel of its own, and no part of a pose
	// follows reports whether ShiftAll moves an entity's value. It is nil for all but positions.
	follows func(donburi.Entity) bool
}

// An entry is what a lane keeps for one entity.
type entry[V any] struct {
	shown V
	display
	buffer.Player[V]
	stamp time.Duration // the server's time of the newest push
}

// A display is how an entry stands with its field.
type display struct {
	showing bool   // shown is set, and is the stream's to write
	started bool   // it has been showing before
	glide   bool   // the next write takes over from the game
	jump    bool   // the newest push was one
	fresh   uint32 // knots that are not yet known to have a field
}

// written notes a write, which found the field or did not.
func (d *display) written(found bool, f *frame) {
	if !found {
		f.dropped.NoField += uint64(d.fresh)
	}
	d.glide, d.fresh = false, 0
}

// A quarantinedSample waits in quarantine.
type quarantinedSample[V any] struct {
	entity donburi.Entity
	stamp  time.Duration
	sample[V]
}

// anyLane is what a stream does to all its lanes, whatever their types.
type anyLane interface {
	player(slot int) (player, *traits)
	move(from, to int)
	shift(by curves.Vec, slots []remote, first int, moves func(*traits, donburi.Entity) bool)
	replay()
	release()
	free()
}

// A player is an entry, whatever its type.
type player interface {
	JumpNext()
	Redraw()
	MarkJump(time.Duration) bool
	End() time.Duration
	Blank() bool
	forget(before time.Duration)
	glideIn(bool)
}

func addLane[V any](s *Stream, kind buffer.Kind[V], t traits) *lane[V] {
	l := &lane[V]{stream: s, rules: buffer.Rules[V]{Kind: kind, Style: s.options.style(&s.unchanged)}, traits: t}
	l.spatial = kind.Spatial
	if t.follows != nil {
		l.rules.JumpDistance = s.options.SnapDistance
	}
	s.lanes = append(s.lanes, l)
	return l
}

// entry returns nil if nothing was pushed for the slot.
func (l *lane[V]) entry(slot int) *entry[V] {
	if slot >= len(l.entries) {
		return nil
	}
	return l.entries[slot]
}

func (l *lane[V]) player(slot int) (player, *traits) {
	if e := l.entry(slot); e != nil {
		return e, &l.traits
	}
	return nil, nil
}

func (e *entry[V]) forget(before time.Duration) {
	e.Forget(before)
	e.showing = e.showing && !e.Blank()
}

func (d *display) glideIn(glide bool) { d.glide = glide }

// put buffers one channel of a push.
func (l *lane[V]) put(a *arrival, v sample[V]) {
	if a.fit != playclock.Plausible {
		limit := spareSuspects + suspectsPerEntity*len(l.stream.remotes)
		l.quarantined = append(halved(l.quarantined, limit), quarantinedSample[V]{a.entity, a.stamp, v})
	}
	l.store(a, &v)
}

func (l *lane[V]) store(a *arrival, v *sample[V]) {
	s, at := l.stream, a.at
	if a.fit == playclock.FarAhead && l.rules.Move == nil && s.clock.Confirmed() {
		return // a discrete value is never early
	}
	e := l.entry(a.slot)
	if e == nil {
		e = &entry[V]{Player: buffer.NewPlayer[V]()}
		l.entries = append(l.entries, make([]*entry[V], max(0, a.slot+1-len(l.entries)))...)
		l.entries[a.slot] = e
	}
	previous := at
	if e.Len() > 0 {
		previous = e.End()
		// However odd its time, a value is kept if it is the best there is: a door that last moved at dawn.
		if a.fit != playclock.Plausible {
			_, newestFit := s.clock.Place(e.stamp)
			outdated := a.stamp <= e.stamp && newestFit != playclock.FarAhead
			if a.fit == playclock.FarAhead || outdated {
				return
			}
			at = max(at, previous+1)
		}
	}

	outcome, lost := e.Insert(v.knot(at), v.velocity, s.options.MaxDelay+2*s.clock.Slack(), &l.rules)
	a.outcome, a.lost = min(a.outcome, outcome), max(a.lost, lost)
	if outcome == buffer.Kept {
		e.fresh++
		r := &s.remotes[a.slot]
		r.firstAt = min(r.firstAt, at)
	} else if outcome == buffer.Late || !s.options.Simple {
		return
	}
	if a.fit == playclock.FarAhead {
		e.JumpNext()
	} else if b := s.remotes[a.slot].breaks; b != nil && b.jump.set && a.fit == playclock.Plausible {
		e.MarkJump(s.clock.Timeline(b.jump.at))
	}
	if at == e.End() {
		e.stamp, e.jump = a.stamp, v.jump
		l.noteGap(a, e, previous)
	}
}

// noteGap describes the time since an entry's previous knot. An entity rested if
// some channel did and none kept going.
func (l *lane[V]) noteGap(a *arrival, e *entry[V], previous time.Duration) {
	if a.gap.Usual > 0 && !a.gap.Rested || l.rules.Move == nil {
		return
	}
	still := l.stream.unchanged.Between(previous, a.at)
	if a.gap.Length == 0 {
		a.gap.Length = a.at - still
	}
	if still == previous && a.at > previous {
		if usual, rested := e.Pace(&l.rules.Kind); usual > 0 {
			a.gap = playclock.Gap{Length: a.at - previous, Usual: usual, Rested: rested}
		}
	}
}

// replay stores what was quarantined, now that the clock has changed.
func (l *lane[V]) replay() {
	for i := range l.quarantined {
		h := &l.quarantined[i]
		a := arrival{entity: h.entity, stamp: h.stamp}
		if slot, known := l.stream.slots[h.entity]; known {
			a.slot = slot
			a.at, a.fit = l.stream.clock.Place(h.stamp)
			l.store(&a, &h.sample)
		}
	}
}

// release keeps a small list, for a server that stamps still entities with their last change.
func (l *lane[V]) release() {
	l.quarantined = slices.Delete(l.quarantined, 0, len(l.quarantined))
	if cap(l.quarantined) > spareSuspects {
		l.quarantined = nil
	}
}

func (l *lane[V]) free() { *l = lane[V]{} }

// move puts the entry of the last slot in the place of another.
func (l *lane[V]) move(from, to int) {
	if to < len(l.entries) {
		l.entries[to] = l.entry(from)
	}
	if from < len(l.entries) {
		l.entries[from] = nil
		l.entries = l.entries[:from]
	}
}

// shift moves the positions of some remotes, which begin at slot first, for which moves says so.
func (l *lane[V]) shift(by curves.Vec, remotes []remote, first int, moves func(*traits, donburi.Entity) bool) {
	if l.follows == nil {
		return
	}
	for i := range remotes {
		if e := l.entry(first + i); e != nil && moves(&l.traits, remotes[i].entity) {
			e.Shift(by, &l.rules.Kind)
			l.rules.Shift(&e.shown, by)
		}
	}
	for i := range l.quarantined {
		if h := &l.quarantined[i]; moves(&l.traits, h.entity) {
			l.rules.Shift(&h.value, by)
		}
	}
}

// play works out the value to show for an entry.
func (l *lane[V]) play(e *entry[V], f *frame) {
	e.showing = !e.Blank()
	if !e.showing {
		return
	}
	// An entity's first value is shown at once, for want of anything better. A
	// channel that begins later waits for its time, as a discrete one always does.
	if !e.started && e.Start() > f.Playhead && (e.Start() > f.remote.firstAt || l.rules.Move == nil) {
		e.showing = false
		return
	}
	if l.layout != f.entity.PoseLayout {
		l.adapt(f.entity.PoseLayout)
	}
	if l.spatial && len(f.cuts)+len(l.rules.Cuts) > 0 {
		l.rules.Cuts = f.cuts
	}
	var extrapolated bool
	e.shown, extrapolated = e.Play(&f.Now, &l.rules)
	e.started = true
	if extrapolated && l.rules.Stepped != buffer.AllAxes && f.marked() {
		f.extrapolated = true
	}
}

// adapt sets the rules for the entities of one archetype.
func (l *lane[V]) adapt(layout *tracks.PoseLayout) {
	l.layout, l.rules.Turn = layout, 0
	if l.angle && layout.Literal == 0 {
		l.rules.Turn = cmp.Or(l.turn, layout.Turn)
	}
	stepped := l.channels & layout.OptedOut
	l.rules.Stepped = buffer.Axes(stepped >> bits.TrailingZeros8(uint8(l.channels)))
	if stepped == l.channels {
		l.rules.Stepped = buffer.AllAxes
	}
}
