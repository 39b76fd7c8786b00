package storage

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
)

// longestArray keeps vectors and matrices in a FloatWrites, and tile maps out.
const longestArray = 16

// FloatWrites takes back what some systems write into components, such as a camera's
// position. It covers the floats in a readable component's own memory. Counts, ids and
// whatever lies behind a pointer may be only half of a change, and are left. So is a
// struct that has a lock, where the write may be another goroutine's.
//
// The zero value is ready to use.
type FloatWrites struct {
	floats []watchedFloat
	fields map[reflect.Type][]floatField // of each component type met so far
}

type floatField struct {
	offset uintptr
	narrow bool // a float32
}

type watchedFloat struct {
	at              Pointer
	narrow          bool
	before, written uint64 // bits, so that a NaN equals itself
}

// Watch records the floats of a world, which may be nil.
func (w *FloatWrites) Watch(world donburi.World) {
	if world == nil {
		return
	}
	for index := range ArchetypeCount(world) {
		archetype := ArchetypeAt(world, index)
		for _, c := range archetype.Readable() {
			column, fields := ColumnOf(world, index, c), w.fieldsOf(c.Typ())
			for row := range archetype.Entities() {
				w.watchComponent(column.At(row), fields)
			}
		}
	}
}

func (w *FloatWrites) watchComponent(component Pointer, fields []floatField) {
	if component.IsNil() {
		return
	}
	for _, field := range fields {
		f := watchedFloat{at: component.Add(field.offset), narrow: field.narrow}
		f.before = f.load()
		w.floats = append(w.floats, f)
	}
}

func (w *FloatWrites) fieldsOf(t reflect.Type) []floatField {
	if w.fields == nil {
		w.fields = map[reflect.Type][]floatField{}
	}
	fields, known := w.fields[t]
	if !known {
		fields = appendFloats(nil, t, 0)
		w.fields[t] = fields
	}
	return fields
}

func appendFloats(fields []floatField, t reflect.Type, offset uintptr) []floatField {
	kind := t.Kind()
	switch {
	case kind == reflect.Float32, kind == reflect.Float64:
		return append(fields, floatField{offset, kind == reflect.Float32})
	case kind == reflect.Struct && !HasLock(t):
		for i := range t.NumField() {
			fields = appendFloats(fields, t.Field(i).Type, offset+t.Field(i).Offset)
		}
	case kind == reflect.Array && t.Len() <= longestArray:
		for i := range uintptr(t.Len()) {
			fields = appendFloats(fields, t.Elem(), offset+i*t.Elem().Size())
		}
	}
	return fields
}

// Note keeps the floats that have changed since Watch.
func (w *FloatWrites) Note() {
	w.floats = slices.DeleteFunc(w.floats, func(f watchedFloat) bool { return f.load() == f.before })
	for i := range w.floats {
		w.floats[i].written = w.floats[i].load()
	}
}

// Undo puts those back, unless something else has written them since Note,
// and lets go of them.
func (w *FloatWrites) Undo() {
	for _, f := range w.floats {
		if f.load() == f.written {
			f.store(f.before)
		}
	}
	w.floats = slices.Delete(w.floats, 0, len(w.floats))
}

func (f watchedFloat) load() uint64 {
	if f.narrow {
		return uint64(*As[uint32](f.at))
	}
	return *f.at.Word()
}

func (f watchedFloat) store(bits uint64) {
	if f.narrow {
		*As[uint32](f.at) = uint32(bits)
	} else {
		*f.at.Word() = bits
	}
}
