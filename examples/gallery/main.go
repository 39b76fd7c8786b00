// Gallery builds the examples for WebAssembly and serves them on loopback.
// Run it anywhere in the checkout:
//
//	go run ./examples/gallery
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	port := flag.Int("port", 0, "the port on 127.0.0.1; 0 takes any that is free")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *port, func(url string) { log.Printf("Open %s in a browser. Ctrl+C stops the gallery.", url) })
	stop()
	if err != nil {
		log.Fatal("gallery: ", err)
	}
}

// run builds the site in a temporary folder, serves it until ctx ends, and removes it.
func run(ctx context.Context, port int, ready func(url string)) (err error) {
	if port < 0 || port > math.MaxUint16 {
		return fmt.Errorf("-port is %d; it must be from 0 to %d", port, math.MaxUint16)
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	dir, err := os.MkdirTemp("", "inbetween-gallery-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	log.Print("Building the examples for WebAssembly. The first time can take a few minutes.")
	if err := buildSite(ctx, dir); err != nil {
		return err
	}

	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	ready("http://" + listener.Addr().String() + "/")
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
