package main

import (
	"context"
	"errors"
	"log"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

const redial = 200 * time.Millisecond

// A client keeps a connection to the server, and a game on it.
type client struct {
	current atomic.Pointer[connection] // nil while there is none
	refused atomic.Int64               // malformed or oversized messages

	// These belong to the game's goroutine.
	link link
	game *game
}

// A connection is the game's end of a socket.
type connection struct {
	inbox  chan update
	outbox chan command
}

// follow starts a new game whenever the connection has changed, since the next
// server may have another clock and other seats.
func (c *client) follow() (err error) {
	var conn connection
	if current := c.current.Load(); current != nil {
		conn = *current
	}
	if c.game == nil || c.game.conn != conn {
		c.game, err = newGame(conn, &c.link)
	}
	return err
}

// stayConnected dials again and again, until ctx ends. Run it on a goroutine of its own.
// how may be nil.
func (c *client) stayConnected(ctx context.Context, how *websocket.DialOptions, address string) {
	for ctx.Err() == nil {
		err := c.connect(ctx, how, address)
		if errors.Is(err, websocket.ErrMessageTooBig) {
			c.refused.Add(1)
		}
		if c.current.Swap(nil) != nil && ctx.Err() == nil {
			log.Print("connection lost: ", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(redial):
		}
	}
}

// connect runs one connection to its end.
func (c *client) connect(ctx context.Context, how *websocket.DialOptions, address string) error {
	dialing, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, _, err := websocket.Dial(dialing, "ws://"+address, how) //nolint:bodyclose // Dial owns the body.
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(websocket.StatusGoingAway, "") }()
	conn.SetReadLimit(maxUpdate)

	ends := &connection{inbox: make(chan update, 64), outbox: make(chan command, 64)}
	c.current.Store(ends)
	return exchange(ctx, conn, ends.outbox, func(data []byte) error {
		if u, err := decodeUpdate(data); err == nil {
			offer(ends.inbox, u)
		} else {
			c.refused.Add(1)
		}
		return nil
	})
}
