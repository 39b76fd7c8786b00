package tracks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

func TestRecordsTakeNoRoomForStretchesOfIDsThatAreNotEased(t *testing.T) {
	r := newRig(t)
	first := r.spawn(0, eased)
	scenery := r.World.CreateMany(2000, transform.Transform)
	last := r.spawn(100, eased)
	r.move(position(first), position(last))

	assert.Equal(t, []float64{5, 105}, []float64{position(first).X, position(last).X})
	assert.NotNil(t, r.transforms.RecordByID(last.Entity()))
	assert.Nil(t, r.transforms.RecordByID(scenery[1000]))
}

func TestLookingAtAnEntityThatIsNotEasedGivesItNoRecord(t *testing.T) {
	r := newRig(t)
	e := r.spawn(7)

	assert.Equal(t, 7.0, r.transforms.Look(r.find(e)).True()[0])
	assert.Nil(t, r.transforms.RecordByID(e.Entity()))

	r.transforms.EditKept(r.find(e), snap)
	assert.NotNil(t, r.transforms.RecordByID(e.Entity()))
}

func TestAnEntityThatReusesAnIDGetsTheRecordWithoutItsStart(t *testing.T) {
	r := newRig(t)
	old := r.spawn(0, eased).Entity()
	var next *donburi.Entry
	r.step(func() {
		r.World.Remove(old)
		next = r.spawn(100, eased)
	})

	require.Equal(t, old.Id(), next.Entity().Id())
	assert.Equal(t, 100.0, position(next).X)
	assert.Nil(t, r.transforms.LookAt(old))
	assert.Same(t, r.transforms.RecordByID(old), r.transforms.LookAt(next.Entity()).Record)
}
