package tracks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAccessorThatFollowsNilSkipsThatEntityAlone(t *testing.T) {
	r := newRig(t)
	boxes, before, after := r.add(boxTrack(contents)), &vec{}, &vec{}
	r.spawnBox(before)
	empty := r.spawnBox(nil)
	r.spawnBox(after)
	r.move(before, after)

	assert.Equal(t, []float64{5, 5}, []float64{before.X, after.X})
	assert.Positive(t, r.List.NilPointers)
	assert.Nil(t, boxes.Look(r.find(empty)))
}

func TestAMoverWhosePointerBecomesNilIsRestoredAndDropped(t *testing.T) {
	r := newRig(t)
	r.add(boxTrack(contents))
	at := &vec{}
	e := r.spawnBox(at)
	r.move(at)
	boxed.Get(e).At = nil

	r.loop.Ease(0.75)
	assert.Equal(t, 10.0, at.X)
	assert.Empty(t, r.inMotion())
}

func TestAnyOtherPanicOfAnAccessorReachesTheGame(t *testing.T) {
	r := newRig(t)
	r.add(boxTrack(func(*box) *vec { panic("a bug") }))
	r.spawnBox(&vec{})

	assert.PanicsWithValue(t, "a bug", func() { r.move() })
}

func TestAFieldIsRefusedIfItIsACopyOrTrackedAlready(t *testing.T) {
	r := newRig(t)
	r.spawnBox(&vec{})
	r.add(boxTrack(contents))

	require.ErrorContains(t, r.Add(boxTrack(contents)), "tracked twice")
	require.ErrorContains(t, r.Add(boxTrack(func(b *box) *vec { return &vec{X: b.At.X} })), "address of a copy")
	assert.Len(t, r.Tracks, 2)
}
