package inbetween

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/internal/curves"
)

// Snap draws e at its true values, with no easing until the next step: for a
// respawn or a teleport. Call it before or after the write, inside or outside a step.
// Inside a step it does not reach other entities that share an object with e.
func (p *Plugin) Snap(e donburi.Entity) { p.SnapChannels(e, AllChannels) }

// SnapChannels is Snap for some channels; the others go on easing.
func (p *Plugin) SnapChannels(e donburi.Entity, channels Channels) {
	if p.tracks().Snap(e, channels.internal()) {
		p.tracks().List.Snaps++
	}
}

// Shift adds an offset to every tracked position of e, and keeps its motion:
// for screen wrap and portals. It moves the entity itself, eased or not, so call
// it in place of the write, inside or outside a step. A position that is not
// tracked stays where it is, and so does every position after Close.
//
// A position from [ObservePose] is never written: move the body by the same
// offset yourself.
func (p *Plugin) Shift(e donburi.Entity, by dmath.Vec2) { p.Shift3D(e, Vec3{X: by.X, Y: by.Y}) }

// Shift3D is Shift in three dimensions. 2D positions ignore Z.
func (p *Plugin) Shift3D(e donburi.Entity, by Vec3) { p.host().Shift(e, curves.Vec(by)) }

// ShiftAll shifts every entity in the world, eased or not: for a new origin.
// A child's Transform is left alone, since it follows its parent. Positions that
// package plain lists move too.
func (p *Plugin) ShiftAll(by dmath.Vec2) { p.ShiftAll3D(Vec3{X: by.X, Y: by.Y}) }

// ShiftAll3D is ShiftAll in three dimensions. 2D positions ignore Z.
func (p *Plugin) ShiftAll3D(by Vec3) { p.host().ShiftAll(curves.Vec(by)) }

// StartFrom declares the local position that e is eased from, until the next
// step. Without it a new entity is drawn where it is: a bullet then appears a
// step ahead of the moving gun that fired it. Call it in the step that creates
// the entity, once that has its marker. For other fields see [Track.StartFrom].
func (p *Plugin) StartFrom(e donburi.Entity, position dmath.Vec2) {
	pose, _ := p.tracks().PoseOf(e)
	start := vec2Codec.Encode(position)
	pose.StartFrom(&start)
}

// Nudge moves the picture of e, eased or not, until the next frame, step or Settle.
// It never reaches the simulation, so it is the safe way to shake, bob or round a
// position, or to draw a shadow. Call it in Draw or PerFrame; inside a step it does
// nothing. Nudges add up, move every tracked position of e, and carry its children along.
func (p *Plugin) Nudge(e donburi.Entity, by dmath.Vec2) { p.Nudge3D(e, Vec3{X: by.X, Y: by.Y}) }

// Nudge3D is Nudge in three dimensions. 2D positions ignore Z.
func (p *Plugin) Nudge3D(e donburi.Entity, by Vec3) { p.tracks().Nudge(e, curves.Vec(by)) }
