package main

import (
	"context"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// timeout is how long either end waits to read or write a message.
const timeout = 5 * time.Second

// exchange writes what is put in outbox and hands what it reads to receive, until
// one of them fails or ctx ends. The caller must then close conn; until it has,
// receive may still be called.
//
// Reads and writes do not use ctx, since a cancelled one drops the connection
// with no close frame.
func exchange[T any](ctx context.Context, conn *websocket.Conn, outbox <-chan T, receive func([]byte) error) error {
	failed := make(chan error, 1)
	go func() {
		var err error
		for err == nil {
			err = inTime(func(ctx context.Context) error {
				_, data, err := conn.Read(ctx)
				if err != nil {
					return err
				}
				return receive(data)
			})
		}
		failed <- err
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-failed:
			return err
		case message := <-outbox:
			if err := inTime(func(ctx context.Context) error { return wsjson.Write(ctx, conn, message) }); err != nil {
				return err
			}
		}
	}
}

func inTime(do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return do(ctx)
}

// offer loses a message that does not fit, so that a slow peer holds nobody up.
func offer[T any](box chan<- T, message T) {
	select {
	case box <- message:
	default:
	}
}
