// Package host is the inside of a plugin, for the library's own packages. An
// *inbetween.Plugin converts to a *Plugin, so none of this is exported to games.
package host

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/systems"
)

// A Plugin is what inbetween.Plugin is made of. It belongs to the game's goroutine.
type Plugin struct {
	world      donburi.World
	loop       *schedules.Loop
	tracks     *tracks.Set
	reconciler *systems.Reconciler
	streams    any
	listeners  *[]*listening // behind a pointer, for a Plugin is comparable
}

// New puts the lifecycle's systems into a loop that has none, and returns the plugin.
func New(world donburi.World, loop *schedules.Loop, set *tracks.Set) *Plugin {
	systems.Install(loop, set)
	return &Plugin{world: world, loop: loop, tracks: set, reconciler: systems.NewReconciler(set), listeners: new([]*listening)}
}

// World returns the world, or nil after Close.
func (p *Plugin) World() donburi.World { return p.world }

// Loop returns the loop that runs the schedules.
func (p *Plugin) Loop() *schedules.Loop { return p.loop }

// Tracks returns all that is eased.
func (p *Plugin) Tracks() *tracks.Set { return p.tracks }

// Reconciler returns what runs the corrections.
func (p *Plugin) Reconciler() *systems.Reconciler { return p.reconciler }

// Streams returns what a plugin's streams share, which starts as a zero T. The type is package snapshots'.
func Streams[T any](p *Plugin) *T {
	if p.streams == nil {
		p.streams = new(T)
	}
	return p.streams.(*T)
}

// Driver returns the loop to a method that drives a frame, and panics inside Reconcile.
func (p *Plugin) Driver(method string) *schedules.Loop {
	if p.tracks.List.Correcting() {
		panic("inbetween: " + method + " called inside Reconcile; call Replay, or run the game's own step without it")
	}
	return p.loop
}

// AddSystem adds a system that can leave again. remove may be called from any goroutine.
func (p *Plugin) AddSystem(at schedules.Place, system schedules.System) (remove func()) {
	return p.loop.Attach(at, system)
}

// AdvanceWith is Advance with step called to run each step, so that a tool can act round it.
func (p *Plugin) AdvanceWith(frameTime time.Duration, step func(length time.Duration)) {
	defer systems.EndFrame(p.tracks)
	p.loop.AdvanceWith(frameTime, step)
}

// Preview leaves the values for alpha in the world, as Ease does, but in an extra
// frame that has no time in it and is not counted. Systems see Time.Preview set.
func (p *Plugin) Preview(alpha float64) {
	defer systems.EndFrame(p.tracks)
	p.loop.Preview(alpha)
}

// A Listener is told of what the game does through the plugin. Any field may be nil.
type Listener struct {
	Shifted    func(e donburi.Entity, by curves.Vec)
	ShiftedAll func(by curves.Vec)
	Closed     func()
}

type listening struct {
	Listener
	removed atomic.Bool
}

// Listen adds a listener, until the plugin is closed or remove is called, from any goroutine.
func (p *Plugin) Listen(l Listener) (remove func()) {
	added := &listening{Listener: l}
	// On a copy, because the listeners may be running.
	kept := slices.DeleteFunc(slices.Clone(*p.listeners), func(l *listening) bool { return l.removed.Load() })
	kept = append(kept, added)
	*p.listeners = kept
	return func() { added.removed.Store(true) }
}

// tell calls the listeners. A replayed step only repeats what they have been told.
func (p *Plugin) tell(news func(*Listener)) {
	for _, l := range *p.listeners {
		if !l.removed.Load() && !p.loop.Replaying() {
			news(&l.Listener)
		}
	}
}

// Shift moves an entity, and tells the listeners.
func (p *Plugin) Shift(e donburi.Entity, by curves.Vec) {
	p.tracks.Shift(e, by)
	p.tell(func(l *Listener) {
		if l.Shifted != nil && p.tracks.Alive(e) {
			l.Shifted(e, by)
		}
	})
}

// ShiftAll moves everything, and tells the listeners.
func (p *Plugin) ShiftAll(by curves.Vec) {
	p.tracks.ShiftAll(by)
	p.tell(func(l *Listener) {
		if l.ShiftedAll != nil {
			l.ShiftedAll(by)
		}
	})
}

// Replay runs the latest steps again, and panics outside Reconcile.
func (p *Plugin) Replay(steps int) {
	if p.world != nil && !p.tracks.List.Correcting() {
		panic("inbetween: Replay called outside Reconcile; rewind the world and call it inside Reconcile's function")
	}
	p.loop.Replay(steps)
}

// Close puts true values back, and lets go of the world, the systems and the listeners.
func (p *Plugin) Close() {
	systems.Settle(p.tracks)
	p.tracks.Close()
	p.loop.Close()
	p.world = nil
	p.tell(func(l *Listener) {
		if l.Closed != nil {
			l.Closed()
		}
	})
	*p.listeners = nil
}
