package tracks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

func TestLookFollowsAComponentThatWasReplacedByItsCopy(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, eased)
	r.move(position(e))
	old := transform.Transform.Get(e)
	copied := *old
	transform.Transform.Set(e, &copied)

	row := r.transforms.Look(r.find(e))
	assert.Equal(t, []float64{5, 10}, []float64{row.Drawn()[0], row.True()[0]})
	assert.Equal(t, 10.0, old.LocalPosition.X, "what was let go of has its true value back")
}

func TestEditFollowsAPointerThatWasReplaced(t *testing.T) {
	r := newRig(t)
	boxes, old := r.add(boxTrack(contents)), &vec{}
	e := r.spawnBox(old)
	r.move(old)
	copied := *old
	boxed.Get(e).At = &copied

	boxes.Edit(r.find(e), snap)
	assert.Equal(t, []float64{10, 10}, []float64{old.X, copied.X})
}

func TestEditAdoptsAnOutsideWriteAndLookDoesNot(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, eased)
	r.move(position(e))
	position(e).X = 70

	assert.Equal(t, 70.0, r.transforms.Look(r.find(e)).True()[0])
	assert.Zero(t, r.List.OutsideWrites)

	r.transforms.Edit(r.find(e), func(*tracks.Row) { assert.EqualValues(t, 1, r.List.OutsideWrites) })
	assert.Empty(t, r.inMotion())
}

func TestEditTellsTheStateComponentOfItsChange(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, eased, components.TranslationEasingState)
	r.move(position(e))
	r.transforms.Edit(r.find(e), func(row *tracks.Row) { row.Shift(curves.Vec{X: 100}, new(motion.Visited)) })

	assert.Equal(t, components.Between(vec{X: 100}, vec{X: 110}), components.TranslationEasingState.GetValue(e))
}
