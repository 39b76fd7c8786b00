package ebitenloop

import (
	"slices"
	"sync"
	"weak"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/host"
)

// A nudgeQueue is the plugins that have been nudged, each once. A nudge lasts until
// its plugin's next frame or step, and a scene that waits behind a menu has neither.
// Plugins report to the queue, so those that are left alone cost nothing.
type nudgeQueue struct {
	mutex   sync.Mutex // different worlds may be nudged on different goroutines
	plugins []*queuedPlugin
}

type queuedPlugin struct {
	plugin weak.Pointer[inbetween.Plugin]
	queued bool // guarded as its world is
}

// watch has p join the queue whenever it is nudged.
func (q *nudgeQueue) watch(p *inbetween.Plugin) {
	entry := &queuedPlugin{plugin: weak.Make(p)}
	(*host.Plugin)(p).Tracks().List.Nudged = func() {
		if entry.queued {
			return
		}
		entry.queued = true
		q.mutex.Lock()
		defer q.mutex.Unlock()
		q.plugins = append(q.plugins, entry)
	}
}

// settle empties the queue, and settles the plugins that get no frames. It needs the game's lock.
func (q *nudgeQueue) settle(getsFrames func(*inbetween.Plugin) bool) {
	q.mutex.Lock()
	batch := q.plugins
	q.mutex.Unlock()

	// Settle calls the game's accessors. If one panics, the batch stays for the next call.
	for _, entry := range batch {
		entry.queued = false
		if p := entry.plugin.Value(); p != nil && !getsFrames(p) {
			p.Settle()
		}
	}

	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.plugins = slices.Delete(q.plugins, 0, len(batch))
}

// undoNudges takes back the nudges of the scenes that are not being stepped. It needs the game's lock.
func (l *Loop) undoNudges() {
	l.worlds.nudged.settle(func(p *inbetween.Plugin) bool { return l.ticker.byPlugin[p] != nil })
}
