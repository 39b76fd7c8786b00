package main

import (
	"context"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween/schedules"
)

const frame = time.Second / 144

// A scene is the real server and real clients, with their WebSockets on pipes in
// memory and with synctest's clock. Nothing waits, and every run is the same.
type scene struct {
	*testing.T
	dialed  chan net.Conn
	web     *http.Client
	server  *server
	match   *match
	stop    func() // stops the server
	players []*person
}

// A person is a client with no window.
type person struct {
	client
	input input
	leave func()
}

func inScene(t *testing.T, test func(*scene)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := &scene{T: t, dialed: make(chan net.Conn)}
		s.web = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: s.dial}}
		test(s)
	})
}

func (s *scene) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case s.dialed <- far:
		return near, nil
	case <-time.After(time.Nanosecond): // which passes only once a server has had its turn to accept
		return nil, net.ErrClosed
	}
}

type pipeListener struct {
	dialed <-chan net.Conn
	closed <-chan struct{}
	close  func()
}

func (s *scene) listen() net.Listener {
	ctx, cancel := context.WithCancel(context.Background())
	return &pipeListener{s.dialed, ctx.Done(), cancel}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.dialed:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error   { l.close(); return nil }
func (l *pipeListener) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

// background runs f until stop is called or the test ends.
func background(t *testing.T, f func(context.Context)) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func (s *scene) serve(bots int) {
	host, err := newServer(1, bots)
	require.NoError(s, err)
	s.server, s.match = host, host.match
	s.stop = background(s.T, func(ctx context.Context) { assert.NoError(s, host.serve(ctx, s.listen())) })
	s.pass(time.Microsecond) // so that no frame falls on a tick
}

// pass moves the pretended clock on, and lets every goroutine finish what is due.
// Between two calls the server is idle, and a test may touch its match.
func (s *scene) pass(d time.Duration) {
	if s.server != nil {
		s.server.mu.Lock()
		s.server.mu.Unlock() //nolint:staticcheck // It orders the test's touches before the next tick.
	}
	<-time.After(d)
	synctest.Wait()
}

func (s *scene) connect(over link) *person {
	p := new(person)
	p.link, p.link.random = over, rand.New(rand.NewPCG(1, uint64(len(s.players))))
	p.leave = background(s.T, func(ctx context.Context) {
		p.stayConnected(ctx, &websocket.DialOptions{HTTPClient: s.web}, "127.0.0.1")
	})
	s.players = append(s.players, p)
	synctest.Wait()
	return p
}

// join connects, and plays until the stream has settled.
func (s *scene) join(over link) *person {
	p := s.connect(over)
	s.play(2*time.Second, nil)
	require.Equal(s, alive, p.tank().State)
	return p
}

// play runs every client's frames, and calls look, if not nil, after each.
func (s *scene) play(d time.Duration, look func()) {
	for range d / frame {
		s.pass(frame)
		for _, p := range s.players {
			before := p.game
			require.NoError(s, p.follow())
			if g := p.game; g != before {
				g.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { g.step(p.input) })
			}
			p.game.plugin.Advance(frame)
		}
		synctest.Wait()
		if look != nil {
			look()
		}
	}
}

// place moves a tank on the server, with its hull and gun one way, and lets the news spread.
func (s *scene) place(p *person, x, y, angle float64) {
	t := &s.match.tanks[p.tank().Seat]
	t.Position, t.Heading, t.Aim = dmath.Vec2{X: x, Y: y}, angle, angle
	s.play(2*time.Second, nil)
}

// tank is a person's own tank as it is drawn.
func (p *person) tank() tank { return *p.game.me.tank() }

func (p *person) sees(other *person) tank { return p.game.tanks()[other.tank().Seat] }

func (p *person) playhead() time.Duration {
	playhead, _ := p.game.remotes.stream.Playhead()
	return playhead
}

func (s *scene) truth(p *person) tank { return s.match.tanks[p.tank().Seat] }
