package curves

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func pushed(by Vec, now float64) *Spring {
	var s Spring
	s.Add(by, now)
	return &s
}

func TestTheZeroSpringIsAtRest(t *testing.T) {
	var s Spring
	assert.True(t, s.Resting(0))
	assert.Zero(t, s.At(0))
}

func TestASpringLeavesATwentiethAfterOneSettlingTimeAndNothingAfterFour(t *testing.T) {
	s := pushed(Vec{100, -20, 0}, 7)

	assert.Equal(t, Vec{100, -20, 0}, s.At(7))
	assert.InDelta(t, 5, s.At(8).X, 0.001)
	assert.InDelta(t, -1, s.At(8).Y, 0.001)
	assert.False(t, s.Resting(10.999))
	assert.InDelta(t, 0, s.At(10.999).X, 2e-5, "so that stopping is no jump")
	assert.True(t, s.Resting(11))
	assert.Zero(t, s.At(11))
}

func TestASpringHoldsItsOffsetBeforeThePush(t *testing.T) {
	assert.Equal(t, Vec{X: 100}, pushed(Vec{X: 100}, 7).At(3))
}

func TestOnePushNeverOvershoots(t *testing.T) {
	s := pushed(Vec{X: 100}, 0)
	for now := 0.0; now < 5; now += 0.01 {
		assert.GreaterOrEqual(t, s.At(now).X, s.At(now+0.01).X)
		assert.GreaterOrEqual(t, s.At(now).X, 0.0)
	}
}

func TestAPushKeepsTheSpeed(t *testing.T) {
	const now, instant = 0.3, 1e-7
	speed := func(s *Spring, at float64) float64 { return (s.At(at+instant).X - s.At(at).X) / instant }
	s := pushed(Vec{X: 100}, 0)
	assert.InDelta(t, 0, speed(s, 0), 0.001)
	offset, before := s.At(now).X, speed(s, now)

	s.Add(Vec{X: -250}, now)

	assert.InDelta(t, offset-250, s.At(now).X, 1e-9)
	assert.InDelta(t, before, speed(s, now), 0.001)
}

func TestPushesAddUp(t *testing.T) {
	first, second := Vec{10, 20, 30}, Vec{-40, 5, 0}
	both := pushed(first, 0)
	both.Add(second, 0.4)
	for now := 0.4; now < 3.9; now += 0.25 {
		want := pushed(first, 0).At(now).Add(pushed(second, 0.4).At(now))
		assert.InDelta(t, 0, both.At(now).Sub(want).Length(), 1e-9)
	}
}

func TestASpringThatHasStoppedStartsAfresh(t *testing.T) {
	s := pushed(Vec{X: 1e12}, 0)
	s.Add(Vec{Y: 1}, 4)
	assert.Equal(t, pushed(Vec{Y: 1}, 4), s)
}

func TestStoppingOneAxisLeavesTheOthers(t *testing.T) {
	s := pushed(Vec{10, 20, 0}, 0)
	s.Add(Vec{1, 1, 0}, 0.5)
	want := s.At(0.7).Y

	s.Stop(0)
	assert.Equal(t, Vec{Y: want}, s.At(0.7))
	s.Stop(1)
	assert.True(t, s.Resting(0.7))
}
