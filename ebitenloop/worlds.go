package ebitenloop

import (
	"cmp"
	"maps"
	"runtime"
	"sync"
	"weak"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
)

// worlds finds the plugin of a world, and is safe for concurrent use.
//
// A plugin refers to its world, so a strong reference from here would keep a
// dropped world alive. The references are weak, and it is the world that keeps
// its plugin alive, as through the wait behind a menu.
type worlds struct {
	mutex   sync.Mutex
	plugins map[donburi.WorldId]weak.Pointer[inbetween.Plugin]
	swept   int   // how many plugins were left when the collected ones were last removed
	err     error // the first from Options or Setup
	nudged  nudgeQueue
}

// find returns the open plugin of world, or nil.
func (w *worlds) find(world donburi.World) *inbetween.Plugin {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if p := w.plugins[world.Id()].Value(); p != nil && !closed(p) {
		return p
	}
	return nil
}

// add makes p the plugin of its world, for as long as something else holds p.
func (w *worlds) add(p *inbetween.Plugin) {
	if closed(p) || w.find(p.World()) == p {
		return
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.plugins == nil {
		w.plugins = map[donburi.WorldId]weak.Pointer[inbetween.Plugin]{}
	}
	if len(w.plugins) > 2*w.swept {
		maps.DeleteFunc(w.plugins, func(_ donburi.WorldId, p weak.Pointer[inbetween.Plugin]) bool { return p.Value() == nil })
		w.swept = len(w.plugins)
	}
	w.plugins[p.World().Id()] = weak.Make(p)
	w.nudged.watch(p)
}

// newPlugin adds a plugin that world owns. After an error it has the default
// options, so that the game can finish its Update.
func (w *worlds) newPlugin(world donburi.World, options inbetween.Options) (*inbetween.Plugin, error) {
	p, err := inbetween.New(world, options)
	if err != nil {
		p, _ = inbetween.New(world, inbetween.Options{})
	}
	if p == nil { // it is the world that is wrong, and not the options
		panic(err)
	}
	// A callback is the one thing that a world can hold without a new entity or component.
	world.OnRemove(func(donburi.World, donburi.Entity) { runtime.KeepAlive(p) })
	w.add(p)
	return p, err
}

// fail keeps err, if it is the first.
func (w *worlds) fail(err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.err = cmp.Or(w.err, err)
}

func (w *worlds) failure() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}
