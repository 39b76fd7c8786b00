package tracks_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/systems"
	"github.com/inbetween/inbetween/timestep"
)

type vec = dmath.Vec2

// A box holds a position behind a pointer.
type box struct{ At *vec }

var (
	boxed = donburi.NewComponentType[box]()
	eased = components.TransformInterpolation
)

// A rig is a set with the plugin's systems, and no plugin round them.
type rig struct {
	t *testing.T
	*tracks.Set
	transforms *tracks.Track
	loop       *schedules.Loop
}

func newRig(t *testing.T) *rig {
	world := donburi.NewWorld()
	loop, err := schedules.NewLoop(world, timestep.Variable(), time.Second)
	require.NoError(t, err)
	set := tracks.NewSet(world, motion.Config{Turn: 360})
	systems.Install(loop, set)
	return &rig{t, set, set.Tracks[0], loop}
}

// spawn creates an entity with a Transform at x.
func (r *rig) spawn(x float64, markers ...donburi.IComponentType) *donburi.Entry {
	e := r.World.Entry(r.World.Create(append(markers, transform.Transform)...))
	position(e).X = x
	return e
}

// spawnBox creates an eased entity whose box points at a position, or at nothing.
func (r *rig) spawnBox(at *vec) *donburi.Entry {
	e := r.World.Entry(r.World.Create(boxed, eased))
	boxed.Get(e).At = at
	return e
}

func position(e *donburi.Entry) *vec { return &transform.Transform.Get(e).LocalPosition }

// boxTrack returns a track of the position that an accessor finds in a box.
func boxTrack(accessor func(*box) *vec) *tracks.Track {
	locate := func(component storage.Pointer) (x, y, _, _, _ storage.Pointer) {
		at := accessor(storage.As[box](component))
		x, y = storage.PointerTo(&at.X), storage.PointerTo(&at.Y)
		return
	}
	return &tracks.Track{
		Field: tracks.Field{Component: boxed, Locate: locate, Size: storage.SizeOf[float64]()},
		Shape: motion.NewShape(motion.Float64, motion.Position2),
	}
}

func contents(b *box) *vec { return b.At }

func (r *rig) add(track *tracks.Track) *tracks.Track {
	require.NoError(r.t, r.Add(track))
	return track
}

// step runs a step of the game, and draws a frame halfway through it.
func (r *rig) step(game func()) {
	r.loop.BeginStep(time.Second / 10)
	game()
	r.loop.EndStep()
	r.loop.Ease(0.5)
}

// move is a step in which each position goes 10 to the right.
func (r *rig) move(positions ...*vec) {
	r.step(func() {
		for _, at := range positions {
			at.X += 10
		}
	})
}

func (r *rig) find(e *donburi.Entry) tracks.Location {
	at, alive := r.Find(e.Entity())
	require.True(r.t, alive)
	return at
}

func (r *rig) inMotion() []donburi.Entity { return slices.Collect(r.InMotion) }

func snap(row *tracks.Row) { row.Snap(row.All) }
