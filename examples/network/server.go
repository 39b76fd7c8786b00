package main

import (
	"context"
	"errors"
	"math"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	maxClients = 64
	timeout    = 2 * time.Second // for a read or a write, at either end
)

// serve sends every client a message per interval, until ctx ends.
func serve(ctx context.Context, listener net.Listener) error {
	start := time.Now()
	seats := make(chan struct{}, maxClients)
	server := &http.Server{
		ReadHeaderTimeout: timeout,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			select {
			case seats <- struct{}{}:
				defer func() { <-seats }()
				feed(w, r, start)
			default:
				http.Error(w, "the server is full", http.StatusServiceUnavailable)
			}
		}),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func feed(w http.ResponseWriter, r *http.Request, start time.Time) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	ctx := conn.CloseRead(r.Context()) // a client that sends anything is dropped

	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			writing, cancel := context.WithTimeout(ctx, timeout)
			err = wsjson.Write(writing, conn, simulate(time.Since(start)))
			cancel()
		}
	}
}

// simulate stands in for a game: one ship circles, one patrols a box, and one
// crosses the arena and respawns.
func simulate(t time.Duration) message {
	const crossing = 2 * time.Second
	s := t.Seconds()

	circling := ship{X: 160 + 110*math.Cos(1.5*s), Y: 140 + 110*math.Sin(1.5*s)}
	circling.Angle = math.Mod(1.5*s*180/math.Pi+90, 360)

	corners := [4][2]float64{{110, 90}, {210, 90}, {210, 190}, {110, 190}}
	lap, along := math.Modf(1.5 * s)
	side := int(math.Mod(lap, 4))
	from, to := corners[side], corners[(side+1)%4]
	patrolling := ship{X: from[0] + (to[0]-from[0])*along, Y: from[1] + (to[1]-from[1])*along, Angle: 90 * float64(side)}

	runner := ship{X: 20 + 140*(t%crossing).Seconds(), Y: 295, Jump: t%crossing < interval}
	return message{Time: t, Ships: []ship{circling, patrolling, runner}}
}
