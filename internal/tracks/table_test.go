package tracks_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

func TestEachArchetypeHasATableWithTheStyleOfItsMarkers(t *testing.T) {
	r := newRig(t)
	tableOf := func(e *donburi.Entry) *tracks.Table { return r.transforms.Look(r.find(e)).Table }
	whole := tableOf(r.spawn(0, eased))
	upright := tableOf(r.spawn(0, eased, components.NoRotationEasing))
	unmarked := tableOf(r.spawn(0))

	shape := r.transforms.Shape
	assert.Equal(t, shape.All, whole.Style.Eased)
	assert.Equal(t, shape.Pick(motion.Translation|motion.Scale), upright.Style.Eased)
	assert.True(t, unmarked.Style.Idle())
	assert.Same(t, whole, tableOf(r.spawn(0, eased)))
	assert.Equal(t, []*tracks.Table{whole, upright}, slices.Collect(r.Active))
}

func TestATrackThatIsAddedLateGetsTablesForOldArchetypes(t *testing.T) {
	r := newRig(t)
	at := &vec{}
	r.spawnBox(at)
	boxless := r.spawn(0, eased)
	r.move(at)
	boxes := r.add(boxTrack(contents))
	r.move(at)

	assert.Equal(t, 15.0, at.X)
	assert.Nil(t, boxes.Look(r.find(boxless)))
}

func TestAStateComponentBelongsToTheFirstTrackWithSuchAPart(t *testing.T) {
	r := newRig(t)
	boxes := r.add(boxTrack(contents))
	e := r.spawn(0, boxed, components.TranslationEasingState)
	boxed.Get(e).At = &vec{}

	assert.Len(t, r.transforms.Look(r.find(e)).Table.States, 1)
	assert.Empty(t, boxes.Look(r.find(e)).Table.States)
}

func TestAClosedSetTakesNoTrackAndFindsNoEntity(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, eased).Entity()
	r.Close()

	require.ErrorIs(t, r.Add(boxTrack(contents)), tracks.ErrClosed)
	assert.Nil(t, r.transforms.LookAt(e))
}
