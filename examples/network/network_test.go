package main

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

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

func startServer(t *testing.T, address string) (bound string, stop func()) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
	require.NoError(t, err)
	return listener.Addr().String(), background(t, func(ctx context.Context) { assert.NoError(t, serve(ctx, listener)) })
}

// newClient calls donburi.NewWorld, so these tests do not run in parallel.
func startClient(t *testing.T, address string) *client {
	t.Helper()
	c, err := newClient()
	require.NoError(t, err)
	background(t, func(ctx context.Context) { c.listen(ctx, address) })
	return c
}

// playUntil runs frames in real time, with no window.
func playUntil(t *testing.T, c *client, what string, done func() bool) {
	t.Helper()
	frames := time.NewTicker(5 * time.Millisecond)
	defer frames.Stop()
	start := time.Now()
	for last := start; !done(); {
		now := <-frames.C
		require.Less(t, now.Sub(start), 30*time.Second, "waiting until %s", what)
		c.plugin.Advance(now.Sub(last))
		last = now
	}
}

func (c *client) playhead() time.Duration {
	playhead, _ := c.timed.stream.Playhead()
	return playhead
}

// miss is how far a fleet's circling ship is from where the server had it at the playhead.
func (c *client) miss(f fleet) float64 {
	truth := simulate(c.playhead()).Ships[0]
	return transform.WorldPosition(c.world.Entry(f.ships[0])).Distance(dmath.Vec2{X: truth.X, Y: truth.Y})
}

func TestTheClientFollowsTheServerThroughARestart(t *testing.T) {
	address, stop := startServer(t, "127.0.0.1:0")
	c := startClient(t, address)
	c.link.set(conditions{latency: 20, jitter: 5})
	playUntil(t, c, "both fleets follow the server", func() bool {
		return c.playhead() > 1500*time.Millisecond && c.miss(c.timed) < 0.1 && c.miss(c.simple) < 20
	})

	stop()
	startServer(t, address)
	before := c.playhead()
	playUntil(t, c, "the playhead is on the new clock", func() bool { return c.playhead() < before })
	playUntil(t, c, "the ships follow it", func() bool { return c.miss(c.timed) < 0.1 })

	assert.NotZero(t, c.timed.stream.Stats().Resyncs)
	assert.Zero(t, c.refused.Load())
}

func TestTheClientSurvivesBadMessages(t *testing.T) {
	bad := []string{
		`{"time": `,
		`{"time": 1, "ships": [{}, {}, {}, {}]}`,
		`{"time": 1, "ships": [{"x": 1e300}, {}, {}]}`,
		strings.Repeat(" ", maxMessage+1),
	}
	var visited atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if visited.Swap(true) {
			feed(w, r, time.Now())
			return
		}
		conn, err := websocket.Accept(w, r, nil)
		if !assert.NoError(t, err) {
			return
		}
		for _, text := range bad {
			assert.NoError(t, conn.Write(r.Context(), websocket.MessageText, []byte(text)))
		}
		<-conn.CloseRead(r.Context()).Done()
	}))
	t.Cleanup(server.Close)

	c := startClient(t, server.Listener.Addr().String())
	playUntil(t, c, "good messages play", func() bool { return c.playhead() > interval && c.miss(c.timed) < 0.1 })

	assert.EqualValues(t, len(bad), c.refused.Load())
}

func TestBadFlagsAreExplained(t *testing.T) {
	require.ErrorContains(t, run("neither", "no port"), "must be a loopback address")
	require.ErrorContains(t, run("neither", ":0"), "must be a loopback address")
	require.ErrorContains(t, run("neither", "127.0.0.1:0"), "must be both, server or client")
}
