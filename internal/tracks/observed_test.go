package tracks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// observeBoxes adds a track that reads the position in each box that has one.
func (r *rig) observeBoxes() *tracks.Track {
	return r.add(&tracks.Track{
		Field: tracks.Field{Component: boxed},
		Shape: motion.NewShape(motion.Float64, motion.Position2),
		Observe: func(component storage.Pointer) (motion.Reading, bool) {
			at := storage.As[box](component).At
			if at == nil {
				return motion.Reading{}, false
			}
			return motion.Reading{at.X, at.Y}, true
		},
	})
}

func TestAnObservedPoseIsEasedAndNeverWritten(t *testing.T) {
	r := newRig(t)
	bodies, at := r.observeBoxes(), &vec{}
	e, empty := r.spawnBox(at), r.spawnBox(nil)
	r.move(at)

	assert.Equal(t, []float64{5, 10}, []float64{bodies.Look(r.find(e)).Drawn()[0], at.X})
	assert.Nil(t, bodies.Look(r.find(empty)))
}

func TestAnObservedPoseThatChangesBetweenStepsIsDrawnWhereItIs(t *testing.T) {
	r := newRig(t)
	bodies, at := r.observeBoxes(), &vec{}
	e := r.spawnBox(at)
	r.move(at)
	at.X = 70

	r.loop.Ease(0.75)
	assert.Equal(t, 70.0, bodies.Look(r.find(e)).Drawn()[0])
}

func TestAnObservedPoseThatTheGameMovesAlongWithAShiftGoesOnEasing(t *testing.T) {
	r := newRig(t)
	bodies, at := r.observeBoxes(), &vec{}
	e := r.spawnBox(at)
	r.move(at)
	at.X += 100
	r.Shift(e.Entity(), curves.Vec{X: 100})

	r.loop.Ease(0.75)
	assert.Equal(t, []float64{107.5, 110}, []float64{bodies.Look(r.find(e)).Drawn()[0], at.X})
}
