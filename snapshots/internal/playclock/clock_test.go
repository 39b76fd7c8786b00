package playclock_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/snapshots/internal/playclock"
)

const (
	ms    = time.Millisecond
	frame = 10 * ms
	tick  = 50 * ms
)

// A rig is a clock with frames of 10 ms, and a server that ticks every 50 ms over a perfect link.
type rig struct {
	*playclock.Clock
	now, step time.Duration
	verdicts  []playclock.Verdict
	resyncs   int
}

func newRig() *rig {
	return &rig{Clock: playclock.New(playclock.Config{Interval: tick, MaxDelay: time.Second})}
}

func (r *rig) hear(server time.Duration) playclock.Fit {
	at, fit := r.Place(server)
	if fit == playclock.Plausible {
		r.Observe(at, playclock.Gap{Length: tick, Usual: tick})
	} else {
		r.Doubt(server)
	}
	return fit
}

func (r *rig) advance(d time.Duration) {
	r.now += d
	done := r.Advance(d, r.step)
	if done.Verdict != playclock.Undecided {
		r.verdicts = append(r.verdicts, done.Verdict)
	}
	if done.Resync {
		r.resyncs++
	}
}

// run lets time pass, with the server's clock at an offset from the client's.
func (r *rig) run(d, offset time.Duration) *rig {
	for end := r.now + d; r.now < end; r.advance(frame) {
		if r.now%tick == 0 {
			r.hear(r.now + offset)
		}
	}
	return r
}

func TestThereIsNoPlayheadUntilAFrameFollowsNews(t *testing.T) {
	r := newRig()
	r.advance(frame)
	r.hear(time.Hour)
	assert.False(t, r.Running())

	r.advance(frame)
	assert.True(t, r.Running())
	assert.Equal(t, time.Hour-tick, r.Server(r.Playhead()))
}

func TestAPerfectLinkIsPlayedAnIntervalBehindAtFullSpeed(t *testing.T) {
	r := newRig().run(10*time.Second, 0)

	assert.InDelta(t, tick, r.Delay(), float64(frame))
	assert.InDelta(t, 1, r.Speed(), 1e-3)
	assert.InDelta(t, r.Playhead()+20*ms, r.PlayheadIn(20*ms), float64(ms/10))
	assert.Zero(t, r.resyncs)
}

func TestStepsThatLookAheadLengthenTheDelay(t *testing.T) {
	r := newRig()
	r.step = 20 * ms

	assert.InDelta(t, newRig().run(10*time.Second, 0).Delay()+r.step+frame, r.run(10*time.Second, 0).Delay(), float64(ms))
}

func TestNewsOnTheOldClockEndsADoubt(t *testing.T) {
	for wild, want := range map[time.Duration]playclock.Fit{
		time.Hour: playclock.FarAhead, math.MaxInt64: playclock.FarAhead, -time.Hour: playclock.FarBehind, math.MinInt64: playclock.FarBehind,
	} {
		r := newRig().run(time.Second, time.Minute)
		require.Equal(t, want, r.hear(wild))
		assert.True(t, r.Doubting())

		r.run(time.Second, time.Minute)
		assert.False(t, r.Doubting())
		assert.Empty(t, r.verdicts)
	}
}

func TestALastingRunOfTimestampsIsARestart(t *testing.T) {
	for offset, want := range map[time.Duration]playclock.Verdict{time.Hour: playclock.RestartedLater, -time.Hour: playclock.RestartedEarlier} {
		r := newRig().run(time.Second, 0)
		before := r.Playhead()
		assert.Empty(t, r.run(200*ms, offset).verdicts)

		r.run(200*ms, offset)
		assert.Equal(t, []playclock.Verdict{want}, r.verdicts)
		assert.Equal(t, 1, r.resyncs)
		assert.Greater(t, r.Playhead(), before, "the timeline only goes on")
		assert.InDelta(t, r.now+offset-tick, r.Server(r.Playhead()), float64(2*frame))
	}
}

func TestNewsThatPrecedesALongFrameProvesToBeOnTime(t *testing.T) {
	r := newRig().run(time.Second, 0)
	require.Equal(t, playclock.FarAhead, r.hear(6*time.Second))

	r.advance(5 * time.Second)

	assert.Equal(t, []playclock.Verdict{playclock.OnTime}, r.verdicts)
}

func TestTheTimelineKeepsTheOrderOfAnyTimes(t *testing.T) {
	for _, epoch := range []time.Duration{0, time.Hour, -time.Hour, math.MaxInt64 - time.Hour, math.MinInt64 + time.Hour} {
		r := newRig().run(time.Second, epoch)

		assert.IsIncreasing(t, []time.Duration{r.Timeline(math.MinInt64), r.Timeline(epoch), r.Timeline(math.MaxInt64)})
		assert.Equal(t, epoch+ms, r.Server(r.Timeline(epoch+ms)))
	}
}

func TestAFallInLatencyIsMadeUpWithinATenthOfTheSpeed(t *testing.T) {
	r := newRig().run(5*time.Second, 0)
	usual := r.Delay()

	for range 400 {
		require.InDelta(t, 1, r.run(frame, 250*ms).Speed(), 0.1001)
	}

	assert.InDelta(t, usual, r.Delay(), float64(frame))
	assert.Zero(t, r.resyncs)
}
