package storage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// These tests state what the library relies on in donburi's behaviour.

var (
	number = donburi.NewComponentType[int]()
	tag    = donburi.NewTag()
)

func TestDonburiKeepsAComponentInItsEntitysRow(t *testing.T) {
	w := donburi.NewWorld()
	entities := w.CreateMany(10, number)
	w.Remove(entities[2])
	w.Entry(entities[0]).AddComponent(tag)
	replacement := 7
	number.Set(w.Entry(entities[5]), &replacement)

	seen := 0
	for index := range ArchetypeCount(w) {
		column := ColumnOf(w, index, number)
		for row, e := range ArchetypeAt(w, index).Entities() {
			entry := w.Entry(e)
			assert.Equal(t, ArchetypeAt(w, index), ArchetypeOf(entry))
			assert.Same(t, number.Get(entry), As[int](column.At(row)), "columns are no longer by archetype and row")
			assert.Same(t, number.Get(entry), As[int](column.Find(-1, entry)))
			seen++
		}
	}
	assert.Equal(t, 9, seen)
}

func TestDonburiOnlyAppendsArchetypes(t *testing.T) {
	w := donburi.NewWorld()
	w.Remove(w.Create(number))
	w.Create(tag)
	require.Equal(t, 2, ArchetypeCount(w), "an empty archetype is no longer kept")
	assert.True(t, ArchetypeAt(w, 0).Has(number))
	missing := ColumnOf(w, 1, number)
	assert.False(t, missing.Exists())
}

func TestDonburiTellsAReusedIDByItsVersion(t *testing.T) {
	w := donburi.NewWorld()
	old := w.Create(number)
	w.Remove(old)
	heir := w.Create(number)
	assert.Equal(t, ID(old), ID(heir), "ids are no longer reused, so tables by id would grow without end")
	assert.False(t, Alive(w, old))
	assert.True(t, Alive(w, heir))
	assert.False(t, Alive(w, donburi.NewWorld().CreateMany(9, number)[8]))
}

func TestDonburiGivesAChildAComponentOfTheTransformPackage(t *testing.T) {
	w := donburi.NewWorld()
	parent, child := w.Entry(w.Create(transform.Transform)), w.Entry(w.Create(transform.Transform, tag))
	assert.False(t, ArchetypeOf(child).InHierarchy())
	transform.AppendChild(parent, child, false)
	assert.True(t, ArchetypeOf(child).InHierarchy(), "changes of parent would go unnoticed")
}

func TestASampleHasItsDefaultsAndNoNilPointersNearItsRoot(t *testing.T) {
	type node struct {
		n          int
		next, kept *node
	}
	shared := &node{}
	sample := As[node](Sample(donburi.NewComponentType[node](node{n: 7, kept: shared})))
	assert.Equal(t, 7, sample.n)
	assert.NotNil(t, sample.next.next.next)
	assert.Zero(t, *shared, "what a default points at is the game's")
}
