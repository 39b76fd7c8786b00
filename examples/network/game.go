package main

import (
	"errors"
	"log"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
)

const beamTime = 250 * time.Millisecond

// A game is the client's side of one connection.
type game struct {
	conn connection
	link *link
	down lane[update]
	up   lane[command]

	steps int
	heard time.Duration // the time of the newest update

	plugin  *inbetween.Plugin
	me      *prediction
	remotes *remotes
	cam     killCam
	chase   chaseCam
	beams   []beam

	hitsSeen, hitsConfirmed int // of the player's shots: on this screen, and by the server
}

// A beam is a shot on show.
type beam struct {
	shot
	age time.Duration
}

func newGame(conn connection, over *link) (*game, error) {
	plugin, err := inbetween.New(donburi.NewWorld(), inbetween.Options{})
	if err != nil {
		return nil, err
	}
	remotes, remotesErr := newRemotes(plugin)
	past, pastErr := newPast(time.Minute)
	g := &game{conn: conn, link: over, plugin: plugin, me: newPrediction(plugin), remotes: remotes, cam: killCam{past: past}}
	g.chase = newChaseCam(plugin)
	plugin.AddSystem(schedules.PerFrame, g.animate)
	return g, errors.Join(remotesErr, pastErr)
}

// step is one fixed step: it listens, moves the player, and speaks.
func (g *game) step(in input) {
	for range len(g.conn.inbox) {
		g.down.carry(g.link, <-g.conn.inbox)
	}
	for _, u := range g.down.step() {
		if err := g.receive(u); err != nil {
			log.Print(err)
		}
	}
	if g.heard == 0 {
		return
	}

	g.chase.step(g.remotes.tanks()[chased])
	if in.Fire {
		in.Seen, _ = g.remotes.stream.Playhead()
	}
	if g.me.step(in) {
		g.fire()
	}

	g.steps++
	if g.steps%stepsPerTick == 0 {
		g.up.carry(g.link, command{Heard: g.heard, First: g.me.applied, Inputs: slices.Clone(g.me.pending)})
	}
	for _, c := range g.up.step() {
		offer(g.conn.outbox, c)
	}
}

func (g *game) receive(u update) error {
	err := errors.Join(g.remotes.push(u), g.cam.past.record(u))
	if u.Time <= g.heard {
		return err // overtaken: it fills a gap in the curves, and has no other news
	}
	for _, s := range u.Shots {
		if g.heard != 0 && s.Time > g.heard { // neither from before joining, nor a repeat
			err = errors.Join(err, g.remotes.stream.Schedule(s.Time, func(donburi.World) { g.show(s) }))
		}
	}
	g.me.correct(u.You, u.Applied)
	g.heard = u.Time
	return err
}

// fire draws the player's shot at once. What it does is for the server to say.
func (g *game) fire() {
	me := g.me.tank()
	end, victim := me.trace(g.remotes.tanks())
	g.beams = append(g.beams, beam{shot: shot{Shooter: me.Seat, Victim: victim, From: me.Position, To: end}})
	if victim != nobody {
		g.hitsSeen++
	}
}

// show runs in the frame whose playhead reaches a shot, so the beam leaves the gun
// where that is drawn.
func (g *game) show(s shot) {
	me := g.me.tank().Seat
	if s.Shooter != me {
		g.beams = append(g.beams, beam{shot: s})
	} else if s.Victim != nobody {
		g.hitsConfirmed++
	}
	if s.Fatal {
		g.cam.add(s, s.Shooter == me || s.Victim == me)
	}
}

// animate runs in every frame, so that it is smooth at any frame rate.
func (g *game) animate(_ donburi.World, t schedules.Time) {
	g.cam.advance(t.Delta)
	for i := range g.beams {
		g.beams[i].age += t.Delta
	}
	g.beams = slices.DeleteFunc(g.beams, func(b beam) bool { return b.age >= beamTime })
}

// tanks returns the remote tanks, with the predicted one in the player's seat.
func (g *game) tanks() [seats]tank {
	tanks, me := g.remotes.tanks(), g.me.tank()
	tanks[me.Seat] = *me
	return tanks
}
