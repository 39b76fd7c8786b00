package inbetween

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/host"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/systems"
	"github.com/inbetween/inbetween/timestep"
)

// A Plugin eases the entities of one world. Like the world, it is not safe for
// concurrent use; plugins of different worlds are independent. Make one with
// [New]; the zero value is not usable.
//
// Its methods may be called at any time, also from systems and inside queries,
// except the six that drive a frame: Advance, BeginFrame, BeginStep, EndStep,
// Ease and Rest panic when called from a system, inside Reconcile or out of turn.
// Replay panics anywhere but inside Reconcile.
// Methods that take an entity ignore a dead or null one.
//
// If a system panics and the game recovers, that frame is abandoned, true
// values are intact, and the plugin can go on.
type Plugin host.Plugin

func (p *Plugin) host() *host.Plugin    { return (*host.Plugin)(p) }
func (p *Plugin) loop() *schedules.Loop { return p.host().Loop() }
func (p *Plugin) tracks() *tracks.Set   { return p.host().Tracks() }

// New returns a plugin for world, or an error that names the option at fault.
// It never changes the world's structure, and the world holds no reference to
// it. Use one plugin for each world.
func New(world donburi.World, options Options) (*Plugin, error) {
	options = options.withDefaults()
	config, err := options.config()
	if err != nil {
		return nil, err
	}
	loop, err := schedules.NewLoop(world, options.Policy, options.MaxFrameTime)
	if err != nil {
		return nil, err
	}
	return (*Plugin)(host.New(world, loop, tracks.NewSet(world, config))), nil
}

// World returns the plugin's world, or nil after Close.
func (p *Plugin) World() donburi.World { return p.host().World() }

// AddSystem adds a system to a schedule such as [schedules.FixedUpdate], to a
// set such as [schedules.Ease], or [schedules.Before] or [schedules.After] a
// set. It first runs when that schedule next begins. AddSystem panics on a nil
// system or an unknown place.
func (p *Plugin) AddSystem(at schedules.Place, system schedules.System) {
	p.loop().AddSystem(at, system)
}

// Advance runs one frame that took frameTime: PreFixed, as many steps as the
// policy asks for, PostFixed and PerFrame. The world then holds the values to
// draw. A negative frameTime counts as zero.
func (p *Plugin) Advance(frameTime time.Duration) {
	defer systems.EndFrame(p.tracks())
	p.host().Driver("Advance").Advance(frameTime)
}

// BeginFrame starts a frame that is driven by hand, and runs PreFixed. It may
// be left out if no system, and no snapshot stream, needs the frame's time.
func (p *Plugin) BeginFrame(frameTime time.Duration) {
	p.host().Driver("BeginFrame").BeginFrame(frameTime)
}

// BeginStep starts a step of the given length. It puts true values back and
// runs FixedFirst, FixedPreUpdate and FixedUpdate. The game's own step follows,
// and then EndStep. A negative length counts as zero.
func (p *Plugin) BeginStep(step time.Duration) { p.host().Driver("BeginStep").BeginStep(step) }

// EndStep ends the step that BeginStep started, and runs FixedPostUpdate and FixedLast.
func (p *Plugin) EndStep() { p.host().Driver("EndStep").EndStep() }

// Ease ends a frame that is driven by hand: it runs PostFixed and PerFrame, and
// leaves the values to draw in the world. alpha is how far the frame lies from
// the last step to the next, and is clamped to [0, 1]. While the plugin is
// paused, Ease is the same as Rest.
func (p *Plugin) Ease(alpha float64) {
	defer systems.EndFrame(p.tracks())
	p.host().Driver("Ease").Ease(alpha)
}

// Rest ends a frame as Ease does, but on true values, never on a prediction.
// It is for frames drawn while no steps are coming.
func (p *Plugin) Rest() {
	defer systems.EndFrame(p.tracks())
	p.host().Driver("Rest").Rest()
}

// Settle puts true values back into the world now, so that it can be saved,
// sent, or changed from its own values outside a step. Easing goes on with the
// next frame. Inside a step it does nothing, for the values are true already.
func (p *Plugin) Settle() { systems.Settle(p.tracks()) }

// Close puts true values back, and lets go of the world and the systems.
// Afterwards no system runs and every entity counts as dead. A plugin that is
// dropped together with its world need not be closed.
func (p *Plugin) Close() {
	p.host().Close()
}

// Pause freezes the picture and stops the steps that Advance runs, from the next frame on.
//
// When Ebitengine or the game keeps time, steps go on, and Pause only rests the
// picture on true values. That also makes it the switch that turns easing off.
func (p *Plugin) Pause() { p.loop().Pause() }

// Resume undoes Pause. The time spent paused is not caught up.
func (p *Plugin) Resume() { p.loop().Resume() }

// Paused reports whether the plugin is paused.
func (p *Plugin) Paused() bool { return p.loop().Paused() }

// SetSpeed scales the time given to Advance from the next frame on: at 0.1,
// fixed steps keep their length and come a tenth as often. It has no effect
// when Ebitengine keeps time. A speed outside [0, 1000] is an error, and the
// old one stays.
func (p *Plugin) SetSpeed(speed float64) error { return p.loop().SetSpeed(speed) }

// Speed returns the factor last set, which starts as 1.
func (p *Plugin) Speed() float64 { return p.loop().Speed() }

// SetPolicy replaces the policy after the current frame. A fixed policy takes
// over the time that was waiting for a step; one with a step a frame lets that
// time go, and with it any prediction on show. Nil or impossible parameters are
// an error, and the old policy stays.
func (p *Plugin) SetPolicy(policy timestep.Policy) error { return p.loop().SetPolicy(policy) }

// Policy returns the policy in force: inside Advance, the one that planned the
// frame; otherwise the one last set.
func (p *Plugin) Policy() timestep.Policy { return p.loop().Policy() }
