package plain

import (
	"cmp"
	"fmt"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file turns a listing into things, and follows them to new addresses. All easing is package motion's.

const maxThings = 1 << 22

// addresses is where the numbers of one thing are. Those that it lacks are nil.
type addresses = [3]storage.Pointer

// A thing is one listed position, angle, scale or value.
type thing struct {
	tracks.Value
	key    key
	tag    *Tag // where its element was when it was last listed, or nil
	listed bool // false while the listing in progress has not come to it
}

// displaced reports whether the place where the thing was last listed now holds another element.
func (th *thing) displaced() bool { return th.tag != nil && th.tag.id != th.key.id }

// A key is what a thing is known by: its addresses, or a tag and its distances from that.
type key struct {
	id   uint64
	x, y uintptr
	sort sort
	kind motion.Kind
}

// An entry is one call of Position or its kin.
type entry struct {
	form
	tag *Tag
	id  uint64 // the tag's, when it was listed
	at  addresses
}

// key returns the key of whatever is in the entry's place now.
func (e *entry) key() key {
	k := key{x: e.at[0].Address(), y: e.at[1].Address(), sort: e.sort, kind: e.kind}
	if e.tag == nil {
		return k
	}
	origin := storage.PointerTo(e.tag).Address()
	k.id = e.tag.id
	k.x -= origin
	if k.y != 0 {
		k.y -= origin
	}
	return k
}

// A roll is the latest listing.
type roll struct {
	last []entry
	// things has the thing of each entry in last, or nil for a repeat or a mistake.
	things []*thing
	byKey  map[key]*thing
	// byAddress has the numbers of things[:indexed].
	byAddress map[uintptr]*thing
	indexed   int
	step      uint32 // in or after which it was made

	// The listing in progress: so many entries as before, and then these.
	listing   bool
	unchanged int
	entries   []entry

	unlisted []*thing // those after the unchanged entries, which may have moved or gone
	spare    []*thing
	moves    []motion.Move
}

// refresh has the game list what moves now, and follows what has changed.
func (t *Things) refresh() {
	if t.listing || !t.open() {
		return
	}
	t.listing, t.unchanged, t.entries = true, 0, t.entries[:0]
	defer func() { t.listing = false }()
	if t.list != nil {
		t.list(&t.root)
	}

	// The first listing in a step comes straight after the one that restored.
	repeated := t.set.List.InStep() && t.step != t.set.List.Step()
	t.step = t.set.List.Step()
	if len(t.entries) > 0 || t.unchanged < len(t.last) {
		gone := t.followChanges()
		if repeated {
			t.set.List.Copies += gone // nothing but a copy has another address each time
		}
	}
	t.finishJumps()
}

// followChanges puts the new entries in place of the old, and returns how many things are gone.
func (t *Things) followChanges() (gone uint64) {
	t.retag()
	t.unlistChanged()
	for i := range t.entries {
		t.err = cmp.Or(t.err, t.enter(&t.entries[i]))
	}
	for _, th := range t.unlisted {
		if !th.listed {
			t.forget(th)
			gone++
		}
	}
	t.set.List.Rebind(t.moves)

	clear(t.moves)
	clear(t.entries)
	t.moves, t.unlisted = t.moves[:0], t.unlisted[:0]
	return gone
}

// unlistChanged cuts the roll down to its unchanged entries.
func (t *Things) unlistChanged() {
	for _, th := range t.things[t.unchanged:] {
		if th != nil {
			th.listed = false
			t.unlisted = append(t.unlisted, th)
		}
	}
	clear(t.last[t.unchanged:])
	t.last, t.things = t.last[:t.unchanged], t.things[:t.unchanged]
	t.group.Values = t.group.Values[:len(t.group.Values)-len(t.unlisted)]
	if t.unchanged < t.indexed {
		clear(t.byAddress)
		t.indexed = 0
	}
}

// enter adds an entry to the roll. Repeats and mistakes stay in it too, so that
// the next listing is found unchanged.
func (t *Things) enter(e *entry) error {
	if len(t.last) == maxThings {
		return fmt.Errorf("plain: the list holds %d things already; the rest are not eased", maxThings)
	}
	k := e.key()
	e.id = k.id
	th, err := t.thingFor(e, k)
	t.last, t.things = append(t.last, *e), append(t.things, th)
	if th != nil {
		t.group.Values = append(t.group.Values, &th.Value)
	}
	return err
}

// thingFor finds or makes the thing that an entry stands for. It returns nil if that is listed already.
func (t *Things) thingFor(e *entry, k key) (*thing, error) {
	th := t.byKey[k]
	if th != nil && th.listed {
		return nil, nil
	}
	style, err := t.styleOf(e.form)
	if err != nil {
		return nil, err
	}
	if th == nil {
		th = t.newThing(k, e.at)
	} else {
		t.move(th, e.at, th.displaced())
	}
	th.Style, th.tag, th.listed = style, e.tag, true
	return th, nil
}

func (t *Things) newThing(k key, at addresses) *thing {
	var th *thing
	if len(t.spare) == 0 {
		th = new(thing)
	} else {
		last := len(t.spare) - 1
		th, t.spare = t.spare[last], t.spare[:last]
	}
	th.key = k
	copy(th.At[:], at[:])
	t.byKey[k] = th
	return th
}

// forget lets go of a thing that is no longer listed.
func (t *Things) forget(th *thing) {
	taken := th.displaced()
	if taken && !t.set.List.InStep() {
		// Numbers that lie outside their element's struct stay where they are when it moves.
		there := t.listedAt(th.At[0])
		taken = there == nil || there.key.id != th.key.id
	}
	t.move(th, addresses{}, taken)
	delete(t.byKey, th.key)
	th.tag = nil
	th.Record.Reset(t.set.List)
	t.spare = append(t.spare, th)
}

// move gives a thing new addresses. Between steps its lines must follow. taken says
// that the old ones belong to another element now.
func (t *Things) move(th *thing, to addresses, taken bool) {
	for k, at := range to[:th.Style.Width] {
		if th.At[k] != at && !t.set.List.InStep() {
			t.moves = append(t.moves, motion.Move{From: th.At[k], To: at, Kind: th.Style.Kind, Taken: taken})
		}
		th.At[k] = at
	}
}
