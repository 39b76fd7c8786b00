package main

import (
	"context"
	"encoding/json"
	"math"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	dmath "github.com/yohamta/donburi/features/math"
)

func dial(t *testing.T, web *http.Client, address string) (*websocket.Conn, error) {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), "ws://"+address, &websocket.DialOptions{HTTPClient: web}) //nolint:bodyclose // Dial owns the body.
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, err
}

// socket connects with no game behind it.
func (s *scene) socket() *websocket.Conn {
	conn, err := dial(s.T, s.web, "127.0.0.1")
	require.NoError(s, err)
	return conn
}

func (s *scene) seated() (n int) {
	for _, p := range s.match.players {
		if p != nil {
			n++
		}
	}
	return n
}

// closeStatus reads a connection to its end.
func closeStatus(conn *websocket.Conn) websocket.StatusCode {
	for {
		if _, _, err := conn.Read(context.Background()); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}

// This is the one test on a real port, and on the real clock: it lasts a tick.
func TestShuttingDownSendsACloseFrame(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	host, err := newServer(1, botCount)
	require.NoError(t, err)
	stop := background(t, func(ctx context.Context) { assert.NoError(t, host.serve(ctx, listener)) })

	conn, err := dial(t, http.DefaultClient, listener.Addr().String())
	require.NoError(t, err)
	var u update
	require.NoError(t, wsjson.Read(t.Context(), conn, &u))
	assert.Len(t, u.Tanks, botCount+1)

	go stop()
	assert.Equal(t, websocket.StatusGoingAway, closeStatus(conn))
}

func TestShuttingDownDoesNotWaitForTheRestOfAFrame(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		var wire net.Conn
		s.web.Transport.(*http.Transport).DialContext = func(ctx context.Context, network, address string) (_ net.Conn, err error) {
			wire, err = s.dial(ctx, network, address)
			return wire, err
		}
		s.socket()
		go func() {
			for err := error(nil); err == nil; {
				_, err = wire.Read(make([]byte, 1024)) // and never answer
			}
		}()
		_, err := wire.Write([]byte{0x81, 0x80 | 100, 0, 0, 0, 0, '{'}) // one byte of a hundred
		require.NoError(s, err)

		start := time.Now()
		s.stop()
		assert.LessOrEqual(s, time.Since(start), farewell)
	})
}

func TestABadCommandFreesItsSeatAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		messages []string
		status   websocket.StatusCode
	}{
		"not JSON":        {[]string{"hello"}, websocket.StatusPolicyViolation},
		"too fast a tank": {[]string{`{"Inputs": [{"Drive": 1.5}]}`}, websocket.StatusPolicyViolation},
		"skipped inputs":  {[]string{`{"First": 1}`}, websocket.StatusPolicyViolation},
		"negative number": {[]string{`{"First": -1}`}, websocket.StatusPolicyViolation},
		"too many inputs": {[]string{`{"Inputs": [{}` + strings.Repeat(",{}", maxInputs) + `]}`}, websocket.StatusPolicyViolation},
		"too often":       {slices.Repeat([]string{"{}"}, maxBurst+1), websocket.StatusPolicyViolation},
		"too long":        {[]string{strings.Repeat(" ", maxCommand+1)}, websocket.StatusMessageTooBig},
	} {
		t.Run(name, func(t *testing.T) {
			inScene(t, func(s *scene) {
				s.serve(0)
				conn := s.socket()
				require.Equal(s, 1, s.seated())
				status := make(chan websocket.StatusCode, 1)
				go func() { status <- closeStatus(conn) }()
				for _, text := range c.messages {
					_ = conn.Write(s.Context(), websocket.MessageText, []byte(text)) // the server may hang up halfway
				}
				s.pass(0)
				assert.Zero(s, s.seated())
				assert.Equal(s, c.status, <-status)
			})
		})
	}
}

func TestASeatDoesNotWaitForTheAnswerToACloseFrame(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		require.NoError(s, s.socket().Write(s.Context(), websocket.MessageText, []byte("hello")))
		s.pass(0)
		assert.Zero(s, s.seated())
	})
}

func TestASilentOrDeafClientIsDroppedAndHoldsNobodyUp(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		go closeStatus(s.socket())
		deaf := s.socket()
		me := s.connect(link{})
		s.play(timeout+2*interval, func() { _ = wsjson.Write(s.Context(), deaf, command{}) })

		assert.Equal(s, 1, s.seated())
		assert.InDelta(s, s.match.now, me.game.heard, float64(interval))
	})
}

func TestAFullServerRefusesUntilASeatIsFree(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(botCount)
		var last *websocket.Conn
		for range maxClients {
			last = s.socket()
		}
		_, err := dial(s.T, s.web, "127.0.0.1")
		require.ErrorContains(s, err, "503")

		require.NoError(s, last.Close(websocket.StatusNormalClosure, ""))
		s.pass(0)
		s.socket()
		assert.Equal(s, seats, s.seated())
	})
}

func TestAVisitOutlivesItsRequestsContext(t *testing.T) {
	inScene(t, func(s *scene) {
		host, err := newServer(1, 0)
		require.NoError(s, err)
		request, cancel := context.WithCancel(context.Background())
		web := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			host.visit(s.Context(), w, r.WithContext(request))
		})}
		go func() { _ = web.Serve(s.listen()) }()
		s.Cleanup(func() { assert.NoError(s, web.Close()) })
		s.pass(frame)

		conn := s.socket()
		cancel()
		s.pass(frame)
		require.NoError(s, host.tick())
		assert.NoError(s, wsjson.Read(s.Context(), conn, new(update)))
	})
}

func TestSendingMoreInputsMakesNoTankFaster(t *testing.T) {
	var p player
	for range 20 {
		require.NoError(t, p.take(command{First: p.applied, Inputs: make([]input, maxInputs)}))
		p.tick()
	}
	assert.Equal(t, 20*stepsPerTick, p.applied)
}

func TestInputsThatWereHeldUpAreCaughtUpWith(t *testing.T) {
	var p player
	for range 20 {
		p.tick()
	}
	for sent := 21 * stepsPerTick; sent < 30*stepsPerTick; sent += stepsPerTick {
		require.NoError(t, p.take(command{First: p.applied, Inputs: make([]input, sent-p.applied)}))
		p.tick()
	}
	assert.LessOrEqual(t, len(p.queue), 2*stepsPerTick)
}

func TestTheLongestHonestMessagesFit(t *testing.T) {
	const long, late = -1.2345678901234567e-5, math.MaxInt64
	place := dmath.Vec2{X: long, Y: long}
	shots := seats * (int(resendTime/interval)*stepsPerTick + maxInputs + reloadSteps) / reloadSteps
	for limit, message := range map[int]any{
		maxCommand: command{Inputs: slices.Repeat([]input{{Drive: -1, Turn: -1, Swivel: -0.5, Fire: true, Seen: late}}, maxInputs)},
		maxUpdate: update{
			Tanks: slices.Repeat([]tank{{Position: place, Heading: long, Aim: long, Spawned: late}}, seats),
			Shots: slices.Repeat([]shot{{Time: late, Seen: late, From: place, To: place}}, shots),
		},
	} {
		data, err := json.Marshal(message)
		require.NoError(t, err)
		assert.Less(t, len(data), limit)
	}
}
