// Network plays a server's snapshots three ways, side by side: raw, in Simple
// mode and in the default mode. The server and the client are real, and talk
// over a WebSocket on loopback; keys make the link worse.
//
//	go run ./examples/network               # both
//	go run ./examples/network -run server   # or apart; stop the server and start it again
//	go run ./examples/network -run client
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/netip"
	"os"
	"os/signal"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/ebitenloop"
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	switch part {
	case "client":
		return play(ctx, address)
	case "server", "both":
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
		if err != nil {
			return err
		}
		log.Print("serving on ", listener.Addr())
		if part == "server" {
			return serve(ctx, listener)
		}
		go func() {
			if err := serve(ctx, listener); err != nil {
				log.Print("server: ", err)
			}
		}()
		return play(ctx, listener.Addr().String())
	}
	return fmt.Errorf("-run is %q; it must be both, server or client", part)
}

func play(ctx context.Context, address string) error {
	c, err := newClient()
	if err != nil {
		return err
	}
	c.link.set(conditions{latency: 40, jitter: 15, loss: 2})
	go c.listen(ctx, address)

	ebiten.SetWindowTitle("inbetween: network")
	ebiten.SetWindowSize(screenWidth, screenHeight)
	return ebiten.RunGame(ebitenloop.Wrap(&window{client: c, quit: ctx.Done()}, c.plugin))
}
