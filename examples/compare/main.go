// Compare draws one simulation four ways: with no easing, interpolation, Hermite
// easing and extrapolation. With no display it prints how each does, and writes
// a picture.
//
//	go run ./examples/compare
//	go run ./examples/compare -headless -rate 20
//	go run ./examples/compare -gif docs/images/compare.gif
//
// scene.go is the part that uses the library.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
)

// The limits of -rate and -fps.
const (
	minRate, maxRate = 2, 240
	minFPS, maxFPS   = 10, 1000
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("compare: ", err)
	}
}

func run(args []string) error {
	var set settings
	flags := flag.NewFlagSet("compare", flag.ExitOnError)
	flags.IntVar(&set.rate, "rate", 5, "steps a second")
	flags.IntVar(&set.fps, "fps", 144, "frames a second that the figures are measured at")
	flags.BoolVar(&set.blend, "blend", false, "set Options.BlendCorrections")
	headless := flags.Bool("headless", false, "open no window: print the figures and write a picture")
	picture := flags.String("png", "", "like -headless, with the picture in this `file` and not a temporary one")
	animation := flags.String("gif", "", "only write the README's animation to this `file`")
	if err := flags.Parse(args); err != nil {
		return err
	}

	switch {
	case flags.NArg() > 0:
		return fmt.Errorf("%q is not a flag; -help lists them", flags.Arg(0))
	case set.rate < minRate || set.rate > maxRate:
		return fmt.Errorf("-rate is %d; it must be from %d to %d", set.rate, minRate, maxRate)
	case set.fps < minFPS || set.fps > maxFPS:
		return fmt.Errorf("-fps is %d; it must be from %d to %d", set.fps, minFPS, maxFPS)
	case *animation != "":
		return writeAnimation(*animation)
	case *headless || *picture != "":
		return report(os.Stdout, set, *picture)
	}

	err := openWindow(set)
	if !noDisplay(err) {
		return err
	}
	fmt.Printf("There is no display, so the same scene runs headless.\n(%v)\n\n", err)
	return report(os.Stdout, set, "")
}
