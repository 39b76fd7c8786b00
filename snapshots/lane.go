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
	field    *tracks.Field   // what Bind or Discrete was given; nil for each entity's own pose
	channels motion.Channels // what opt-outs call its axes
	turn     float64         // an angle's period; zero for that of the entity's pose
	angle    bool
	spatial  bool
	// follows reports whether ShiftAll moves an entity's value. It is nil for all but positions.
	follows func(donburi.Entity) bool
}

// An entry is what a lane keeps for one entity.
type entry[V any] struct {
	shown V
	status
	buffer.Player[V]
	stamp time.Duration // the server's time of the newest push
	order uint64        // of the last push that was kept, among those of all streams
}

// A status is the part of an entry that every frame reads, whatever its type.
type status struct {
	showing bool   // shown is set, and is the stream's to write
	started bool   // it has been showing before
	glide   bool   // the next write takes over from the game or from another stream
	jump    bool   // the newest push was one
	fresh   uint32 // knots that are not yet known to have a field
}

// A quarantinedSample waits in quarantine.
type quarantinedSample[V any] struct {
	entity donburi.Entity
	stamp  time.Duration
	order  uint64
	sample[V]
}

// anyLane is what a stream does to all its lanes, whatever their types.
type anyLane interface {
	meaning() *traits
	player(slot int) player
	move(from, to int)
	shift(by curves.Vec, from, to int, moves func(*traits, donburi.Entity) bool)
	endQuarantine(believed bool)
	free()
}

// A player is an entry, whatever its type.
type player interface {
	JumpNext()
	Redraw()
	End() time.Duration
	Blank() bool
	forget(before time.Duration)
	state() *status
	lastPush() uint64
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

func (t *traits) meaning() *traits { return t }

func (l *lane[V]) player(slot int) player {
	if e := l.entry(slot); e != nil {
		return e
	}
	return nil
}

func (e *entry[V]) forget(before time.Duration) {
	e.Forget(before)
	e.showing = e.showing && !e.Blank()
}

func (e *entry[V]) lastPush() uint64 { return e.order }

func (s *status) state() *status { return s }

// written notes a write to a slot's entity, which found the field or did not.
func (l *lane[V]) written(slot int, found bool) {
	e := l.entries[slot]
	if !found {
		l.stream.stats.Dropped.NoField += uint64(e.fresh)
	}
	e.glide, e.fresh = false, 0
}

// put buffers one channel of a push.
func (l *lane[V]) put(a *arrival, v sample[V]) {
	if a.fit != playclock.Plausible {
		limit := spareSuspects + suspectsPerEntity*len(l.stream.remotes)
		l.quarantined = append(halved(l.quarantined, limit), quarantinedSample[V]{a.entity, a.stamp, a.order, v})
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
		e.order = a.order
		r := &s.remotes[a.slot]
		r.firstAt = min(r.firstAt, at)
	} else if outcome == buffer.Late || !s.options.Simple {
		return
	}
	if a.fit == playclock.FarAhead {
		e.JumpNext()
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

// endQuarantine empties the quarantine: into the buffers, if the clock now believes its times.
func (l *lane[V]) endQuarantine(believed bool) {
	for i := range l.quarantined {
		q := &l.quarantined[i]
		if slot, known := l.stream.slots[q.entity]; known && believed {
			a := arrival{entity: q.entity, slot: slot, stamp: q.stamp, order: q.order}
			a.at, a.fit = l.stream.clock.Place(q.stamp)
			l.store(&a, &q.sample)
		}
	}
	// A small list is kept, for a server that stamps still entities with their last change.
	l.quarantined = slices.Delete(l.quarantined, 0, len(l.quarantined))
	if cap(l.quarantined) > spareSuspects {
		l.quarantined = nil
	}
}

// free lets go of the values and of the world. A channel may still ask the lane to check a value.
func (l *lane[V]) free() { l.entries, l.quarantined, l.layout, l.traits = nil, nil, nil, traits{} }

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

// shift moves the positions in a range of slots, of the entities for which moves says so.
func (l *lane[V]) shift(by curves.Vec, from, to int, moves func(*traits, donburi.Entity) bool) {
	if l.follows == nil {
		return
	}
	for slot := from; slot < to; slot++ {
		if e := l.entry(slot); e != nil && moves(&l.traits, l.stream.remotes[slot].entity) {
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

// play works out the value to show for an entry, and reports whether that is extrapolated.
func (l *lane[V]) play(e *entry[V], f *frame) (extrapolated bool) {
	if f.pass == peek && !e.showing {
		return false
	}
	e.showing = !e.Blank() && (e.started || l.due(e, f))
	if !e.showing {
		return false
	}
	if l.layout != f.entity.PoseLayout {
		l.adapt(f.entity.PoseLayout)
	}
	if b := f.remote.breaks; b != nil || l.rules.Jumps != nil || l.rules.Cuts != nil {
		l.rules.Cuts, l.rules.Jumps = b.onTimeline(l.spatial)
	}
	if f.pass == peek {
		e.shown = e.Peek(&f.Now, &l.rules)
		return false
	}
	e.started = true
	e.shown, extrapolated = e.Play(&f.Now, &l.rules)
	return extrapolated && l.rules.Stepped != buffer.AllAxes
}

// due reports whether an entry's first value is to be shown. The entity's very first is, for want of
// anything better. A channel that begins later waits for its time, as a discrete one always does.
func (l *lane[V]) due(e *entry[V], f *frame) bool {
	return e.Start() <= f.Playhead || e.Start() <= f.remote.firstAt && l.rules.Move != nil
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
