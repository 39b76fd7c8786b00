// Network is a small tank game over a WebSocket, with a predicted player, remote
// players on the snapshot timeline, shots that the server rewinds, and a kill-cam.
// The server and the client are real, and talk on loopback; keys make the link worse.
//
//	go run ./examples/network               # both
//	go run ./examples/network -run server   # or apart; stop the server and start it again
//	go run ./examples/network -run client   # once for each player
//
// The parts to copy are:
//
//   - predict.go, which corrects the player's own tank with Reconcile;
//   - remotes.go, which plays the other tanks with Bind, Discrete and Unchanged;
//   - game.go, which joins the two, and times shots with Schedule;
//   - chase.go, a camera that follows a remote tank, for which protocol.go sets AlignSteps;
//   - past.go, the history in which match.go judges shots and from which killcam.go plays.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/examples/internal/paint"
)

const usualAddress = "127.0.0.1:8642"

func main() {
	part := flag.String("run", "both", "what to run: both, server or client")
	address := flag.String("addr", "", "the server's loopback address (default "+usualAddress+"; for both, any free port)")
	flag.Parse()
	if err := run(*part, *address); err != nil {
		log.Fatal("network: ", err)
	}
}

func run(part, address string) error {
	if part == "both" {
		address = cmp.Or(address, "127.0.0.1:0")
	}
	address = cmp.Or(address, usualAddress)
	if parsed, err := netip.ParseAddrPort(address); err != nil || !parsed.Addr().IsLoopback() {
		return fmt.Errorf("-addr is %q; it must be a loopback address and a port, such as %s", address, usualAddress)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	switch part {
	case "client":
		return play(ctx, address)
	case "server", "both":
		s, err := newServer(rand.Uint64(), botCount)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
		if err != nil {
			return err
		}
		log.Print("serving on ", listener.Addr())
		if part == "server" {
			return s.serve(ctx, listener)
		}
		served := make(chan error)
		go func() {
			err := s.serve(ctx, listener)
			stop()
			served <- err
		}()
		err = play(ctx, listener.Addr().String())
		stop()
		return errors.Join(err, <-served)
	}
	return fmt.Errorf("-run is %q; it must be both, server or client", part)
}

func play(ctx context.Context, address string) error {
	ctx, cancel := context.WithCancel(ctx)
	w := &window{quit: ctx.Done()}
	w.link = link{latency: 40, jitter: 15, loss: 2, random: rand.New(rand.NewPCG(rand.Uint64(), 0))}
	var connected sync.WaitGroup
	connected.Go(func() { w.stayConnected(ctx, nil, address) })
	defer connected.Wait() // for its close frame
	defer cancel()

	paint.Open("network", 1280, 680)
	return ebiten.RunGame(w.loop.Wrap(w))
}
