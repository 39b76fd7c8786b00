package storage

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// These tests state what the package relies on. If one fails after donburi is
// upgraded, this package must follow the change before anything else can work.

var (
	number = donburi.NewComponentType[int]()
	tag    = donburi.NewTag()
)

func open(t *testing.T) World {
	t.Helper()
	w, err := Open(donburi.NewWorld())
	require.NoError(t, err, "donburi's private types have changed: update the mirrors in layout.go")
	return w
}

func TestDonburiKeepsAComponentInItsEntitysRow(t *testing.T) {
	w := open(t)
	entities := w.CreateMany(10, number)
	w.Remove(entities[2])
	w.Entry(entities[0]).AddComponent(tag)
	replacement := 7
	number.Set(w.Entry(entities[5]), &replacement)

	for _, e := range append(entities[:2], entities[3:]...) {
		index, row, alive := w.Locate(e)
		require.True(t, alive)
		a := w.Archetype(index)
		column := w.Column(a, number)
		assert.Equal(t, e, a.Entities()[row], "an entry's location no longer indexes its archetype")
		assert.Same(t, number.Get(w.Entry(e)), As[int](column.At(row)), "columns are no longer by archetype and row")
		assert.Len(t, column.Rows(), len(a.Entities()))
	}
}

func TestDonburiOnlyAppendsArchetypes(t *testing.T) {
	w := open(t)
	w.Remove(w.Create(number))
	w.Create(tag)
	require.Equal(t, 2, w.ArchetypeCount(), "an empty archetype is no longer kept")
	assert.True(t, w.Archetype(0).Has(number))
	assert.False(t, w.Column(w.Archetype(1), number).Exists())
}

func TestDonburiTellsAReusedIDByItsVersion(t *testing.T) {
	w := open(t)
	old := w.Create(number)
	w.Remove(old)
	heir := w.Create(number)
	assert.Equal(t, ID(old), ID(heir), "ids are no longer reused, so tables by id would grow without end")
	assert.False(t, w.Alive(old))
	assert.True(t, w.Alive(heir))
	assert.False(t, w.Alive(open(t).CreateMany(9, number)[8]))
}

func TestDonburiLinksAChildToItsParent(t *testing.T) {
	w := open(t)
	parent, child := w.Entry(w.Create(transform.Transform)), w.Entry(w.Create(transform.Transform))
	transform.AppendChild(parent, child, false)
	linked := func() donburi.Entity {
		index, row, _ := w.Locate(child.Entity())
		return Parent(PointerTo(transform.Transform.Get(child)), w.ParentLinks(w.Archetype(index)).At(row))
	}
	assert.Equal(t, parent.Entity(), linked())

	transform.Reset(child) // which clears the private flag, and so detaches it
	_, attached := transform.GetParent(child)
	assert.False(t, attached)
	assert.Equal(t, donburi.Null, linked())
}

func TestTransformOpensWithItsFiveNumbers(t *testing.T) {
	var d transform.TransformData
	*As[[5]float64](PointerTo(&d)) = [5]float64{1, 2, 3, 4, 5}
	assert.Equal(t, []float64{1, 2, 3, 4, 5}, []float64{d.LocalPosition.X, d.LocalPosition.Y, d.LocalRotation, d.LocalScale.X, d.LocalScale.Y})
}

func TestAChangedLayoutIsAnError(t *testing.T) {
	ours := reflect.TypeFor[struct{ A, B []int }]()
	require.NoError(t, sameLayout(ours, ours))
	for _, theirs := range []reflect.Type{
		reflect.TypeFor[struct{ B, A []int }](),
		reflect.TypeFor[struct{ A, C []int }](),
		reflect.TypeFor[struct{ A, B []uint }](),
		reflect.TypeFor[struct{ A, B, C []int }](),
	} {
		assert.Error(t, sameLayout(ours, theirs), theirs)
	}
}

func TestASampleHasNoNilPointersNearItsRoot(t *testing.T) {
	type node struct{ next *node }
	assert.NotNil(t, As[node](Sample(reflect.TypeFor[node]())).next.next.next)
}
