package timestep_test

import (
	"encoding/binary"
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/inbetween/inbetween/timestep"
)

// framesOf reads four bytes as a run of frames: a 16-bit number, a power of two
// to scale it by, and how often it repeats. So any magnitude and sign, and
// stretches of steady frames, are a few mutations away.
func framesOf(data []byte) (frames []time.Duration) {
	for ; len(data) >= 4 && len(frames) < 4096; data = data[4:] {
		frame := time.Duration(binary.BigEndian.Uint16(data)) << (data[2] % 50)
		frames = append(frames, repeat(frame, 1+int(data[3]%64))...)
	}
	return frames
}

var fuzzFrames = []byte{0xfe, 0x50, 8, 60, 0xbe, 0xbc, 12, 20, 0xfe, 0x50, 8, 5, 0xff, 0xff, 47, 2, 0, 1, 0, 3}

// A ledger sums durations without overflow.
type ledger struct{ big.Int }

func (l *ledger) add(times ...time.Duration) {
	for _, d := range times {
		l.Add(&l.Int, big.NewInt(int64(d)))
	}
}

func (l *ledger) within(low, high time.Duration) bool {
	return l.IsInt64() && l.Int64() >= int64(low) && l.Int64() <= int64(high)
}

func FuzzFixed(f *testing.F) {
	f.Add(int64(time.Second/60), 256, int64(0), fuzzFrames)
	f.Add(int64(math.MaxInt64), 1, int64(math.MaxInt64), fuzzFrames)
	f.Fuzz(func(t *testing.T, step int64, maxSteps int, pending int64, data []byte) {
		s, err := timestep.FixedWithMaxSteps(time.Duration(step), maxSteps).NewStepper(time.Duration(pending))
		if valid := step > 0 && maxSteps > 0; valid != (err == nil) {
			t.Fatalf("valid is %v, but the error is %v", valid, err)
		} else if !valid {
			return
		}
		var owed ledger
		owed.add(time.Duration(max(pending, 0)))
		for _, frame := range framesOf(data) {
			plan := s.Advance(frame)
			requireSound(t, frame, plan)
			if plan.Dropped == math.MaxInt64 {
				return // It has saturated, so the books no longer balance.
			}
			owed.add(max(frame, 0), -plan.Dropped)
			owed.Sub(&owed.Int, new(big.Int).Mul(big.NewInt(int64(plan.Steps)), big.NewInt(step)))
			if plan.Steps > maxSteps || plan.Alpha == 1 || plan.Pending >= plan.Step || !owed.within(plan.Pending, plan.Pending) {
				t.Fatalf("a frame of %v gave %+v with %v ns owed", frame, plan, &owed.Int)
			}
		}
	})
}

func FuzzSmoothed(f *testing.F) {
	f.Add(11, 2, 0.1, fuzzFrames)
	f.Add(1024, 0, 1.0, fuzzFrames)
	f.Fuzz(func(t *testing.T, history, outliers int, inertia float64, data []byte) {
		s, err := timestep.Smoothed(history, outliers, inertia).NewStepper(0)
		if err != nil {
			return
		}
		shortest, longest := time.Duration(math.MaxInt64), time.Duration(0)
		for _, frame := range framesOf(data) {
			plan := s.Advance(frame)
			requireSound(t, frame, plan)
			if frame <= 0 {
				continue
			}
			shortest, longest = min(shortest, frame-plan.Dropped), max(longest, frame-plan.Dropped)
			if plan.Step < shortest || plan.Step > longest {
				t.Fatalf("frames from %v to %v gave a step of %v", shortest, longest, plan.Step)
			}
		}
	})
}

func FuzzSmoothedWithDebtPayback(f *testing.F) {
	f.Add(11, 2, 0.1, 6, fuzzFrames)
	f.Add(1024, 0, 0.0, 1, fuzzFrames)
	f.Fuzz(func(t *testing.T, history, outliers int, inertia float64, payback int, data []byte) {
		s, err := timestep.SmoothedWithDebtPayback(history, outliers, inertia, payback).NewStepper(0)
		if err != nil {
			return
		}
		var debt time.Duration
		advance := func(frame time.Duration) {
			plan := s.Advance(frame)
			requireSound(t, frame, plan)
			debt += max(frame, 0) - plan.Dropped - simulated(plan)
			if plan.Pending != max(debt, 0) {
				t.Fatalf("a frame of %v gave %+v with a debt of %v", frame, plan, debt)
			}
		}
		for _, frame := range framesOf(data) {
			advance(frame)
		}
		// Steady frames as long as any so far must clear the debt to the nanosecond.
		for range 4 * (history + payback) {
			advance(24 * time.Hour)
		}
		if debt != 0 {
			t.Fatalf("a debt of %v is left", debt)
		}
	})
}

func FuzzFrameClock(f *testing.F) {
	f.Add(fuzzFrames)
	f.Fuzz(func(t *testing.T, data []byte) {
		var clock timestep.FrameClock
		var drift ledger
		for _, frame := range framesOf(data) {
			steady := clock.Advance(frame)
			drift.add(steady, -max(frame, 0))
			if steady < 0 || (steady > 0) != (frame > 0) || !drift.within(-8*ms, 8*ms) {
				t.Fatalf("a frame of %v gave %v and a drift of %v ns", frame, steady, &drift.Int)
			}
		}
	})
}
