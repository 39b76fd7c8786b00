package conformance_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// These properties compare the pictures of two games that differ in one respect.

var correctionCues = []string{"correct", "replace", "replay"}

func requireSamePlace(t *rapid.T, want, got place, why ...any) {
	t.Helper()
	apart := got.plus(want, -1)
	apart[angle] = math.Remainder(apart[angle], 360)
	if !(math.Abs(apart[x])+math.Abs(apart[y])+math.Abs(apart[angle]) < 1e-4) {
		require.Equal(t, want, got, why...)
	}
}

func drawPuppet(t *rapid.T) (carrier, manner) {
	c, m := puppetCarriers[rapid.IntRange(0, len(puppetCarriers)-1).Draw(t, "carrier")], manners.Draw(t, "manner")
	if t.Log(c.name); c.component == nil {
		m = manner{Extrapolate: m.Extrapolate, Blend: m.Blend} // it has no markers, and its angle does not jump with its position
	}
	return c, m
}

func TestTheSameMovementIsDrawnTheSameWhereverItIsKept(t *testing.T) {
	cues := append([]string{"Snap", "Shift"}, correctionCues...)
	rapid.Check(t, func(t *rapid.T) {
		c, m := drawPuppet(t)
		beats := routines(cues, append(cues, "again")).Draw(t, "beats")
		want := newPuppet(onTransform, m).perform(beats, true)
		for i, got := range newPuppet(c, m).perform(beats, true) {
			requireSamePlace(t, want[i].picture, got.picture, "after cue %d, %v", i, got.cue)
		}
	})
}

// faded is the share of a correction that has gone after some time: that of a
// critically damped spring which leaves 5% after 200 ms.
func faded(after time.Duration) float64 {
	t := 4.744 * after.Seconds() / 0.2
	return 1 - (1+t)*math.Exp(-t)
}

// A correction is no motion, so a game with corrections is drawn as the same game
// without, plus as much of each as has faded in. So nothing moves at the moment
// of a correction, and speed is continuous.
func TestACorrectionAddsOnlyItsOwnFadeToThePicture(t *testing.T) {
	cues := append([]string{"Snap", "Shift"}, correctionCues...)
	rapid.Check(t, func(t *rapid.T) {
		c, m := drawPuppet(t)
		m.SnapDistance = 0
		beats := routines(cues, append(cues, "again")).Draw(t, "beats")
		without := newPuppet(c, m).perform(beats, false)
		var (
			landed  place
			fading  []shot
			snapped bool
		)
		for i, got := range newPuppet(c, m).perform(beats, true) {
			if slices.Contains(correctionCues, got.What) {
				fading = append(fading, got)
			}
			if snapped || got.What == "Snap" {
				for _, s := range fading {
					landed = landed.plus(s.By, 1)
				}
				fading, snapped = nil, got.inStep // a Snap in a step holds until its end
			}
			want := without[i].picture.plus(landed, 1)
			for _, s := range fading {
				want = want.plus(s.By, faded(got.at-s.at))
			}
			if got.shown {
				requireSamePlace(t, want, got.picture, "after cue %d, %v", i, got.cue)
			}
		}
	})
}

func TestAReconcileThatEndsWhereItBeganChangesNoFrame(t *testing.T) {
	cues := append([]string{"Snap", "Shift"}, correctionCues...)
	rapid.Check(t, func(t *rapid.T) {
		c, m := drawPuppet(t)
		beats := routines(cues, append(cues, "again")).Draw(t, "beats")
		for _, b := range beats {
			for i := range b {
				if slices.Contains(correctionCues, b[i].What) {
					b[i].By = place{}
				}
			}
		}
		want, u := newPuppet(c, m).perform(beats, false), newPuppet(c, m)
		for i, got := range u.perform(beats, true) {
			require.Equal(t, want[i], got, "cue %d", i)
		}
		require.Zero(t, u.p.Stats().Corrections)
	})
}

func TestASecondAfterTheLastCorrectionExactlyNothingIsLeft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, m := drawPuppet(t)
		beats := routines(correctionCues, correctionCues).Draw(t, "beats")
		for range time.Second / step {
			beats = append(beats, beat{{What: "stand"}, {What: "end"}, {What: "frame"}})
		}
		u := newPuppet(c, m)
		shots := u.perform(beats, true)
		require.Zero(t, u.p.Stats().Eased+u.p.Stats().EasedPlain)
		u.p.Settle()
		require.Equal(t, place{u.get(x), u.get(y), u.get(angle)}, shots[len(shots)-1].picture)
	})
}
