package tracks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/internal/curves"
)

func worldX(e *donburi.Entry) float64 { return transform.WorldPosition(e).X }

func TestAChildThatChangesParentsIsEasedFromWhereItWasInTheWorld(t *testing.T) {
	r := newRig(t)
	old, next, child := r.spawn(100, eased), r.spawn(200, eased), r.spawn(4, eased)
	transform.AppendChild(old, child, false)
	r.step(func() { transform.ChangeParent(child, next, false) })

	assert.InDelta(t, 154, worldX(child), 1e-9)
}

func TestAChildThatLeavesItsParentIsEasedFromWhereItWasInTheWorld(t *testing.T) {
	r := newRig(t)
	parent, child := r.spawn(100, eased), r.spawn(4, eased)
	transform.AppendChild(parent, child, false)
	r.step(func() {
		transform.RemoveParent(child, true)
		position(child).X += 10
	})

	assert.InDelta(t, 109, worldX(child), 1e-9)
}

func TestASuccessorCountsAsTheSameParentUntilTheNextStep(t *testing.T) {
	r := newRig(t)
	first, second, third := r.spawn(0).Entity(), r.spawn(0).Entity(), r.spawn(0).Entity()
	r.NoteSuccessor(second, first)
	r.NoteSuccessor(third, second)
	assert.True(t, r.SameParent(first, third))
	assert.False(t, r.SameParent(third, first))

	r.move()
	assert.False(t, r.SameParent(first, third))
}

func TestShiftAllLeavesChildrenToFollowTheirParents(t *testing.T) {
	r := newRig(t)
	parent, child := r.spawn(100, eased), r.spawn(4, eased)
	transform.AppendChild(parent, child, false)
	r.ShiftAll(curves.Vec{X: 1000})

	assert.Equal(t, []float64{1100, 4}, []float64{position(parent).X, position(child).X})
	assert.False(t, r.transforms.FollowsShiftAll(child.Entity()))
}
