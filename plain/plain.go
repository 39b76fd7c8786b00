// Package plain eases values that live outside the ECS: a camera in a struct,
// particles in a slice, or a whole game that has no world.
//
// One function of the game's lists what moves now. Nothing is registered or
// closed, so the function can list the current scene and whatever it holds now. It must
// skip a pointer that is nil, as Draw would: a panic in it is not caught.
//
//	things, err := plain.Track(p, func(l *plain.List) {
//		plain.Position(l, &g.camera.X, &g.camera.Y)
//		for i := range g.sparks {
//			s := &g.sparks[i]
//			plain.Position(l.Of(&s.tag), &s.X, &s.Y)
//		}
//	})
//
// The rules are those of entities. Between steps the fields hold eased values, and
// each step finds the true ones. A write outside a step wins. What is newly listed
// is drawn where it is, and what is no longer listed is left with its true value.
// The plugin's limits, Settle, Pause and ShiftAll apply. Positions and angles are
// extrapolated if its options extrapolate everything, and otherwise interpolated.
//
// An element of a slice needs a [Tag], and [List.Of] says what Draw must not do with it.
// Reconcile smooths the correction of a value that keeps its address or its Tag. One
// that a rollback makes anew is drawn at its new place at once.
package plain

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/tracks"
)

// New returns a plugin for a game that has no world. A game that has one passes
// that world's plugin to [Track]. Like donburi.NewWorld, which it calls, New must
// not run on two goroutines at once.
func New(options inbetween.Options) (*inbetween.Plugin, error) {
	return inbetween.New(donburi.NewWorld(), options)
}

// Track eases whatever list names, from the next step on. The plugin calls list
// around each step and before each frame, so it must be quick, and do nothing but
// list. A plugin may have several such functions.
//
// Most games can discard the result, which is for jumps and for reading true values.
func Track(p *inbetween.Plugin, list func(l *List)) (*Things, error) {
	switch {
	case p == nil:
		return nil, errors.New("plain: Track: the plugin is nil; check the error from New")
	case list == nil:
		return nil, errors.New("plain: Track: the function is nil")
	case p.World() == nil:
		return nil, errors.New("plain: Track: the plugin is closed")
	}
	t := &Things{set: (*host.Plugin)(p).Tracks(), list: list}
	t.root.things = t
	t.byKey, t.byAddress = map[key]*thing{}, map[uintptr]*thing{}
	t.seen, t.originals = map[uint64]struct{}{}, map[uint64]original{}
	t.group.Refresh = func() {
		clear(t.listings[:])
		t.refresh()
	}
	t.set.AddGroup(&t.group)
	return t, nil
}

// Things is what one function lists. Like its plugin, it is not safe for concurrent use.
// A nil *Things lists nothing, so a constructor may call [Snap] or [Shift] before [Track] has run.
//
// A call such as Snap runs the function if it is given an address that is new or not
// listed, or whose element has changed. Between steps it does so each time. In a step or a
// Reconcile, only two Snaps and two Shifts do, and later ones wait for the next listing.
// One of those misses its element if that had moved to memory that was not listed, and
// moves again before the listing. The jump is then drawn as motion; true values are not affected.
type Things struct {
	set   *tracks.Set
	group tracks.Group
	list  func(*List) // nil once closed
	root  List
	err   error
	roll
	tags
	styles
	waiting
}

// open reports whether there is a plugin to ease anything.
func (t *Things) open() bool { return t != nil && t.set != nil && t.set.World != nil }

// Err returns the first mistake in a listing, such as a period of zero, or nil.
// What was listed wrongly is not eased; everything else is.
func (t *Things) Err() error {
	if t == nil {
		return nil
	}
	return t.err
}

// Close puts true values back, and ends the calls of the function. It is needed
// only where the plugin outlives what the function lists.
func (t *Things) Close() {
	if !t.open() || t.list == nil {
		return
	}
	t.list = nil
	t.refresh()
	t.set.RemoveGroup(&t.group)
}
