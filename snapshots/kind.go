package snapshots

import (
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
)

// A kind is what an entity's set of components means for playback. Neighbours in
// a stream mostly share one, so it is looked up only when the archetype changes.
type kind struct {
	archetype interface{ Entities() []donburi.Entity } // donburi does not export the type

	marked  bool
	stepped inbetween.Channels // opted out of easing
	turn    float64            // the period of its rotation; zero if that is literal
}

// of makes k the kind of e, or reports false if e is dead.
func (k *kind) of(e donburi.Entity, p *inbetween.Plugin, w donburi.World) bool {
	if !p.Alive(e) {
		return false
	}
	entry := w.Entry(e)
	if archetype := entry.Archetype(); k.archetype != archetype {
		*k = kind{archetype: archetype, marked: entry.HasComponent(components.SnapshotInterpolation), stepped: p.OptedOut(e)}
		if !entry.HasComponent(components.LiteralRotation) {
			k.turn = p.FullTurn(e)
		}
	}
	return true
}
