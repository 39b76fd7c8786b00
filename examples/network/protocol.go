package main

import (
	"encoding/json"
	"fmt"
	"time"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/snapshots"
)

// Each side sends one JSON message a tick, and repeats in it whatever the other
// has not acknowledged. So any message may be lost, or overtaken.
const (
	interval     = 50 * time.Millisecond // a tick
	stepsPerTick = 3

	maxInputs  = 256       // in a command: over 4 s of play
	maxCommand = 32 << 10  // bytes; a usual one has about 200
	maxUpdate  = 256 << 10 // bytes; a usual one has about 1,000
)

// playback is shared by the client's stream and the server's history, so that
// both draw the same curve through the same snapshots.
var playback = snapshots.Options{Interval: interval, AlignSteps: true}

// A command goes from a client to the server.
type command struct {
	Heard  time.Duration // the time of the newest update that it has
	First  int           // how many inputs came before these
	Inputs []input
}

// An update goes from the server to one client.
type update struct {
	Time    time.Duration // since the server started
	Tanks   []tank        // those that have changed since the command's Heard
	Shots   []shot        // those fired since then
	You     tank
	Applied int // how many of the client's inputs have gone into You
}

type shot struct {
	Time, Seen      time.Duration // when it was fired, and the time that it was judged at
	Shooter, Victim int           // seats; the victim may be nobody
	From, To        dmath.Vec2
	Fatal           bool
}

func (t tank) snapshot(at time.Duration) snapshots.Snapshot {
	return snapshots.At(at).WithPosition(t.Position).WithRotation(t.Heading)
}

func decodeCommand(data []byte) (c command, err error) {
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	if c.First < 0 || len(c.Inputs) > maxInputs {
		return c, fmt.Errorf("%d inputs from number %d are out of range", len(c.Inputs), c.First)
	}
	for _, in := range c.Inputs {
		if in.Drive != axis(in.Drive) || in.Turn != axis(in.Turn) || in.Swivel != axis(in.Swivel) {
			return c, fmt.Errorf("input %+v is out of range", in)
		}
	}
	return c, nil
}

func decodeUpdate(data []byte) (u update, err error) {
	if err := json.Unmarshal(data, &u); err != nil {
		return u, err
	}
	seated := func(seat int) bool { return seat >= 0 && seat < seats }
	for _, t := range append(u.Tanks, u.You) {
		x, y := t.Position.XY()
		if !seated(t.Seat) || min(x, y) < 0 || x > arenaWidth || y > arenaHeight ||
			t.Heading != wrap(t.Heading) || t.Aim != wrap(t.Aim) || t.Health < 0 || t.Health > fullHealth {
			return u, fmt.Errorf("tank %+v is out of range", t)
		}
	}
	for _, s := range u.Shots {
		if !seated(s.Shooter) || !seated(s.Victim) && (s.Victim != nobody || s.Fatal) {
			return u, fmt.Errorf("shot %+v is out of range", s)
		}
	}
	return u, nil
}
