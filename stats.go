package inbetween

import (
	"iter"
	"slices"
	"time"

	"github.com/yohamta/donburi"
)

// Stats says what the plugin is doing, to find out why something is not smooth.
// The counters run from New.
type Stats struct {
	// Frames and Steps count those that have ended.
	Frames, Steps uint64
	// Step is the length of the latest step.
	Step time.Duration
	// Alpha is the blend fraction of the latest frame, from 0 to 1.
	Alpha float64
	// Eased is how many entities are in motion between the last step and the
	// next, or gliding after a correction.
	Eased int
	// EasedPlain is the same for the positions, angles, scales and values of package plain.
	EasedPlain int
	// OutsideWrites counts the times that a write outside a step cut easing
	// short. If it keeps rising, something moves entities in Draw or PerFrame.
	OutsideWrites uint64
	// Snaps counts calls of Snap and its kin, and moves or corrections beyond a limit.
	Snaps uint64
	// Corrections counts the calls of Reconcile, the take-overs and the hand-overs to a
	// stream that changed something eased.
	Corrections uint64
	// LastCorrection is the longest distance, in world units, by which the latest of
	// those moved a position, leaving out what Snap made a jump.
	LastCorrection float64
	// Copies counts the times that an accessor or a plain list gave the address of a
	// copy, where easing is lost. If it rises, give the address of the field itself.
	Copies uint64
	// NilPointers counts the times that an accessor, or a function that reads a pose or a
	// velocity, followed a nil pointer, so that an entity was skipped. If it rises, that
	// may be a bug in the game. Where nil is expected, check for it in the function.
	NilPointers uint64
	// Dropped is the time that Advance did not simulate, because a frame was
	// longer than MaxFrameTime, asked the policy for too many steps, or was cut
	// short by a panic.
	Dropped time.Duration
}

// Stats returns the present figures. It takes time in proportion to what is eased, and does not allocate.
func (p *Plugin) Stats() Stats {
	progress, eased := p.loop().Progress(), 0
	for range p.tracks().InMotion {
		eased++
	}
	counts := p.tracks().List.Counts
	return Stats{
		Frames: progress.Frames, Steps: progress.Steps, Step: progress.Step, Alpha: progress.Alpha, Dropped: progress.Dropped,
		Eased: eased, EasedPlain: p.tracks().ValuesInMotion(), OutsideWrites: counts.OutsideWrites, Snaps: counts.Snaps,
		Corrections: counts.Corrections, LastCorrection: counts.Correction, Copies: counts.Copies, NilPointers: counts.NilPointers,
	}
}

// EasedEntities yields the entities that [Stats.Eased] counts, in no particular order.
// It works on a copy of the list, so the loop's body may do anything.
func (p *Plugin) EasedEntities() iter.Seq[donburi.Entity] {
	return func(yield func(donburi.Entity) bool) {
		for _, e := range slices.Collect(p.tracks().InMotion) {
			if p.Alive(e) && !yield(e) {
				return
			}
		}
	}
}
