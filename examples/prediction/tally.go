package main

import "fmt"

// A tally counts the corrections by how they were drawn. The plugin's Stats count both kinds as one.
type tally struct {
	smoothed, snapped int
	last              float64 // pixels
}

// add notes how far the server's news moved the player, if at all.
func (t *tally) add(distance float64, smoothed bool) {
	if distance == 0 {
		return
	}
	t.last = distance
	if smoothed {
		t.smoothed++
	} else {
		t.snapped++
	}
}

func (t *tally) String() string {
	counts := fmt.Sprintf("corrections: %d smoothed, %d snapped", t.smoothed, t.snapped)
	if t.last == 0 {
		return counts
	}
	return fmt.Sprintf("%s  the last by %.0f px", counts, t.last)
}
