package main

import (
	"errors"
	"math"
	"time"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/snapshots"
)

// A past remembers the tanks by seat. The server rewinds in one, and the kill-cam
// plays from another.
type past struct {
	poses       *snapshots.History[int]
	aim, health *snapshots.Series[int, float64]
	state       *snapshots.Series[int, state]
}

func newPast(keep time.Duration) (*past, error) {
	poses, err := snapshots.NewHistory[int](snapshots.HistoryOptions{Keep: keep, Playback: playback, RotationUnit: inbetween.Radians})
	if err != nil {
		return nil, err
	}
	aim, aimErr := snapshots.KeepRotation(poses, inbetween.Radians)
	health, healthErr := snapshots.KeepValue(poses)
	state, stateErr := snapshots.KeepDiscrete[state](poses)
	return &past{poses, aim, health, state}, errors.Join(aimErr, healthErr, stateErr)
}

func (p *past) record(u update) (err error) {
	for _, t := range u.Tanks {
		err = errors.Join(err,
			p.poses.Jump(t.Seat, t.Spawned),
			p.poses.Record(t.Seat, t.snapshot(u.Time)),
			p.aim.Record(t.Seat, u.Time, t.Aim),
			p.health.Record(t.Seat, u.Time, float64(t.Health)),
			p.state.Record(t.Seat, u.Time, t.State))
	}
	return errors.Join(err, p.poses.Unchanged(u.Time))
}

// at returns the tanks as a client draws them at a server time. Those of which
// nothing is kept are absent.
func (p *past) at(when time.Duration) (tanks [seats]tank) {
	for seat := range tanks {
		pose, err := p.poses.At(seat, when)
		if err != nil {
			continue
		}
		// These were recorded with the pose, so they are kept too.
		aim, _ := p.aim.At(seat, when)
		health, _ := p.health.At(seat, when)
		state, _ := p.state.At(seat, when)
		tanks[seat] = tank{Seat: seat, State: state, Position: pose.Position, Heading: pose.Rotation, Aim: aim, Health: int(math.Round(health))}
	}
	return tanks
}
