package main

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// A client walks without waiting for the server, and keeps its inputs to replay them.
type client struct {
	plugin *inbetween.Plugin
	player *donburi.Entry
	server *server
	steer  func(tick int) dmath.Vec2
	inputs [2*mostLatency + 2]dmath.Vec2 // by tick, for more than a round trip
	smooth bool
	tally  tally
}

func newClient(steer func(tick int) dmath.Vec2) (*client, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, inbetween.Options{Policy: timestep.Fixed(step), InterpolateAll: true})
	if err != nil {
		return nil, err
	}
	c := &client{plugin: p, player: world.Entry(world.Create(transform.Transform)), server: newServer(), steer: steer, smooth: true}
	transform.SetWorldPosition(c.player, start)
	p.AddSystem(schedules.FixedPreUpdate, c.correct)
	p.AddSystem(schedules.FixedUpdate, c.walk)
	return c, nil
}

// tickOf numbers a step. A replayed step has the number that it had the first time.
func tickOf(t schedules.Time) int { return int(t.Elapsed / step) }

// correct goes back to the server's newest state, and replays the steps since.
func (c *client) correct(_ donburi.World, t schedules.Time) {
	if t.Replay {
		return
	}
	state, ok := c.server.newestState(tickOf(t))
	if !ok {
		return
	}
	position := &transform.Transform.Get(c.player).LocalPosition
	predicted := *position

	c.plugin.Reconcile(func() {
		*position = state.position
		c.plugin.Replay(tickOf(t) - 1 - state.tick)

		if !c.smooth && *position != predicted {
			c.plugin.Snap(c.player.Entity())
		}
	})
	c.tally.add(position.Distance(predicted), c.smooth)
}

func (c *client) walk(_ donburi.World, t schedules.Time) {
	tick := tickOf(t)
	direction := &c.inputs[tick%len(c.inputs)]
	if !t.Replay {
		*direction = c.steer(tick)
		c.server.send(input{tick, *direction})
	}
	position := &transform.Transform.Get(c.player).LocalPosition
	*position = move(*position, *direction)
}
