// Linktable prints the table of links in docs/network-playback.md: how late, how smooth
// and how accurate playback is over six simulated links.
//
//	go run ./snapshots/internal/linktable [-send 20] [-fps 144] [-seed 1] [-seeds 10] [-mindelay 0s]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/inbetween/inbetween/snapshots/internal/linksim"
)

type settings struct {
	sendRate, frameRate, seeds int
	firstSeed                  uint64
	minDelay                   time.Duration
}

var documented = settings{sendRate: 20, frameRate: 144, seeds: 10, firstSeed: 1}

func main() {
	s := documented
	flag.IntVar(&s.sendRate, "send", s.sendRate, "snapshots a second, 1 to 1000")
	flag.IntVar(&s.frameRate, "fps", s.frameRate, "frames a second, 1 to 1000")
	flag.Uint64Var(&s.firstSeed, "seed", s.firstSeed, "the first seed")
	flag.IntVar(&s.seeds, "seeds", s.seeds, "how many seeds to average, 1 to 1000")
	flag.DurationVar(&s.minDelay, "mindelay", s.minDelay, "Options.MinDelay")
	flag.Parse()
	if err := printTable(os.Stdout, s); err != nil {
		fmt.Fprintln(os.Stderr, "linktable:", err)
		os.Exit(1)
	}
}

// A column is one link's results.
type column struct{ circle, simple, zigzag linksim.Result }

var rows = []struct {
	title string
	cell  func(column) string
}{
	{"Delay", func(c column) string { return fmt.Sprintf("%.0f ms", c.circle.Delay.Seconds()*1000) }},
	{"Circle: RMS speed error", func(c column) string { return fmt.Sprintf("%.2f%%", c.circle.SpeedError*100) }},
	{"Circle: the same in Simple mode", func(c column) string { return fmt.Sprintf("%.0f%%", c.simple.SpeedError*100) }},
	{"Circle: frames frozen or backwards", func(c column) string { return fmt.Sprintf("%.3f%%", c.circle.Stalled*100) }},
	{"Zigzag: position error, 99th percentile", func(c column) string { return fmt.Sprintf("%.1f", c.zigzag.P99) }},
	{"Zigzag: worst of a run", func(c column) string { return fmt.Sprintf("%.1f", c.zigzag.Worst) }},
	{"Zigzag: worst of all runs", func(c column) string { return fmt.Sprintf("%.1f", c.zigzag.WorstOfAll) }},
}

func printTable(out io.Writer, s settings) error {
	if min(s.sendRate, s.frameRate, s.seeds) < 1 || max(s.sendRate, s.frameRate, s.seeds) > 1000 {
		return errors.New("-send, -fps and -seeds must be from 1 to 1000")
	}
	lines := []string{"| |", "|---|"}
	for _, row := range rows {
		lines = append(lines, "| "+row.title+" |")
	}
	for _, link := range []linksim.Link{linksim.Clean, linksim.Wifi, linksim.Bad, linksim.Drift, linksim.Slow, linksim.Rounded} {
		c, err := measure(link, s)
		if err != nil {
			return err
		}
		lines[0] += " " + link.Name + " |"
		lines[1] += "---|"
		for i, row := range rows {
			lines[2+i] += " " + row.cell(c) + " |"
		}
	}
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

func measure(link linksim.Link, s settings) (column, error) {
	circle := linksim.Scenario{Link: link, Path: linksim.Circle, SendRate: s.sendRate, FrameRate: s.frameRate}
	if link.Rounds {
		circle.SendRate += circle.SendRate / 2 // at 20 a second, whole milliseconds would be exact
	}
	simple := circle
	circle.Options.MinDelay = s.minDelay
	zigzag := circle
	simple.Options.Simple, simple.Options.Interval = true, time.Second/time.Duration(circle.SendRate)
	zigzag.Path = linksim.Zigzag

	var c column
	var errs [3]error
	c.circle, errs[0] = circle.Measure(s.firstSeed, s.seeds)
	c.simple, errs[1] = simple.Measure(s.firstSeed, s.seeds)
	c.zigzag, errs[2] = zigzag.Measure(s.firstSeed, s.seeds)
	return c, errors.Join(errs[:]...)
}
