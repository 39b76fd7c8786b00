// Package plain eases values that live outside the ECS: a camera in a struct,
// particles in a slice, or a whole game that has no world.
//
// One function of the game's lists what moves now. Nothing is registered or
// closed, so fields, slices, maps, nil pointers and changing scenes need no care.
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
// The plugin's limits, Settle, Pause, ShiftAll and Reconcile apply. Positions and
// angles are extrapolated if its options extrapolate everything, and otherwise interpolated.
package plain

import (
	"errors"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/storage"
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
	t.byKey, t.byAddress = map[key]*thing{}, map[storage.Pointer]*thing{}
	t.root.things, t.group.Refresh = t, t.refresh
	t.set.Groups = append(t.set.Groups, &t.group)
	return t, nil
}

// Things is what one function lists. Like its plugin, it is not safe for concurrent use.
type Things struct {
	set   *tracks.Set
	group tracks.Group
	list  func(*List) // nil once closed
	root  List
	err   error
	roll
}

// Err returns the first mistake in a listing, such as a period of zero, or nil.
// What was listed wrongly is not eased; everything else is.
func (t *Things) Err() error { return t.err }

// Close puts true values back, and ends the calls of the function. It is needed
// only where the plugin outlives what the function lists.
func (t *Things) Close() {
	t.list = nil
	t.refresh()
	// On a copy, because a pass may be running.
	t.set.Groups = slices.DeleteFunc(slices.Clone(t.set.Groups), func(g *tracks.Group) bool { return g == &t.group })
}
