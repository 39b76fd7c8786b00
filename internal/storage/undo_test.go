package storage

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
)

func TestOnlyAnEventBusIsNotReadable(t *testing.T) {
	w := donburi.NewWorld()
	events.NewEventType[int]().Publish(w, 1)
	// Neither the event's type nor one of the package's public types makes a bus.
	others := []donburi.IComponentType{number, donburi.NewComponentType[events.Subscriber[int]]()}
	w.Create(others...)

	assert.Empty(t, ArchetypeAt(w, 0).Readable())
	assert.Equal(t, others, ArchetypeAt(w, 1).Readable())
}

func TestUndoTakesBackOnlyTheFloatsThatWereNoted(t *testing.T) {
	type camera struct {
		zoom   float32
		count  int32
		corner [2]struct{ x, y float64 }
		later  float64
	}
	w, cameras := donburi.NewWorld(), donburi.NewComponentType[camera](camera{zoom: 2})
	c := cameras.Get(w.Entry(w.Create(cameras)))
	cameras.Set(w.Entry(w.Create(cameras)), nil)

	var writes FloatWrites
	writes.Watch(w)
	c.zoom, c.count, c.corner[1].y, c.later = 3, 4, math.NaN(), 5
	writes.Note()
	c.later = 6
	writes.Undo()

	assert.Equal(t, camera{zoom: 2, count: 4, later: 6}, *c)
}
