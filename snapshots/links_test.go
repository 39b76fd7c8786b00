package snapshots_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/snapshots/internal/linksim"
)

// measure uses other seeds than the table in the documentation.
func measure(t *testing.T, s linksim.Scenario, seeds int) linksim.Result {
	t.Helper()
	result, err := s.Measure(1000, seeds)
	require.NoError(t, err)
	return result
}

func TestACircleIsSmoothAndTimelyOnEveryLink(t *testing.T) {
	for link, delay := range map[linksim.Link]time.Duration{
		linksim.Clean: 60 * ms, linksim.Wifi: 115 * ms, linksim.Bad: 175 * ms, linksim.Drift: 125 * ms,
	} {
		got := measure(t, linksim.Scenario{Link: link, Path: linksim.Circle, SendRate: 20, FrameRate: 144}, 10)

		assert.LessOrEqual(t, got.Delay, delay, link.Name)
		assert.LessOrEqual(t, got.SpeedError, 0.005, link.Name)
		assert.Less(t, got.Stalled, 0.0001, link.Name)
	}
}

func TestAZigzagIsFollowedClosely(t *testing.T) {
	for link, p99 := range map[linksim.Link]float64{linksim.Wifi: 2.5, linksim.Bad: 3.6} {
		got := measure(t, linksim.Scenario{Link: link, Path: linksim.Zigzag, SendRate: 20, FrameRate: 144}, 10)

		assert.LessOrEqual(t, got.P99, p99, link.Name)
		assert.LessOrEqual(t, got.Worst, 18.0, link.Name)
	}
}

func TestAPacketForEachEntityMeetsTheSameTargets(t *testing.T) {
	for link, want := range map[linksim.Link]linksim.Result{
		linksim.Wifi: {Delay: 115 * ms, P99: 2.5}, linksim.Bad: {Delay: 175 * ms, P99: 3.6},
	} {
		s := linksim.Scenario{Link: link, Path: linksim.Circle, SendRate: 20, FrameRate: 144, Others: 2}
		circle := measure(t, s, 5)
		s.Path = linksim.Zigzag

		assert.LessOrEqual(t, circle.Delay, want.Delay, link.Name)
		assert.LessOrEqual(t, circle.SpeedError, 0.005, link.Name)
		assert.Less(t, circle.Stalled, 0.0001, link.Name)
		assert.LessOrEqual(t, measure(t, s, 5).P99, want.P99, link.Name)
	}
}

func TestOtherRatesNeedNoOptions(t *testing.T) {
	for _, send := range []int{10, 30, 60} {
		for _, frames := range []int{60, 240} {
			t.Run(fmt.Sprintf("%d snapshots, %d frames", send, frames), func(t *testing.T) {
				s := linksim.Scenario{Link: linksim.Clean, Path: linksim.Circle, SendRate: send, FrameRate: frames}
				limit := time.Second/time.Duration(send) + time.Second/time.Duration(frames) + 5*ms
				assert.LessOrEqual(t, measure(t, s, 1).Delay, limit)

				s.Link = linksim.Bad
				assert.LessOrEqual(t, measure(t, s, 3).SpeedError, 0.005)
			})
		}
	}
}
