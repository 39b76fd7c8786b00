package tracks_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/components"
)

func TestAnEntityIsInMotionOnceAndOnlyWhileItMoves(t *testing.T) {
	r := newRig(t)
	r.add(boxTrack(contents))
	r.spawn(0, eased)
	twice, at := r.spawn(0, eased, boxed), &vec{}
	boxed.Get(twice).At = at

	r.move(position(twice), at)
	assert.Equal(t, []donburi.Entity{twice.Entity()}, r.inMotion())
	r.move()
	assert.Empty(t, r.inMotion())
}

func TestRemovingAMoverLeavesTheOthersEasing(t *testing.T) {
	r := newRig(t)
	a, b, c := r.spawn(0, eased), r.spawn(100, eased), r.spawn(200, eased)
	removed := position(a)
	r.move(removed, position(b), position(c))
	require.Empty(t, slices.Collect(r.transforms.Displaced))

	a.Remove()
	assert.NotEmpty(t, slices.Collect(r.transforms.Displaced))
	r.loop.Ease(0.75)
	assert.Equal(t, []float64{10, 107.5, 207.5}, []float64{removed.X, position(b).X, position(c).X})
	assert.ElementsMatch(t, []donburi.Entity{b.Entity(), c.Entity()}, r.inMotion())
}

func TestAMoverTakesTheStyleOfItsNewArchetype(t *testing.T) {
	r := newRig(t)
	e := r.spawn(0, eased)
	r.step(func() { *position(e) = vec{X: 10, Y: 10} })
	e.AddComponent(components.NoTranslationYEasing)

	r.loop.Ease(0.75)
	assert.Equal(t, vec{X: 7.5, Y: 10}, *position(e))
}
