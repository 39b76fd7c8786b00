package main

import (
	"context"
	"errors"
	"log"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

const redial = 200 * time.Millisecond

// A fleet is the server's ships, as one stream plays them.
type fleet struct {
	stream *snapshots.Stream
	ships  []donburi.Entity
}

// A client has two fleets, so as to compare the modes. A game would have one.
type client struct {
	world         donburi.World
	plugin        *inbetween.Plugin
	simple, timed fleet

	link      link
	connected atomic.Bool
	refused   atomic.Int64 // malformed or oversized messages
}

func newClient() (*client, error) {
	c := &client{world: donburi.NewWorld()}
	var err error
	if c.plugin, err = inbetween.New(c.world, inbetween.Options{}); err != nil {
		return nil, err
	}
	if c.simple, err = c.newFleet(snapshots.Options{Interval: interval, Simple: true}); err != nil {
		return nil, err
	}
	if c.timed, err = c.newFleet(snapshots.Options{Interval: interval}); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *client) newFleet(options snapshots.Options) (fleet, error) {
	options.SnapDistance = 200 // catches a respawn whose flagged message was lost
	stream, err := snapshots.New(c.plugin, options)
	return fleet{stream, c.world.CreateMany(shipCount, transform.Transform, components.SnapshotInterpolation)}, err
}

// push may be called from any goroutine.
func (f fleet) push(m message) error {
	for i, s := range m.Ships {
		snapshot := snapshots.At(m.Time).WithPosition(dmath.Vec2{X: s.X, Y: s.Y}).WithRotation(s.Angle)
		if s.Jump {
			snapshot = snapshot.AsJump()
		}
		if err := f.stream.Push(f.ships[i], snapshot); err != nil {
			return err
		}
	}
	return nil
}

// listen stays connected until ctx ends. The streams need not be told of a
// reconnection: they notice a restarted clock by themselves.
func (c *client) listen(ctx context.Context, address string) {
	for {
		err := c.receive(ctx, address)
		if errors.Is(err, websocket.ErrMessageTooBig) {
			c.refused.Add(1)
		}
		if c.connected.Swap(false) && ctx.Err() == nil {
			log.Print("connection lost: ", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(redial):
		}
	}
}

// receive reads one connection to its end.
func (c *client) receive(ctx context.Context, address string) error {
	dialing, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, _, err := websocket.Dial(dialing, "ws://"+address, nil) //nolint:bodyclose // Dial owns the body.
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxMessage)
	c.connected.Store(true)

	for {
		reading, cancel := context.WithTimeout(ctx, timeout)
		_, data, err := conn.Read(reading)
		cancel()
		if err != nil {
			return err
		}
		m, err := decode(data)
		if err != nil {
			c.refused.Add(1)
			continue
		}
		c.link.carry(func() {
			if err := errors.Join(c.simple.push(m), c.timed.push(m)); err != nil {
				log.Print(err)
			}
		})
	}
}
