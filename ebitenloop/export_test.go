package ebitenloop

import "time"

// SetClock replaces the wall clock.
func (l *Loop) SetClock(now func() time.Time) { l.timer.fakeNow = now }
