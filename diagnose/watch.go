// Package diagnose finds the numbers of a game that still stutter, and says what to write.
//
//	watch := diagnose.Watch(p, game)
//	// Play for a few seconds, with or without a window.
//	for _, finding := range watch.Findings() {
//		fmt.Println(finding)
//	}
//
// It would rather miss a number than blame a timer or a velocity, so it weighs a
// field's name along with its motion. It cannot see Draw: a number that moves and is
// never drawn can be a finding, which [Watcher.Ignore] silences. The X-ray of package
// ebitenloop looks at the picture instead.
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
// of one slice or map, and 256 pointers deep. Past a limit there is a finding that says so.
//
// # Other goroutines
//
// The finder takes no lock. If it reads a map while another goroutine writes it, Go ends
// the program with a fatal error, which cannot be recovered. Give the tag `diagnose:"-"`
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
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/schedules"
)

// A Finding is one mistake, in one field of however many entities or elements. It prints as a sentence.
type Finding struct {
	Kind Kind
	// Field is the path to the number from its component or from the game, as in "game.camera".
	Field string
	// Cure is the code or the marker that the sentence advises. In it p is the plugin, e
	// the entity, g the game, l the plain.List and things the result of plain.Track.
	Cure string

	sentence string
}

// String names the type and the field, what was seen, and the cure. Its wording may change.
func (f Finding) String() string { return f.sentence }

// A Kind is a sort of finding.
type Kind uint8

// The kinds, in the order of their rank.
const (
	// NotEased moves like a position, an angle, a scale or a scroll, and is not tracked, marked or listed.
	NotEased Kind = iota + 1
	// WrittenOutside is eased, and written outside the steps again and again.
	WrittenOutside
	// Swapped is in the elements of a slice, which change places and have no plain.Tag.
	Swapped
	// SkipsSteps moves only every few steps, and is eased over fewer.
	SkipsSteps
	// Streak was teleported or wrapped, and was eased across the gap.
	Streak
	// LimitReached was not read in full, and so may hide other findings.
	LimitReached
)

// A Watcher gathers findings while its plugin runs. Like the plugin, it is not safe for concurrent use.
type Watcher struct {
	report  *report
	ignored []string
	*watching
}

// watching is what a Watcher lets go of when it is closed.
type watching struct {
	plugin  *host.Plugin
	game    any
	reader  *reader
	sampler *sampler
	auditor *auditor

	frames      uint64 // as the latest step began
	exact       bool   // the latest frame had a step of its own, so that nothing could stutter
	inStep      bool
	remove      []func()
	removeFrame func()
}

// Watch starts to watch the steps of p, however they are driven. game is a pointer to
// whatever holds the state outside the world, and may be nil. Watch panics if p is nil.
//
// Watching takes time in each step, so it is for tests and debug builds.
func Watch(p *inbetween.Plugin, game any) *Watcher {
	if p == nil {
		panic("diagnose: the plugin is nil; pass the result of inbetween.New")
	}
	w := &Watcher{report: newReport()}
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
func (w *Watcher) Findings() []Finding { return w.report.findings(w.ignored) }

// Ignore silences the findings on a field and on all that lies under it, past and to come. It
// takes a [Finding.Field] or the start of one, such as "game.minimap", or a name as the
// sentence gives it, such as "spark.X".
func (w *Watcher) Ignore(field string) { w.ignored = append(w.ignored, field) }

// Reset forgets what has been found, but not what is ignored: to see whether a cure has worked.
func (w *Watcher) Reset() {
	w.report = newReport()
	if w.watching == nil {
		return
	}
	set := w.plugin.Tracks()
	w.reader, w.sampler, w.inStep = newReader(set, w.game, w.report), newSampler(), false
	w.auditor = &auditor{set: set, report: w.report, bodies: map[*motion.Record]*body{}}
}

// Close ends the watching, and keeps the findings. Closing the plugin does the same.
func (w *Watcher) Close() {
	if w.watching == nil {
		return
	}
	for _, remove := range append(w.remove, w.removeFrame) {
		remove()
	}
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
	w.auditor.beforeReset()
	if w.plugin.Loop().Progress().Frames != w.frames {
		w.exact = w.plugin.Tracks().List.Frame.Exact
	}
}

func (w *watching) beginStep(schedules.Time) {
	frames := w.plugin.Loop().Progress().Frames
	afterFrame := frames != w.frames
	w.frames = frames
	w.inStep = !w.exact
	if !w.inStep {
		w.auditor.step++ // so that no body's past goes on across the gap
		return
	}
	w.reader.read(&w.sampler.before)
	w.auditor.names = &w.sampler.before
	w.auditor.beginStep(afterFrame)

	// Added anew, so that it runs after any system that the game has added since.
	w.removeFrame()
	if len(w.auditor.suspects) > 0 {
		w.removeFrame = w.add(schedules.PerFrame, func(schedules.Time) { w.auditor.endFrame() })
	}
}

func (w *watching) endStep(t schedules.Time) {
	if !w.inStep {
		return
	}
	w.inStep = false
	w.reader.read(&w.sampler.after)
	w.sampler.endStep(w.plugin.Tracks(), t.Delta.Seconds(), w.reader.report)
	w.auditor.names = &w.sampler.after
	w.auditor.endStep()
}
