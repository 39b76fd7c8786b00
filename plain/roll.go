package plain

import (
	"cmp"
	"fmt"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file tells which thing each entry of a listing is. All easing is package motion's.

const maxThings = 1 << 22

// A thing is one listed position, angle, scale or value.
type thing struct {
	motion.Body
	record motion.Record
	key    key
	// index is its place in the latest listing, or -1 while the one in progress has not come to it.
	index int
	was   [3]storage.Pointer // its addresses before the listing in progress
}

func (th *thing) listed() bool { return th.index >= 0 }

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
	at  [3]storage.Pointer
}

// retagged reports whether another element has taken the place of the entry's.
func (e *entry) retagged() bool { return e.tag != nil && e.tag.id != e.id }

// A roll is the things of the latest listing, in its order.
type roll struct {
	things []*thing
	last   []entry // as they were listed
	byKey  map[key]*thing
	// byAddress is filled when a function such as Snap needs it.
	byAddress map[storage.Pointer]*thing
	styles    map[form]*motion.Style
	lastID    uint64
	step      uint32 // in or after which it was made

	// The listing in progress: so many things as before, and then these entries.
	listing   bool
	unchanged int
	entries   []entry

	before, spare []*thing
	moves         []motion.Move
}

// refresh has the game list what moves now, and follows what has changed.
func (t *Things) refresh() {
	if t.listing || t.set.World == nil {
		return
	}
	t.listing, t.unchanged, t.entries = true, 0, t.entries[:0]
	defer func() { t.listing = false }()
	if t.list != nil {
		t.list(&t.root)
	}
	// The first listing in a step comes straight after the one that restored.
	repeated := t.set.List.InStep && t.step != t.set.List.Step()
	if t.step = t.set.List.Step(); len(t.entries) == 0 && t.unchanged == len(t.things) {
		return
	}

	t.before = append(t.before[:0], t.things[t.unchanged:]...)
	for _, th := range t.before {
		th.index = -1
	}
	clear(t.things[t.unchanged:])
	clear(t.last[t.unchanged:])
	t.things, t.last, t.group.Bodies = t.things[:t.unchanged], t.last[:t.unchanged], t.group.Bodies[:t.unchanged]
	for i := range t.entries {
		t.lastID = max(t.lastID, t.entries[i].id) // which may come from an earlier scene's list
	}
	for i := range t.entries {
		t.err = cmp.Or(t.err, t.enter(&t.entries[i]))
	}
	for _, th := range t.before {
		if !th.listed() {
			t.move(th, [3]storage.Pointer{})
			if delete(t.byKey, th.key); repeated {
				t.set.List.Copies++ // nothing but a copy has another address each time
			}
			th.was, t.spare = [3]storage.Pointer{}, append(t.spare, th)
		}
	}
	t.set.List.Rebind(t.moves)
	for _, th := range t.before {
		if !th.listed() {
			th.record.Reset()
		}
	}
	for _, th := range t.things[t.unchanged:] {
		th.was = [3]storage.Pointer(th.At[:])
	}
	clear(t.moves)
	clear(t.entries)
	clear(t.byAddress)
	t.moves = t.moves[:0]
}

// keyOf returns the key that an entry has if its tag has the given id.
func keyOf(e *entry, id uint64) key {
	k := key{id, e.at[0].Address(), e.at[1].Address(), e.sort, e.kind}
	if e.tag != nil {
		if k.x -= storage.PointerTo(e.tag).Address(); k.y != 0 {
			k.y -= storage.PointerTo(e.tag).Address()
		}
	}
	return k
}

// identify returns an entry's key. A new element gets an id, and so does a copy of
// one that has been listed already, which is then returned as the original.
func (t *Things) identify(e *entry) (k key, original *thing) {
	if e.tag == nil {
		return keyOf(e, 0), nil
	}
	if th := t.byKey[keyOf(e, e.id)]; e.id != 0 && th != nil && th.listed() && th.At[0] != e.at[0] {
		original = th
	}
	if e.tag.id == 0 || original != nil && e.tag.id == e.id {
		t.lastID++
		e.tag.id = t.lastID
	}
	return keyOf(e, e.tag.id), original
}

// enter finds or makes the thing that an entry stands for.
func (t *Things) enter(e *entry) error {
	if len(t.things) == maxThings {
		return fmt.Errorf("plain: the list holds %d things already; the rest are not eased", maxThings)
	}
	k, original := t.identify(e)
	th := t.byKey[k]
	if th != nil && th.listed() {
		return nil // listed twice
	}
	for n := 0; original != nil && n < original.Width && !t.set.List.InStep; n++ {
		t.moves = append(t.moves, motion.Move{From: original.was[n], To: e.at[n], Kind: e.kind, Copy: true})
	}
	style, err := t.styleOf(e.form)
	if err != nil {
		return err
	}
	if th == nil {
		th = t.newThing()
		if t.byKey[k] = th; k.id == e.id { // no new element has moved in here
			copy(th.At[:], e.at[:])
		}
	}
	th.key, th.Style, th.index, e.id = k, style, len(t.things), k.id
	t.move(th, e.at)
	t.things, t.last, t.group.Bodies = append(t.things, th), append(t.last, *e), append(t.group.Bodies, &th.Body)
	return nil
}

func (t *Things) newThing() (th *thing) {
	if last := len(t.spare) - 1; last >= 0 {
		th, t.spare = t.spare[last], t.spare[:last]
	} else {
		th = new(thing)
	}
	th.Body = motion.Body{Record: &th.record, List: t.set.List}
	return th
}

// move gives a thing new addresses. Between steps its lines must follow.
func (t *Things) move(th *thing, to [3]storage.Pointer) {
	for k, at := range to[:th.Width] {
		if th.At[k] != at && !t.set.List.InStep {
			t.moves = append(t.moves, motion.Move{From: th.At[k], To: at, Kind: th.Kind})
		}
		th.At[k] = at
	}
}

// find returns the thing that has an address, and which of its numbers that is; or nil.
func (t *Things) find(at storage.Pointer) (*thing, int) {
	if t.set.World == nil {
		return nil, 0
	}
	th := t.lookUp(at)
	if th == nil || t.last[th.index].retagged() { // its slice may have changed since the last listing
		t.refresh()
		th = t.lookUp(at)
	}
	for k := 0; th != nil && k < th.Width; k++ {
		if th.At[k] == at {
			th.Renew(t.set.List)
			return th, k
		}
	}
	return nil, 0
}

func (t *Things) lookUp(at storage.Pointer) *thing {
	if len(t.byAddress) == 0 {
		for i := len(t.things) - 1; i >= 0; i-- { // so that the first listing of an address stands
			for _, address := range t.things[i].At[:t.things[i].Width] {
				t.byAddress[address] = t.things[i]
			}
		}
	}
	return t.byAddress[at]
}
