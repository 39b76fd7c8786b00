package main

import (
	"fmt"
	"math"
	"strings"
)

const (
	warmUpSeconds  = 1
	measureSeconds = 24
)

// A score is how well one lane shows the true motion.
type score struct {
	// lag is the mean time by which the straight path is drawn late, in seconds.
	// The other figures compare a frame with the truth of that long before.
	lag float64
	// unevenness is each frame's drawn movement over its true movement, less one.
	unevenness [len(paths)]spread
	// miss is the distance from the true position, in pixels.
	miss [len(paths)]spread
}

type scores [len(lanes)]score

// A spread sums up errors.
type spread struct{ squares, count, worst float64 }

func (s *spread) add(e float64) {
	s.squares, s.count, s.worst = s.squares+e*e, s.count+1, max(s.worst, math.Abs(e))
}

func (s *spread) rms() float64 { return math.Sqrt(s.squares / s.count) }

// measure plays a scene on exact frame times, and scores what it draws.
func measure(set settings) (result scores, err error) {
	s, err := newScene(set)
	if err != nil {
		return result, err
	}
	s.play(warmUpSeconds, set.fps)
	frames := s.play(measureSeconds, set.fps)
	for l := range result {
		result[l] = scoreLane(frames, l)
	}
	return result, nil
}

func scoreLane(frames []frame, l int) (s score) {
	for _, f := range frames {
		s.lag += (f.time - f.drawn[l][straight].X/straightSpeed) / float64(len(frames))
	}
	for k, path := range paths {
		truthBefore, _ := path.at(frames[0].time - s.lag)
		for i := 1; i < len(frames); i++ {
			drawn, drawnBefore := frames[i].drawn[l][k], frames[i-1].drawn[l][k]
			truth, _ := path.at(frames[i].time - s.lag)
			s.unevenness[k].add(drawn.Distance(drawnBefore)/truth.Distance(truthBefore) - 1)
			s.miss[k].add(drawn.Distance(truth))
			truthBefore = truth
		}
	}
	return s
}

// lagMilliseconds is rounded to a tenth, and never reads as -0.
func (s *score) lagMilliseconds() float64 { return float64(int(math.Round(s.lag*1e4))) / 10 }

// table lays the scores out in Markdown, which also reads well in a terminal.
func (all *scores) table() string {
	const row = "| %-13s | %7s | %-8s | %15s | %14s |\n"
	var b strings.Builder
	fmt.Fprintf(&b, row, "Lane", "Lag, ms", "Path", "Unevenness, %", "Error, px")
	b.WriteString("|---------------|--------:|----------|----------------:|---------------:|\n")
	for l, s := range all {
		name, lag := lanes[l].name, fmt.Sprintf("%.1f", s.lagMilliseconds())
		for k, path := range paths {
			fmt.Fprintf(&b, row, name, lag, path.name,
				fmt.Sprintf("%.1f / %.0f", 100*s.unevenness[k].rms(), 100*s.unevenness[k].worst),
				fmt.Sprintf("%.2f / %.2f", s.miss[k].rms(), s.miss[k].worst))
			name, lag = "", ""
		}
	}
	return b.String()
}
