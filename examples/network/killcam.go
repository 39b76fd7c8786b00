package main

import "time"

// A replay is timed from its fatal shot.
const (
	replayFrom = -1500 * time.Millisecond
	slowFrom   = -300 * time.Millisecond
	replayTo   = 200 * time.Millisecond
)

// A killCam plays the latest kill over and over. A history has no playhead, so
// seeking, pausing and slow motion are only what is done to offset.
type killCam struct {
	past       *past
	kill, next shot // not Fatal until there has been a kill
	offset     time.Duration
	paused     bool
}

// add queues a kill to follow the one on show, or cuts to it.
func (k *killCam) add(kill shot, cut bool) {
	k.next = kill
	if cut && !k.paused || !k.kill.Fatal {
		k.kill, k.offset = kill, replayFrom
	}
}

func (k *killCam) advance(frameTime time.Duration) {
	switch {
	case k.paused:
	case k.offset >= replayTo:
		k.kill, k.offset = k.next, replayFrom
	case k.offset >= slowFrom:
		k.offset = min(k.offset+frameTime/4, replayTo)
	default:
		k.offset += frameTime
	}
}

// tanks returns what the killer saw: its own tank in the present, and the others
// as far back as the server rewound them.
func (k *killCam) tanks() [seats]tank {
	tanks := k.past.at(k.kill.Seen + k.offset)
	tanks[k.kill.Shooter] = k.past.at(k.kill.Time + k.offset)[k.kill.Shooter]
	if victim := &tanks[k.kill.Victim]; k.offset >= 0 && victim.State == alive {
		victim.State = wrecked // the shooter itself saw that only later
	}
	return tanks
}
