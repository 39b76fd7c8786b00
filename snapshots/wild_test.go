package snapshots_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/snapshots"
)

// This file is about single bad timestamps, in every call that carries one.

// wildTimes are as absurd as possible, or else an offset from now.
func wildTimes(now time.Duration, offsets ...time.Duration) []time.Duration {
	all := []time.Duration{math.MaxInt64, math.MinInt64, 50 * 365 * 24 * time.Hour}
	for _, offset := range offsets {
		all = append(all, now+offset, now-offset)
	}
	return all
}

func TestOneBadTimestampDoesAStreamNoLastingHarm(t *testing.T) {
	type health = *snapshots.Channel[float64]
	for name, call := range map[string]func(*scene, health, time.Duration) error{
		"Push": func(s *scene, _ health, wild time.Duration) error { return s.stream.Push(s.entity, at(wild, -999)) },
		"a heartbeat": func(s *scene, _ health, wild time.Duration) error {
			return s.stream.Push(donburi.Null, snapshots.At(wild))
		},
		"Channel.Push": func(s *scene, h health, wild time.Duration) error { return h.PushJump(s.entity, wild, -999) },
		"Unchanged":    func(s *scene, _ health, wild time.Duration) error { return s.stream.Unchanged(wild) },
		"Jump":         func(s *scene, _ health, wild time.Duration) error { return s.stream.Jump(s.entity, wild) },
		"Cut":          func(s *scene, _ health, wild time.Duration) error { return s.stream.Cut(s.entity, wild) },
		"Schedule": func(s *scene, _ health, wild time.Duration) error {
			return s.stream.Schedule(wild, func(donburi.World) {})
		},
	} {
		for _, epoch := range []time.Duration{0, 500 * time.Hour, -500 * time.Hour} {
			for _, when := range []time.Duration{0, tick, 3 * time.Second} {
				for _, wild := range wildTimes(epoch+when, 130*ms, 280*ms, time.Second, time.Hour) {
					what := fmt.Sprintf("%s of %v after %v, epoch %v", name, wild, when, epoch)
					s := newScene(t, snapshots.Options{}, soldier)
					s.epoch = epoch
					health := s.health()
					server := func() { s.cruise(); send(s, health, travelled(s.now)) }
					s.run(when, server)

					require.NoError(t, call(s, health, wild))
					s.run(4*time.Second, server)

					assertUsualDelay(t, s, match{tick, frame, 0}, 0, what)
					assert.InDelta(t, travelled(s.playhead()), s.soldier().Health, 1e-6, what)

					lost := s.run(2*tick, quiet)
					assert.InDelta(t, 1, slices.Min(moves(lost)), 0.11, "it is still extrapolated: %s", what)

					require.NoError(t, s.stream.Jump(s.entity, epoch+s.now))
					for _, drawn := range s.run(200*ms, func() { s.push(s.stamp().WithPosition(x(5000))) }) {
						require.True(t, drawn < 1000 || drawn == 5000, "a respawn is still a jump: %s", what)
					}
				}
			}
		}
	}
}

func TestAFewBadTimestampsDoAHistoryNoLastingHarm(t *testing.T) {
	type history = *snapshots.History[string]
	type series = *snapshots.Series[string, float64]
	for name, call := range map[string]func(history, series, time.Duration) error{
		"Record":        func(h history, _ series, wild time.Duration) error { return h.Record("ship", at(wild, -999)) },
		"another's":     func(h history, _ series, wild time.Duration) error { return h.Record("rogue", at(wild, -999)) },
		"Series.Record": func(_ history, s series, wild time.Duration) error { return s.Record("ship", wild, -999) },
		"Unchanged":     func(h history, _ series, wild time.Duration) error { return h.Unchanged(wild) },
		"Jump":          func(h history, _ series, wild time.Duration) error { return h.Jump("ship", wild) },
		"Remove":        func(h history, _ series, wild time.Duration) error { h.Remove("ship", wild); return nil },
	} {
		for _, count := range []int{1, 2, 3, 10} {
			for _, when := range []time.Duration{0, tick, 300 * ms, 3 * time.Second} {
				for _, wild := range wildTimes(when, 20*time.Second, time.Hour) {
					what := fmt.Sprintf("%d of %s, from %v, after %v", count, name, wild, when)
					h := newHistory(snapshots.HistoryOptions{Keep: 2 * time.Second})
					health := must(snapshots.KeepValue(h))
					walk(t, h, "ship", 0, when-tick)
					for n := range count {
						if err := call(h, health, min(wild, math.MaxInt64-time.Second)+time.Duration(n)*tick); err != nil {
							require.ErrorIs(t, err, snapshots.ErrInvalid, what)
						}
					}

					end := when + 1500*ms
					walk(t, h, "ship", when, end)
					require.NoError(t, errors.Join(h.Jump("ship", end+20*ms), h.Record("ship", at(end+tick, 5000))), what)

					for now := max(0, when-400*ms) + tick; now <= end; now += 35 * ms {
						pose, err := h.At("ship", now)
						require.NoError(t, err, "%s, at %v", what, now)
						require.InDelta(t, travelled(now), pose.Position.X, 1e-6, "%s, at %v", what, now)
					}
					assert.Equal(t, x(5000), must(h.At("ship", end+20*ms)).Position, what)
					requireNotKept(t, h, "ship", end+2*tick)
					_, to, _ := h.Span()
					assert.Equal(t, end+tick, to, what)
				}
			}
		}
	}
}

func TestAHistoryAnswersThroughoutTwoRecordsThatAreAnHourAhead(t *testing.T) {
	for _, before := range []time.Duration{0, 100 * ms, 5 * time.Second} {
		h := newHistory(snapshots.HistoryOptions{})
		walk(t, h, "ship", 0, before-tick)
		walk(t, h, "ship", time.Hour, time.Hour+tick)

		for now := before; now < before+15*time.Second; now += tick {
			walk(t, h, "ship", now, now)
			assert.Equal(t, x(travelled(now)), must(h.At("ship", now)).Position)
		}
		requireNotKept(t, h, "ship", before, time.Hour)
	}
}

func TestAHistoryFollowsAServerThatReallyPaused(t *testing.T) {
	h := newHistory(snapshots.HistoryOptions{})
	walk(t, h, "ship", 0, 5*time.Second)

	walk(t, h, "ship", time.Hour, time.Hour)
	assert.Equal(t, x(travelled(time.Hour)), must(h.At("ship", time.Hour)).Position, "at once")

	walk(t, h, "ship", time.Hour, time.Hour+time.Second)
	requireNotKept(t, h, "ship", 4*time.Second)
}

func TestOldRecordsNeverCostAHistoryItsNewOnes(t *testing.T) {
	h := newHistory(snapshots.HistoryOptions{Keep: time.Second})
	walk(t, h, "ship", 20*time.Second, 30*time.Second)
	walk(t, h, "boat", 0, 30*time.Second)

	for _, key := range []string{"ship", "boat"} {
		assert.Equal(t, x(2950), must(h.At(key, 29500*ms)).Position)
	}
}
