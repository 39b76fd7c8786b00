package main

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// farewell is how long a client has to answer a close frame.
const farewell = time.Second

// A server puts a match on the network.
type server struct {
	mu       sync.Mutex
	match    *match
	outboxes map[*player]chan update
	closed   bool
	visits   sync.WaitGroup // http.Server does not wait for WebSockets
}

func newServer(seed uint64, bots int) (*server, error) {
	m, err := newMatch(seed, bots)
	return &server{match: m, outboxes: map[*player]chan update{}}, err
}

// serve runs the match until ctx ends, and returns once every client has been told.
func (s *server) serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	web := &http.Server{
		ReadTimeout: timeout,
		// The request's own context is not to be relied on after websocket.Accept.
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.visit(ctx, w, r) }),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()

	var err error
	for due := time.Now(); err == nil && ctx.Err() == nil; {
		due = due.Add(interval) // unlike a Ticker, this makes up for ticks that it missed
		select {
		case <-time.After(time.Until(due)):
			err = s.tick()
		case err = <-failed:
		case <-ctx.Done():
		}
	}

	cancel()
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.visits.Wait()
	return errors.Join(err, web.Close())
}

func (s *server) tick() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.match.tick()
	for p, outbox := range s.outboxes {
		offer(outbox, s.match.updateFor(p))
	}
	return err
}

func (s *server) visit(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	p, outbox := s.join()
	if p == nil {
		http.Error(w, "the server has no seat free", http.StatusServiceUnavailable)
		return
	}
	defer s.visits.Done()
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		s.leave(p)
		return // Accept has answered
	}
	conn.SetReadLimit(maxCommand)
	err = exchange(ctx, conn, outbox, func(data []byte) error { return s.receive(p, data) })
	s.leave(p) // before closing, which waits for the client

	// Without a deadline, Close waits for ever for the rest of a half-sent frame.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(farewell))
	if ctx.Err() != nil {
		_ = conn.Close(websocket.StatusGoingAway, "the server is shutting down")
		return
	}
	log.Printf("seat %d is free: %v", p.seat, err)
	_ = conn.Close(websocket.StatusPolicyViolation, "a bad command, or too many")
}

func (s *server) receive(p *player, data []byte) error {
	c, err := decodeCommand(data)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return p.take(c)
}

// join returns nil if the server is full or closed.
func (s *server) join() (*player, <-chan update) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.outboxes) == maxClients {
		return nil, nil
	}
	p := s.match.join()
	s.outboxes[p] = make(chan update, 8)
	s.visits.Add(1)
	return p, s.outboxes[p]
}

func (s *server) leave(p *player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.match.leave(p)
	delete(s.outboxes, p)
}
