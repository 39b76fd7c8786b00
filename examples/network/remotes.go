package main

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

var tankComponent = donburi.NewComponentType[tank]()

// remotes plays the server's tanks a little in the past, every field on one playhead.
type remotes struct {
	world       donburi.World
	entities    []donburi.Entity // by seat; each is absent until the playhead reaches its spawn
	stream      *snapshots.Stream
	aim, health *snapshots.Channel[float64]
	state       *snapshots.Channel[state]
	kills       *snapshots.Channel[int]
}

// newRemotes also tells the plugin of a tank's fields, which eases the predicted one too.
func newRemotes(p *inbetween.Plugin) (*remotes, error) {
	r := &remotes{world: p.World(), entities: p.World().CreateMany(seats, tankComponent, components.SnapshotInterpolation)}
	var aim, health *inbetween.Track[float64]
	var errs [5]error

	// The first position and the first angle are the pose, which a Snapshot carries.
	_, errs[0] = inbetween.TrackPosition(p, tankComponent, func(t *tank) (x, y *float64) { return &t.Position.X, &t.Position.Y })
	_, errs[1] = inbetween.TrackRotation(p, tankComponent, inbetween.Radians, func(t *tank) *float64 { return &t.Heading })
	aim, errs[2] = inbetween.TrackRotation(p, tankComponent, inbetween.Radians, func(t *tank) *float64 { return &t.Aim })
	health, errs[3] = inbetween.TrackValue(p, tankComponent, func(t *tank) *int { return &t.Health })
	r.stream, errs[4] = snapshots.New(p, playback)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}

	r.aim, errs[0] = snapshots.Bind(r.stream, aim)
	r.health, errs[1] = snapshots.Bind(r.stream, health)
	r.state, errs[2] = snapshots.Discrete(r.stream, tankComponent, func(t *tank) *state { return &t.State })
	r.kills, errs[3] = snapshots.Discrete(r.stream, tankComponent, func(t *tank) *int { return &t.Kills })
	return r, errors.Join(errs[:]...)
}

func (r *remotes) push(u update) (err error) {
	for _, t := range u.Tanks {
		e := r.entities[t.Seat]
		err = errors.Join(err,
			r.stream.Jump(e, t.Spawned), // every update repeats it, so no loss can hide a respawn
			r.stream.Push(e, t.snapshot(u.Time)),
			r.aim.Push(e, u.Time, t.Aim),
			r.health.Push(e, u.Time, float64(t.Health)),
			r.state.Push(e, u.Time, t.State),
			r.kills.Push(e, u.Time, t.Kills))
	}
	// Without this, a tank that was left out would be taken for lost, and overshoot.
	return errors.Join(err, r.stream.Unchanged(u.Time))
}

// tanks returns what is on show.
func (r *remotes) tanks() (tanks [seats]tank) {
	for seat, e := range r.entities {
		tanks[seat] = tankComponent.GetValue(r.world.Entry(e))
		tanks[seat].Seat = seat
	}
	return tanks
}
