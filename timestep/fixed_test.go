package timestep_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/timestep"
)

func TestFixedKeepsWhatIsLeftOver(t *testing.T) {
	s := start(t, timestep.Fixed(100*ms))

	assert.Equal(t, timestep.Plan{Step: 100 * ms, Alpha: 0.75, Pending: 75 * ms}, s.Advance(75*ms))
	assert.Equal(t, timestep.Plan{Steps: 1, Step: 100 * ms}, s.Advance(25*ms))
	assert.Equal(t, timestep.Plan{Steps: 2, Step: 100 * ms, Alpha: 0.5, Pending: 50 * ms}, s.Advance(250*ms))
}

func TestFixedDoesNotDriftInADay(t *testing.T) {
	const step = time.Second / 60
	s := start(t, timestep.Fixed(step))
	rng := rand.New(rand.NewPCG(1, 1))

	var now, steps time.Duration
	for now < 24*time.Hour {
		frame := time.Duration(rng.Int64N(int64(40 * ms)))
		now += frame
		steps += time.Duration(s.Advance(frame).Steps)
	}

	assert.Equal(t, now/step, steps)
	assert.Equal(t, now%step, s.Advance(0).Pending)
}

func TestFixedDropsStepsPastItsCapAndKeepsThePhase(t *testing.T) {
	s := start(t, timestep.FixedWithMaxSteps(10*ms, 3))

	assert.Equal(t, timestep.Plan{Steps: 3, Step: 10 * ms, Alpha: 0.5, Pending: 5 * ms, Dropped: 70 * ms}, s.Advance(105*ms))
	assert.Equal(t, timestep.Plan{Steps: 1, Step: 10 * ms}, s.Advance(5*ms))
}

func TestFixedCapsATinyStepByDefault(t *testing.T) {
	plan := start(t, timestep.Fixed(1)).Advance(time.Second)

	assert.Equal(t, timestep.Plan{Steps: 256, Step: 1, Dropped: time.Second - 256}, plan)
}

func TestFixedStartsFromThePendingTime(t *testing.T) {
	s, err := timestep.Fixed(20 * ms).NewStepper(45 * ms)
	require.NoError(t, err)

	assert.Equal(t, timestep.Plan{Steps: 2, Step: 20 * ms, Alpha: 0.5, Pending: 10 * ms}, s.Advance(5*ms))
}

func TestFixedNeverRoundsAlphaUpToOne(t *testing.T) {
	assert.Less(t, start(t, timestep.Fixed(math.MaxInt64)).Advance(math.MaxInt64-1).Alpha, 1.0)
}
