package linksim

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/snapshots"
)

const (
	length = 60 * time.Second
	warmUp = 3 * time.Second
)

// A Scenario is one entity's positions, sent over one link for a minute.
type Scenario struct {
	Link      Link
	Path      func(length time.Duration, random *rand.Rand) Path
	SendRate  int // snapshots a second
	FrameRate int // frames a second
	Options   snapshots.Options
	// Others is how many more entities take the same path, each in packets of its own.
	Others int
}

// A Result leaves out the first three seconds. All but WorstOfAll are the mean
// over the seeds.
type Result struct {
	// Delay is the mean age of the playhead, less the link's base latency. In
	// Simple mode the playhead is no server time, so Delay and the position
	// errors mean nothing.
	Delay time.Duration
	// SpeedError is the RMS of each frame's movement over the ideal, less one.
	SpeedError float64
	// Stalled is the fraction of frames that are frozen or go backwards: their
	// progress along the true heading is under 1% of the ideal. A corner trips it,
	// so it is for the circle.
	Stalled float64
	// P99 and Worst are distances from the true position at the playhead.
	P99, Worst float64
	// WorstOfAll is the largest Worst of any seed.
	WorstOfAll float64
}

// Measure runs the scenario with each of count seeds from first.
func (s Scenario) Measure(first uint64, count int) (Result, error) {
	var mean Result
	share := 1 / float64(count)
	for n := range count {
		r, err := s.run(first + uint64(n))
		if err != nil {
			return Result{}, err
		}
		mean.Delay += r.Delay / time.Duration(count)
		mean.SpeedError += r.SpeedError * share
		mean.Stalled += r.Stalled * share
		mean.P99 += r.P99 * share
		mean.Worst += r.Worst * share
		mean.WorstOfAll = max(mean.WorstOfAll, r.Worst)
	}
	return mean, nil
}

func (s Scenario) run(seed uint64) (Result, error) {
	world := donburi.NewWorld()
	entity := world.Create(transform.Transform, components.SnapshotInterpolation)
	drawn := &transform.Transform.Get(world.Entry(entity)).LocalPosition
	plugin, err := inbetween.New(world, inbetween.Options{})
	if err != nil {
		return Result{}, err
	}
	defer plugin.Close()
	stream, err := snapshots.New(plugin, s.Options)
	if err != nil {
		return Result{}, err
	}

	random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // A simulation must be repeatable.
	interval := time.Second / time.Duration(s.SendRate)
	senders := []sender{{entity, s.Link.Packets(interval, length, random)}}
	path := s.Path(length, random)
	for range s.Others {
		senders = append(senders, sender{world.Create(transform.Transform), s.Link.Packets(interval, length, random)})
	}
	frame := time.Second / time.Duration(s.FrameRate)
	tally := tally{link: s.Link, path: path, frame: frame}

	// Each seed has its own phase between the server's ticks and the frames.
	for now := time.Duration(random.Int64N(int64(frame))); now < length; now += frame {
		for i := range senders {
			if err := senders[i].deliver(stream, s.Link, path, now); err != nil {
				return Result{}, err
			}
		}
		before := *drawn
		plugin.Advance(frame)
		if playhead, _ := stream.Playhead(); now >= warmUp {
			tally.add(now, playhead, before, *drawn)
		}
	}
	return tally.result(), nil
}

// A sender is an entity and its packets that have yet to arrive.
type sender struct {
	entity  donburi.Entity
	packets []Packet
}

func (s *sender) deliver(stream *snapshots.Stream, link Link, path Path, now time.Duration) error {
	for ; len(s.packets) > 0 && s.packets[0].Arrival <= now; s.packets = s.packets[1:] {
		stamp := s.packets[0].Stamp
		position := path(stamp)
		if link.Rounds {
			stamp, position = stamp.Truncate(time.Millisecond), dmath.Vec2{X: math.Round(position.X), Y: math.Round(position.Y)}
		}
		if err := stream.Push(s.entity, snapshots.At(stamp).WithPosition(position)); err != nil {
			return err
		}
	}
	return nil
}

// A tally sums up the frames of one run.
type tally struct {
	link  Link
	path  Path
	frame time.Duration

	delay            time.Duration
	squares, stalled float64
	misses           []float64
}

func (t *tally) add(now, playhead time.Duration, before, drawn dmath.Vec2) {
	ideal := Speed * t.frame.Seconds() * (1 + t.link.Drift)
	move, truth := drawn.Sub(before), t.path(playhead)
	forward := truth.Sub(t.path(playhead - t.frame)).Normalized()

	t.delay += now - t.link.clientTime(playhead) - t.link.Base
	speedError := move.Magnitude()/ideal - 1
	t.squares += speedError * speedError
	if move.Dot(&forward) < 0.01*ideal {
		t.stalled++
	}
	t.misses = append(t.misses, drawn.Distance(truth))
}

func (t *tally) result() Result {
	frames := len(t.misses)
	slices.Sort(t.misses)
	return Result{
		Delay:      t.delay / time.Duration(frames),
		SpeedError: math.Sqrt(t.squares / float64(frames)),
		Stalled:    t.stalled / float64(frames),
		P99:        t.misses[frames*99/100],
		Worst:      t.misses[frames-1],
	}
}
