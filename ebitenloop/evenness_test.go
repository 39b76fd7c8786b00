package ebitenloop_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

func wrapped(t *testing.T, hz float64) (*scene, *engine) {
	t.Helper()
	s := newScene(t, inbetween.Options{})
	return s, newEngine(t, ebitenloop.Wrap(s, s.plugin), hz)
}

const jitter = 300 * time.Microsecond

// evenness returns the RMS error of ten seeded runs of 10 s, each after 1 s of warm-up.
func evenness(t *testing.T, hz float64, tps int, noise time.Duration, model func(run, tps int) tickModel) (mean, worst float64) {
	t.Helper()
	const runs = 10
	for i := range runs {
		simulate(t, tps, func(t *testing.T) {
			s, e := wrapped(t, hz)
			e.model, e.noise, e.rng = model(i, tps), noise, rand.New(rand.NewPCG(uint64(i), uint64(tps)))
			e.run(time.Second)
			rms := s.measure(e, 10*time.Second)
			mean, worst = mean+rms/runs, max(worst, rms)
		})
	}
	return mean, worst
}

// checkEvenness holds the mean of every cell to its limit. With -v, it prints the
// mean and the worst run.
func checkEvenness(t *testing.T, model func(run, tps int) tickModel) {
	t.Helper()
	for _, limit := range []struct {
		noise time.Duration
		rms   float64
	}{{0, 0.5}, {jitter, 1.5}} {
		table := fmt.Sprintf("noise of %v\n| Display | 20 TPS | 30 TPS | 60 TPS |", limit.noise)
		for _, hz := range []float64{59.94, 60, 75, 144, 165, 240} {
			table += fmt.Sprintf("\n| %v Hz |", hz)
			for _, tps := range []int{20, 30, 60} {
				mean, worst := evenness(t, hz, tps, limit.noise, model)
				assert.LessOrEqual(t, mean, limit.rms, "%v Hz, %d TPS, noise of %v", hz, tps, limit.noise)
				table += fmt.Sprintf(" %.2f%% (%.2f%%) |", mean, worst)
			}
		}
		t.Log(table)
	}
}

func TestEvennessFromTheStartOfAGame(t *testing.T) {
	checkEvenness(t, func(int, int) tickModel { return tickModel{} })
}

// After a resize or a change of TPS, nobody knows how much time Ebitengine owes.
func TestEvennessFromAnyPhase(t *testing.T) {
	checkEvenness(t, func(run, tps int) tickModel {
		return tickModel{owed: (0.0987*float64(run) - 0.45) / float64(tps)}
	})
}

// errorWithNoRhythm is like evenness, for frames of any length from shortest to
// longest. Each frame's ideal movement is in proportion to its own length.
func errorWithNoRhythm(t *testing.T, shortest, longest time.Duration, tps int, drive bool) (mean, worst float64) {
	t.Helper()
	const runs = 10
	for i := range runs {
		simulate(t, tps, func(t *testing.T) {
			s, e := wrapped(t, 2/(shortest+longest).Seconds())
			if drive {
				require.NoError(t, s.plugin.SetPolicy(timestep.Fixed(time.Second/time.Duration(tps))))
				s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { _ = s.Update() })
				e.game = ebitenloop.Drive(&game{draw: s.Draw}, s.plugin, nil)
			}
			e.spread, e.rng = (longest-shortest)/2, rand.New(rand.NewPCG(uint64(i), uint64(tps)))
			e.run(time.Second)

			evened := []float64{0}
			for range int(10 * e.hz) {
				from, began := s.lastDrawn(), time.Now()
				e.frame()
				evened = append(evened, evened[len(evened)-1]+(s.lastDrawn()-from)/time.Since(began).Seconds())
			}
			rms, _ := unevenness(evened, 10*float64(tps))
			mean, worst = mean+rms/runs, max(worst, rms)
		})
	}
	return mean, worst
}

func TestEvennessFromFramesWithNoRhythm(t *testing.T) {
	table := "| Frames | 20 TPS | 30 TPS | 60 TPS | Drive, 60 steps |"
	for _, ms := range [][2]int{{1, 3}, {2, 10}, {7, 10}, {14, 19}} {
		table += fmt.Sprintf("\n| %d to %d ms |", ms[0], ms[1])
		for _, column := range []struct {
			tps   int
			drive bool
			limit float64
		}{{20, false, 3}, {30, false, 3}, {60, false, 8}, {60, true, 0.2}} {
			mean, worst := errorWithNoRhythm(t, time.Duration(ms[0])*time.Millisecond, time.Duration(ms[1])*time.Millisecond, column.tps, column.drive)
			assert.LessOrEqual(t, mean, column.limit, "%d ms, %+v", ms, column)
			table += fmt.Sprintf(" %.2f%% (%.2f%%) |", mean, worst)
		}
	}
	t.Log(table)
}

func TestEvennessHoldsWhereTheTickPatternSlips(t *testing.T) {
	for _, hz := range []float64{59.94, 60.05, 119.88, 143.9} {
		for _, tps := range []int{20, 30, 60, 120} {
			simulate(t, tps, func(t *testing.T) {
				s, e := wrapped(t, hz)
				e.run(time.Second)
				from := len(s.drawn)
				e.run(2 * time.Minute)

				_, worst := unevenness(s.drawn[from:], 10*float64(tps)/hz)
				assert.Less(t, worst, 2.0, "the worst frame at %v Hz and %d TPS", hz, tps)
				s.requireTrueSteps(t)
			})
		}
	}
}

func TestMotionIsEvenAfterAFewFrames(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, e := wrapped(t, 144)
		e.run(50 * time.Millisecond)
		assert.Less(t, s.measure(e, time.Second), 0.01)
	})
}

func TestADisplayInStepWithTheTicksAddsNoDelay(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, e := wrapped(t, 60)
		e.run(10 * time.Second)
		assert.InDelta(t, s.trueX(), s.lastDrawn(), 0.01)
	})
}

func TestASlowUpdateDoesNotDisturbTheClock(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s := newScene(t, inbetween.Options{})
		slow := &game{draw: s.Draw, update: func() error {
			time.Sleep(3 * time.Millisecond)
			return s.Update()
		}}
		for _, noLayout := range []bool{false, true} {
			e := newEngine(t, ebitenloop.Wrap(slow, s.plugin), 144)
			e.noLayout = noLayout
			e.run(time.Second)
			assert.Less(t, s.measure(e, time.Second), 0.01)
		}
	})
}

func TestLayoutOnItsOwnIsNoFrame(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, e := wrapped(t, 144)
		for range 144 {
			e.frame()
			time.Sleep(time.Duration(e.rng.IntN(5)) * time.Millisecond)
			e.game.Layout(1, 1)
		}
		rms, _ := unevenness(s.drawn[10:], 10*60.0/144)
		assert.Less(t, rms, 0.01)
	})
}

func TestMotionIsEvenRightAfterAHitch(t *testing.T) {
	for _, hitch := range []time.Duration{time.Second / 144, 50 * time.Millisecond, 300 * time.Millisecond, time.Hour} {
		simulate(t, 60, func(t *testing.T) {
			s, e := wrapped(t, 144)
			e.run(time.Second)
			e.hitch(hitch)
			e.frame()

			assert.Less(t, s.measure(e, time.Second), 0.5, hitch)
			assert.IsNonDecreasing(t, s.drawn)
		})
	}
}

func TestTPSCanChangeWhileRunning(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		s, e := wrapped(t, 144)
		for _, tps := range []int{60, 10, 200, 0, 30, ebiten.SyncWithFPS, 20} {
			ebiten.SetTPS(tps)
			e.run(time.Second / 2)
			if tps <= 0 {
				require.Equal(t, s.trueX(), s.lastDrawn(), "%d TPS", tps)
				continue
			}
			require.Less(t, s.measure(e, time.Second), 0.5, "%d TPS", tps)
			require.Equal(t, time.Second/time.Duration(tps), s.plugin.Stats().Step)
		}
		assert.IsNonDecreasing(t, s.drawn)
		s.requireTrueSteps(t)
	})
}
