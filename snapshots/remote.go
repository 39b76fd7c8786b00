package snapshots

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/snapshots/internal/playclock"
	"github.com/inbetween/inbetween/snapshots/internal/track"
)

// A remote is what a stream keeps for one entity. Each channel has a track of its
// own, so channels may be sent at different times and rates.
type remote struct {
	entity donburi.Entity
	tracks [channelCount]*track.Track // nil until the channel is first sent

	pose    inbetween.Pose     // as last played
	playing inbetween.Channels // the numbers of pose that are the stream's

	firstAt, newestAt time.Duration // on the clock's timeline
	sinceFrame        uint64        // snapshots kept since the last frame
	newest            Snapshot
}

// add buffers a snapshot for span at most, and returns the best that became of
// any of its channels. With replace, it overrides one of the same time.
func (r *remote) add(snapshot *Snapshot, at, span time.Duration, replace bool) track.Outcome {
	best := track.Late
	for channel := range r.tracks {
		if !snapshot.readings[channel].hasValue {
			continue
		}
		if r.tracks[channel] == nil {
			r.tracks[channel] = new(track.Track)
		}
		t := r.tracks[channel]
		outcome := t.Insert(snapshot.knot(channel, at), span)
		best = min(best, outcome)
		if outcome == track.Duplicate && replace {
			t.ReplaceNewest(snapshot.knot(channel, at))
		}
		if at == t.End() && (outcome < track.Duplicate || replace) {
			r.newest.readings[channel] = snapshot.readings[channel]
		}
	}
	if best == track.Kept {
		r.sinceFrame++
	}
	if at >= r.newestAt && (best < track.Duplicate || replace) {
		r.newestAt, r.newest.time, r.newest.jump = at, snapshot.time, snapshot.jump
	}
	r.firstAt = min(r.firstAt, at)
	return best
}

// gapSince describes the time from the previous snapshot to the newest. The entity
// rested if some channel did and none kept going.
func (r *remote) gapSince(previous time.Duration) playclock.Gap {
	gap := playclock.Gap{Length: r.newestAt - previous}
	for _, t := range r.tracks {
		if gap.Length == 0 || t == nil || t.End() != r.newestAt {
			continue
		}
		if usual, rested := t.Pace(); usual > 0 {
			if gap.Usual, gap.Rested = usual, rested; !rested {
				break
			}
		}
	}
	return gap
}

// sever makes the next snapshot of each channel a jump.
func (r *remote) sever() {
	for _, t := range r.tracks {
		if t != nil {
			t.Sever()
		}
	}
}
