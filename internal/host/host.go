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
)

// A Plugin is what inbetween.Plugin is made of. It belongs to the game's goroutine.
type Plugin struct {
	world     donburi.World
	loop      *schedules.Loop
	tracks    *tracks.Set
	listeners *[]*listening // behind a pointer, for a Plugin is comparable
	replaying bool
}

// New returns a plugin whose loop has the lifecycle's systems already.
func New(world donburi.World, loop *schedules.Loop, set *tracks.Set) *Plugin {
	return &Plugin{world: world, loop: loop, tracks: set, listeners: new([]*listening)}
}

// World returns the world, or nil after Close.
func (p *Plugin) World() donburi.World { return p.world }

// Loop returns the loop that runs the schedules.
func (p *Plugin) Loop() *schedules.Loop { return p.loop }

// Tracks returns all that is eased.
func (p *Plugin) Tracks() *tracks.Set { return p.tracks }

// AddSystem adds a system that can leave again. remove may be called from any goroutine.
func (p *Plugin) AddSystem(at schedules.Place, system schedules.System) (remove func()) {
	return p.loop.Attach(at, system)
}

// AdvanceWith is Advance with step called to run each step, so that a tool can act round it.
func (p *Plugin) AdvanceWith(frameTime time.Duration, step func(length time.Duration)) {
	defer p.tracks.Passes.TakeBack()
	p.loop.AdvanceWith(frameTime, step)
}

// Preview leaves the values for alpha in the world, as Ease does, but in an extra
// frame that has no time in it and is not counted. Systems see Time.Preview set.
func (p *Plugin) Preview(alpha float64) {
	defer p.tracks.Passes.TakeBack()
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
	*p.listeners = append(slices.DeleteFunc(slices.Clone(*p.listeners), func(l *listening) bool { return l.removed.Load() }), added)
	return func() { added.removed.Store(true) }
}

// tell calls the listeners. A replayed step only repeats what they have been told.
func (p *Plugin) tell(news func(*Listener)) {
	for _, l := range *p.listeners {
		if !l.removed.Load() && !p.replaying {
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

// Replay runs the latest steps again.
func (p *Plugin) Replay(steps int) {
	defer func(was bool) { p.replaying = was }(p.replaying)
	p.replaying = true
	p.loop.Replay(steps)
}

// Close puts true values back, and lets go of the world, the systems and the listeners.
func (p *Plugin) Close() {
	p.tracks.Passes.Settle()
	p.tracks.Close()
	p.loop.Close()
	p.world, p.replaying = nil, false
	p.tell(func(l *Listener) {
		if l.Closed != nil {
			l.Closed()
		}
	})
	*p.listeners = nil
}
