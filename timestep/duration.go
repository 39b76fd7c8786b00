package timestep

import (
	"math"
	"time"
)

const (
	maxDuration time.Duration = math.MaxInt64

	// belowOne is the largest float64 under 1. With steps of months, a quotient
	// could round up to 1, which means something else in [Plan.Alpha].
	belowOne = 1 - 0x1p-53
)
