package ebitenloop

import (
	"math"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
)

// longestArray keeps vectors and matrices in a floatWrites, and tile maps out.
const longestArray = 16

// floatWrites takes back what an extra frame's systems write into components, such
// as a camera's position. It covers the floats in a component's own memory. Counts,
// ids and whatever lies behind a pointer may be only half of a change, and are left.
type floatWrites struct{ floats []watchedFloat }

type watchedFloat struct {
	value           reflect.Value
	before, written float64
}

// watch records the floats of a world, which may be nil.
func (w *floatWrites) watch(world donburi.World) {
	if world == nil {
		return
	}
	for _, archetype := range world.Archetypes() {
		for _, e := range archetype.Entities() {
			entry := world.Entry(e)
			for _, component := range archetype.Layout().Components() {
				w.watchValue(reflect.NewAt(component.Typ(), entry.Component(component)).Elem())
			}
		}
	}
}

func (w *floatWrites) watchValue(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		w.floats = append(w.floats, watchedFloat{value: v, before: v.Float()})
	case reflect.Struct:
		for i := range v.NumField() {
			w.watchValue(v.Field(i))
		}
	case reflect.Array:
		for i := 0; i < v.Len() && v.Len() <= longestArray; i++ {
			w.watchValue(v.Index(i))
		}
	}
}

// note keeps the floats that have changed since watch.
func (w *floatWrites) note() {
	w.floats = slices.DeleteFunc(w.floats, func(f watchedFloat) bool { return f.holds(f.before) })
	for i := range w.floats {
		w.floats[i].written = w.floats[i].value.Float()
	}
}

// undo puts those back, unless something else has written them since note,
// and lets go of them.
func (w *floatWrites) undo() {
	for _, f := range w.floats {
		if f.holds(f.written) {
			// By its address, since the field may be unexported.
			reflect.NewAt(f.value.Type(), f.value.Addr().UnsafePointer()).Elem().SetFloat(f.before)
		}
	}
	w.floats = slices.Delete(w.floats, 0, len(w.floats))
}

func (f watchedFloat) holds(x float64) bool {
	return math.Float64bits(f.value.Float()) == math.Float64bits(x)
}
