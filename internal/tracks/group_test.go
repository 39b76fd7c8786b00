package tracks_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
	"github.com/inbetween/inbetween/internal/tracks"
)

// addGroup adds a group of one interpolated position.
func (r *rig) addGroup(at *vec) *tracks.Group {
	shape := motion.NewShape(motion.Float64, motion.Position2)
	style := motion.NewStyle(shape, &motion.Rules{Interpolate: motion.AllChannels}, 0)
	value := &tracks.Value{At: motion.Fields{storage.PointerTo(&at.X), storage.PointerTo(&at.Y)}, Style: &style}
	value.Record.Reset(r.List)
	g := &tracks.Group{Values: []*tracks.Value{value}, Refresh: func() {}}
	r.AddGroup(g)
	return g
}

func TestAGroupsValuesAreEasedAndEditedLikeEntities(t *testing.T) {
	r := newRig(t)
	moving, still := &vec{}, &vec{}
	g := r.addGroup(moving)
	r.addGroup(still)
	r.move(moving)

	assert.Equal(t, []float64{5, 10}, []float64{moving.X, g.Look(g.Values[0]).True()[0]})
	assert.Equal(t, 1, r.ValuesInMotion())

	g.Edit(g.Values[0], snap)
	assert.Equal(t, 10.0, moving.X)
	assert.Zero(t, r.ValuesInMotion())
}

func TestRemovedGroupsAreDroppedOnceTheyAreHalf(t *testing.T) {
	r := newRig(t)
	for range 4 {
		r.addGroup(&vec{})
	}
	inUse := r.Groups // as by a system that is running
	all := slices.Clone(inUse)

	r.RemoveGroup(all[0])
	r.RemoveGroup(all[2])
	assert.True(t, slices.Equal([]*tracks.Group{all[1], all[3]}, r.Groups))
	assert.True(t, slices.Equal(all, inUse))
}
