// Package diagnose finds the numbers of a game that still stutter, and says what to write.
//
//	watch := diagnose.Watch(p, game)
//	// Play for a few seconds, with or without a window.
//	for _, finding := range watch.Findings() {
//		fmt.Println(finding)
//	}
//
// No findings means a smooth game only if [Watcher.Coverage] says that there was something to see.
//
// The finder weighs a field's English name along with its motion. It passes over velocities,
// timers, hitboxes and copies of the step before, and mostly misses a lone number such as a
// radius. It cannot see Draw: a number that is never drawn, or is drawn through ebitenloop's
// Smooth, can be a finding, which [Watcher.Ignore] silences. The X-ray looks at the picture instead.
//
// # What it reads
//
// Round each step it reads the world's components and all that can be reached from
// them and from the game, unexported fields too. It writes nothing. It stays out of
//
//   - the structures of Ebitengine, donburi, inbetween and the standard library, except for points and vectors;
//   - what another module's structs point at, such as the inside of a physics engine;
//   - the queues of donburi's events;
//   - what a struct with a lock points at, unless that struct is the game itself;
//   - every map that is reached from a struct which a lock may guard, the game included;
//   - lists of integers, such as tile maps, unless their name says that they are positions;
//   - a field with the tag `diagnose:"-"`.
//
// It takes a component's memory to have the component's type, so never store a value of
// another type with donburi.Set or donburi.Add.
//
// It reads up to 500,000 numbers of the world and as many of the game, 20,000 elements
// of one slice or map, 256 pointers deep, and by 50,000 paths. Past a limit, a finding says so.
//
// # Other goroutines
//
// The finder takes no lock, though under an ebitenloop.Loop it runs with the Locker held. If it reads a map
// while another goroutine writes it, Go ends the program with a fatal error. Give the tag `diagnose:"-"`
// to every field that leads to such a map, or keep the map in one struct with its lock.
// Do the same for a slice or an interface that another goroutine writes, and use the tag
// if it is a field of the game itself.
//
// A lock is a sync.Mutex, RWMutex, Cond or Locker: named or embedded, under a type of your
// own, or in a pointer, list or struct that holds nothing else. A struct may also be guarded
// through a field that has more to it, and has a lock or the methods Lock and Unlock. That
// does not count for a named field that has a map of its own, or has a slice and lacks those
// methods. A lock in a package variable, a lock in an interface without those methods, and
// a channel used as a lock are not seen.
package diagnose

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose/internal/judge"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/schedules"
)

// A Watcher gathers findings while its plugin runs. Like the plugin, it is not safe for concurrent use.
type Watcher struct {
	ignored []string
	// What had been seen when the watcher was closed.
	found    []report
	coverage Coverage
	*watching
}

// watching is what a Watcher lets go of when it is closed.
type watching struct {
	plugin *host.Plugin
	game   any
	judge  *judge.Judge

	frames      uint64 // as the latest step began
	exact       bool   // the latest frame had a step of its own, so that nothing could stutter
	inStep      bool
	remove      []func()
	removeFrame func()
}

// Coverage says how much a [Watcher] could see. A still scene has no findings, and nor
// has a game whose movers are all out of reach; only this tells them from a smooth game.
type Coverage struct {
	// Eased is how many numbers were seen being eased, in the step that had the most. The x and y of a
	// position are two. It leaves out what a stream plays, and what is drawn through ebitenloop's Smooth.
	Eased int
	// Unread is the fields that were not followed, in order and each with the reason, such as
	// "Game.sparks (container/list)". No field leads to a package variable, so none is named.
	Unread []string
}

// Watch starts to watch the steps of p, however they are driven. game is a pointer to
// whatever holds the state outside the world, and may be nil. Watch panics if p is nil.
//
// Watching takes time in each step, so it is for tests and debug builds.
func Watch(p *inbetween.Plugin, game any) *Watcher {
	if p == nil {
		panic("diagnose: the plugin is nil; pass the result of inbetween.New")
	}
	w := new(Watcher)
	if p.World() == nil {
		return w
	}
	w.watching = &watching{plugin: (*host.Plugin)(p), game: game, removeFrame: func() {}}
	w.Reset()
	w.remove = []func(){
		w.add(schedules.Before(schedules.Reset), w.beforeReset),
		w.add(schedules.UpdateStart, w.beginStep),
		w.add(schedules.After(schedules.UpdateEnd), w.endStep),
		w.plugin.Listen(host.Listener{Closed: w.Close}),
	}
	return w
}

// Findings returns what has been found since Watch or Reset, the worst first. What is not
// eased shows after 24 steps of motion. Under a policy with one step a frame, such
// as timestep.Variable, nothing stutters and nothing is found.
func (w *Watcher) Findings() []Finding {
	var findings []Finding
	for _, r := range w.reports() {
		if !slices.ContainsFunc(w.ignored, r.answersTo) {
			findings = append(findings, r.Finding)
		}
	}
	return findings
}

func (w *Watcher) reports() []report {
	if w.watching == nil {
		return w.found
	}
	return reportsOf(w.judge)
}

// Coverage returns what has been seen since Watch or Reset. Ignore does not change it.
func (w *Watcher) Coverage() Coverage {
	if w.watching == nil {
		return Coverage{w.coverage.Eased, slices.Clone(w.coverage.Unread)}
	}
	return Coverage{w.judge.Eased, slices.Sorted(maps.Keys(w.judge.Reader.Unread))}
}

// Ignore silences the findings on a field and on all that lies under it, past and to come. It
// takes a [Finding.Field] or the start of one, such as "game.minimap", or a name as the
// sentence gives it, such as "spark.X".
func (w *Watcher) Ignore(field string) { w.ignored = append(w.ignored, field) }

// Reset forgets what has been found and seen, but not what is ignored: to see whether a cure has worked.
func (w *Watcher) Reset() {
	w.found, w.coverage = nil, Coverage{}
	if w.watching != nil {
		w.judge, w.inStep = judge.New(w.plugin.Tracks(), w.game), false
	}
}

// Close ends the watching, and keeps the findings and the coverage. Closing the plugin does the same.
func (w *Watcher) Close() {
	if w.watching == nil {
		return
	}
	for _, remove := range append(w.remove, w.removeFrame) {
		remove()
	}
	w.found, w.coverage = w.reports(), w.Coverage()
	w.watching = nil
}

func (w *watching) add(at schedules.Place, system func(schedules.Time)) (remove func()) {
	return w.plugin.AddSystem(at, func(_ donburi.World, t schedules.Time) {
		if !t.Replay && !t.Preview {
			system(t)
		}
	})
}

func (w *watching) beforeReset(schedules.Time) {
	w.judge.BeforeReset()
	if w.plugin.Loop().Progress().Frames != w.frames {
		w.exact = w.plugin.Tracks().List.Frame.Exact
	}
}

func (w *watching) beginStep(schedules.Time) {
	progress := w.plugin.Loop().Progress()
	afterFrame := progress.Frames != w.frames
	w.frames, w.inStep = progress.Frames, !w.exact
	if !w.inStep {
		return
	}
	w.judge.BeginStep(progress.Steps+1, afterFrame)

	// Added anew, so that it runs after any system that the game has added since.
	w.removeFrame()
	if w.judge.Suspicious {
		w.removeFrame = w.add(schedules.PerFrame, func(schedules.Time) { w.judge.EndFrame() })
	}
}

func (w *watching) endStep(t schedules.Time) {
	if w.inStep {
		w.inStep = false
		w.judge.EndStep(t.Delta.Seconds())
	}
}
